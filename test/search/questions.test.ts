import assert from 'node:assert/strict';
import { matchingLine } from '../../src/library/catalog/search/matching-line';
import { user } from '../../src/library/model/model';
import { libraryOf } from './support';

const question = 'How do I sort a list of dicts by value in python?';
const essay = { title: 'Tutor', text: `${'Teach me patiently. '.repeat(50)}${question}` };

describe('a whole question', () => {
  it('folds word endings, and weighs the rarer words most', async () => {
    const { titles } = libraryOf(
      'Sorting dicts',
      'List values',
      ...['Print', 'Copy', 'Count'].map((verb) => `${verb} the values of a list`),
      'Unrelated',
    );
    const found = await titles(question);
    assert.equal(found[0], 'roughly Sorting dicts');
    assert.equal(found.length, 5);
  });

  it('puts a short item that is about the words before a long one that holds them all', async () => {
    const short = { title: 'Sorted dict list', text: 'sorted(rows, key=f)', languages: ['python'] };
    const { titles } = libraryOf(essay, short);
    assert.deepEqual(await titles(question), ['roughly Sorted dict list', 'roughly Tutor']);
  });

  it('still gives the long one alone when nothing else is about the words', async () => {
    const { titles } = libraryOf(essay, 'Teach a list');
    assert.deepEqual(await titles(question), ['Tutor']);
    assert.deepEqual(await titles('teach patiently'), ['Tutor']);
  });

  it('keeps to its filters, and pages without gaps', async () => {
    const { titles } = libraryOf(
      ...['a', 'b', 'c'].map((name) => ({ title: `Sort dicts ${name}`, tags: ['mine'] })),
      'Sort a list of dicts',
    );
    assert.deepEqual(await titles(`${question} tag:mine`, { offset: 1 }), [
      'roughly Sort dicts b',
      'roughly Sort dicts c',
    ]);
  });

  it('is ranked for an agent as if hidden items were not there', async () => {
    const shown = ['Sort dicts', 'List value'];
    const hidden = Array(9).fill({ title: 'sorts dicts', hidden: true });
    const ask = (snippets) => libraryOf(...snippets).titles(question, { audience: 'agent' });
    assert.deepEqual(await ask([...shown, 'list', ...hidden]), await ask([...shown, 'list']));
  });
});

describe('languages and tags', () => {
  it('are searched by id, name and short form', async () => {
    const { titles } = libraryOf(
      { title: 'Class', languages: ['csharp'] },
      { title: 'Class b', languages: ['py'], tags: ['Übung'] },
      { title: 'Class for elements', text: 'c# python ubung' },
    );
    const firsts = { 'c# class': 'Class', 'class python': 'Class b', 'ubung class': 'Class b' };
    for (const [query, title] of Object.entries(firsts)) {
      assert.equal((await titles(query))[0], title, query);
    }
  });

  it('rank above a mention in the text, with or without their accents', async () => {
    const { titles } = libraryOf({ title: 'A', text: 'éclair' }, { title: 'B', tags: ['Éclair'] });
    for (const query of ['éclair', 'eclair']) assert.deepEqual(await titles(query), ['B', 'A']);
  });

  it('choose among the loops of forty languages, in a library of 10,000', async () => {
    const { search } = libraryOf(
      ...Array.from({ length: 9_957 }, (_, at) => `Format for lists ${at}`),
      { title: 'For Loop', keyword: 'for', languages: ['typescript'] },
      { title: 'For-In', keyword: 'forin', languages: ['typescript'] },
      { title: 'Any loop', keyword: 'for' },
      ...Array.from({ length: 40 }, (_, at) => ({
        title: 'for',
        keyword: 'for',
        languages: [at === 0 ? 'typescriptreact' : `language${at}`],
        favorite: true,
      })),
    );
    const first = async (query: string, language?: string) =>
      (await search(query, { language, limit: 3 })).items.map(({ title }) => title);
    assert.deepEqual(await first('for', 'typescript'), ['For Loop', 'Any loop', 'for']);
    assert.deepEqual(await first('for', 'typescriptreact'), ['for', 'For Loop', 'Any loop']);
    assert.equal((await first('ts for'))[0], 'For Loop');
  });

  it("put the active language's loop first when only other languages have its exact name", async () => {
    const { titles } = libraryOf(
      { title: 'For-Of Loop', keyword: 'forof', languages: ['typescript'] },
      { title: 'Forward the mail' },
      { title: 'for', languages: ['lua'] },
      { title: 'Go loop', keyword: 'for', languages: ['go'] },
      { title: 'Map over a list', keyword: 'over', languages: ['go'] },
      { title: 'Overload', languages: ['typescript'] },
    );
    const exact = ['Go loop', 'for'];
    const inTypeScript = (query: string) => titles(query, { language: 'typescript' });
    assert.deepEqual(await inTypeScript('for'), ['For-Of Loop', ...exact, 'Forward the mail']);
    assert.deepEqual((await titles('for')).slice(0, 2), exact);
    // A name that only one snippet has does say which is meant.
    assert.deepEqual(await inTypeScript('over'), ['Map over a list', 'Overload']);
  });
});

describe('snippets and links together', () => {
  it('lists a link after the snippets that match as well, and before the others', async () => {
    const { library } = libraryOf('Deploy notes', { title: 'Other', text: 'deploy' }, 'Runbok');
    library.links.save({ url: 'https://example.com/', title: 'Deploy runbook' }, user);
    const best = async (query: string) => {
      const { items } = await library
        .catalog('owner')
        .best(['link', 'snippet'], { query, limit: 9 });
      return items.map(({ title }) => title);
    };
    assert.deepEqual(await best('deploy'), ['Deploy notes', 'Deploy runbook', 'Other']);
    assert.deepEqual(await best('runbook'), ['Deploy runbook']);
    assert.deepEqual(await best(' '), ['Deploy notes', 'Other', 'Runbok']);
  });

  it('lists a link first when it has more of a question than any snippet', async () => {
    const { library } = libraryOf('Secrets of bread', 'Secrets of tea');
    const note = `kubernetes ${'filler '.repeat(100)} secrets`;
    for (const link of [
      { url: 'https://a.example/', title: 'Rotating Kubernetes secrets' },
      { url: 'https://b.example/', title: 'Secrets' },
      { url: 'https://c.example/', title: 'Long', note },
    ]) {
      library.links.save(link, user);
    }
    const query = 'how do I rotate kubernetes secrets';
    const { items } = await library.catalog('owner').best(['snippet', 'link'], { query, limit: 3 });
    assert.deepEqual(
      items.map(({ title }) => title),
      ['Rotating Kubernetes secrets', 'Secrets of bread', 'Secrets of tea'],
    );
  });
});

describe('the line that matched', () => {
  const text = '\n  Dear all, how do\r\nthe café is shut\rThe CAFÉ reopens\n';

  it('is the first with the most words, or else the first that is not blank', () => {
    assert.equal(matchingLine(text, ['cafe']), 'the café is shut');
    assert.equal(matchingLine(text, ['cafe', 'open']), 'The CAFÉ reopens');
    assert.equal(matchingLine(text, ['how', 'do', 'we', 'shut?']), 'the café is shut');
    for (const words of [[], ['absent']])
      assert.equal(matchingLine(text, words), 'Dear all, how do');
  });

  it('is found at the end of the longest text', () => {
    assert.equal(matchingLine(`${'filler\n'.repeat(28_000)}A Needle`, ['needle']), 'A Needle');
    assert.equal(matchingLine('import x\nsort the list', ['sorting', 'lists']), 'sort the list');
    const paragraph = `${'Many words come first. '.repeat(9)}Then the needle, and the end.`;
    assert.equal(matchingLine(paragraph, ['needle']), '…come first. Then the needle, and the end.');
  });
});
