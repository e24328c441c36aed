import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { user } from '../../src/library/model/model';
import { eventually, until } from '../support/until';
import { useEditor } from './harness/editor';

const onWindows = process.platform === 'win32';
const awkward = [
  'echo $var ${x} ${1:y} $(pwd) $0 \\$ }',
  '\\\\server\\share\\',
  '\ta\tb  ',
  '  👩‍💻 {{ vue }} ${{ secrets.X }}',
].join('\n');

describe('inserting', () => {
  const editor = useEditor({ settings: { 'editor.wordBasedSuggestions': 'off' } });
  const create = (fields) => editor.library.snippets.create(fields, user);
  const keyboard = () => editor.window.page.keyboard;
  const insert = (fields) => editor.window.command('snipwell.insert', { id: create(fields).id });
  const textIs = (text) => eventually(() => editor.window.text(), text);

  /** Each range is `[line, column]`, or that and its end. */
  function select(...ranges) {
    return editor.window.run(async ({ commands, window, Selection }, ranges) => {
      window.activeTextEditor.selections = ranges.map(
        ([line, column, endLine = line, end = column]) => new Selection(line, column, endLine, end),
      );
      // Messages arrive in order, so the window has the selection by the end of this.
      await commands.executeCommand('workbench.action.focusActiveEditorGroup');
    }, ranges);
  }

  async function openFile(name, content) {
    const file = path.join(editor.window.workspace, name);
    writeFileSync(file, content);
    await editor.window.run(
      async ({ window, Uri }, file) => void (await window.showTextDocument(Uri.file(file))),
      file,
    );
    return file;
  }

  afterEach(() => editor.window.reset());

  describe('in an editor', () => {
    for (const syntax of ['plain', 'template']) {
      it(`gives ${syntax} text exactly, in an untitled document, as one undo step`, async () => {
        await editor.window.openText();
        await keyboard().type('> ');
        await insert({ text: awkward, syntax });
        await keyboard().type('!');
        await textIs(`> ${awkward}!`);
        await editor.window.command('undo');
        await textIs(`> ${awkward}`);
        await editor.window.command('undo');
        await textIs('> ');
      });
    }

    for (const [fileEnd, textEnd] of [
      ['\r\n', '\n'],
      ['\n', '\r\n'],
      ['\r\n', '\r\n'],
      ['\n', '\r'],
    ]) {
      it(`puts ${JSON.stringify(textEnd)} text in a ${JSON.stringify(fileEnd)} file`, async () => {
        const name = `ends-${Buffer.from(`${fileEnd}-${textEnd}`).toString('hex')}.txt`;
        const file = await openFile(name, `first${fileEnd}`);
        await select([1, 0]);
        await insert({ text: awkward.replaceAll('\n', textEnd) });
        await keyboard().type('!');
        await textIs(`first\n${awkward}!`.replaceAll('\n', fileEnd));
        await editor.window.command('workbench.action.files.save');
        assert.equal(readFileSync(file, 'utf8'), `first\n${awkward}!`.replaceAll('\n', fileEnd));
      });
    }

    it("adds the line's indentation, and keeps the text's own tabs and spaces", async () => {
      await editor.window.openText('    x = ', 'python');
      await select([0, 8]);
      await insert({ text: 'a\n\tb\n\n  c' });
      await textIs('    x = a\n    \tb\n\n      c');
    });

    it('works at every cursor, as one undo step', async () => {
      await editor.window.openText('1 \n2 ');
      await select([0, 2], [1, 2]);
      await insert({ text: awkward });
      await textIs(`1 ${awkward}\n2 ${awkward}`);
      await editor.window.command('undo');
      await textIs('1 \n2 ');
    });

    it('follows the indentation of each cursor', async () => {
      await editor.window.openText('1 \n    2 ');
      await select([0, 2], [1, 6]);
      await insert({ text: '$a\tb\n}' });
      await textIs('1 $a\tb\n}\n    2 $a\tb\n    }');
    });

    it('works in a document that is no file', async () => {
      await editor.window.command('snipwell.editAsText', create({ text: '|' }).id);
      const scheme = await editor.window.run(
        ({ window }) => window.activeTextEditor.document.uri.scheme,
      );
      assert.equal(scheme, 'snipwell-text');
      await insert({ text: awkward });
      await textIs(`${awkward}|`);
    });

    it('makes fields linked tab stops and choices, and ends at the cursor', async () => {
      await editor.window.openText();
      const text = '{{input:Who}}/{{choose:Tone=Warm|Cool}}/{{cursor}}5 items/{{input:who}}';
      await insert({ text, syntax: 'template' });
      await keyboard().type('Team');
      await keyboard().press('Tab');
      await editor.window.page.locator('.suggest-widget').getByText('Cool').click();
      await textIs('Team/Cool/5 items/Team');
      await keyboard().type('2');
      await textIs('Team/Cool/25 items/Team');
    });

    it('fills in editor context, and never reads it as placeholders', async () => {
      await openFile('context.py', '$1 {{date}}');
      await select([0, 0, 0, 11]);
      await editor.window.run(({ env }) => env.clipboard.writeText('${x} {{uuid}}'));
      await insert({
        text: '{{selection}}|{{clipboard}}|{{file}}|{{language}}',
        syntax: 'template',
      });
      await textIs('$1 {{date}}|${x} {{uuid}}|context.py|python');
    });

    it('gives each cursor its own selection', async () => {
      await editor.window.openText('one\ntwo');
      await select([0, 0, 0, 3], [1, 0, 1, 3]);
      await insert({ text: '<{{selection}}>', syntax: 'template' });
      await textIs('<one>\n<two>');
    });

    it('wraps whole lines at their indentation, and leaves the next line alone', async () => {
      for (const text of ['try {\n  {{selection}}\n}', 'try {\n  {{selection}}\n}\n']) {
        await editor.window.openText('    a\n      b\n    next');
        await select([0, 0, 2, 0]);
        await insert({ text, syntax: 'template' });
        await textIs('    try {\n      a\n        b\n    }\n    next');
      }
    });

    it('asks first for a choice whose default is empty', async () => {
      await editor.window.openText();
      const { id } = create({ text: 'rm {{choose:Flag=|-r|-rf}} ', syntax: 'template' });
      await editor.window.begin('snipwell.insert', { id });
      await editor.window.question('Flag');
      await editor.window.pick('-rf');
      await textIs('rm -rf ');
    });

    it('says when there is nothing to insert or copy, and leaves the clipboard', async () => {
      await editor.window.openText();
      await editor.window.run(({ env }) => env.clipboard.writeText('untouched'));
      const { id } = create({ text: '{{selection}}', syntax: 'template' });
      await editor.window.command('snipwell.insert', { id });
      await editor.window.notification('is empty once filled in').waitFor();
      await editor.window.command('snipwell.copySnippet', id);
      assert.equal(await editor.window.clipboard(), 'untouched');
    });

    it('inserts the vscode syntax natively, transforms included', async () => {
      await editor.window.openText();
      await insert({ text: '${1:name} ${1/(.*)/${1:/upcase}/}', syntax: 'vscode' });
      await keyboard().type('abc');
      await keyboard().press('Tab');
      await textIs('abc ABC');
    });

    it('leaves a missing variable as typed, and names it', async () => {
      await editor.window.openText();
      await insert({ text: '{{var:Nowhere}}', syntax: 'template' });
      await textIs('{{var:Nowhere}}');
      await editor.window.notification('Nowhere').waitFor();
    });

    it('takes a title or a keyword from a keybinding, and says when there is none', async () => {
      create({ title: 'Bound Title', keyword: 'bound', text: 'B' });
      await editor.window.openText();
      await editor.window.command('snipwell.insert', { title: 'bound title' });
      await editor.window.command('snipwell.insert', { keyword: 'bound' });
      await textIs('BB');
      await editor.window.command('snipwell.insert', { keyword: 'unbound' });
      await editor.window.notification('No snippet has the keyword "unbound"').waitFor();
      await editor.window.command('snipwell.insert');
      await editor.window.notification('needs a title, a keyword or an id').waitFor();
    });
  });

  describe('from the picker', () => {
    const rows = () => editor.window.quickInput.locator('.monaco-list-row');

    it('opens with one key, keeps the ranking, and inserts on Enter', async () => {
      const folderId = editor.library.folders.ensurePath(['Work', 'Email'], user);
      create({ title: 'A note on the parcel', text: 'second' });
      const { id } = create({ title: 'Late', keyword: 'parcel', text: 'It is\n late.', folderId });
      await editor.window.openText();
      await keyboard().press(onWindows ? 'Alt+j' : 'ControlOrMeta+Alt+j');
      await (await editor.window.question('Search for a snippet')).fill('parcel');
      await eventually(() => rows().count(), 2);
      assert.match(await rows().first().innerText(), /Late\s*Work ▸ Email\s+·\s+parcel\s+It is$/);
      await editor.window.screenshot('picker');
      await keyboard().press('Enter');
      await textIs('It is\n late.');
      await eventually(() => editor.library.snippets.get(id).uses, 1);
    });

    it('inserts the best match when Enter follows the last key at once', async () => {
      create({ title: 'Quickest', text: 'the quick one' });
      await editor.window.openText();
      await editor.window.begin('snipwell.insertSnippet');
      await rows().first().waitFor();
      await keyboard().type('quickest\n');
      await textIs('the quick one');
    });

    it('has buttons that favorite, copy and edit', async () => {
      const { id } = create({ title: 'Buttoned', text: 'from a button' });
      async function press(name) {
        const row = rows().filter({ hasText: 'Buttoned' });
        await (await editor.window.question('Search for a snippet')).fill('buttoned');
        await eventually(() => rows().count(), 1);
        await row.hover();
        await row.getByLabel(name, { exact: true }).click();
      }
      await editor.window.begin('snipwell.insertSnippet');
      await press('Add to Favorites');
      await eventually(() => editor.library.snippets.get(id).favorite, true);
      await rows().getByLabel('Remove from Favorites').waitFor({ state: 'attached' });
      await press('Copy');
      await eventually(() => editor.window.clipboard(), 'from a button');
      await editor.window.begin('snipwell.insertSnippet');
      await press('Edit');
      await (
        await editor.window.webview('.cm-content')
      )
        .getByText('from a button')
        .first()
        .waitFor();
    });

    it('copies when no editor is open, and says so', async () => {
      await insert({ title: 'Homeless', text: awkward });
      await editor.window
        .notification('Copied instead, because no text editor is active')
        .waitFor();
      assert.equal((await editor.window.clipboard()).replaceAll('\r\n', '\n'), awkward);
    });

    it('copies when the editor is read-only, and says so', async () => {
      await openFile('fixed.txt', 'fixed');
      await editor.window.command('workbench.action.files.setActiveEditorReadonlyInSession');
      await insert({ text: 'for elsewhere' });
      await editor.window.notification('read-only').waitFor();
      assert.equal(await editor.window.text(), 'fixed');
      assert.equal(await editor.window.clipboard(), 'for elsewhere');
    });
  });

  describe('by keyword', () => {
    const suggestions = () => editor.window.page.locator('.suggest-widget.visible');

    const offered = (content, language) =>
      until(() =>
        editor.window.run(
          async ({ commands, workspace }, options) => {
            const document = await workspace.openTextDocument(options);
            // It can come with the text of a document of the same name that has only just closed.
            if (document.getText() !== options.content) return false;
            const { items } = await commands.executeCommand(
              'vscode.executeCompletionItemProvider',
              ...[document.uri, document.positionAt(options.content.length)],
            );
            return items
              .filter(({ detail }) => detail?.endsWith('(Snipwell)'))
              .map(({ label }) => label.label);
          },
          { content, language },
        ),
      );

    it('offers a snippet in IntelliSense, and inserts it as the picker does', async () => {
      const { id } = create({ title: 'Awkward', keyword: ';awk', text: awkward });
      await editor.window.openText('  ', 'python');
      await select([0, 2]);
      await keyboard().type(';aw');
      await suggestions().getByText('Awkward').waitFor();
      await editor.window.screenshot('keyword');
      await keyboard().press('Tab');
      await textIs(`  ${awkward.replaceAll('\n', '\n  ')}`);
      await eventually(() => editor.library.snippets.get(id).uses, 1);
    });

    it('offers a whole keyword where VS Code suggests nothing, as one undo step', async () => {
      for (const [keyword, language, before] of [
        [';pr', 'markdown', 'See '],
        ['my sig', 'python', '# '],
        ['->>', 'plaintext', ''],
        ['404', 'python', 'x = '],
      ]) {
        create({ title: 'Ghost', keyword, text: awkward });
        await editor.window.openText(before, language);
        await select([0, before.length]);
        await keyboard().type(keyword);
        await editor.window.page.locator('.editor-instance').getByText('Ghost').waitFor();
        await editor.window.screenshot(`ghost ${language}`);
        await keyboard().press('Tab');
        await textIs(before + awkward);
        await editor.window.command('undo');
        await textIs(before + keyword);
      }
    });

    it('keeps what is typed straight after accepting ghost text, in its order', async () => {
      create({
        title: 'Reminder',
        keyword: ';hasty',
        text: 'TODO: {{cursor}}',
        syntax: 'template',
      });
      await editor.window.openText('', 'markdown');
      await keyboard().type(';hasty');
      // A new editor starts to ask for ghost text by itself only after some seconds.
      await editor.window.command('editor.action.inlineSuggest.trigger');
      await editor.window.page.locator('.editor-instance').getByText('Reminder').waitFor();
      await keyboard().press('Tab');
      await keyboard().type('fix this');
      await textIs('TODO: fix this');
    });

    it('keeps the name of a variable that the editor does not know, as the picker does', async () => {
      const { id } = create({
        title: 'Unknown',
        keyword: 'unkn',
        text: 'a $name;',
        syntax: 'vscode',
      });
      await editor.window.openText();
      await keyboard().type('unk');
      await suggestions().getByText('Unknown').waitFor();
      await keyboard().press('Tab');
      await textIs('a name;');
      await editor.window.openText();
      await editor.window.command('snipwell.insert', { id });
      await textIs('a name;');
    });

    it("keeps to the snippet's languages, and out of ordinary words", async () => {
      create({ keyword: 'zloop', text: 'for', languages: ['go'] });
      await eventually(() => offered('x := zlo', 'go'), ['zloop']);
      assert.deepEqual(await offered('x = zlo', 'python'), []);
      for (const typed of ['z', 'zl', 'puzlo', 'thing.zlo'])
        assert.deepEqual(await offered(typed, 'go'), []);
    });

    it("stands beside a language's own suggestions", async () => {
      create({ title: 'My colours', keyword: 'colmine', text: 'color: teal;' });
      await editor.window.openText('a {\n  \n}', 'css');
      await select([1, 2]);
      // The list is open by the second letter, unless one types faster than a person does.
      await keyboard().type('c');
      await suggestions().waitFor();
      await keyboard().type('ol');
      await suggestions().getByText('My colours').waitFor();
    });

    it('shows nothing for the first letters of a keyword, even when asked', async () => {
      create({ keyword: 'tomorrow', text: 'Not this' });
      await editor.window.openText('I want to');
      await select([0, 9]);
      await editor.window.command('editor.action.triggerSuggest');
      await suggestions().getByText('No suggestions').waitFor();
    });
  });

  describe('elsewhere', () => {
    it("gives the file's errors and warnings as its problems, and no hints", async () => {
      await editor.window.openText('a\nb\nc\nd');
      await editor.window.run(({ languages, window, Diagnostic, DiagnosticSeverity, Range }) => {
        const problems = ['Error', 'Warning', 'Information', 'Hint'].map(
          (kind, line) =>
            new Diagnostic(new Range(line, 0, line, 1), 'Odd.', DiagnosticSeverity[kind]),
        );
        languages.createDiagnosticCollection().set(window.activeTextEditor.document.uri, problems);
      });
      const { id } = create({ text: '{{problems}}', syntax: 'template' });
      await editor.window.command('snipwell.copySnippet', id);
      assert.equal(await editor.window.clipboard(), 'Line 1, error: Odd.\nLine 2, warning: Odd.');
    });

    it('asks the questions in steps, with Back, and then copies', async () => {
      const text = '{{input:Who}} {{choose:Tone=Warm|Cool}} {{input:End=Bye}}';
      await editor.window.begin('snipwell.copySnippet', create({ text, syntax: 'template' }).id);
      await editor.window.answer('Who', '');
      await editor.window.question('This field needs an answer');
      await keyboard().type('first\n');
      await editor.window.question('(2/3)');
      await editor.window.quickInput.getByLabel('Back').click();
      assert.equal(await (await editor.window.question('(1/3)')).inputValue(), 'first');
      await editor.window.answer('(1/3)', '{{date}}');
      await editor.window.question('(2/3)');
      await editor.window.pick('Cool');
      await (await editor.window.question('(3/3)')).press('Enter');
      await eventually(() => editor.window.clipboard(), '{{date}} Cool Bye');
    });

    it('types one line into the terminal without Enter, and lets no more run unasked', async () => {
      await editor.window.run(({ window, EventEmitter }) => {
        globalThis.typed = '';
        const pty = {
          onDidWrite: new EventEmitter().event,
          open: () => (globalThis.opened = true),
          close() {},
          handleInput: (keys) => (globalThis.typed += keys),
        };
        window.createTerminal({ name: 'Recorder', pty }).show();
      });
      const active = ({ window }) => globalThis.opened && window.activeTerminal?.name;
      await eventually(() => editor.window.run(active), 'Recorder');

      const sending = editor.window.command('snipwell.sendToTerminal', create({ text: 'a\nb' }).id);
      await editor.window.dialog.getByText('paste 2 lines').waitFor();
      await editor.window.dialog.getByRole('button', { name: 'Cancel' }).click();
      await sending;

      await editor.window.set('terminal.integrated.ignoreBracketedPasteMode', true);
      await editor.window.command('snipwell.sendToTerminal', create({ text: 'c\nd' }).id);
      assert.equal((await editor.window.clipboard()).replaceAll('\r\n', '\n'), 'c\nd');
      await editor.window.notification('is turned off').waitFor();
      await editor.window.set('terminal.integrated.ignoreBracketedPasteMode', false);

      await editor.window.set('terminal.integrated.enableMultiLinePasteWarning', 'never');
      for (const text of ['rm a\nrm b', 'a\x1b[A']) {
        await editor.window.command('snipwell.sendToTerminal', create({ text }).id);
        assert.equal((await editor.window.clipboard()).replaceAll('\r\n', '\n'), text);
      }
      await editor.window.command(
        'snipwell.sendToTerminal',
        create({ text: 'echo $(pwd)\r\n \n' }).id,
      );
      await eventually(() => editor.window.run(() => globalThis.typed), 'echo $(pwd)');
      await editor.window.command('workbench.action.terminal.killAll');
    });

    it('asks before text that draws on something hidden goes to the chat', async () => {
      create({ title: 'Private part', text: 'private', hidden: true });
      const { id } = create({ text: 'Use {{snippet:Private part}}', syntax: 'template' });
      await editor.window.run(({ env }) => env.clipboard.writeText('untouched'));
      for (const [answer, copied] of [
        ['Cancel', 'untouched'],
        ['Send to Chat', 'Use private'],
      ]) {
        const sending = editor.window.command('snipwell.sendToChat', id);
        await editor.window.dialog.getByText('hidden from AI apps').waitFor();
        await editor.window.dialog.getByRole('button', { name: answer }).click();
        await sending;
        assert.equal(await editor.window.clipboard(), copied);
      }
      await editor.window.notification('has no chat').waitFor();
    });

    it('fills the chat input, and sends nothing', async () => {
      await editor.window.set('chat.disableAIFeatures', false);
      await editor.window.command('snipwell.sendToChat', create({ text: 'Explain\n$this' }).id);
      const chat = editor.window.page.locator('.interactive-session');
      const lines = chat.locator('.interactive-input-part .view-line');
      await eventually(() => lines.allTextContents(), ['Explain', '$this']);
      assert.equal(await chat.locator('.interactive-request').count(), 0);
      await editor.window.set('chat.disableAIFeatures', true);
    });
  });

  describe('capturing', () => {
    const saved = (title) => editor.library.snippets.titled(title)[0];

    it('saves a selection with one key and Enter, and says when it is saved already', async () => {
      await editor.window.openText('def f():\n    if $x:\n        {{date}}\n', 'python');
      await select([1, 4, 2, 16]);
      await keyboard().press(onWindows ? 'Shift+Alt+n' : 'ControlOrMeta+Shift+Alt+j');
      await (await editor.window.question('Save as Snippet')).press('Enter');
      await editor.window.notification('Saved "if $x:"').waitFor();
      const { text, syntax, languages } = saved('if $x:');
      assert.deepEqual([text, syntax, languages], ['if $x:\n    {{date}}', 'plain', ['python']]);

      await editor.window.command('snipwell.saveSelection');
      await editor.window.notification('already saved as "if $x:"').waitFor();
    });

    it('keeps a title that is too long on the screen, with the limit', async () => {
      await editor.window.run(({ env }) => env.clipboard.writeText('  from the clipboard '));
      await editor.window.begin('snipwell.newSnippetFromClipboard');
      await editor.window.answer('Save as Snippet', 'x'.repeat(501));
      await editor.window.question('500');
      await editor.window.answer('Save as Snippet', 'Clipped');
      await eventually(() => saved('Clipped')?.text, '  from the clipboard ');
    });

    it('refuses an empty or blank selection', async () => {
      await editor.window.openText('  \n');
      await editor.window.command('snipwell.saveSelection');
      await editor.window.notification('Nothing is selected').waitFor();
      await select([0, 0, 1, 0]);
      await editor.window.command('snipwell.saveSelection');
      await editor.window.notification('The selection is blank').waitFor();
    });

    it('updates a snippet from the selection, with Undo', async () => {
      create({ title: 'Outdated', text: 'old' });
      await editor.window.openText('new');
      await select([0, 0, 0, 3]);
      await editor.window.begin('snipwell.updateFromSelection');
      await editor.window.pick('Outdated');
      await eventually(() => saved('Outdated').text, 'new');
      await editor.window.notification('Updated').getByRole('button', { name: 'Undo' }).click();
      await eventually(() => saved('Outdated').text, 'old');
    });
  });
});
