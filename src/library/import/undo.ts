import { isDeepStrictEqual } from 'node:util';
import type { Library } from '../library';
import type { Folder } from '../model';
import type { JobContext } from '../worker/job';
import { importer } from './intake';
import type { Receipt } from './report';

/**
 * Takes back what an import added. An item, folder or variable that has changed since is kept, and
 * so is a folder with something in it. The counts are of items.
 */
export function undoImport(
  library: Library,
  { receipt }: { receipt: Receipt },
  context: JobContext,
): { removed: number; kept: number } {
  return library.transaction(() => {
    const counts = { removed: 0, kept: 0 };
    receipt.itemIds.forEach((id, index) => {
      const revision = library.items.get(id)?.revision;
      // For good: in Recently Deleted or the Archive it would stand in the way of another import.
      if (revision === 1) library.store.run('DELETE FROM items WHERE id = ?', id);
      if (revision !== undefined) counts[revision === 1 ? 'removed' : 'kept']++;
      context.progress(index + 1, receipt.itemIds.length);
    });

    const tree = library.folders.tree();
    for (const folder of receipt.folders.toReversed()) {
      const untouched = isDeepStrictEqual(tree.get(folder.id), { ...folder, removedAt: undefined });
      if (untouched && isEmpty(library, folder)) {
        library.folders.markRemoved(folder.id, library.store.world.now(), importer);
      }
    }
    for (const variable of receipt.variables) {
      const untouched = isDeepStrictEqual(library.variables.get(variable.name), variable);
      if (untouched) library.variables.delete(variable.name);
    }
    context.commit();
    return counts;
  });
}

function isEmpty(library: Library, { id }: Folder): boolean {
  const sql = `SELECT 1 FROM items WHERE folder_id = ? AND removed_at IS NULL
               UNION ALL SELECT 1 FROM folders WHERE parent_id = ? AND removed_at IS NULL`;
  return !library.store.get(sql, id, id);
}
