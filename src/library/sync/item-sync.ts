import { checkContent } from '../content';
import { DirectoryNames, itemExtension } from '../markdown/file-names';
import type { Item } from '../model';
import type { Absences } from './absences';
import { conflictName } from './conflict-names';
import { decide, type LibrarySide } from './decide';
import { byShortestPath, fateOf, hasOwnName, splitParts } from './extra-files';
import { type ItemFile, readItem, writeItem } from './files';
import type { FolderSync } from './folder-sync';
import { hidingFor, libraryParts } from './hiding';
import { impliedId } from './identify';
import { contentFrom, type ItemParts, partsOf } from './item-parts';
import { describes, follow, type Version } from './lineage';
import { isSame, type Merged, seenIn } from './merge';
import { type Mirror, patience, syncer } from './mirror';
import { derivedId, directoryOf, within } from './paths';
import type { ItemRecord } from './records';

/** An item's files, its own first. Those in `dropped` only remain to be removed. */
interface Found {
  id: string;
  files: ItemFile[];
  dropped: ItemFile[];
}

/** Work on the disk. It returns what must then be recorded. */
type FileWork = () => (() => void) | undefined;

/** Carries out what `decide` says, for a batch of items. */
export class ItemSync {
  /** Items whose files could not be read or written, or that wait for something. */
  readonly unfinished = new Set<string>();
  /** Files that had gone back to an older version, and were brought up to date. */
  readonly outdated = new Set<string>();

  constructor(
    private readonly mirror: Mirror,
    private readonly folders: FolderSync,
    private readonly absences: Absences,
  ) {}

  /**
   * The library takes everything in and commits before any file is touched. A kill after that
   * leaves files that are merely out of date. Returns false if the folders must be synced first.
   */
  sync(ids: string[]): boolean {
    const { library } = this.mirror;
    const found = library.store.read(() =>
      ids.filter((id) => !this.isSettled(id)).flatMap((id) => this.find(id) ?? []),
    );
    if (found.length === 0) return this.folders.isCurrent();
    const work = library.transaction(() =>
      this.folders.isCurrent() ? found.flatMap((each) => this.takeIn(each) ?? []) : undefined,
    );
    if (!work) return false;
    const done = work.flatMap((step) => step() ?? []);
    if (done.length > 0) library.transaction(() => done.forEach((record) => record()));
    return true;
  }

  private isSettled(id: string): boolean {
    const { library, listing, itemRecords } = this.mirror;
    const record = itemRecords.get(id);
    const [path, ...others] = listing.pathsOf(id);
    const seen = record?.seen;
    if (!record || !seen?.stat || path !== seen.path || others.length > 0) return false;
    if (listing.get(path)?.stat !== seen.stat || record.hiding || record.held) return false;
    const side = this.librarySide(library.items.get(id), record);
    if (!side || side.removed || !describes(seen.lineage, side.parts)) return false;
    this.absences.clear(id);
    return true;
  }

  /** Gives nothing for an item that must be left alone for now. */
  private find(id: string): Found | undefined {
    const { mirror } = this;
    const { listing } = mirror;
    const record = mirror.itemRecords.get(id);
    const known = record?.seen?.path;
    this.unfinished.add(id);
    const paths = this.existingPaths(id);
    if (paths.length === 0 && known !== undefined && listing.isObstructed(known)) return undefined;

    const files = mirror.readAll(paths, readItem);
    if (!files) return undefined;
    // What it says now is not what it said a moment ago.
    if (files.length < paths.length || files.some((file) => (file.id ?? id) !== id)) {
      for (const path of paths) listing.lookAt(path);
      listing.changed.itemIds.add(id);
      return undefined;
    }

    files.sort(
      (a, b) => Number(b.path === known) - Number(a.path === known) || byShortestPath(a, b),
    );
    const [own, ...extras] = files;
    const item = mirror.library.items.get(id);
    if (own && item && own.words.kind !== item.kind)
      return this.split(id, own, partsOf(item, own.filing));

    this.unfinished.delete(id);
    const found: Found = { id, files: own ? [own] : [], dropped: [] };
    if (!own || extras.length === 0) {
      mirror.stopWaiting(id);
      return found;
    }
    const hasWaited = mirror.hasWaited(id, patience.arrivalMs);
    for (const extra of extras) {
      const fate = fateOf(extra, own, record?.lineage ?? [], hasWaited);
      if (fate === 'merge') found.files.push(extra);
      else if (fate === 'drop') found.dropped.push(extra);
      else if (fate === 'split') this.split(id, extra, item ? partsOf(item, own.filing) : own);
      else this.unfinished.add(id);
    }
    return found;
  }

  /** After a rename that only changed case, some disks still answer to the old name. */
  private existingPaths(id: string): string[] {
    const { listing } = this.mirror;
    const paths = listing.pathsOf(id);
    if (new Set(paths.map((path) => path.normalize().toLowerCase())).size < paths.length) {
      listing.lookAtAll();
    }
    return listing.pathsOf(id);
  }

  /** Gives a file an id of its own, after which it is taken in like any new file. */
  private split(formerId: string, file: ItemFile, original: ItemParts): undefined {
    const { words, filing } = splitParts(file, original);
    const parts = partsOf(checkContent(contentFrom({ words, filing })), filing);
    const id = derivedId(formerId, file.path.normalize('NFC'), file.words);
    const text = writeItem({ ...parts, lineage: follow([], parts) }, { ...file, id });
    if (this.mirror.replace([file], file.path, text)) this.mirror.listing.remember(file.path, id);
    else this.unfinished.add(formerId);
    return undefined;
  }

  private librarySide(
    item: Item | undefined,
    record: ItemRecord | undefined,
    file?: ItemFile,
  ): LibrarySide | undefined {
    if (!item) return undefined;
    const parts = libraryParts(item, record, {
      // A deleted folder has no directory.
      directory: this.folders.keyOf(item.folderId) ?? file?.filing.directory ?? '',
      inHiddenFolder: this.folders.isHidden(item.folderId),
    });
    return { parts, removed: item.removedAt !== undefined };
  }

  private takeIn(found: Found): FileWork | undefined {
    const { id, files, dropped } = found;
    const { library, itemRecords } = this.mirror;
    const record = itemRecords.get(id);
    const item = library.items.get(id);
    const decision = decide(record, this.librarySide(item, record, files[0]), files);

    if (decision.action === 'remove the item') {
      if (!this.absences.mayRemove(id)) return undefined;
      library.trash.remove({ itemIds: [id] }, syncer);
    }
    this.absences.clear(id);
    if (decision.action === 'keep') return this.keep(found, decision, record);

    const forget = (): void => {
      if (item && record) itemRecords.set(id, { lineage: record.lineage, hiding: record.hiding });
      else itemRecords.delete(id);
    };
    if (decision.action !== 'remove the files') return void forget();
    return () => {
      if (this.mirror.remove([...files, ...dropped])) return forget;
      this.unfinished.add(id);
      return undefined;
    };
  }

  private keep(found: Found, merged: Merged<ItemParts>, before?: ItemRecord): FileWork {
    const { library, listing, itemRecords } = this.mirror;
    const { id, files } = found;
    const [own] = files;
    const { item, record } = this.save(id, merged.version, files, own?.createdAt);
    for (const words of merged.displaced) {
      const copyId = derivedId(id, words);
      if (library.items.get(copyId)) continue;
      const copy = { ...merged.version, words: { ...words, title: conflictName(words.title) } };
      this.save(copyId, { ...copy, lineage: follow([], copy) }, [], item.createdAt);
    }

    // Lying in its folder here may have changed what the file must say.
    const parts = this.librarySide(item, record)?.parts ?? merged.version;
    const version = { ...parts, lineage: follow(record.lineage, parts) };
    const seen = own && { ...seenIn(own, before?.seen), path: own.path };
    const stat = own && listing.get(own.path)?.stat;
    itemRecords.set(id, { ...record, lineage: version.lineage, seen: seen && { ...seen, stat } });

    const wentBack = seen && before?.seen?.lineage.slice(1).includes(seen.lineage[0] ?? '');
    if (wentBack && !isSame(own, version)) this.outdated.add(own.path);
    return () => this.writeOut(found, item, version, merged.isNew);
  }

  /** Makes the library hold a version. */
  private save(
    id: string,
    version: Version<ItemParts>,
    files: ItemFile[],
    createdAt: number | undefined,
  ): { item: Item; record: ItemRecord } {
    const { library, itemRecords } = this.mirror;
    const { filing, lineage } = version;
    const folderId = this.folders.folderAt(filing.directory, filing.inHiddenFolder);
    const isAsWritten = files.some(
      (file) => isSame(file, version) && describes(file.recorded, file),
    );
    const hiding = hidingFor(version, this.folders.isHidden(folderId), isAsWritten);
    const hidden = filing.hidden || hiding === 'stands in';
    const content = { ...contentFrom(version), folderId, hidden, removedAt: undefined };
    const item = library.items.get(id)
      ? library.items.update(id, content, syncer)
      : library.items.add(content, syncer, { id, createdAt });
    const record = { lineage, hiding };
    itemRecords.set(id, record);
    return { item, record };
  }

  private writeOut(
    { id, files, dropped }: Found,
    item: Item,
    version: Version<ItemParts>,
    isNew: boolean,
  ): ReturnType<FileWork> {
    const { mirror } = this;
    const [own] = files;
    const suits = (file: ItemFile): boolean =>
      file.filing.directory === version.filing.directory &&
      file.words.title === version.words.title &&
      (file === own || hasOwnName(file));
    const [kept] = files.filter(suits).sort(byShortestPath);
    const isRight = kept && !isNew && isSame(kept, version) && (kept.id ?? impliedId(kept)) === id;
    if (isRight && files.length + dropped.length === 1) return undefined;

    const path = kept?.path ?? this.freePath(item, own);
    const otherKeys = Object.assign(
      {},
      ...files.map((file) => file.otherKeys),
    ) as ItemFile['otherKeys'];
    const details = { id, createdAt: own ? own.createdAt : item.createdAt, otherKeys };
    const text = isRight ? undefined : writeItem(version, details);
    if (!mirror.replace([...files, ...dropped], path, text)) {
      this.unfinished.add(id);
      return undefined;
    }
    mirror.listing.remember(path, id);
    const seen = { ...seenIn(isRight ? kept : { ...version, recorded: version.lineage }), path };
    return () => mirror.itemRecords.set(id, { lineage: [], ...mirror.itemRecords.get(id), seen });
  }

  /** A title that changes little, as in case alone, keeps the file that it has. */
  private freePath({ id, title, folderId }: Item, own: ItemFile | undefined): string {
    const directory = this.folders.directoryOf(folderId);
    if (
      own &&
      directoryOf(own.path) === directory &&
      hasOwnName({ ...own, words: { ...own.words, title } })
    ) {
      return own.path;
    }
    const names = new DirectoryNames();
    for (;;) {
      const path = within(directory, names.claim(title, id, itemExtension));
      if (!this.mirror.listing.isTaken(path)) return path;
    }
  }
}
