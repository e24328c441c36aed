import assert from 'node:assert/strict';
import { user } from '../../src/library/model/model';
import { eventually } from '../support/until';
import { useEditor } from './harness/editor';

describe('finding and organising', () => {
  const editor = useEditor();
  const create = (title, fields = {}) =>
    editor.library.snippets.create({ title, text: `Text of ${title}`, ...fields }, user);
  const now = ({ id }) => editor.library.items.get(id);
  const keyboard = () => editor.window.page.keyboard;
  const rows = () => editor.window.quickInput.locator('.monaco-list-row');
  const labels = async () =>
    (await rows().locator('.quick-input-list-row:first-child .label-name').allInnerTexts()).map(
      (label) => label.trim(),
    );
  const undo = (message) =>
    editor.window.notification(message).getByRole('button', { name: 'Undo' }).click();

  async function search(query) {
    await editor.window.begin('snipwell.insertSnippet');
    const input = await editor.window.question('Search for a snippet');
    await input.fill(query);
    return input;
  }

  afterEach(async () => {
    await editor.window.reset();
    editor.library.store.run('DELETE FROM items');
  });

  describe('in the picker', () => {
    it('puts the loop of the active language first, among forty others', async () => {
      const others = (await editor.window.run(({ languages }) => languages.getLanguages()))
        .filter((id) => !id.startsWith('typescript'))
        .slice(0, 40);
      assert.equal(others.length, 40);
      editor.library.transaction(() => {
        for (const id of others.toSpliced(20, 0, 'typescript')) {
          create('for', { keyword: 'for', text: `loop in ${id}`, languages: [id] });
        }
      });
      await editor.window.openText('', 'typescriptreact');
      await search('for');
      await keyboard().press('Enter');
      await eventually(() => editor.window.text(), 'loop in typescript');
    });

    it('shows the line that matched as a person reads it, with the language and tags', async () => {
      const text = 'Hello,\nYour parcel is late, {{input:Name}}.\nSorry';
      create('Apology', { text, syntax: 'template', languages: ['markdown'], tags: ['$(zap)'] });
      await search('parcel');
      await rows().filter({ hasText: 'Your parcel is late, ‹Name›.' }).waitFor();
      assert.match(await rows().first().innerText(), /markdown\s+·\s+#\$\(zap\)/);
    });

    it('completes a filter, and then lists only what it names', async () => {
      create('Restart', { tags: ['on call'] });
      create('Once more');
      const input = await search('tag:on');
      await eventually(async () => (await labels())[0], 'tag:"on call"');
      await keyboard().press('Enter');
      await eventually(() => input.inputValue(), 'tag:"on call" ');
      await eventually(labels, ['Restart']);
    });

    it('finds a link after the snippets, and inserts it as the file would have it', async () => {
      create('Runbook notes');
      editor.library.links.save({ url: 'https://example.com/run', title: 'Runbook wiki' }, user);
      for (const [language, expected] of [
        ['markdown', '[Runbook wiki](https://example.com/run)'],
        ['plaintext', 'https://example.com/run'],
      ]) {
        await editor.window.openText('', language);
        await search('runbook');
        await eventually(labels, ['Runbook notes', 'Runbook wiki']);
        await rows().last().click();
        await eventually(() => editor.window.text(), expected);
      }
    });

    it('previews the active row, remembers that, and leaves the editors as they were', async () => {
      create('Sample one', { text: 'def one():\n    pass', languages: ['py'] });
      create('Sample two', { text: 'second text' });
      const layout = () =>
        editor.window.run(({ window }) =>
          window.tabGroups.all.map(({ isActive, tabs }) => [
            isActive,
            ...tabs.map(({ label, isActive, isPreview }) => [label, isActive, isPreview]),
          ]),
        );
      const previewed = () =>
        editor.window.run(({ window }) =>
          window.visibleTextEditors
            .filter(({ document }) => document.uri.scheme === 'snipwell-preview')
            .flatMap(({ document }) => [document.languageId, document.getText()]),
        );
      await editor.window.openText('mine');
      const alone = await layout();
      await search('sample one');
      await editor.window.quickInput.getByLabel('Show Preview').click();
      await eventually(previewed, ['python', 'def one():\n    pass']);
      for (const key of ['Backspace', 'Backspace', 'Backspace', ...'two'])
        await keyboard().press(key);
      await eventually(previewed, ['snipwell-preview', 'second text']);
      await keyboard().press('Escape');
      await eventually(layout, alone);

      // A tab in preview mode lies where the picker's preview opens.
      await editor.window.run(async ({ commands, workspace, window, Uri }) => {
        const uri = Uri.joinPath(workspace.workspaceFolders[0].uri, 'beside.txt');
        await workspace.fs.writeFile(uri, new Uint8Array());
        await window.showTextDocument(uri, { viewColumn: 2, preview: true });
        await commands.executeCommand('workbench.action.focusFirstEditorGroup');
      });
      await eventually(() => editor.window.text(), 'mine');
      const split = await layout();
      await search('sample two');
      await eventually(previewed, ['snipwell-preview', 'second text']);
      await keyboard().press('Enter');
      await eventually(() => editor.window.text(), 'second textmine');
      assert.deepEqual((await layout())[1], split[1]);

      await search('');
      await editor.window.quickInput.getByLabel('Hide Preview').click();
      await eventually(previewed, []);
    });
  });

  describe('in the sidebar', () => {
    const row = (label) => editor.window.row('Snippets', label);
    const rowsAre = (...expected) => eventually(() => editor.window.labels('Snippets'), expected);

    beforeEach(() => editor.window.command('snipwell.snippets.focus'));

    it('tags a multi-selection, sets its language, and undoes each', async () => {
      const snippets = ['A', 'B', 'C'].map((title) => create(title));
      const fields = (name) => snippets.map((snippet) => now(snippet)[name].join());
      await rowsAre('A', 'B', 'C');
      await editor.window.treesSettled();
      for (const label of ['A', 'C']) await row(label).click({ modifiers: ['ControlOrMeta'] });

      await editor.window.menu(row('C'), 'Set Language');
      await editor.window.question('Set the Language of 2 snippets');
      await editor.window.pick('python');
      await eventually(() => fields('languages'), ['python', '', 'python']);
      await undo('Set 2 snippets to python.');
      await eventually(() => fields('languages'), ['', '', '']);

      await editor.window.menu(row('C'), 'Add Tags');
      await editor.window.question('Add Tags to 2 snippets');
      await editor.window.pick('ops, db');
      await rowsAre('Tags', 'A', 'B', 'C');
      assert.deepEqual(fields('tags'), ['ops,db', '', 'ops,db']);
      await undo('Added the tags "ops" and "db" to 2 snippets.');
      await rowsAre('A', 'B', 'C');
    });

    it('lists tags with counts, and merges one into another by renaming it', async () => {
      create('A', { tags: ['k8s'] });
      create('B', { tags: ['Kubernetes'] });
      await rowsAre('Tags', 'A', 'B');
      await editor.window.expand('Snippets', 'Tags');
      await editor.window.expand('Snippets', 'Kubernetes');
      await rowsAre('Tags', 'k8s', 'Kubernetes', 'B', 'A', 'B');
      await editor.window.menu(row('k8s'), 'Rename Tag');
      await editor.window.answer('Type the new name', 'kubernetes');
      await rowsAre('Tags', 'Kubernetes', 'A', 'B', 'A', 'B');
      assert.match(await row('Kubernetes').innerText(), /Kubernetes\s*2/);
      await undo('Merged the tag "k8s" into "Kubernetes".');
      await rowsAre('Tags', 'k8s', 'Kubernetes', 'B', 'A', 'B');
    });

    it('sorts by last use, and by title again', async () => {
      const sortBy = async (label) => {
        await editor.window.begin('snipwell.sortSnippets');
        await editor.window.question('Sort snippets by');
        await editor.window.pick(label);
      };
      const [, used] = ['A', 'B'].map((title) => create(title));
      editor.library.transaction(() => editor.library.items.recordUse(used.id));
      await sortBy('Last Use');
      await rowsAre('B', 'A');
      await sortBy('Title');
      await rowsAre('A', 'B');
    });
  });

  it('keeps one of a group of duplicates, and undoes that', async () => {
    const older = create('Older', { text: 'same\r\n', tags: ['a'] });
    const newer = create('Newer', { text: 'same' });
    await editor.window.begin('snipwell.findDuplicates');
    await editor.window.question('Duplicates: 1 group');
    await editor.window.pick('Newer');
    const state = () => [now(newer).tags, now(older).removedAt !== undefined];
    await eventually(state, [['a'], true]);
    await undo('Kept "Newer", and deleted 1 duplicate.');
    await eventually(state, [[], false]);
  });
});
