import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { entryOf, isBoundary, nextBoundary } from '../../src/library/catalog/search/entry';
import { fold } from '../../src/library/catalog/search/fold';
import { SearchIndexes } from '../../src/library/catalog/search/search-indexes';
import { WordRanker } from '../../src/library/catalog/search/word-ranker';
import { searchable } from '../../src/library/catalog/search/searchable';
import { typosOf } from '../../src/library/catalog/search/words';
import { user } from '../../src/library/model/model';
import { corpusSnippets, fillLibrary, generatedSnippets } from '../support/generated-items';
import { openLibrary } from '../support/library';
import { Random } from '../support/random';
import { libraryOf } from './support';

/** With room for every match, nothing is passed over. The first few must be the same. */
async function assertSameFirst(library, query: string, limit: number, language?: string) {
  const catalog = library.catalog('owner');
  const asked = { query, limit, language };
  const { items, total, approximate } = await catalog.searchSnippets({ ...asked, limit: 10_000 });
  const first = { items: items.slice(0, limit), approximate };
  const { words, ...best } = await catalog.best(['snippet'], asked);
  assert.deepEqual(best, first, query);
  assert.deepEqual(await catalog.searchSnippets(asked), { ...first, total }, query);
}

describe('passing over what cannot come first', () => {
  it('changes no result in a realistic library', async () => {
    const random = new Random(3);
    const samples = [...generatedSnippets(700), ...random.shuffled(corpusSnippets() ?? [])];
    const snippets = samples.slice(0, 1_400);
    const library = openLibrary();
    fillLibrary(library, snippets);
    for (let round = 0; round < 200; round++) {
      const { title, keyword = title } = random.pick(snippets);
      const from = random.chance(0.7) ? 0 : random.between(0, 8);
      const query = random.pick([title, keyword]).slice(from, from + 1 + random.rank(20));
      await assertSameFirst(library, query, random.between(1, 20));
    }
  });

  it('changes no result among titles that are nearly the same', async () => {
    const text = (maxLength: number) =>
      fc
        .string({ unit: fc.constantFrom(...'aaabbB -é字'), minLength: 1, maxLength })
        .filter((text) => text.trim() !== '');
    const snippet = fc.record({
      title: text(8),
      keyword: text(3),
      text: text(8),
      tags: fc.subarray(['ab', 'bb']),
      languages: fc.subarray(['go', 'c']),
    });
    const property = fc.asyncProperty(
      fc.array(snippet, { minLength: 40, maxLength: 40 }),
      fc.array(text(5), { minLength: 30, maxLength: 30 }),
      async (snippets, queries) => {
        const { library } = libraryOf(...snippets);
        for (const query of queries) {
          await assertSameFirst(library, query, 2);
          await assertSameFirst(library, query, 2, 'go');
          await assertSameFirst(library, `bb ${query}`, 2, 'go');
        }
        library.close();
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 20, endOnFailure: true });
  });
});

describe('a first search, which does not wait for the whole index', () => {
  it('gives the same items and scores as a later one', async () => {
    const random = new Random(4);
    const snippets = generatedSnippets(600);
    const library = openLibrary();
    const ids = fillLibrary(library, snippets);
    for (const id of ids.slice(0, 50)) library.items.update(id, { hidden: true }, user);
    const queries = ['', 'python', 'zzzz'];
    for (let round = 0; round < 16; round++) {
      const { title } = random.pick(snippets);
      const [word] = title.split(' ');
      queries.push(word.slice(0, random.between(1, 8)), `${word}x`, `${word} ${word.slice(1, 4)}e`);
    }
    for (const query of queries) {
      const ranker = new WordRanker(new SearchIndexes(library.catalog('owner').sources));
      const request = {
        ...{ query, kinds: ['snippet'], conditions: [], language: 'python', limit: 10 },
        audience: random.pick(['owner', 'agent']),
        countsAll: true,
      };
      assert.deepEqual(await ranker.rank(request), await ranker.rank(request), query);
    }
  });
});

describe('a page of results', () => {
  const titles = Array.from({ length: 9 }, (_, at) => `Restart ${'docker '.repeat(at % 4)}${at}`);

  it('is the same part of the whole list, wherever it starts', async () => {
    const { search } = libraryOf(...titles);
    const all = await search('restart');
    assert.equal(all.total, titles.length);
    for (const offset of [0, 1, 4, 7, 9, Number.MAX_SAFE_INTEGER]) {
      const items = all.items.slice(offset, offset + 3);
      assert.deepEqual(await search('restart', { offset, limit: 3 }), { ...all, items });
    }
  });

  it('counts the same matches with a limit of 0', async () => {
    const { search } = libraryOf(...titles);
    const expected = { items: [], total: 6, approximate: false };
    assert.deepEqual(await search('restart docker', { limit: 0 }), expected);
  });
});

describe('word boundaries', () => {
  it('are the same for indexing and for scoring', async () => {
    const title = fc.string({
      unit: fc.constantFrom(...'aaabB1 -éя字'),
      maxLength: 40,
      size: 'max',
    });
    const property = fc.property(title, (title) => {
      const snippet = { kind: 'snippet', title, text: 'end', tags: [], languages: [] };
      const entry = entryOf(searchable(snippet), { path: '' }, 0);
      for (let from = 0; from < entry.text.length; from++) {
        let expected = from + 1;
        while (!isBoundary(entry, expected)) expected++;
        assert.equal(nextBoundary(entry, from), expected);
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 200 });
  });
});

describe('the fragments that stand for a typo', () => {
  it('are in every text that its pattern matches', async () => {
    const word = fc.string({ unit: fc.constantFrom(...'abc.(字😀'), minLength: 3, maxLength: 8 });
    const slip = fc.tuple(fc.nat(7), fc.nat(2), fc.constantFrom('', 'a', 'ba', 'ab', 'x'));
    let matched = 0;
    const property = fc.property(word, slip, (word, [at, dropped, added]) => {
      const text = Array.from(word).toSpliced(at, dropped, added).join('');
      const typos = typosOf(word);
      if (!typos?.pattern.test(text)) return;
      matched++;
      assert.ok(typos.fragments.some((list) => list.every((part) => text.includes(part))));
    });
    await fc.assert(property, { seed: 5, numRuns: 1_000 });
    assert.ok(matched > 300);
  });
});

describe('any text', () => {
  it('is found by any piece of itself', async () => {
    const { library, search } = libraryOf();
    const text = fc.string({ unit: 'grapheme', minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(text, text, text, async (before, piece, after) => {
      // A letter can join its neighbour, as Korean ones do, and is then another letter.
      fc.pre(fold(before + piece + after).includes(fold(piece)));
      const draft = { title: '#', text: `#${before}${piece}${after}` };
      const { id } = library.snippets.create(draft, { kind: 'user' });
      const { items, approximate } = await search(piece, { limit: 1_000 });
      assert.ok(!approximate && items.some((item) => item.id === id));
    });
    await fc.assert(property, { seed: 5, numRuns: 150 });
  });
});
