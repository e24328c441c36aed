import type { FolderTree } from '../../model/folder-tree';
import type { Kind } from '../../model/model';
import type { Audience, ItemSource } from '../sources/item-source';
import { type Sources, type Stamps, writesBetween } from '../sources/sources';
import { BitIndex } from './bit-index';
import { type Entry, entryOf, type FolderFacts, hasAll } from './entry';
import { fold } from './fold';
import { type Condition, label, LabelIndex, labelsOf } from './labels';
import type { RankRequest } from './ranker';
import { textRows } from './rows';
import { type Searchable, searchable } from './searchable';
import { addSlot, intersection, removeSlot, sizeOf, type Slots, split, withRoomFor } from './slots';
import { StemIndex } from './stem-index';

const batchSize = 64;

/** How much text is indexed between two looks at the clock. */
const charactersPerStep = 20_000;

/** A search that read more entries than this in one go would stall the host. */
const mostToScan = 30_000;

/** Listing more writes than this would stall the host, so the index is rebuilt instead. */
const mostWritesToFollow = 10_000;

/**
 * The last part of an index that a search has to wait for. The parts are built in this order.
 * Without the bits, a search reads every entry, and cannot tell how rare a word is.
 */
export type IndexPart = 'entries' | 'bits' | 'stems';

/** The index of one kind of item. It is built and kept current in short slices of work. */
export class SearchIndex {
  readonly labels = new LabelIndex();
  /** Filled only once a search needs it. */
  readonly stems = new StemIndex();
  /** By slot. An item that changes gets a new slot, and its old one stays empty. */
  readonly entries: (Entry | undefined)[] = [];
  /** By slot. These are kept outside the entries so that they are quick to scan. */
  readonly titleLengths: number[] = [];
  readonly creationTimes: number[] = [];
  private readonly bits = new BitIndex();
  private readonly visibleTo: Record<Audience, Slots> = {
    owner: new Int32Array(),
    agent: new Int32Array(),
  };
  /** By id. It is made when first needed, which in a process that only searches is never. */
  private slots?: Map<string, number>;
  private readonly folders = new Map<string | undefined, FolderFacts>();
  private readonly outdatedIds: string[] = [];
  /** Items that are read but not yet indexed. One that changes meanwhile is read again later. */
  private waiting: Searchable[] = [];
  private stamps: Stamps;
  private tree: FolderTree;
  /** The sources that have not been read to the end yet, and where to go on in each. */
  private readonly unread: { source: ItemSource; cursor: number }[];

  constructor(
    private readonly sources: Sources,
    private readonly kind: Kind,
  ) {
    this.stamps = sources.stamps();
    this.tree = sources.folders();
    this.unread = sources.all.map((source) => ({ source, cursor: 0 }));
  }

  slotOf(id: string): number | undefined {
    return this.slotsById().get(id);
  }

  /** Callers must not change the result. */
  visible(audience: Audience): Slots {
    return this.visibleTo[audience];
  }

  get bitsAreComplete(): boolean {
    return this.bits.size === this.entries.length;
  }

  /** The entries that the audience can see, and that may have all of these rows. */
  withRows(rows: number[], audience: Audience = 'owner'): Slots {
    const visible = this.visible(audience);
    return this.bitsAreComplete ? this.bits.filter(visible, rows) : visible;
  }

  /** The entries that the audience can see, and that may hold all of these fragments of text. */
  holding(fragments: string[], audience: Audience): Slots {
    if (this.bitsAreComplete) return this.withRows(textRows(fragments), audience);
    const slots = this.visible(audience).slice();
    for (const entry of this.entries) {
      if (entry && !hasAll(entry, fragments)) removeSlot(slots, entry.slot);
    }
    return slots;
  }

  passing(condition: Condition): Slots {
    return this.labels.passing(condition, this.visibleTo.owner.length);
  }

  /** The entries that a request may find, whatever its words. */
  eligible({
    audience,
    conditions,
    includeArchived,
  }: Pick<RankRequest, 'audience' | 'conditions' | 'includeArchived'>): Slots {
    const slots = intersection(
      this.visible(audience),
      conditions.map((each) => this.passing(each)),
    );
    if (includeArchived || this.kind === 'snippet') return slots;
    const [, live] = split(slots, this.passing([label.archived]));
    return live;
  }

  isCurrent(now: Stamps, needed: IndexPart): boolean {
    const toDo = this.waiting.length + this.unread.length + this.outdatedIds.length;
    return toDo === 0 && !this.unfinishedPart(needed) && writesBetween(this.stamps, now) === 0;
  }

  /** Whether it is far behind, or most of its slots are empty. */
  needsRebuilding(now: Stamps): boolean {
    const count = sizeOf(this.visibleTo.owner);
    const emptySlots = this.entries.length - count;
    return (
      writesBetween(this.stamps, now) > mostWritesToFollow ||
      emptySlots > Math.max(count, mostWritesToFollow)
    );
  }

  /** Indexes until about the deadline, inside a read. Returns whether the index is now current. */
  catchUp(now: Stamps, deadline: number, needed: IndexPart): boolean {
    if (writesBetween(this.stamps, now) !== 0) this.noteChanges();
    do {
      const part = this.unfinishedPart(needed);
      if (this.waiting.length > 0) this.putWaiting();
      else if (part) part.add(this.entries[part.size]);
      else if (this.unread[0]) this.readNext(this.unread[0]);
      else if (this.outdatedIds.length > 0) this.rereadNext();
      else return true;
    } while (performance.now() < deadline);
    return false;
  }

  /** The part that has to take another entry before a search can run, if any. */
  private unfinishedPart(needed: IndexPart): BitIndex | StemIndex | undefined {
    const { bits, stems, entries } = this;
    // Once the bits are begun, adding the few that are missing is quicker than reading every entry.
    const canScan = needed === 'entries' && bits.size === 0 && entries.length <= mostToScan;
    if (!this.bitsAreComplete && !canScan) return bits;
    return needed === 'stems' && stems.size < entries.length ? stems : undefined;
  }

  private noteChanges(): void {
    // From now on an item may be read twice, and `put` has to find its earlier entry.
    this.slotsById();
    const delta = this.sources.changesSince(this.stamps);
    if (delta.folders) this.noteFolders();
    for (const id of delta.itemIds) this.outdatedIds.push(id);
    this.stamps = delta.stamps;
  }

  /** Renaming, moving or hiding a folder changes how everything below it is found. */
  private noteFolders(): void {
    this.tree = this.sources.folders();
    const before = this.folders.size;
    for (const [id, was] of this.folders) {
      const now = this.folderFacts(id);
      if (now.path !== was.path || now.hidden !== was.hidden) this.folders.delete(id);
    }
    if (this.folders.size === before) return;
    for (const entry of this.entries) {
      if (entry && !this.folders.has(entry.folderId)) this.outdatedIds.push(entry.id);
    }
  }

  private readNext(unread: { source: ItemSource; cursor: number }): void {
    const { items, next } = unread.source.batch(this.kind, unread.cursor);
    this.waiting = items.map(searchable).reverse();
    if (next === undefined) this.unread.shift();
    else unread.cursor = next;
  }

  /** The ids leave the list only after the read, so that a failed read loses none. */
  private rereadNext(): void {
    const ids = this.outdatedIds.slice(-batchSize);
    this.waiting = this.sources.list(this.kind, { ids }).map(searchable);
    for (const id of ids) this.remove(id);
    this.outdatedIds.length -= ids.length;
  }

  private putWaiting(): void {
    for (let room = charactersPerStep; room > 0;) {
      const item = this.waiting.pop();
      if (!item) return;
      this.put(item);
      room -= item.body.length;
    }
  }

  private put(item: Searchable): void {
    // An item comes twice only after a write, and `noteChanges` has made `slots` by then.
    if (this.slots) this.remove(item.id);
    if (item.kind === 'snippet' && item.removed) return;
    let folder = this.folders.get(item.folderId);
    if (!folder) this.folders.set(item.folderId, (folder = this.folderFacts(item.folderId)));

    const slot = this.entries.length;
    const entry = entryOf(item, folder, slot);
    this.entries[slot] = entry;
    this.titleLengths[slot] = entry.titleEnd;
    this.creationTimes[slot] = item.createdAt;
    this.slots?.set(item.id, slot);
    const { visibleTo } = this;
    visibleTo.owner = withRoomFor(visibleTo.owner, slot);
    visibleTo.agent = withRoomFor(visibleTo.agent, slot);
    addSlot(visibleTo.owner, slot);
    if (!item.hidden && !folder.hidden) addSlot(visibleTo.agent, slot);
    this.labels.add(slot, labelsOf(item, folder.label));
  }

  private remove(id: string): void {
    const slot = this.slotOf(id);
    if (slot === undefined) return;
    this.entries[slot] = undefined;
    this.slots?.delete(id);
    for (const visible of Object.values(this.visibleTo)) removeSlot(visible, slot);
  }

  private slotsById(): Map<string, number> {
    if (this.slots) return this.slots;
    this.slots = new Map();
    for (const entry of this.entries) if (entry) this.slots.set(entry.id, entry.slot);
    return this.slots;
  }

  private folderFacts(id: string | undefined): FolderFacts {
    const { tree, kind } = this;
    return {
      path: fold(tree.names(id).join('/')),
      hidden: tree.isHidden(id),
      label: label.folder(kind, id),
    };
  }
}
