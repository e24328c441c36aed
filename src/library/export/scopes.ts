import type { Library } from '../library';
import type { Folder, Kind } from '../model';

/** What a format of another tool takes from the library. */
export interface Takes {
  kind: Kind;
  promptsOnly?: boolean;
}

/** The folders in or below which such a format finds something. It reads no item. */
export function foldersHolding(library: Library, { kind, promptsOnly }: Takes): Folder[] {
  const tree = library.folders.tree();
  const holding = new Set(
    library.store
      .all<{ id: string }>(
        `SELECT DISTINCT folder_id AS id FROM items
         WHERE kind = ? AND removed_at IS NULL AND folder_id IS NOT NULL`,
        kind,
      )
      .filter(({ id }) => !promptsOnly || tree.holdsPrompts(id))
      .flatMap(({ id }) => tree.lineage(id)),
  );
  return tree.descendants().filter((folder) => holding.has(folder));
}
