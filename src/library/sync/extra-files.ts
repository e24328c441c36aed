/** Several files can have one id: half of a move, a sync service's conflict copy, a person's copy. */
import { conflictName } from './conflict-names';
import type { ItemFile } from './files';
import type { ItemParts } from './item-parts';
import { comesFrom, describes, type Lineage } from './lineage';
import { isSame } from './merge';
import { isNamedAfter, nameOf, stemOf } from './paths';

export type Fate =
  /** It is another version of the item. It goes once it has been merged. */
  | 'merge'
  /** It says nothing that the item's own file does not. */
  | 'drop'
  /** A person made it, and it becomes an item of its own. */
  | 'split'
  /** It is the same file in another directory, and the first may be about to go. */
  | 'wait';

/** Dropbox, Syncthing and Nextcloud say "conflict". iCloud and Google Drive add a number. */
function isServiceCopy({ path }: ItemFile): boolean {
  return /conflict| \d+$| \(\d+\)$/i.test(stemOf(path));
}

export function hasOwnName({ path, words }: ItemFile): boolean {
  return isNamedAfter(stemOf(path), words.title);
}

/** Machines that disagreed on this order could each remove the file that the other keeps. */
export function byShortestPath(a: { path: string }, b: { path: string }): number {
  return a.path.length - b.path.length || (a.path < b.path ? -1 : 1);
}

export function fateOf(extra: ItemFile, own: ItemFile, synced: Lineage, hasWaited: boolean): Fate {
  const isTwin = extra.bytes.equals(own.bytes) && nameOf(extra.path) === nameOf(own.path);
  if (isTwin && !hasWaited) return 'wait';
  if (extra.words.kind !== own.words.kind) return 'split';
  if (!describes(extra.recorded, extra)) {
    return isSame(extra, own) && isServiceCopy(extra) ? 'drop' : 'split';
  }
  const isKnown = comesFrom([...synced, ...own.recorded], extra.recorded);
  return isKnown && !hasOwnName(extra) && !isServiceCopy(extra) ? 'split' : 'merge';
}

/** A copy that still has the title of the original gets one that tells them apart. */
export function splitParts(extra: ItemFile, original: ItemParts): ItemParts {
  const stem = stemOf(extra.path);
  let { title } = extra.words;
  if (/conflict/i.test(stem) && !hasOwnName(extra)) title = conflictName(title);
  else if (title === original.words.title && !hasOwnName(extra)) title = stem;
  const hidden = extra.filing.hidden || original.filing.hidden;
  return { words: { ...extra.words, title }, filing: { ...extra.filing, hidden } };
}
