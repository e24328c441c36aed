import type { FolderCount, ListOptions, ListQuery, TaggedCount } from '../../items/item-lists';
import type { FolderTree } from '../../model/folder-tree';
import type { IndexableItem, Item, ItemOf, Kind } from '../../model/model';
import type { Delta } from '../../store/changes';

/** Who is reading. Hidden items and deleted snippets do not exist for an agent. */
export type Audience = 'owner' | 'agent';

export interface SourceInfo {
  name: string;
  readOnly: boolean;
}

/** An item, and the source that it came from. */
export type CatalogItem<K extends Kind = Kind> = ItemOf<K> & { source: SourceInfo };

/** A place that items come from. It gives hidden items too: the catalog decides who sees them. */
export interface ItemSource {
  readonly info: SourceInfo;
  get(id: string): Item | undefined;
  list<K extends Kind>(kind: K, query: ListQuery, options?: ListOptions): ItemOf<K>[];
  count(kind: Kind, query: ListQuery): number;
  folderCounts(options: { withHidden: boolean }): FolderCount[];
  taggedCounts(): TaggedCount[];
  /** Returns the same object for as long as no folder changes. */
  folders(): FolderTree;
  /** Reads every item of a kind, a few at a time. Start at cursor 0, and stop when `next` is absent. */
  batch(kind: Kind, cursor: number): { items: IndexableItem[]; next?: number };
  /** Rises with every change. */
  stamp(): number;
  changesSince(stamp: number): Delta;
}
