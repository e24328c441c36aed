import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import path from 'node:path';
import { user } from '../../src/library/model/model';
import { readShared, tryLock } from '../../src/library/sync/coordination';
import { scratchFolder } from '../support/scratch';
import { eventually, until } from '../support/until';
import { useEditor } from './harness/editor';

describe('The sync folder in the editor', () => {
  const editor = useEditor();
  const cloud = scratchFolder();
  const folder = path.join(cloud, 'Snipwell');
  const file = (name) => path.join(folder, name);
  const read = (name) => fs.readFileSync(file(name), 'utf8');
  const titled = (title) => editor.library.snippets.titled(title)[0];
  const entry = (window = editor.window) =>
    window.page.locator('.statusbar-item').getByRole('button', { name: /^Snipwell sync/ });
  const press = (where, name) => where.getByRole('button', { name }).click();

  async function synced(title, text) {
    const snippet = editor.library.snippets.create({ title, text }, user);
    await until(() => read(`${title}.md`).endsWith(text));
    return snippet;
  }

  /** The browser lets every page think that it has the focus, so the page is told otherwise. */
  async function setFocused(focused) {
    await editor.window.page.evaluate((value) => {
      document.hasFocus = () => value;
      document.dispatchEvent(new Event('visibilitychange'));
    }, focused);
    await eventually(() => editor.window.run(({ window }) => window.state.focused), focused);
  }

  afterEach(() => editor.window.reset());

  it('offers a folder of its own inside one that has other files, and fills it', async () => {
    const { window } = editor;
    editor.library.snippets.create({ title: 'Greeting', text: 'Hello' }, user);
    fs.writeFileSync(path.join(cloud, 'Diary.md'), 'Not a snippet');
    await window.command('snipwell.showSyncStatus');
    await press(window.notification('not being synced'), 'Choose Sync Folder');
    // Left to itself, the dialog opens in the workspace, which can be on another machine.
    const start = () => window.quickInput.locator('input[type=text]').inputValue();
    await eventually(async () => path.resolve(await start()), editor.profile.home);
    await window.choosePath(cloud + path.sep);
    await press(window.dialog, 'Inside It');

    await until(() => read('Greeting.md').endsWith('Hello'));
    await eventually(
      () => entry().getAttribute('aria-label'),
      'Snipwell sync: Up to date, with 1 item in the sync folder.',
    );
    assert.equal(titled('Diary'), undefined);
  });

  it('shows a file that is added, edited, moved or removed by hand', async () => {
    const { window } = editor;
    await window.command('snipwell.snippets.focus');
    const row = (label) => window.row('Snippets', label);
    fs.writeFileSync(file('Plain.md'), 'by hand');
    await row('Plain').waitFor();
    fs.writeFileSync(file('Plain.md'), '---\ntitle: Titled\n---\nedited');
    await row('Titled').waitFor();
    fs.mkdirSync(file('Ideas'));
    fs.renameSync(file('Plain.md'), file('Ideas/Plain.md'));
    await row('Ideas').waitFor();
    fs.rmSync(file('Ideas'), { recursive: true });
    await row('Ideas').waitFor({ state: 'detached' });
    assert.equal(titled('Titled'), undefined);
  });

  it('writes a snippet that is saved in the editor', async () => {
    const { window } = editor;
    await window.command('snipwell.newSnippet');
    const page = await window.webview('.cm-content');
    await page.locator('.cm-content').click();
    await window.page.keyboard.type('Typed here');
    await window.page.keyboard.press('ControlOrMeta+S');
    await until(() => read('Typed here.md').endsWith('\n---\nTyped here'));
  });

  it('tells of a conflict even without the focus, and compares the two versions', async () => {
    const { window } = editor;
    const { id } = await synced('Both', 'first');
    const older = read('Both.md');
    editor.library.snippets.update(id, { text: 'library' }, user);
    await until(() => read('Both.md').endsWith('library'));
    await setFocused(false);
    fs.writeFileSync(file('Both.md'), older.replace(/first$/, 'file'));
    await window.notification('"Both" was changed in two places').waitFor();
    await setFocused(true);

    await press(window.notification('"Both" was changed in two places'), 'Compare');
    const sides = () =>
      window.run(async ({ window, workspace }) => {
        const { original, modified } = window.tabGroups.activeTabGroup.activeTab.input;
        const documents = [original, modified].map((uri) => workspace.openTextDocument(uri));
        return (await Promise.all(documents)).map((side) => side.getText()).sort();
      });
    await eventually(sides, ['file', 'library']);
    assert.match(await entry().innerText(), /1 conflict/);
  });

  it('lists what needs the person, with names as text', async () => {
    const { window } = editor;
    fs.writeFileSync(file('$(bug).md'), '<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n');
    await window.notification('merge markers').waitFor();
    await entry().click();
    await window.quickInput.getByText('Both (conflict copy)').waitFor();
    await window.screenshot('sync status');
    await window.quickInput.getByText('$(bug).md').click();
    await until(async () => (await window.text()).startsWith('<<<<<<<'));

    fs.rmSync(file('$(bug).md'));
    editor.library.trash.remove({ itemIds: [titled('Both (conflict copy)').id] }, user);
    await until(async () => /Up to date/.test(await entry().getAttribute('aria-label')));
  });

  it('keeps the focus on its row while the status changes', async () => {
    const { window } = editor;
    const focused = window.quickInput.locator('.monaco-list-row.focused');
    await entry().click();
    await focused.getByText('Show Folder').waitFor();
    await window.page.keyboard.press('ArrowDown');
    const { id } = await synced('Meanwhile', 'text');
    await window.quickInput.getByPlaceholder('with 4 items').waitFor();
    editor.library.trash.remove({ itemIds: [id] }, user);
    await window.quickInput.getByPlaceholder('with 3 items').waitFor();
    assert.match(await focused.innerText(), /Choose Another Folder/);
  });

  it('tells of tags that stay only in their file', async () => {
    const { window } = editor;
    const before = read('Both.md');
    fs.writeFileSync(file('Both.md'), before.replace('title:', `tags: ${'x'.repeat(51)}\ntitle:`));
    await press(window.notification('stay only in their files'), 'Show');
    await window.quickInput.locator('.monaco-list-row', { hasText: 'Both.md' }).waitFor();
    fs.writeFileSync(file('Both.md'), before);
  });

  it('asks about an emptied folder, and fills it again', async () => {
    const { window } = editor;
    const names = fs.readdirSync(folder).sort();
    for (const name of names) fs.rmSync(file(name), { recursive: true });
    await press(window.notification('has lost the files of 3 items'), 'Decide');
    await window.dialog.waitFor();
    await window.screenshot('sync missing');
    await press(window.dialog, 'Write the Files Again');
    await eventually(() => fs.readdirSync(folder).sort(), names);
  });

  it('syncs in one of two windows, shows it in both, and goes on when that one closes', async function () {
    this.timeout(300_000);
    const first = editor.window;
    const second = await editor.openWindow();
    await entry(second).waitFor();
    assert.equal(tryLock(editor.directory), undefined);
    await first.close();
    fs.writeFileSync(file('Later.md'), 'after the first window');
    await until(() => titled('Later').text === 'after the first window');
  });

  it('stops, and leaves both sides as they are', async () => {
    const names = fs.readdirSync(folder);
    await editor.window.command('snipwell.stopSyncing');
    await entry().waitFor({ state: 'detached' });
    await until(() => tryLock(editor.directory).release());
    assert.equal(readShared(editor.library.store, 'folder'), '');
    assert.deepEqual(fs.readdirSync(folder), names);
    assert.ok(titled('Later'));
  });
});
