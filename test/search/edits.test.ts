import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setImmediate as nextTurn } from 'node:timers/promises';
import * as fc from 'fast-check';
import { fold } from '../../src/library/catalog/search/fold';
import { SearchIndex } from '../../src/library/catalog/search/search-index';
import { LibraryError } from '../../src/library/errors';
import type { Library } from '../../src/library/library';
import { contentOf } from '../../src/library/model/content';
import { type Item, user } from '../../src/library/model/model';
import { selectItems } from '../../src/library/store/item-rows';
import { fillLibrary, generatedSnippets } from '../support/generated-items';
import { openLibrary } from '../support/library';
import { libraryOf } from './support';

const pieces = ['ship', 'Ping', 'delay', 'useState', 'Straße', 'café', 'İz', '订单', 'c++', 'a'];
const phrase = fc
  .array(fc.tuple(fc.constantFrom(...pieces), fc.constantFrom(' ', ' ', '', '-')), {
    minLength: 1,
    maxLength: 3,
  })
  .map((parts) => parts.flat().join(''));
const query = fc.oneof(
  phrase,
  fc.constantFrom('', 's', 'a', 'st', 'STRASSE', 'e p', '订', '+', 'dealy', 'my ship zebra'),
);

const edits = {
  create: ({ snippets }, { title, text, folderId }) =>
    snippets.create({ title, text, folderId }, user),
  saveLink: ({ items }, { title, text, folderId }) => {
    const link = { kind: 'link', title, folderId, hidden: false, opened: false, tags: [] };
    items.add({ ...link, url: 'https://example.com/a', note: text, savedFrom: 'editor' }, user);
  },
  retitle: ({ items }, { id, title }) => items.update(id, { title }, user),
  rewrite: ({ items }, { id, title, text, kind }) => {
    const snippet = { text, keyword: title.split(' ')[0], description: title };
    items.update(id, kind === 'link' ? { summary: text } : snippet, user);
  },
  favor: ({ items }, { id, on, kind }) =>
    items.update(id, kind === 'link' ? { pin: on ? 1 : undefined } : { favorite: on }, user),
  move: ({ items }, { id, folderId }) => items.update(id, { folderId }, user),
  hide: ({ items }, { id, on }) => items.update(id, { hidden: on }, user),
  use: ({ items }, { id }) => items.recordUse(id),
  remove: ({ trash }, { id }) => trash.remove({ itemIds: [id] }, user),
  restore: ({ trash }, { id }) => trash.restore({ itemIds: [id] }, user),
  destroy: ({ trash }, { id }) => {
    trash.remove({ itemIds: [id] }, user);
    trash.destroy([id]);
  },
  addFolder: ({ folders }, { title, folderId }) => folders.create(title, folderId, user),
  renameFolder: ({ folders }, { otherFolderId, title }) =>
    folders.update(otherFolderId, { name: title }, user),
  moveFolder: ({ folders }, { otherFolderId, folderId }) =>
    folders.update(otherFolderId, { parentId: folderId }, user),
  hideFolder: ({ folders }, { otherFolderId, on }) =>
    folders.update(otherFolderId, { hidden: on }, user),
  removeFolder: ({ trash }, { otherFolderId }) =>
    trash.remove({ folderIds: [otherFolderId] }, user),
  failHalfway: (library, { title }) =>
    library.transaction(() => {
      library.snippets.create({ text: title }, user);
      throw new LibraryError('invalid', 'Taken back.');
    }),
};

const step = fc.record({
  edit: fc.constantFrom(...Object.keys(edits), 'create', 'create', 'saveLink'),
  elsewhere: fc.boolean(),
  places: fc.tuple(fc.nat(), fc.nat(), fc.nat()),
  title: phrase,
  text: phrase,
  on: fc.boolean(),
  // Without a search in between, the index has several edits to catch up with.
  queries: fc.array(query, { maxLength: 2 }),
});

const allItems = (library: Library) => selectItems(library.store, 'ORDER BY serial');

function apply(library: Library, { edit, places, ...values }) {
  const folderIds = library.folders
    .tree()
    .descendants()
    .map(({ id }) => id);
  const items = allItems(library);
  const { id = 'none', kind } = items[places[0] % items.length] ?? {};
  const folderId = folderIds[places[1] % (folderIds.length + 1)];
  const otherFolderId = folderIds[places[2] % folderIds.length] ?? 'none';
  try {
    edits[edit](library, { ...values, id, kind, folderId, otherFolderId });
  } catch (error) {
    // Such as a name that is taken. A refused edit must leave no trace either.
    if (!(error instanceof LibraryError)) throw error;
  }
}

function plainScan(library: Library, kind: string, query: string, forAgent: boolean) {
  const tree = library.folders.tree();
  const fields = (item: Item) =>
    item.kind === 'link'
      ? [item.title, item.url, item.note, item.summary]
      : [item.title, item.keyword, ...tree.names(item.folderId), item.description, item.text];
  const words = fold(query).split(' ');
  return allItems(library)
    .filter((item) => item.kind === kind && item.removedAt === undefined)
    .filter((item) => !(forAgent && tree.hides(item)))
    .filter((item) => words.every((word) => fold(fields(item).join(' ')).includes(word)));
}

async function assertCurrent(library: Library, query: string) {
  const fresh = openLibrary(library.directory);
  for (const audience of ['owner', 'agent'] as const) {
    const [catalog, freshCatalog] = [library.catalog(audience), fresh.catalog(audience)];
    const request = { query, limit: 100 };
    for (const [kind, method] of Object.entries({
      snippet: 'searchSnippets',
      link: 'searchLinks',
    })) {
      const found = await catalog[method](request);
      assert.deepEqual(found, await freshCatalog[method](request));
      assert.equal(found.total, found.items.length);
      const exact = found.approximate ? [] : found.items.toSorted((a, b) => a.serial - b.serial);
      const items = exact.map(({ source, ...item }) => item);
      assert.deepEqual(items, plainScan(library, kind, query, audience === 'agent'));

      const first = { query, limit: 2 };
      assert.deepEqual(await catalog.best([kind], first), await freshCatalog.best([kind], first));
    }
  }
  fresh.close();
}

describe('search after edits', function () {
  // Two of these take seconds of CPU, which other test files compete for.
  this.timeout(180_000);

  it('equals a fresh index and a plain scan, whichever connection edits', async () => {
    const series = fc.array(step, { minLength: 10, maxLength: 40, size: 'max' });
    const property = fc.asyncProperty(series, async (steps) => {
      const { library, clock } = libraryOf(
        { title: 'ship', folder: 'delay/café' },
        { title: 'Ping', folder: 'useState' },
      );
      const other = openLibrary(library.directory, clock);
      await assertCurrent(library, '');
      for (const { elsewhere, queries, ...edit } of steps) {
        clock.time++;
        apply(elsewhere ? other : library, edit);
        for (const query of queries) await assertCurrent(library, query);
      }
      other.close();
      library.close();
    });
    await fc.assert(property, { seed: 5, numRuns: 15 });
  });

  it('finds what another process has just saved', async () => {
    const { library, titles } = libraryOf('Old parcel');
    assert.deepEqual(await titles('parcel'), ['Old parcel']);
    const program = `
      const { Library } = require(${JSON.stringify(require.resolve('../../src/library/library'))});
      Library.open(process.argv[1]).snippets.create({ text: 'New parcel' }, { kind: 'user' });`;
    const flags = ['--no-warnings', '--require', 'tsx/cjs'];
    execFileSync(process.execPath, [...flags, '--eval', program, library.directory]);
    assert.deepEqual(await titles('parcel'), ['New parcel', 'Old parcel']);
  });

  it('lists an item once that is destroyed and comes back while the index is built', () => {
    const library = openLibrary();
    const ids = fillLibrary(library, generatedSnippets(300));
    const { sources } = library.catalog('owner');
    const index = new SearchIndex(sources, 'snippet');
    const step = () => index.catchUp(sources.stamps(), 0, 'entries');
    while (index.entries.length === 0) step();
    const item = library.items.require(index.entries[0].id);
    library.trash.remove({ itemIds: [item.id] }, user);
    library.trash.destroy([item.id]);
    library.items.add(contentOf(item), user, item);
    while (!step());
    const indexed = index.entries.flatMap((entry) => entry?.id ?? []);
    assert.deepEqual(indexed.sort(), ids.sort());
  });

  it('gives way while it builds, and takes in the edits made meanwhile', async () => {
    const library = openLibrary();
    await library.catalog('owner').searchSnippets({ query: '', limit: 1 });
    // So many writes that the index starts again.
    const ids = fillLibrary(library, generatedSnippets(10_100));

    let built = false;
    const first = library
      .catalog('owner')
      .searchSnippets({ query: '', limit: 1 })
      .finally(() => (built = true));
    let turns = 0;
    for (await nextTurn(); !built; await nextTurn()) {
      const [early, late, gone] = [ids[turns], ids.at(-1 - turns), ids[5_000 + turns]];
      library.transaction(() => {
        for (const id of [early, late]) library.items.update(id, { title: '§ edited' }, user);
        library.trash.remove({ itemIds: [gone] }, user);
      });
      turns++;
    }
    assert.ok(turns > 0);
    assert.equal((await first).total, ids.length - turns);
    assert.equal(
      (await library.catalog('owner').searchSnippets({ query: '§', limit: 1 })).total,
      2 * turns,
    );
  });
});
