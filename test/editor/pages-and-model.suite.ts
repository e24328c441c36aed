import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { modelFolder } from '../../src/library/meaning/model-folder';
import { user } from '../../src/library/model/model';
import { updateAccess } from '../../src/mcp/access';
import { fileWith } from '../import/support';
import { callTool, closeMcp, connectStdio, freePort } from '../support/mcp';
import { scratchFolder } from '../support/scratch';
import { eventually, until } from '../support/until';
import { useWebServer } from '../support/web-server';
import { Machine } from '../sync/machine';
import { useEditor } from './harness/editor';

describe('reading pages, and on-device AI while it is off', () => {
  const editor = useEditor({
    prepare: async ({ directory }) =>
      updateAccess(directory, { share: true, port: await freePort() }),
  });
  const site = useWebServer();
  const page = (name, title = name) =>
    site.page(
      `/${name}`,
      `<title>${title}</title><meta name=description content="All about ${name}.">`,
    );
  const saved = (url) => editor.library.links.withAddress(url)[0];
  const press = (where, name) => where.getByRole('button', { name, exact: true }).click();
  /** The path of each request that the extension host has sent anywhere during this test. */
  const sent = () => editor.window.run(() => globalThis.sentRequests);

  async function save(url, title) {
    await editor.window.begin('snipwell.saveLink');
    await editor.window.answer('paste the address', url);
    await editor.window.answer('Give it a title', title);
  }

  before(() =>
    editor.window.run(() => {
      const { subscribe } = process.getBuiltinModule('node:diagnostics_channel');
      for (const channel of ['http.client.request.start', 'undici:request:create']) {
        subscribe(channel, (event) => globalThis.sentRequests?.push(event['request'].path));
      }
    }),
  );
  beforeEach(() => editor.window.run(() => void (globalThis.sentRequests = [])));
  afterEach(async () => {
    await closeMcp();
    await editor.window.reset();
  });

  it('sends nothing while both are off, and offers once to read pages', async () => {
    const { window } = editor;
    await save(page('first'), 'First');
    await window.notification('Fetch the pages that you save').waitFor();
    await window.screenshot('read pages offer');
    await window.reset();
    await save(page('second'), 'Second');
    await window.notification('Saved "Second"').waitFor();
    await window.begin('snipwell.searchLinks');
    await window.pick('First');
    assert.equal(await window.notification('Fetch the pages').count(), 0);
    assert.deepEqual([await sent(), existsSync(modelFolder(editor.directory))], [[], false]);
  });

  it('reads a chosen link after showing its address, and its title stays text', async () => {
    const { window, library } = editor;
    const url = page('chosen', '[a](command:b) $(zap) &lt;img src=x>');
    await window.begin('snipwell.readTitleAndSummary', library.links.save({ url }, user).link.id);
    await window.dialog.getByText(url).waitFor();
    await window.screenshot('read pages question');
    assert.deepEqual(await sent(), []);
    await press(window.dialog, 'Fetch');
    const notice = window.notification('All about chosen.');
    await notice.waitFor();
    assert.equal(
      await notice.locator('.notification-list-item-message').locator('a, img').count(),
      0,
    );
    assert.deepEqual(
      [saved(url).title, await sent()],
      ['[a](command:b) $(zap) <img src=x>', ['/chosen']],
    );
  });

  it('reads what the person saves, and never what an app, an import or sync brings', async () => {
    const { window } = editor;
    await window.set('snipwell.links.readPages', true);
    await callTool(await connectStdio(editor.directory), 'save_link', { url: page('app') });

    await window.beginImport(
      fileWith('pocket.csv', `title,url,time_added\n,${page('import')},1700000000`),
    );
    await window.quickInput.locator('.monaco-list-row', { hasText: 'Import 1 item' }).click();
    await window.notification('Imported 1 item').waitFor();

    const other = new Machine();
    other.library.links.save({ url: page('sync') }, user);
    other.settle();
    await window.set('snipwell.sync.folder', other.folder);
    await until(() => ['/app', '/import', '/sync'].every((name) => saved(site.at(name))));
    await window.set('snipwell.sync.folder', undefined);

    await window.reset();
    await save(page('mine', 'My page'), '');
    await window.notification('Saved "My page"').waitFor();
    assert.deepEqual(
      [saved(site.at('/mine')).summary, await sent()],
      ['All about mine.', ['/mine']],
    );
  });

  it('keeps a link whose page cannot be read, and names the cause', async () => {
    await editor.window.set('snipwell.links.readPages', true);
    await save(site.at('/missing'), 'Missing');
    await editor.window.notification(/The link is saved.*404 Not Found/).waitFor();
    assert.equal(saved(site.at('/missing')).title, 'Missing');
  });

  it('sorts the links of the Inbox that stay ticked, with Undo', async () => {
    const { window, library } = editor;
    const folderId = library.folders.ensurePath(['Cooking'], user);
    const [, ...waiting] = [{ folderId }, {}, {}].map(
      (place, at) =>
        library.links.save({ url: `https://crumb.example/${at}`, title: `Loaf ${at}`, place }, user)
          .link,
    );
    const folders = () => waiting.map(({ id }) => library.items.get(id).folderId);
    await window.begin('snipwell.sortInbox');
    await window.question('a folder for 2 of');
    await window.quickInput.locator('.monaco-list-row', { hasText: 'Loaf 2' }).click();
    await window.quickInput.getByText('1 Selected').waitFor();
    await press(window.quickInput, 'OK');
    await eventually(folders, [folderId, undefined]);
    await press(window.notification('Filed 1 link.'), 'Undo');
    await eventually(folders, [undefined, undefined]);
  });

  it('refuses a folder without the model, and downloads nothing', async () => {
    const { window } = editor;
    await window.begin('snipwell.turnOnAi');
    await press(window.dialog, 'Use a Folder…');
    await window.choosePath(scratchFolder() + path.sep);
    await window.notification('has no tokenizer.json').waitFor();
    assert.deepEqual([await sent(), existsSync(modelFolder(editor.directory))], [[], false]);
  });
});
