import { FolderTree } from '../folder-tree';
import { folderFileName } from '../markdown/folder-files';
import type { Folder } from '../model';
import { oneLine } from '../names';
import { type Directory, pairDirectories, readDirectories } from './directories';
import { type FolderParts, folderParts, writeFolder } from './files';
import { keepHidden } from './hiding';
import { describes, follow, generationOf, markOf, succeed, type Version } from './lineage';
import { isSame, mergeFiles, seenIn } from './merge';
import { type Mirror, patience, syncer } from './mirror';
import { directoryKey, directoryOf, nameOf, within } from './paths';
import { type FolderRecord, Records } from './records';

/**
 * Folders are known by their directories, so two machines that each make "Work" make one folder.
 * One that is made here for items that arrived ahead of its file is a guess, of generation 0.
 */
export class FolderSync {
  /** Whether a directory lacks its file, or a deleted folder's directory is still there. */
  isUntidy = false;

  private readonly records: Records<FolderRecord>;
  private tree = new FolderTree([]);
  private directories = new Map<string, Directory>();
  private directoryById = new Map<string, string>();
  private idByKey = new Map<string, string>();
  /** All that an item's file takes from its folder. */
  private readonly places = new Map<string, string>();
  private readonly unwritten = new Set<string>();

  constructor(private readonly mirror: Mirror) {
    this.records = new Records(mirror.library.store, 'folder');
  }

  isCurrent(): boolean {
    return this.mirror.library.folders.tree() === this.tree;
  }

  isHidden(folderId: string | undefined): boolean {
    return this.tree.isHidden(folderId);
  }

  directoryOf(folderId: string | undefined): string {
    return this.directoryById.get(folderId ?? '') ?? '';
  }

  /** Nothing for a deleted folder. */
  keyOf(folderId: string | undefined): string | undefined {
    const directory = folderId === undefined ? '' : this.directoryById.get(folderId);
    return directory && directoryKey(directory);
  }

  /** Brings folders and their files into step. Returns the items that this concerns. */
  sync(): string[] {
    const { library } = this.mirror;
    this.directories = readDirectories(this.mirror);
    library.transaction(() => {
      this.pair();
      for (const key of this.idByKey.keys()) this.takeIn(key);
      for (const [key, { files }] of this.directories) {
        if (files?.length && !this.records.get(key)) this.folderAt(key, false);
      }
      this.tree = library.folders.tree();
    });
    this.writeFiles();
    this.isUntidy = true;

    return [...this.directoryById.keys()].flatMap((id) => {
      const place = JSON.stringify([this.keyOf(id), this.isHidden(id)]);
      if (this.places.get(id) === place) return [];
      this.places.set(id, place);
      return this.itemsIn(id);
    });
  }

  /** The folder for a directory, made if need be. Call it inside a transaction. */
  folderAt(key: string, seemsHidden: boolean): string | undefined {
    if (!key || this.idByKey.has(key)) return this.idByKey.get(key);
    const { library, listing } = this.mirror;
    const parentId = this.folderAt(directoryOf(key), false);
    const { path, files } = this.directories.get(key) ?? { path: key, files: [] };

    let name = oneLine(nameOf(path));
    while (library.folders.child(parentId, name)) name += '_';
    const { id } = library.folders.create(name, parentId, syncer);
    const folder = library.folders.update(id, { hidden: seemsHidden || !files }, syncer);
    this.records.set(key, {
      folderId: id,
      directory: path,
      lineage: [markOf(0, folderParts(folder))],
    });
    this.directoryById.set(id, path);
    this.idByKey.set(key, id);
    this.takeIn(key);
    this.tree = library.folders.tree();
    listing.changed.folders = true;
    return id;
  }

  /** Settles what had to wait for the items to move. `mayRemove`: none of them is missing. */
  tidy(mayRemove: boolean): void {
    this.isUntidy = false;
    const deepestFirst = [...this.records.all()].sort(([a], [b]) => b.length - a.length);
    for (const [key, record] of deepestFirst) {
      const files = this.filesIn(key, record);
      if (files?.length === 0 && this.idByKey.has(key)) this.tidyFileless(key, record, mayRemove);
      else this.mirror.stopWaiting(`${key}/`);
      if (files && !this.idByKey.has(key)) this.tidyDeleted(key, record);
    }
    this.writeFiles();
  }

  /** Has every folder whose file is gone written as a new one. */
  forgetMissingFiles(): void {
    const { library, listing } = this.mirror;
    library.transaction(() => {
      for (const [key, { directory }] of this.records.all()) {
        if (listing.pathsIn(directory, 'folder').length === 0) this.records.delete(key);
      }
    });
    listing.changed.folders = true;
  }

  private filesIn(key: string, { directory }: FolderRecord): Directory['files'] {
    if (this.mirror.listing.isObstructed(directory)) return undefined;
    return (this.directories.get(key) ?? { files: [] }).files;
  }

  private pair(): void {
    const records = this.records.all();
    this.tree = this.mirror.library.folders.tree();
    this.directoryById = pairDirectories(this.tree, records, this.directories);
    this.idByKey = new Map([...this.directoryById].map(([id, path]) => [directoryKey(path), id]));
    for (const [folderId, directory] of this.directoryById) {
      const key = directoryKey(directory);
      const record = records.get(key);
      const kept = record?.folderId === folderId ? record : { lineage: [] };
      this.records.set(key, { ...kept, folderId, directory });
    }
  }

  private versionOf(record: FolderRecord): Version<FolderParts> {
    const folder = this.mirror.library.folders.require(record.folderId);
    const parts = folderParts({ ...folder, id: record.writtenId ?? folder.id });
    return { ...parts, lineage: follow(record.lineage, parts) };
  }

  private takeIn(key: string): void {
    const record = this.records.get(key);
    const files = record && this.filesIn(key, record);
    if (!files) return;
    const [own] = files;
    const merged = mergeFiles(record, this.versionOf(record), files);
    // Nobody else will correct the items' files after a person has unhidden a folder in its file.
    const byHand = own && record.seen && !describes(own.recorded, own);
    if (own) this.save(record, merged.version, Boolean(byHand));

    const taken = {
      ...record,
      lineage: merged.version.lineage,
      writtenId: merged.version.words.id,
    };
    const version = this.versionOf(taken);
    const seen = own ? seenIn(own, record.seen) : record.seen;
    this.records.set(key, { ...taken, lineage: version.lineage, seen });

    const isGuess = generationOf(version.lineage[0]) === 0;
    const isAsSeen = seen && describes(seen.lineage, version);
    const isRight = own
      ? files.length === 1 && isSame(own, version) && !merged.isNew
      : isGuess || isAsSeen;
    if (!isRight) this.unwritten.add(key);
  }

  private save(record: FolderRecord, { words, filing }: FolderParts, byHand: boolean): void {
    const { folders } = this.mirror.library;
    const folder = folders.require(record.folderId);
    const isFree = (name: string): boolean =>
      (folders.child(folder.parentId, name) ?? folder).id === folder.id;
    const name = [words.name, oneLine(nameOf(record.directory))].find(isFree) ?? folder.name;
    const change = { name, hidden: filing.hidden, prompts: filing.prompts };
    if (Object.entries(change).every(([field, value]) => folder[field as keyof Folder] === value))
      return;

    folders.update(folder.id, change, syncer);
    if (!folder.hidden || filing.hidden || byHand) return;
    const tree = folders.tree();
    const exposed = tree.subtreeIds(folder.id).filter((id) => !tree.isHidden(id));
    keepHidden(
      this.mirror,
      exposed.flatMap((id) => this.itemsIn(id)),
    );
  }

  private writeFiles(): void {
    const { mirror } = this;
    const written = new Map<string, FolderRecord>();
    for (const key of this.unwritten) {
      const record = this.records.get(key);
      const files = record && this.filesIn(key, record);
      if (!files || !this.idByKey.has(key) || !this.isCurrent()) continue;
      const version = this.versionOf(record);
      const isGuess = generationOf(version.lineage[0]) === 0;
      const lineage = isGuess ? succeed([], version) : version.lineage;
      const path = within(record.directory, folderFileName);
      if (!mirror.replace(files, path, writeFolder({ ...version, lineage }))) continue;
      mirror.listing.lookAt(path);
      written.set(key, { ...record, lineage, seen: { lineage, recorded: lineage[0] } });
    }
    this.unwritten.clear();
    if (written.size === 0) return;
    mirror.library.transaction(() =>
      written.forEach((record, key) => this.records.set(key, record)),
    );
  }

  /** The file of a folder that is still here is either late, or went with its directory. */
  private tidyFileless(key: string, record: FolderRecord, mayRemove: boolean): void {
    const { mirror } = this;
    const { library, listing } = mirror;
    const { directory, folderId } = record;
    const isGone = record.seen ? !listing.holdsFiles(directory) : !listing.get(directory);
    const wasSynced = record.seen !== undefined || generationOf(record.lineage[0]) === 0;
    const hasWaited = mirror.hasWaited(`${key}/`, isGone ? patience.absenceMs : patience.arrivalMs);
    this.isUntidy = true;
    if (!hasWaited) return;
    if (!isGone) return void this.unwritten.add(key);
    if (!mayRemove || !wasSynced) return;

    const isRemoved = library.transaction(() => {
      const hasChildren = library.folders.tree().children(folderId).length > 0;
      if (!this.isCurrent() || hasChildren || this.itemsIn(folderId).length > 0) return false;
      library.trash.remove({ folderIds: [folderId] }, syncer);
      this.records.delete(key);
      this.tree = library.folders.tree();
      return true;
    });
    if (!isRemoved) return;
    this.idByKey.delete(key);
    this.directoryById.delete(folderId);
    mirror.stopWaiting(`${key}/`);
    this.removeDirectory(directory);
  }

  /** The folder's file goes last, so that its flags cover whatever is still in the directory. */
  private tidyDeleted(key: string, record: FolderRecord): void {
    const { library, listing } = this.mirror;
    const { directory } = record;
    const isInUse =
      listing.pathsIn(directory, 'item').length > 0 ||
      listing.pathsIn(directory, 'directory').some((inner) => listing.holdsFiles(inner));
    if (isInUse || !this.mirror.remove(this.filesIn(key, record) ?? [])) {
      this.isUntidy = true;
      return;
    }
    library.transaction(() => this.records.delete(key));
    this.removeDirectory(directory);
  }

  private removeDirectory(directory: string): void {
    this.mirror.attempt(directory, () => this.mirror.disk.removeIfEmpty(directory));
    this.mirror.listing.lookAt(directory);
  }

  private itemsIn(folderId: string): string[] {
    const sql = 'SELECT id FROM items WHERE folder_id = ? AND removed_at IS NULL';
    return this.mirror.library.store.all<{ id: string }>(sql, folderId).map(({ id }) => id);
  }
}
