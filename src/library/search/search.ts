import { setImmediate as nextTurn } from 'node:timers/promises';
import { selectItems } from '../item-rows';
import type { Library } from '../library';
import { checkLength, limits } from '../limits';
import type { ItemOf, Kind } from '../model';
import type { Entry } from './entry';
import { find, type Request } from './find';
import { SearchIndex } from './search-index';

export interface SnippetQuery {
  query: string;
  limit: number;
  offset?: number;
  /** With its subfolders. */
  folderId?: string;
  /** The active editor's language, which breaks ties. */
  language?: string;
  /** Hidden items do not exist for an agent. */
  forAgent?: boolean;
}

export interface LinkQuery {
  query: string;
  limit: number;
  /** Exactly these folders. `undefined` among them stands for no folder. */
  folderIds?: (string | undefined)[];
  includeArchived?: boolean;
  forAgent?: boolean;
  /** `newest` never guesses; `best` is the picker's order, and may be approximate. */
  order: 'newest' | 'best';
}

export interface Found<K extends Kind> {
  items: ItemOf<K>[];
  total: number;
  approximate: boolean;
}

/** How long the index may be worked on before the rest of the process gets a turn. */
const sliceMs = 8;

/** The one search, for pickers and agents. Each answer reflects every write made before it. */
export class Search {
  private readonly indexes: Partial<Record<Kind, SearchIndex>> = {};
  /** Searches take turns, or several that wait for the index would each add a slice to a stall. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly library: Library) {}

  async snippets(search: SnippetQuery): Promise<Found<'snippet'>> {
    const { query, limit, offset = 0, folderId, language, forAgent = false } = search;
    const within =
      folderId === undefined ? undefined : this.library.folders.tree().subtreeIds(folderId);
    const request = { query, count: offset + limit, forAgent, language, admits: inFolders(within) };
    return this.answer('snippet', { ...request, order: 'best' }, offset);
  }

  async links(search: LinkQuery): Promise<Found<'link'>> {
    const { query, limit, order, includeArchived = false, forAgent = false } = search;
    const isWithin = inFolders(search.folderIds);
    const admits = (entry: Entry): boolean =>
      (includeArchived || !entry.archived) && isWithin(entry);
    return this.answer('link', { query, count: limit, order, forAgent, admits }, 0);
  }

  private answer<K extends Kind>(kind: K, request: Request, offset: number): Promise<Found<K>> {
    checkLength('The query', request.query, limits.query);
    const answer = this.queue.then(async () => {
      for (;;) {
        const found = this.library.store.read(() => this.answerIfCurrent(kind, request, offset));
        if (found) return found;
        await nextTurn();
      }
    });
    this.queue = answer.catch(() => undefined);
    return answer;
  }

  private answerIfCurrent<K extends Kind>(
    kind: K,
    request: Request,
    offset: number,
  ): Found<K> | undefined {
    let index = this.indexes[kind];
    if (!index || index.isFarBehind()) {
      index = this.indexes[kind] = new SearchIndex(this.library, kind);
    }
    if (!index.catchUp(sliceMs)) return undefined;
    const { entries, ...counts } = find(index, request);
    return { items: this.load<K>(entries.slice(offset)), ...counts };
  }

  private load<K extends Kind>(entries: Entry[]): ItemOf<K>[] {
    const serials = entries.map((entry) => entry.serial);
    const clauses = 'WHERE serial IN (SELECT value FROM json_each(?))';
    const items = selectItems<K>(this.library.store, clauses, JSON.stringify(serials));
    const bySerial = new Map(items.map((item) => [item.serial, item]));
    return serials.flatMap((serial) => bySerial.get(serial) ?? []);
  }
}

function inFolders(ids: (string | undefined)[] | undefined): (entry: Entry) => boolean {
  const within = ids && new Set(ids);
  return (entry) => !within || within.has(entry.folderId);
}
