import { type ClosestMatches, findClosest } from './closest';
import { findEveryWord } from './find';
import { distinctWords, fold } from './fold';
import { fillerWords, meaningfulWords } from './question';
import type { Ranker, Ranking, RankRequest } from './ranker';
import { tierOf } from './score';
import type { IndexPart, SearchIndex } from './search-index';
import type { SearchIndexes } from './search-indexes';
import type { Matches, Scored } from './top-results';

/** In a longer query, a typo is looked for only in a word that no item has. */
const mostWordsWithTypos = 4;

/** A text of this length holds common words by chance. */
const longText = 500;

interface Found extends Matches {
  approximate: boolean;
  settled: number;
}

/**
 * Ranks by the words of the query. The items that have every word are the answer, unless there are
 * none, or the best of them has the words only by chance. Then the closest matches are.
 */
export class WordRanker implements Ranker {
  constructor(private readonly indexes: SearchIndexes) {}

  async rank(asked: RankRequest): Promise<Ranking> {
    const { offset = 0, limit } = asked;
    // The best match decides which way of searching counts, so it is needed even for a limit of 0.
    const request = { ...asked, query: fold(asked.query).trim(), limit: Math.max(limit, 1) };
    const { best, ...counts } = await this.find(request);
    const ranked = best
      .slice(offset, offset + limit)
      .map(({ entry, score }) => ({ id: entry.id, score }));
    return { ranked, ...counts };
  }

  private async find(request: RankRequest): Promise<Found> {
    const { kinds, query } = request;
    const whole = await this.withEveryWord(request);
    const [first] = whole.best;
    if (request.order === 'newest' || (first && !mayBeChance(first, query))) return whole;

    const words = meaningfulWords(query);
    if (words.length === 0) return whole;
    const byKind = await this.indexes.whenCurrent(
      kinds,
      (indexes) => indexes.map((index) => findClosest(index, request, words)),
      'stems',
    );
    const closest = byKind.find(({ total }) => total > 0);
    if (!closest || (first && !isBetter(closest, whole, query, words))) return whole;
    return { ...joinedClosest(byKind), approximate: true, settled: isSure(closest, words) ? 1 : 0 };
  }

  private async withEveryWord(request: RankRequest): Promise<Found> {
    const wordCount = distinctWords(request.query).length;
    const find = (typos: boolean, needed: IndexPart): Promise<Found> =>
      this.indexes.whenCurrent(
        request.kinds,
        (indexes) => foundIn(indexes, request, typos),
        needed,
      );
    // A single word is not weighed against others, so its results are the same without the bits.
    const exact = await find(false, wordCount > 1 ? 'bits' : 'entries');
    if (exact.total > 0 || request.order === 'newest') return exact;
    return wordCount <= mostWordsWithTypos ? find(true, 'bits') : exact;
  }
}

function foundIn(indexes: SearchIndex[], request: RankRequest, typos: boolean): Found {
  const { best, total } = joined(indexes.map((index) => findEveryWord(index, request, typos)));
  if (indexes.length > 1) best.sort((a, b) => tierOf(b.score) - tierOf(a.score));
  const byName = best.filter(({ score }) => tierOf(score) > 0).length;
  return { best, total, approximate: typos && total > 0, settled: Math.max(byName, 1) };
}

function joined(byKind: Matches[]): Matches {
  return {
    best: byKind.flatMap(({ best }) => best),
    total: byKind.reduce((sum, { total }) => sum + total, 0),
  };
}

/**
 * Links follow the snippets, except a short one that has more of the words than the best snippet.
 * Scores cannot decide this, because each index has its own measure of how rare a word is.
 */
function joinedClosest(byKind: ClosestMatches[]): Matches {
  const all = joined(byKind);
  const [snippets, links] = byKind;
  const bestSnippet = snippets?.best[0]?.entry;
  if (!snippets || !bestSnippet || !links) return all;
  const lackedBySnippet = snippets.wordsLackedBy(bestSnippet);
  const leading = links.best.filter(
    ({ entry }) => entry.text.length <= longText && links.wordsLackedBy(entry) < lackedBySnippet,
  );
  return { ...all, best: [...new Set([...leading, ...all.best])] };
}

/** Whether the best match merely contains the words, scattered through a long text. */
function mayBeChance({ entry, score }: Scored, query: string): boolean {
  return tierOf(score) === 0 && entry.text.length > longText && /\s/.test(query);
}

/** A single word in common with a longer query is too little to hold the first place. */
function isSure({ best: [first], wordsLackedBy }: ClosestMatches, words: string[]): boolean {
  const shared = first ? words.length - wordsLackedBy(first.entry) : 0;
  return shared >= Math.min(2, words.length);
}

/** Whether the closest match is about the query. Only a question may have many spare words. */
function isBetter(closest: ClosestMatches, whole: Found, query: string, words: string[]): boolean {
  const entry = closest.best[0]?.entry;
  if (!entry || entry === whole.best[0]?.entry || entry.text.length > longText) return false;
  const isQuestion = distinctWords(query).some((word) => fillerWords.has(word));
  return (
    closest.wordsLackedBy(entry) <= words.length * (isQuestion && words.length > 2 ? 1 / 2 : 1 / 4)
  );
}
