import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Kind } from '../../model/model';
import type { Sources } from '../sources/sources';
import { type IndexPart, SearchIndex } from './search-index';

/** How long indexing may run before the rest of the process gets a turn. */
const sliceMs = 8;

/**
 * The index of each kind of item, built on first use. All sources share one, because a word's
 * weight depends on how rare it is in that index.
 */
export class SearchIndexes {
  private readonly byKind: Partial<Record<Kind, SearchIndex>> = {};
  /** Searches run one at a time. Otherwise each waiting search would index a slice in every turn. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly sources: Sources) {}

  /** Runs `work` once these indexes reflect every write that was made before the call. */
  whenCurrent<T>(
    kinds: readonly Kind[],
    work: (indexes: SearchIndex[]) => T,
    needed: IndexPart = 'bits',
  ): Promise<T> {
    const done = this.queue.then(async () => {
      for (;;) {
        const indexes =
          this.ifCurrent(kinds, needed) ?? this.sources.read(() => this.catchUp(kinds, needed));
        if (indexes) return work(indexes);
        await nextTurn();
      }
    });
    // If adding the bits fails, the next search meets the same error and reports it.
    this.queue = done.then(() => this.addBits(kinds)).catch(() => undefined);
    return done;
  }

  /** After a search that did not wait for the bits, adds them while the person looks at the results. */
  private async addBits(kinds: readonly Kind[]): Promise<void> {
    while (kinds.some((kind) => this.byKind[kind]?.bitsAreComplete === false)) {
      await nextTurn();
      this.sources.read(() => this.catchUp(kinds, 'bits'));
    }
  }

  /** Most searches follow no write, and need no transaction to learn that. */
  private ifCurrent(kinds: readonly Kind[], needed: IndexPart): SearchIndex[] | undefined {
    const stamps = this.sources.stamps();
    const indexes = kinds.map((kind) => this.byKind[kind]);
    const isCurrent = (index?: SearchIndex): index is SearchIndex =>
      index?.isCurrent(stamps, needed) === true;
    return indexes.every(isCurrent) ? indexes : undefined;
  }

  private catchUp(kinds: readonly Kind[], needed: IndexPart): SearchIndex[] | undefined {
    const deadline = performance.now() + sliceMs;
    const stamps = this.sources.stamps();
    const indexes = kinds.map((kind) => {
      const index = this.byKind[kind];
      if (index && !index.needsRebuilding(stamps)) return index;
      return (this.byKind[kind] = new SearchIndex(this.sources, kind));
    });
    return indexes.every((index) => index.catchUp(stamps, deadline, needed)) ? indexes : undefined;
  }
}
