import type { Entry } from './entry';
import { fold } from './fold';
import { lastAdded, Leaders, mostFamiliar } from './leaders';
import { type Reading, readingsOf } from './readings';
import { initialRow, keywordRow, sharedRow, takenRow } from './rows';
import { noMatch, Scorer } from './score';
import type { SearchIndex } from './search-index';
import { forEachSlot, has, inNearlyAll } from './slots';
import { wordsOf } from './words';

export interface Request {
  query: string;
  /** How many of the first matches are wanted. */
  count: number;
  order: 'newest' | 'best';
  /** Whether `total` matters. If not, an entry that cannot be among the first is never read. */
  countsAll: boolean;
  forAgent?: boolean;
  language?: string;
  admits: (entry: Entry) => boolean;
}

export interface Matches {
  entries: Entry[];
  total: number;
  approximate: boolean;
}

export function find(index: SearchIndex, request: Request): Matches {
  const query = fold(request.query).trim();
  for (const reading of readingsOf(query)) {
    const matches = findAsRead(index, { ...request, query }, reading);
    if (matches.total > 0 || request.order === 'newest') return matches;
  }
  return { entries: [], total: 0, approximate: false };
}

function findAsRead(index: SearchIndex, request: Request, reading: Reading): Matches {
  const { sieve, entries, titleLengths } = index;
  const { query, count, order, countsAll, admits } = request;
  const visibleRow = request.forAgent ? sharedRow : takenRow;
  const words = wordsOf(reading, sieve, visibleRow);
  const places = words.map((word) => word.typo?.slots ?? word.slots);
  const asKeyword = sieve.sift([keywordRow(query)]);
  const asOpening = sieve.sift([initialRow(query)]);
  const scorer = new Scorer(query, words, reading.misses);
  const language = query ? request.language : undefined;
  const leaders = new Leaders(count, order === 'newest' ? lastAdded : mostFamiliar(language));
  const hasCeilings = order === 'best' && !reading.typos && query !== '';
  let total = 0;

  forEachSlot(inNearlyAll(sieve.sift([visibleRow]), places, reading.misses), (slot) => {
    const trails =
      hasCeilings &&
      !has(asKeyword, slot) &&
      scorer.ceiling(slot, titleLengths[slot] ?? 0, has(asOpening, slot)) < leaders.scoreToReach;
    if (trails && !countsAll) return;
    const entry = entries[slot];
    if (!entry || !admits(entry)) return;

    if (trails || order === 'newest') {
      if (!scorer.isExactMatch(entry)) return;
      if (!trails) leaders.offer(entry, entry.createdAt);
    } else {
      const score = scorer.score(entry, slot);
      if (score === noMatch) return;
      leaders.offer(entry, score);
    }
    total++;
  });
  return { entries: leaders.inOrder(), total, approximate: reading.typos };
}
