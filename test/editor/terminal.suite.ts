import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { addExamples } from '../../src/library/items/examples';
import { user } from '../../src/library/model/model';
import { eventually, until } from '../support/until';
import { useEditor } from './harness/editor';

describe('the terminal and git', () => {
  // Without acceleration, the terminal's text is in the page.
  const editor = useEditor({ settings: { 'terminal.integrated.gpuAcceleration': 'off' } });
  const create = (title, text, fields = {}) =>
    editor.library.snippets.create({ title, text, ...fields }, user);
  const keyboard = () => editor.window.page.keyboard;
  const file = (name) => path.join(editor.window.workspace, name);
  const written = (name) => readFileSync(file(name), 'utf8');
  const pickerKey = process.platform === 'darwin' ? 'Meta+Alt+j' : 'Control+Alt+j';

  /** Opens bash, and waits until it has run a command and is at its prompt again. */
  async function openBash(command = 'true') {
    await editor.window.run(async ({ window }, command) => {
      const next = (event) => new Promise((resolve) => event(resolve));
      const terminal = window.createTerminal({ shellPath: '/bin/bash' });
      terminal.show();
      // The event can be for another terminal.
      while (!terminal.shellIntegration) await next(window.onDidChangeTerminalShellIntegration);
      terminal.shellIntegration.executeCommand(command);
      await next(window.onDidEndTerminalShellExecution);
    }, command);
    await editor.window.page.locator('.terminal.xterm.focus').waitFor();
  }

  afterEach(async () => {
    await editor.window.run(({ window }) => window.terminals.forEach((each) => each.dispose()));
    await editor.window.reset();
  });

  it("opens the picker with the editor's key, and leaves several lines unrun", async () => {
    create('Deploy', 'for Python', { languages: ['python'] });
    create('Deploy', 'echo one >ran\necho "two!" >>ran\n', { languages: ['shellscript'] });
    await openBash();
    await editor.window.run(({ env }) => env.clipboard.writeText('mine'));
    await keyboard().press(pickerKey);
    await editor.window.answer('send to the terminal', 'deploy');
    await editor.window.page.locator('.xterm.focus .xterm-rows', { hasText: 'two!' }).waitFor();
    await editor.window.screenshot('terminal');
    await eventually(() => editor.window.clipboard(), 'mine');
    assert.equal(existsSync(file('ran')), false);
    await keyboard().press('Enter');
    await eventually(() => written('ran'), 'one\ntwo!\n');
  });

  it('saves the last command, and the selection', async () => {
    await openBash('echo "it\'s" | tr i I');
    await editor.window.begin('snipwell.saveLastCommand');
    await editor.window.answer('Give it a title', 'Last');
    const saved = (title) => editor.library.snippets.titled(title)[0];
    await eventually(() => saved('Last')?.text, 'echo "it\'s" | tr i I');
    assert.deepEqual(saved('Last').languages, ['shellscript']);

    await editor.window.command('workbench.action.terminal.selectAll');
    await editor.window.begin('snipwell.saveTerminalSelection');
    await editor.window.answer('Give it a title', 'Selected');
    await until(() => assert.match(saved('Selected').text, /^It's$/m));
  });

  it('has the snipwell command in new terminals, also after an update', async () => {
    create('Greeting', 'Hello');
    await editor.window.begin('snipwell.installCommandLine');
    await editor.window.dialog.getByText('an AI agent included').waitFor();
    await editor.window.dialog.getByRole('button', { name: 'Install' }).click();
    await editor.window.notification('works in new terminals').waitFor();
    await openBash('snipwell get greeting >first');
    assert.equal(written('first'), 'Hello');

    // This is what an earlier version would have left.
    const program = path.join(editor.directory, 'bin/cli.js');
    writeFileSync(program, '// Snipwell 0.0.1\nconsole.log("outdated")');
    await editor.window.run(({ window }) => window.terminals.forEach((each) => each.dispose()));
    await editor.window.reload();
    await until(() => !readFileSync(program, 'utf8').startsWith('// Snipwell 0.0.1'));
    await openBash('snipwell get greeting >second');
    assert.equal(written('second'), 'Hello');
  });

  it('changes the case of a tab stop', async () => {
    const text = '{{input:Name}} {{case:snake:Name}} {{case:pascal:Name}}';
    const { id } = create('Cases', text, { syntax: 'template' });
    await editor.window.openText();
    await editor.window.command('snipwell.insertSnippet', id);
    await editor.window.command('type', { text: 'my userÉtat' });
    await editor.window.command('jumpToNextSnippetPlaceholder');
    await eventually(() => editor.window.text(), 'my userÉtat my_user_état MyUserÉtat');
  });

  it("fills the examples' prompts from a repository, and warns without one", async () => {
    const examples = addExamples(editor.library);
    const { id } = create('Branch', '{{git:branch}}', { syntax: 'template' });
    await editor.window.command('snipwell.copySnippet', id);
    await editor.window.notification('needs a git repository').waitFor();
    assert.equal(await editor.window.clipboard(), '{{git:branch}}');

    const git = (...args) => execFileSync('git', args, { cwd: editor.window.workspace });
    git('init', '--initial-branch', 'topic');
    writeFileSync(file('a.txt'), 'staged\n');
    git('add', 'a.txt');
    writeFileSync(file('a.txt'), 'unstaged\n');
    await editor.window.set('git.enabled', true);
    await until(async () => {
      await editor.window.command('snipwell.copySnippet', id);
      assert.equal(await editor.window.clipboard(), 'topic');
    });

    const prompts = { 'Write a commit message': /^\+staged$/m, 'Review code': /^\+unstaged$/m };
    for (const [title, change] of Object.entries(prompts)) {
      await editor.window.openText();
      const example = examples.find((each) => each.title === title);
      await editor.window.command('snipwell.insertSnippet', example.id);
      assert.match(await editor.window.text(), change);
    }
  });
});
