// The first way to search: for the entries that have every word of the query.
import { type Entry, hasAll } from './entry';
import { distinctWords } from './fold';
import type { RankRequest } from './ranker';
import { noMatch, Scorer, tier } from './score';
import type { SearchIndex } from './search-index';
import { forEachSlot, intersection, sizeOf, split } from './slots';
import { byFavoriteAndUse, lastAdded, type Matches, TopResults } from './top-results';
import { wordsOf } from './words';

/** With no more candidates than this, reading them is quicker than preparing to rank them. */
const fewCandidates = 32;

/** `request.query` is folded. With `typos`, each word may have one. */
export function findEveryWord(index: SearchIndex, request: RankRequest, typos: boolean): Matches {
  const { query, limit, offset = 0, countsAll } = request;
  if (!typos && isRuledOut(index, request)) return { best: [], total: 0 };
  const words = wordsOf(query, index, request.audience, typos);
  const places = words.map((word) => word.typo?.slots ?? word.slots);
  const candidates = intersection(index.eligible(request), places);
  if (sizeOf(candidates) === 0) return { best: [], total: 0 };

  const byAge = request.order === 'newest';
  const scorer = new Scorer(index, query, words, candidates, request.language);
  const top = new TopResults(offset + limit, byAge ? lastAdded : byFavoriteAndUse);
  const texts = words.map(({ text }) => text);
  let total = 0;

  function matches(entry: Entry, slot: number): boolean {
    return typos ? scorer.score(entry, slot) !== noMatch : hasAll(entry, texts);
  }

  function consider(slot: number): void {
    const upperBound = byAge ? (index.creationTimes[slot] ?? 0) : scorer.upperBound(slot);
    const cannotPlace = upperBound < top.scoreToReach;
    if (cannotPlace && !countsAll) return;
    const entry = index.entries[slot];
    if (!entry) return;

    if (cannotPlace || byAge) {
      if (!matches(entry, slot)) return;
      if (!cannotPlace) top.offer(entry, upperBound);
    } else {
      const score = scorer.score(entry, slot);
      if (score === noMatch) return;
      top.offer(entry, score);
    }
    total++;
  }

  // Likely winners go first. They raise the score to beat, so the others are seldom read.
  const [likely, others] = scorer.splitLikely();
  for (const part of split(likely, scorer.asTitleStart)) forEachSlot(part, consider);
  // None of the others can reach the tier `titleWords`.
  if (countsAll || byAge || top.scoreToReach < tier.titleWords) forEachSlot(others, consider);
  return { best: top.inOrder(), total };
}

/** A quick way out for a question, since an item seldom has all of its words. */
function isRuledOut(index: SearchIndex, { query, audience }: RankRequest): boolean {
  const words = distinctWords(query);
  if (words.length < 4) return false;
  const candidates = index.holding(words, audience);
  if (sizeOf(candidates) > fewCandidates) return false;
  const entries: (Entry | undefined)[] = [];
  forEachSlot(candidates, (slot) => entries.push(index.entries[slot]));
  return !entries.some((entry) => entry && hasAll(entry, words));
}
