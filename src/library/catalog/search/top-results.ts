import { type Entry, sortKeyOf } from './entry';

export type TieBreak = (a: Entry, b: Entry) => number;

export interface Scored {
  entry: Entry;
  score: number;
}

export interface Matches {
  /** Best first. */
  best: Scored[];
  total: number;
}

/** Keeps the best few of many entries, without sorting them all. */
export class TopResults {
  /** Nothing with a lower score can be among the best any more. */
  scoreToReach = -Infinity;
  /** Once it is full, this is a binary heap with the worst result at its root. */
  private readonly kept: Scored[] = [];

  constructor(
    private readonly count: number,
    private readonly tieBreak: TieBreak,
  ) {}

  offer(entry: Entry, score: number): void {
    if (score < this.scoreToReach) return;
    const { kept } = this;
    const offered = { entry, score };
    if (kept.length < this.count) {
      if (kept.push(offered) < this.count) return;
      kept.sort((a, b) => this.compare(b, a));
    } else if (this.ranksBelow(kept[0], offered)) {
      this.replaceWorst(offered);
    }
    this.scoreToReach = kept[0]?.score ?? Infinity;
  }

  inOrder(): Scored[] {
    return this.kept.toSorted((a, b) => this.compare(a, b));
  }

  private replaceWorst(offered: Scored): void {
    const { kept } = this;
    for (let at = 0; ;) {
      const left = 2 * at + 1;
      const worse = this.ranksBelow(kept[left + 1], kept[left]) ? left + 1 : left;
      const child = kept[worse];
      if (!child || !this.ranksBelow(child, offered)) {
        kept[at] = offered;
        return;
      }
      kept[at] = child;
      at = worse;
    }
  }

  private ranksBelow(a: Scored | undefined, b: Scored | undefined): boolean {
    return a !== undefined && b !== undefined && this.compare(a, b) > 0;
  }

  private compare(a: Scored, b: Scored): number {
    return b.score - a.score || this.tieBreak(a.entry, b.entry);
  }
}

export const lastAdded: TieBreak = (a, b) => b.serial - a.serial;

/** Favorites, then the latest use, then titles. */
export const byFavoriteAndUse: TieBreak = (a, b) =>
  Number(b.favorite) - Number(a.favorite) || b.usedAt - a.usedAt || byTitle(a, b);

function byTitle(a: Entry, b: Entry): number {
  const keyOfA = sortKeyOf(a);
  const keyOfB = sortKeyOf(b);
  return keyOfA === keyOfB ? a.serial - b.serial : keyOfA < keyOfB ? -1 : 1;
}
