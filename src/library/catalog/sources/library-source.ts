import type { Folders } from '../../items/folders';
import type { ItemLists } from '../../items/item-lists';
import type { Items } from '../../items/items';
import type { Changes } from '../../store/changes';
import { selectIndexable } from '../../store/item-rows';
import type { Store } from '../../store/store';
import type { ItemSource } from './item-source';

const batchSize = 128;

interface LibraryParts {
  store: Store;
  changes: Changes;
  folders: Folders;
  items: Items;
  lists: ItemLists;
}

/** The person's own library as a source of items. */
export function librarySource({ store, changes, folders, items, lists }: LibraryParts): ItemSource {
  return {
    info: { name: 'library', readOnly: false },
    get: (id) => items.get(id),
    list: (kind, query, options) => lists.list(kind, query, options),
    count: (kind, query) => lists.count(kind, query),
    folderCounts: (options) => lists.folderCounts(options),
    taggedCounts: () => lists.taggedCounts(),
    folders: () => folders.tree(),
    // The cursor is a serial, so a batch is quick even where most items are of the other kind.
    batch(kind, cursor) {
      const next = cursor + batchSize;
      const hasMore = store.get('SELECT 1 FROM items WHERE serial > ? LIMIT 1', next);
      return {
        items: selectIndexable(store, kind, cursor, next),
        next: hasMore ? next : undefined,
      };
    },
    stamp: () => changes.stamp(),
    changesSince: (stamp) => changes.since(stamp),
  };
}
