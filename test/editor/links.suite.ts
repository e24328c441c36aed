import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { user } from '../../src/library/model/model';
import { eventually } from '../support/until';
import { useEditor } from './harness/editor';

describe('links in the editor', () => {
  const editor = useEditor();
  const save = (
    title,
    url = `https://${title.replace(/\W/g, '')}.example/`,
    folderId = undefined,
  ) => editor.library.links.save({ title, url, place: { folderId } }, user).link;
  const now = ({ id }) => editor.library.items.get(id);
  const row = (label) => editor.window.row('Links', label);
  const menu = (label, entry) => editor.window.menu(row(label).first(), entry);
  const rowsAre = (...labels) => eventually(() => editor.window.labels('Links'), labels);

  /** A site that records what is asked of it. */
  const requests = [];
  const site = createServer((request, response) => {
    if (request.url !== '/favicon.ico') requests.push(request.url);
    response.end();
  });
  // code-server would send an address at 127.0.0.1 through its own proxy.
  const at = (path) => `http://site.localhost:${(site.address() as AddressInfo).port}${path}`;

  before(() => once(site.listen(0, '127.0.0.1'), 'listening'));
  after(() => site.close().closeAllConnections());
  beforeEach(() => editor.window.command('snipwell.links.focus'));

  afterEach(async () => {
    await editor.window.page.bringToFront();
    await editor.window.reset();
    const { store } = editor.library;
    store.write(() => ['items', 'folders'].forEach((table) => store.run(`DELETE FROM ${table}`)));
    requests.length = 0;
    await rowsAre();
  });

  it('saves the link in the selection with its title, and fetches nothing', async () => {
    await editor.window.openText(`See [The guide](${at('/guide')}).`, 'markdown');
    await editor.window.command('editor.action.selectAll');
    await editor.window.begin('snipwell.saveLink');
    await (await editor.window.question('paste the address')).press('Enter');
    await (await editor.window.question('Give it a title')).press('Enter');
    await editor.window.notification('Saved "The guide" in Inbox').waitFor();
    await rowsAre('Inbox', 'The guide');
    await row('Inbox').getByText('1 unread').waitFor();
    const [{ url, savedFrom }] = editor.library.links.withAddress(at('/guide'));
    assert.deepEqual([url, savedFrom, requests], [at('/guide'), 'editor', []]);
  });

  it('tells apart the links that are named after their site', async () => {
    for (const page of ['one', 'two']) save('blog.example', `https://blog.example/${page}`);
    for (const path of ['/one', '/two']) await row('blog.example').getByText(path).waitFor();
  });

  it('files a link from the clipboard with the others from its site', async () => {
    const folderId = editor.library.folders.ensurePath(['Reading'], user);
    for (const page of ['one', 'two']) save(page, `https://blog.example/${page}`, folderId);
    await editor.window.run(({ env }) => env.clipboard.writeText('https://blog.example/three\n'));
    await editor.window.begin('snipwell.saveLink');
    await (await editor.window.question('paste the address')).press('Enter');
    await editor.window.answer('Give it a title', 'three');
    await editor.window.notification('Saved "three" in Reading').waitFor();
    await row('Reading').getByText('3 unread').waitFor();
  });

  it('refuses an address that is not a web page, with the reason', async () => {
    await editor.window.begin('snipwell.saveLink');
    for (const address of ['javascript:alert(1)', 'file:///etc/hosts', 'command:a', 'http://']) {
      await editor.window.answer('Save Link', address);
      await editor.window.quickInput.locator('.quick-input-message', { hasText: /http/ }).waitFor();
    }
    assert.ok(editor.library.lists.isEmpty());
  });

  it('archives with Undo, and saving the address again restores it', async () => {
    const link = save('Kept');
    await menu('Kept', 'Archive Link');
    await editor.window.notification('Archived').getByRole('button', { name: 'Undo' }).click();
    await rowsAre('Inbox', 'Kept');
    await menu('Kept', 'Archive Link');
    await editor.window.expand('Links', 'Archive');
    await row('Kept').getByText('60 days left').waitFor();
    await editor.window.begin('snipwell.saveLink');
    await editor.window.answer('Save Link', link.url);
    await editor.window.notification('was in the Archive').waitFor();
    await rowsAre('Inbox', 'Kept');
  });

  it('inserts an address or Markdown, and a title stays text', async () => {
    const title = '[a](command:b) <img src=x> $(zap)';
    save(title, 'https://a.example/$x_(y)');
    await editor.window.openText();
    await menu(title, 'Insert Link as Address');
    await eventually(() => editor.window.text(), 'https://a.example/$x_(y)');
    await editor.window.command('undo');
    await menu(title, 'Insert Link as Markdown');
    await eventually(
      () => editor.window.text(),
      String.raw`[\[a\](command:b) \<img src=x\> \$(zap)](https://a.example/$x_\(y\))`,
    );
    assert.equal(await editor.window.view('Links').locator('img, .codicon-zap').count(), 0);
  });

  it('edits a note, and keeps the lines of one that has several', async () => {
    const link = save('Noted');
    await menu('Noted', 'Edit Link Note…');
    await editor.window.answer('Note on', 'Read the end');
    await eventually(() => now(link).note, 'Read the end');

    editor.library.links.update(link.id, { note: 'one\ntwo' }, user);
    await editor.window.begin('snipwell.editNote', link.id);
    const form = await editor.window.webview('textarea');
    await form.getByRole('textbox', { name: 'Note' }).fill('one\ntwo\nthree');
    await form.getByRole('button', { name: 'Save Note' }).click();
    await eventually(() => now(link).note, 'one\ntwo\nthree');
  });

  it('refuses a note that another has overtaken, and keeps what was typed', async () => {
    const link = save('Contested');
    const write = (note) => editor.library.links.update(link.id, { note }, user);
    const submit = (form) => form.getByRole('button', { name: 'Save Note' }).click();
    write('one\ntwo');
    await editor.window.begin('snipwell.editNote', link.id);
    const form = await editor.window.webview('textarea');
    await form.getByRole('textbox', { name: 'Note' }).fill('mine\nalone');
    write('theirs');
    await submit(form);
    await editor.window.notification('has changed').waitFor();
    assert.equal(now(link).note, 'theirs');
    await editor.window.command('notifications.clearAll');
    await submit(await editor.window.webview('textarea'));
    await eventually(() => now(link).note, 'mine\nalone');
  });

  it('pins, and reorders from the menu and by dragging', async () => {
    const folderId = editor.library.folders.ensurePath(['Docs'], user);
    const links = ['A', 'B', 'C'].map((title) => save(title, undefined, folderId));
    for (const { id } of links) await editor.window.command('snipwell.pin', id);
    await rowsAre('Pinned', 'A', 'B', 'C', 'Docs');
    await menu('A', 'Move Pin Down');
    await rowsAre('Pinned', 'B', 'A', 'C', 'Docs');
    await editor.window.drag(row('C'), row('B'));
    await rowsAre('Pinned', 'C', 'B', 'A', 'Docs');
    await editor.window.screenshot('links');
    await menu('B', 'Unpin Link');
    await rowsAre('Pinned', 'C', 'A', 'Docs');
  });

  it('finds, copies and opens an archived link', async () => {
    const link = save('Shelved', at('/archived'));
    editor.library.trash.remove({ itemIds: [link.id] }, user);
    await editor.window.begin('snipwell.searchLinks');
    await editor.window.pick('Shelved');
    await row('Shelved').getByText('60 days left').waitFor();
    await menu('Shelved', 'Copy Link Address');
    await eventually(() => editor.window.clipboard(), link.url);
    await menu('Shelved', 'Open Link');
    await eventually(() => requests, ['/archived']);
  });

  it('leaves a link unread when opening it is cancelled', async () => {
    // VS Code trusts localhost and 127.0.0.1, and asks about any other address.
    const link = save('Unknown', at('/cancelled').replace('site.localhost', '127.0.0.2'));
    await editor.window.set('workbench.trustedDomains.promptInTrustedWorkspace', true);
    const opening = editor.window.command('snipwell.openLink', link.id);
    await editor.window.dialog.getByRole('button', { name: 'Cancel' }).click();
    await opening;
    await editor.window.set('workbench.trustedDomains.promptInTrustedWorkspace', undefined);
    assert.equal(now(link).opened, false);
  });

  it('shows a new folder called Inbox as the Inbox', async () => {
    await editor.window.begin('snipwell.newFolder', { type: 'group', key: 'inbox', kind: 'link' });
    await editor.window.answer('Name the new folder', 'Inbox');
    await row('Inbox').and(editor.window.page.locator('.selected')).waitFor();
  });

  it('opens the exact address from the picker or a pin, and marks it read', async () => {
    const picked = save('Picked', at('/a%2Fb?q=c%26d+e'));
    await editor.window.begin('snipwell.openLink');
    await editor.window.pick('Picked');
    await eventually(() => requests, ['/a%2Fb?q=c%26d+e']);
    await eventually(() => now(picked).opened, true);

    editor.library.links.pin(save('First pin', at('/pinned')).id, user);
    await editor.window.command('snipwell.openPin1');
    await eventually(() => requests.at(-1), '/pinned');
    await editor.window.command('snipwell.openPin2');
    await editor.window.notification('No link is pinned in place 2').waitFor();
  });
});
