import assert from 'node:assert/strict';
import { siteOf } from '../../src/library/model/content';
import { day, user } from '../../src/library/model/model';
import { updateAccess } from '../../src/mcp/access';
import { callTool, closeMcp, connectStdio, freePort, windowlessHosts } from '../support/mcp';
import { eventually } from '../support/until';
import { useEditor } from './harness/editor';

/** Folder, title, site, days since it was saved, and whether it has been opened. */
const saved = [
  ['', 'Tide tables', 'harbour.example', 2],
  ['', 'Bread in a tin', 'crumb.example', 29],
  ['', 'Old chess opening', 'board.example', 40],
  ['', 'Old knitting chart', 'wool.example', 90],
  ['Code', 'Rust macros', 'oxide.example', 1],
  ['Code', 'Rust lifetimes', 'oxide.example', 3],
  ['Code', 'Rust on tiny chips', 'chips.example', 12, true],
  ['Code', 'Async Rust', 'oxide.example', 20],
  ['Code', 'Rust error handling', 'oxide.example', 50],
  ['Code', 'Rust 1.0 is out', 'oxide.example', 400, true],
  ['Reading', 'Why we sleep', 'longform.example', 8],
  ['Reading', 'Sleep and memory', 'longform.example', 70, true],
  ['Reading', 'A history of rye', 'crumb.example', 15],
  ['Cooking', 'Lentil soup', 'pots.example', 5, true],
] as const;

const headings = ['Inbox', 'Code', 'Cooking', 'Reading', 'Archive'];

function fill(library) {
  for (const [index, [folder, title, site, age, opened = false]] of saved.entries()) {
    const folderId = folder ? library.folders.ensurePath([folder], user) : undefined;
    const link = {
      kind: 'link',
      url: `https://${site}/${index}`,
      title,
      folderId,
      opened,
      tags: [],
    };
    const createdAt = Date.now() - age * day;
    library.items.add({ ...link, savedFrom: 'editor', hidden: false }, user, { createdAt });
  }
}

describe('errands that an agent runs, as the editor shows them', () => {
  const editor = useEditor({
    async prepare({ directory, library }) {
      updateAccess(directory, { share: true, change: true, port: await freePort() });
      fill(library);
    },
  });
  let client;
  const call = (tool, args?) => callTool(client, tool, args);
  const find = async (args) => (await call('search_links', args)).links;
  const daysOld = (link) => (Date.now() - Date.parse(link.saved_at)) / day;
  const titles = (links) => links.map(({ title }) => title);
  const row = (label) => editor.window.row('Links', label);
  const hint = (label) => row(label).locator('.label-description').textContent();

  async function rowsIn(heading) {
    const labels = await editor.window.labels('Links');
    const below = labels.slice(labels.indexOf(heading) + 1);
    const end = below.findIndex((label) => headings.includes(label));
    return end < 0 ? below : below.slice(0, end);
  }
  const shows = (heading, expected) => eventually(() => rowsIn(heading), expected);

  before(async () => {
    await editor.window.command('snipwell.links.focus');
    const snippets = editor.window.view('Snippets').locator('.pane-header');
    if ((await snippets.getAttribute('aria-expanded')) === 'true') await snippets.click();
    await row('Tide tables').waitFor();
    // From the bottom up, so that no row moves under the mouse: a click on a link would open it.
    for (const folder of ['Reading', 'Cooking', 'Code'])
      await editor.window.expand('Links', folder);
    client = await connectStdio(editor.directory, { name: 'Claude Code' });
  });
  after(closeMcp);

  it('finds an article that was saved last week', async () => {
    const found = await find({ query: 'sleep' });
    const lastWeek = found.filter((link) => daysOld(link) > 7 && daysOld(link) < 14);
    assert.deepEqual(titles(lastWeek), ['Why we sleep']);

    const [{ folder, title, url }] = lastWeek;
    await shows(folder, [title, 'A history of rye', 'Sleep and memory']);
    assert.equal(await hint(title), siteOf(url));
  });

  it('lists the five newest on a topic', async () => {
    const { count, links } = await call('search_links', { query: 'rust', limit: 5 });
    assert.deepEqual([count, links.length, links[0].title], [6, 5, 'Rust macros']);
    await shows('Code', [...titles(links), 'Rust 1.0 is out']);
  });

  it('saves an address to a named folder, and its title stays text', async () => {
    const title = '<b>Dal</b> [quick](command:x) & rice';
    await call('save_link', { url: 'https://spice.example/dal', title, folder: 'cooking' });
    await shows('Cooking', [title, 'Lentil soup']);
    assert.equal(await hint('Cooking'), '1 unread');
  });

  it('tells which folders have most unread', async () => {
    const { folders } = await call('list_folders');
    const unread = Object.fromEntries(folders.map(({ name, unread }) => [name, unread]));
    assert.deepEqual(unread, { Inbox: 4, Code: 4, Reading: 2, Cooking: 1 });
    for (const { name, unread } of folders) await eventually(() => hint(name), `${unread} unread`);
  });

  it('moves everything from one site to another folder', async () => {
    for (const { id } of await find({ query: 'crumb.example' })) {
      await call('move_link', { id, folder: 'Cooking' });
    }
    const cooking = titles(await find({ folder: 'Cooking' }));
    assert.deepEqual(cooking.slice(-2), ['A history of rye', 'Bread in a tin']);
    await shows('Cooking', cooking);
    await shows('Reading', ['Why we sleep', 'Sleep and memory']);
  });

  it('adds a note', async () => {
    const [{ id, title }] = await find({ query: 'lentil' });
    await call('set_note', { id, note: 'Halve the **salt**' });
    await eventually(() => hint(title), 'pots.example · note');
    // A redraw would close the tooltip.
    await editor.window.treesSettled();
    await row(title).hover();
    await editor.window.page.locator('.monaco-hover', { hasText: 'Halve the **salt**' }).waitFor();
    await editor.window.page.mouse.move(800, 400);
  });

  it('archives the Inbox links that are older than a month', async () => {
    for (const link of await find({ folder: 'Inbox', limit: 200 })) {
      if (daysOld(link) > 30) await call('archive_link', { id: link.id });
    }
    await shows('Inbox', ['Tide tables']);
    await eventually(() => hint('Archive'), '2');
    await editor.window.expand('Links', 'Archive');
    await shows('Archive', ['Old knitting chart', 'Old chess opening']);
    assert.equal(await hint('Old chess opening'), '60 days left');
  });

  it('is told nothing of the clipboard or the selection by the window that serves it', async () => {
    const { window, library, directory } = editor;
    await window.openText('zqmarker in the selection');
    await window.command('editor.action.selectAll');
    await window.run((vscode) => vscode.env.clipboard.writeText('zqmarker in the clipboard'));
    const folderId = library.folders.ensurePath(['Prompts'], user);

    for (const [syntax, text] of [
      ['template', '{{clipboard}} {{selection}} {{file}} {{language}} {{problems}}'],
      ['vscode', '${CLIPBOARD} ${TM_SELECTED_TEXT} ${TM_CURRENT_LINE}'],
    ] as const) {
      const { id } = library.snippets.create({ title: syntax, text, syntax, folderId }, user);
      const { messages } = await client.getPrompt({ name: syntax });
      const told = [(await call('get_snippet', { id })).text, messages[0].content.text];
      assert.deepEqual(told, [text, text]);
    }
    assert.deepEqual(windowlessHosts(directory), []);
  });
});
