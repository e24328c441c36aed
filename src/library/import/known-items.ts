import { fingerprint } from '../item-rows';
import type { Library } from '../library';
import { type Kind, nameKey } from '../model';
import type { Entry } from './reading';

interface Row {
  id: string;
  kind: Kind;
  folder_id: string | null;
  removed_at: number | null;
  title: string;
  fingerprint: string;
}

/** Tells what the library has already, from one pass over it that reads no item's text. */
export class KnownItems {
  private readonly ids = new Set<string>();
  private readonly keys = new Set<string>();

  constructor(library: Library) {
    const tree = library.folders.tree();
    const sql = `SELECT id, kind, folder_id, removed_at, content ->> 'title' AS title, fingerprint
                 FROM items`;
    for (const row of library.store.all<Row>(sql)) {
      this.ids.add(row.id);
      if (row.kind === 'link') {
        this.keys.add(row.fingerprint);
      } else if (row.removed_at === null) {
        const folder = tree.names(row.folder_id ?? undefined);
        this.keys.add(snippetKey(folder, row.title, row.fingerprint));
      }
    }
  }

  /** Says whether an entry is new. From then on it is known. */
  admit({ content, folder, origin }: Entry): boolean {
    const names = folder.map(({ name }) => name);
    const key =
      content.kind === 'link'
        ? fingerprint(content.url)
        : snippetKey(names, content.title, fingerprint(content.text));
    const id = origin?.id?.toLowerCase();
    if (id === undefined ? this.keys.has(key) : this.ids.has(id)) return false;
    if (id !== undefined) this.ids.add(id);
    this.keys.add(key);
    return true;
  }
}

function snippetKey(folder: string[], title: string, textFingerprint: string): string {
  return [...folder.map(nameKey), title, textFingerprint].join('\n');
}
