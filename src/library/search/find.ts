import type { Entry } from './entry';
import { fold } from './fold';
import { lastAdded, Leaders, mostFamiliar } from './leaders';
import { type Reading, readingsOf } from './readings';
import { noMatch, Scorer, type Word } from './score';
import type { SearchIndex } from './search-index';
import type { Sieve } from './sieve';
import { forEachSlot, inNearlyAll, sizeOf, type Slots, union } from './slots';
import { typosOf } from './typos';

export interface Request {
  query: string;
  count: number;
  order: 'newest' | 'best';
  forAgent: boolean;
  language?: string;
  admits: (entry: Entry) => boolean;
}

export interface Matches {
  entries: Entry[];
  total: number;
  approximate: boolean;
}

export function find({ sieve, entries }: SearchIndex, request: Request): Matches {
  const { count, order, admits } = request;
  const query = fold(request.query).trim();
  // Hidden items go first of all, so that they cannot even sway how rare a word seems.
  const visible = sieve.all(request.forAgent);
  const tieBreak =
    order === 'newest' ? lastAdded : mostFamiliar(query ? request.language : undefined);
  const leaders = new Leaders(count, tieBreak);

  for (const reading of readingsOf(query)) {
    const words = prepare(reading, sieve, visible);
    const scorer = new Scorer(query, words, reading.misses);
    const places = words.map((word) => word.typo?.slots ?? word.slots);
    forEachSlot(inNearlyAll(visible, places, reading.misses), (slot) => {
      const entry = entries[slot];
      if (!entry || !admits(entry)) return;
      const score = query ? scorer.score(entry, slot) : 0;
      if (score !== noMatch) leaders.offer(entry, order === 'newest' ? entry.createdAt : score);
    });
    if (leaders.total > 0) {
      return { entries: leaders.inOrder(), total: leaders.total, approximate: reading.typos };
    }
    if (order === 'newest') break;
  }
  return { entries: [], total: 0, approximate: false };
}

/** Rarest first, since that word is the likeliest to rule an entry out. */
function prepare(reading: Reading, sieve: Sieve, visible: Slots): Word[] {
  const itemCount = sizeOf(visible);
  const words = reading.words.map((text): Word => {
    const slots = sieve.sift(visible, [text]);
    const weight = Math.log(1 + (itemCount + 1) / (sizeOf(slots) + 1));
    const typos = reading.typos ? typosOf(text) : undefined;
    const near = typos?.fragments.map((fragments) => sieve.sift(visible, fragments)) ?? [];
    const typo = typos && { pattern: typos.pattern, slots: union(slots, near) };
    return { text, weight, slots, typo };
  });
  const sum = words.reduce((total, word) => total + word.weight, 0);
  for (const word of words) word.weight /= sum;
  return words.sort((a, b) => b.weight - a.weight);
}
