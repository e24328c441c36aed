import assert from 'node:assert/strict';
import { readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import path from 'node:path';
import { user } from '../../src/library/model/model';
import { updateAccess } from '../../src/mcp/access';
import { git } from '../support/git';
import { callTool, closeMcp, connectStdio, freePort } from '../support/mcp';
import { projectFolder, template, withKeys, writeFiles } from '../support/project';
import { scratchFolder } from '../support/scratch';
import { eventually, until } from '../support/until';
import { useEditor } from './harness/editor';

// One window has two clones of a repository as its folders. The tests build on each other.
describe("a team's snippets in the editor", () => {
  const parent = scratchFolder();
  const [mine, theirs] = [path.join(parent, 'mine'), path.join(parent, 'theirs')];
  const editor = useEditor({
    settings: {
      'chat.disableAIFeatures': false,
      'security.workspace.trust.enabled': true,
      'security.workspace.trust.startupPrompt': 'never',
    },
    prepare,
    workspace: path.join(parent, 'both.code-workspace'),
  });
  let window;

  const create = (draft) => editor.library.snippets.create(draft, user);
  const rows = () => window.quickInput.locator('.monaco-list-row');
  const shown = async () =>
    (await rows().allInnerTexts()).map((row) => row.replace(/\s+/g, ' ').trim());
  const row = (label) => window.row('Snippets', label);
  const press = (name) => window.dialog.getByRole('button', { name, exact: true }).click();
  const activeFile = () => window.run(({ window }) => window.activeTextEditor?.document.uri.path);
  const problems = () =>
    window.run(({ languages }) =>
      languages
        .getDiagnostics()
        .flatMap(([uri, all]) =>
          all
            .filter(({ source }) => source === 'Snipwell')
            .map(
              ({ range, message }) =>
                `${uri.path.split('/').at(-1)}:${range.start.line + 1} ${message}`,
            ),
        )
        .sort(),
    );

  async function search(query) {
    await window.begin('snipwell.insertSnippet');
    await (await window.question('Search for a snippet')).fill(query);
  }

  /** What the editor's own agent finds, each as its title and file. */
  const agentFinds = (query) =>
    window.run(async ({ commands, lm }, query) => {
      await commands.executeCommand('workbench.mcp.startServer', '*', { waitForLiveTools: true });
      const options = { input: { query }, toolInvocationToken: undefined };
      const { content } = await lm.invokeTool('mcp_snipwell_search_snippets', options);
      return JSON.parse(content[0].value).snippets.map(({ title, file }) => [title, file ?? 'own']);
    }, query);

  function commit(clone) {
    git(clone, 'add', '--all');
    git(clone, 'commit', '--message', 'Change the snippets');
  }

  async function prepare() {
    const origin = scratchFolder();
    git(origin, 'init', '--bare', '--initial-branch=main');
    git(parent, 'clone', origin, mine);
    writeFiles(mine, {
      '.snipwell/Greeting.md': template('Hello from {{snippet:Team}}{{snippet:Diary}}', {
        keyword: 'greet',
      }),
      '.snipwell/Team.md': 'the team',
      '.snipwell/Wiki.md': withKeys({ url: 'https://wiki.example' }, ''),
      '.claude/commands/fix.md': 'Fix $ARGUMENTS',
    });
    commit(mine);
    git(mine, 'push', 'origin', 'HEAD:main');
    git(parent, 'clone', origin, theirs);
    writeFiles(parent, {
      'both.code-workspace': JSON.stringify({ folders: [{ path: 'mine' }, { path: 'theirs' }] }),
    });
    updateAccess(editor.directory, { share: true, port: await freePort() });
    create({ title: 'Diary', text: 'private' });
  }

  before(async () => {
    ({ window } = editor);
    // On a busy machine, code-server sometimes opens a workspace file without its folders.
    const hasFolders = () => window.run(({ workspace }) => !!workspace.workspaceFolders?.length);
    while (!(await hasFolders())) await window.reload();
  });
  afterEach(async () => {
    await closeMcp();
    await window.reset();
  });

  it('reads nothing until the workspace is trusted, and then has a branch for each folder', async () => {
    assert.equal(await window.run(({ workspace }) => workspace.isTrusted), false);
    // This command waits for the projects to be read.
    await window.command('snipwell.insert', { keyword: 'greet' });
    await window.notification('No snippet has the keyword "greet"').waitFor();
    await window.command('snipwell.snippets.focus');
    await eventually(() => window.labels('Snippets'), ['Diary']);

    await window.command('workbench.trust.manage');
    await window.page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust/ })
      .first()
      .click();
    await eventually(() => window.labels('Snippets'), ['mine', 'theirs', 'Diary']);
    await window.page.keyboard.press('Escape');
    await window.command('workbench.action.closeAllEditors');
    await window.expand('Snippets', 'mine');
    await eventually(
      () => window.labels('Snippets'),
      ['mine', 'Claude Code', 'Greeting', 'Team', 'theirs', 'Diary'],
    );
    await eventually(() => agentFinds('fix'), Array(2).fill(['fix', '.claude/commands/fix.md']));
  });

  it('brings a shared snippet to another clone with a pull, and follows the branch', async () => {
    const { id } = create({
      title: 'Rollback',
      text: 'helm rollback {{snippet:Diary}}',
      syntax: 'template',
      hidden: true,
    });
    await window.begin('snipwell.shareWithProject', id);
    await window.question('Choose the project');
    await window.pick('mine');
    await window.dialog.getByText(/"Rollback" is hidden[^]*includes "Diary"/).waitFor();
    await window.screenshot('project share');
    await press('Share');
    await window.notification('Wrote .snipwell/Rollback.md').waitFor();
    commit(mine);
    git(mine, 'push', 'origin', 'HEAD:main');

    const agent = await connectStdio(editor.directory, { cwd: theirs });
    const agentPreviews = async () =>
      (await callTool(agent, 'search_snippets', { query: 'rollback' })).snippets.map(
        ({ preview }) => preview,
      );
    assert.deepEqual(await agentPreviews(), []);
    // The picker stays open meanwhile.
    const theirRow = async () => (await shown()).find((row) => row.includes('theirs'));
    await search('rollback');
    await eventually(async () => (await shown()).length, 2);
    git(theirs, 'pull');
    await eventually(theirRow, 'Rollback theirs helm rollback ‹Diary›');
    await eventually(agentPreviews, ['helm rollback {{snippet:Diary}}']);
    await window.screenshot('project picker');

    git(theirs, 'switch', '--create', 'next');
    writeFiles(theirs, { '.snipwell/Rollback.md': 'argo rollback' });
    commit(theirs);
    await eventually(theirRow, 'Rollback theirs argo rollback');
    git(theirs, 'switch', '--detach', 'main~');
    await eventually(theirRow, undefined);
    await eventually(agentPreviews, []);
    git(theirs, 'switch', 'next');
    await eventually(theirRow, 'Rollback theirs argo rollback');
  });

  it("inserts and suggests a project's snippet, after the person's own, and writes nothing", async () => {
    await window.openText();
    await window.command('snipwell.insert', { keyword: 'greet' });
    assert.equal(await window.text(), 'Hello from the team{{snippet:Diary}}');

    create({ title: 'My greeting', keyword: 'greet', text: 'Hi' });
    await window.openText('', 'go');
    await window.page.keyboard.type('gre');
    await window.command('editor.action.triggerSuggest');
    const suggested = window.page.locator('.suggest-widget.visible .details-label');
    await eventually(
      () => suggested.allTextContents(),
      ['My greeting', 'Greeting · mine', 'Greeting · theirs'],
    );
    await window.screenshot('project suggestions');
    await window.page.keyboard.press('Tab');
    await eventually(() => window.text(), 'Hi');
    for (const clone of [mine, theirs]) assert.equal(git(clone, 'status', '--porcelain'), '');
  });

  it('opens the file for editing, refuses other changes, and copies to the library', async () => {
    await window.menu(row('Team'), 'Open File');
    await until(async () => (await activeFile()).endsWith('/mine/.snipwell/Team.md'));
    await row('Team').click();
    await window.page.keyboard.press('Delete');
    await window.notification('To change it, edit the file .snipwell/Team.md').waitFor();

    await window.menu(row('Team'), 'Copy to My Library');
    await window.notification('Copied "Team" to your library.').waitFor();
    const [copy] = editor.library.snippets.titled('Team');
    assert.equal(copy.text, 'the team');

    await window.begin('snipwell.shareWithProject', copy.id);
    await window.question('Choose the project');
    await window.pick('mine');
    await press('Keep Both');
    await window.notification('Wrote .snipwell/Team 2.md').waitFor();
    assert.equal(readFileSync(path.join(mine, '.snipwell/Team.md'), 'utf8'), 'the team');
  });

  it('lists in Problems what it cannot read or will not follow, and says when a project is too large', async () => {
    writeFiles(mine, {
      '.snipwell/New/bad.md': '---\ntitle: a\nkeyword: b: c\n---\ntext',
      '.snipwell/New/huge.txt': '',
    });
    const outside = projectFolder({ 'secret.md': 'secret' });
    symlinkSync(outside, path.join(mine, '.snipwell/New/out'), 'junction');
    const huge = path.join(mine, '.snipwell/New/huge.txt');
    truncateSync(huge, 2 * 2 ** 20);
    const expected =
      /^bad.md:3 Line 3 is not valid YAML.*\nhuge.txt:1 It is larger.*\nout:1 It is a symbolic link.*$/;
    await until(async () => assert.match((await problems()).join('\n'), expected));
    await window.command('workbench.actions.view.problems');
    await window.screenshot('project problems');

    truncateSync(huge, 65 * 2 ** 20);
    await window.notification('Nothing of the project "mine" is loaded').waitFor();
    await eventually(() => row('mine').count(), 0);
    rmSync(path.join(mine, '.snipwell/New'), { recursive: true });
    await eventually(problems, []);
    await row('mine').waitFor();
  });

  it('reads and follows a folder that is on no disk, for as long as it is in the workspace', async () => {
    await window.run(({ workspace, EventEmitter, FileSystemError, FileType, Uri }) => {
      const changes = new EventEmitter();
      const file = '/far/.snipwell/Remote.md';
      let [text, mtime] = ['first words', 1];
      globalThis.changeRemote = () => {
        [text, mtime] = ['later words', 2];
        changes.fire([{ type: 1, uri: Uri.parse(`memory:${file}`) }]);
      };
      const typeOf = (path) => (path === file ? FileType.File : FileType.Directory);
      const refuse = () => Promise.reject(FileSystemError.NoPermissions());
      workspace.registerFileSystemProvider('memory', {
        onDidChangeFile: changes.event,
        watch: () => ({ dispose() {} }),
        stat({ path }) {
          if (!file.startsWith(path)) throw FileSystemError.FileNotFound();
          return { type: typeOf(path), size: text.length, mtime, ctime: 0 };
        },
        readDirectory({ path }) {
          const [name] = file.slice(path.length + 1).split('/');
          return [[name, typeOf(`${path}/${name}`)]];
        },
        readFile: () => new TextEncoder().encode(text),
        writeFile: refuse,
        createDirectory: refuse,
        rename: refuse,
        delete: refuse,
      });
      workspace.updateWorkspaceFolders(2, 0, { uri: Uri.parse('memory:/far') });
    });
    await row('far').waitFor();
    await search('remote');
    await eventually(shown, ['Remote far first words']);
    await window.run(() => globalThis.changeRemote());
    await eventually(shown, ['Remote far later words']);
    await eventually(() => agentFinds('later'), [['Remote', '.snipwell/Remote.md']]);

    await window.run(({ workspace }) => workspace.updateWorkspaceFolders(2, 1));
    await eventually(() => row('far').count(), 0);
  });
});
