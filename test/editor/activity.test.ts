import assert from 'node:assert/strict';
import { user } from '../../src/library/model/model';
import { writeSetting } from '../../src/library/store/settings';
import { updateAccess } from '../../src/mcp/access';
import { callTool, closeMcp, connectHttp, freePort } from '../support/mcp';
import { until } from '../support/until';
import { useEditor } from './harness/editor';

describe('Activity in the editor', () => {
  const editor = useEditor({
    prepare: async ({ directory }) =>
      updateAccess(directory, { share: true, change: true, port: await freePort() }),
  });
  let client;
  const call = (tool, args) => callTool(client, tool, args);
  const item = (id) => editor.library.items.require(id);
  const snippet = (title, text = 'mine') => editor.library.snippets.create({ title, text }, user);
  const row = (label) => editor.window.row('Activity', label);

  async function press(label, action) {
    await editor.window.command('notifications.clearAll');
    await editor.window.command('snipwell.showActivity');
    await editor.window.rowButton(row(label), action);
  }

  const diff = () =>
    until(() =>
      editor.window.run(async ({ window, workspace }) => {
        const { original, modified } = window.tabGroups.activeTabGroup.activeTab.input;
        const sides = [original, modified].map((uri) => workspace.openTextDocument(uri));
        return (await Promise.all(sides)).map((side) => side.getText());
      }),
    );

  before(async () => (client = await connectHttp(editor.directory, { name: 'Codex' })));
  afterEach(() => editor.window.reset());
  after(closeMcp);

  it('tells a burst in one notice, whose Undo reverses all of it', async () => {
    const edited = snippet('Edited twice');
    const [added] = await Promise.all([
      call('create_snippet', { text: 'new' }),
      call('update_snippet', { id: edited.id, text: 'one' }),
      call('update_snippet', { id: edited.id, text: 'two' }),
      call('search_snippets', { query: 'two' }),
    ]);

    const notice = editor.window.notification('Codex made 3 changes to your library.');
    await notice.waitFor();
    assert.equal(await editor.window.notification('Codex').count(), 1);
    await notice.getByRole('button', { name: 'Undo' }).click();
    await until(() => item(edited.id).text === 'mine');
    assert.ok(item(added.id).removedAt);
  });

  it('names a single change in its notice, as text, and shows it', async () => {
    // Notices keep 15 seconds apart, so this moves the window's clock on by that much.
    await editor.window.run(() => {
      const { now } = Date;
      Date.now = () => now() + 15_000;
    });
    await call('create_snippet', { title: '[a](command:b)', text: 'from an agent' });
    const notice = editor.window.notification(/Codex saved "\[a\].*command:b\)"/);
    await notice.waitFor();
    assert.equal(await notice.locator('.notification-list-item-message a').count(), 0);
    await notice.getByRole('button', { name: 'Show', exact: true }).click();
    const [before, after] = await diff();
    assert.equal(before, '');
    assert.match(after, /from an agent/);
  });

  it('lists what was read and refused, without the text, and offers no Undo for those', async () => {
    snippet('Address', 'Harbour Street 9');
    await editor.window.command('snipwell.showActivity');
    await call('get_snippet', { title: 'Address' });
    await call('search_snippets', { query: 'addr' });
    await assert.rejects(call('get_snippet', { title: 'No such thing' }));

    await row('Could not run get_snippet: not found').waitFor();
    await editor.window.treesSettled();
    await row('Searched for "addr"').click();
    await row('Address').click();
    await editor.window.page.getByRole('tab', { name: 'Address' }).waitFor();
    await row('Read "Address"').hover();
    assert.match(await row('Read "Address"').innerText(), /Codex/);
    assert.equal(await row('Read "Address"').getByRole('button').count(), 0);
    assert.doesNotMatch(await editor.window.view('Activity').innerHTML(), /Harbour/);
  });

  it('opens at the newest call, wherever it was left', async () => {
    await editor.window.command('snipwell.showActivity');
    for (let count = 0; count < 40; count++) await call('search_snippets', { query: `q${count}` });
    await until(() => editor.library.activity.list()[0].query === 'q39');
    await until(async () => {
      await editor.window.command('snipwell.showActivity');
      await row('Searched for "q39"')
        .and(editor.window.page.locator('.focused'))
        .hover({ timeout: 2_000 });
    });
  });

  it('shows an edit as a diff, and undoes it', async () => {
    const { id } = snippet('Reply', 'Dear customer');
    await call('update_snippet', { id, text: 'Hey you' });

    await press('Edited "Reply"', 'Show Diff');
    const [before, after] = await diff();
    assert.match(before, /Dear customer/);
    assert.match(after, /Hey you/);
    await editor.window.screenshot('activity');

    await press('Edited "Reply"', 'Undo');
    await until(() => item(id).text === 'Dear customer');
    assert.deepEqual(item(id).author, user);
  });

  it('says that a change is undone already, and asks nothing', async () => {
    const { id } = snippet('Twice');
    await call('update_snippet', { id, text: 'theirs' });
    editor.library.snippets.update(id, { text: 'mine', keyword: 'later' }, user);

    await press('Edited "Twice"', 'Undo');
    await editor.window.page.locator('.statusbar', { hasText: 'undone already' }).waitFor();
    await row('Edited "Twice"').getByText('undone ·').waitFor();
  });

  it('asks before undoing when the item has changed since', async () => {
    const { id } = snippet('Overtaken');
    await call('update_snippet', { id, text: 'theirs' });
    editor.library.snippets.update(id, { text: 'mine again', keyword: 'kept' }, user);
    const { dialog } = editor.window;

    await press('Edited "Overtaken"', 'Undo');
    await dialog.getByText('"Overtaken" has changed since').waitFor();
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    await press('Edited "Overtaken"', 'Undo');
    await dialog.waitFor();
    assert.equal(item(id).text, 'mine again');

    await dialog.getByRole('button', { name: 'Undo' }).click();
    await until(() => item(id).text === 'mine');
    assert.equal(item(id).keyword, 'kept');
  });

  it('undoes a deletion, and each change to a link', async () => {
    const { id } = snippet('Wanted');
    await call('delete_snippet', { id });
    await press('Deleted "Wanted"', 'Undo');
    await until(() => item(id).removedAt === undefined);

    editor.library.folders.create('Reading', undefined, user);
    const link = await call('save_link', { url: 'https://example.com/a', title: 'Page' });
    for (const [label, tool, args, field] of [
      ['Moved "Page"', 'move_link', { folder: 'Reading' }, 'folderId'],
      ['Edited "Page"', 'set_note', { note: 'later' }, 'note'],
      ['Archived "Page"', 'archive_link', {}, 'removedAt'],
    ]) {
      await call(tool, { id: link.id, ...args });
      assert.ok(item(link.id)[field]);
      await press(label, 'Undo');
      await until(() => item(link.id)[field] === undefined);
    }
  });

  it('shows many links in one row, with a diff for each and one Undo', async () => {
    const folderId = editor.library.folders.create('Dev', undefined, user).id;
    const ids = [];
    for (const title of ['First page', 'Second page']) {
      ids.push((await call('save_link', { url: `https://many.example/${ids.length}`, title })).id);
    }
    await call('move_link', { ids, folder: 'Dev' });
    assert.equal(item(ids[1]).folderId, folderId);

    await editor.window.command('snipwell.showActivity');
    await row('Moved 2 links').waitFor();
    await editor.window.treesSettled();
    await row('Moved 2 links').click();
    await row('Second page').click();
    assert.match((await diff())[1], /many\.example\/1/);
    await editor.window.screenshot('many links');

    await press('Moved 2 links', 'Undo');
    await until(() => ids.every((id) => item(id).folderId !== folderId));
  });

  it('says when an app runs into the hourly limit, and undoes its burst', async () => {
    const looping = await connectHttp(editor.directory, { name: 'claude-ai' });
    const usage = {
      since: Date.now(),
      apps: [{ app: 'claude-ai', changes: 19_998, characters: 0 }],
    };
    writeSetting(editor.library.store, 'agent writes', usage);
    const create = () => looping.callTool({ name: 'create_snippet', arguments: { text: 'Loop' } });
    const results = [await create(), await create(), await create()];
    assert.deepEqual(
      results.map(({ isError }) => isError),
      [undefined, undefined, true],
    );

    const notice = editor.window.notification('are paused. Claude Desktop made 20,000 changes');
    await notice.getByRole('button', { name: 'Undo Its Changes…' }).click();
    await editor.window.dialog.getByText('Undo 2 changes by Claude Desktop?').waitFor();
    await editor.window.screenshot('undo burst');
    await editor.window.dialog.getByRole('button', { name: 'Undo' }).click();
    await until(() => editor.library.snippets.withText('Loop').length === 0);
    await editor.window.command('snipwell.showActivity');
    await row('Saved "Loop"').getByText('undone · Claude Desktop').first().waitFor();
    await editor.window.screenshot('undone activity');

    await editor.window.command('snipwell.resumeChanges');
    assert.equal((await create()).isError, undefined);
  });
});
