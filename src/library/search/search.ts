import { selectItems } from '../item-rows';
import type { Library } from '../library';
import { checkLength, limits } from '../limits';
import type { ItemOf, Kind, Link, Snippet } from '../model';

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

export class Search {
  constructor(private readonly library: Library) {}

  snippets({ query, limit, offset = 0, ...scope }: SnippetQuery): Promise<Found<'snippet'>> {
    const tree = this.library.folders.tree();
    const within = scope.folderId === undefined ? undefined : tree.subtreeIds(scope.folderId);
    const words = (item: Snippet): string => `${item.keyword ?? ''} ${item.text}`;
    const all = this.scan('snippet', query, words, scope.forAgent).filter(
      (item) => item.removedAt === undefined && (!within || within.includes(item.folderId ?? '')),
    );
    const items = all.slice(offset, offset + limit);
    return Promise.resolve({ items, total: all.length, approximate: false });
  }

  links({ query, limit, folderIds, ...scope }: LinkQuery): Promise<Found<'link'>> {
    const words = (item: Link): string => `${item.url} ${item.note ?? ''} ${item.summary ?? ''}`;
    const all = this.scan('link', query, words, scope.forAgent)
      .filter((item) => scope.includeArchived === true || item.removedAt === undefined)
      .filter((item) => !folderIds || folderIds.includes(item.folderId))
      .sort((a, b) => b.createdAt - a.createdAt);
    return Promise.resolve({ items: all.slice(0, limit), total: all.length, approximate: false });
  }

  private scan<K extends Kind>(
    kind: K,
    query: string,
    words: (item: ItemOf<K>) => string,
    forAgent = false,
  ): ItemOf<K>[] {
    checkLength('The query', query, limits.query);
    const tree = this.library.folders.tree();
    const wanted = query.toLowerCase().split(/\s+/);
    return selectItems<K>(this.library.store, 'WHERE kind = ? ORDER BY title_key', kind).filter(
      (item) => {
        const text = `${item.title} ${tree.path(item.folderId)} ${words(item)}`.toLowerCase();
        return !(forAgent && tree.hides(item)) && wanted.every((word) => text.includes(word));
      },
    );
  }
}
