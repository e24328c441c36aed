import {
  linkText,
  type Similar,
  snippetText,
  type Subject,
  textForModel,
} from '../meaning/messages';
import type { IndexableItem } from '../model/model';
import type { Library } from '../library';
import { keyOf, type VectorCache } from './vector-cache';
import { cosine, type Vector } from './vectors';

/** More would take the host too long to read. */
const mostNearest = 2_000;

interface Entry {
  subject: Subject;
  key: string;
  vector?: Vector;
}

/** The vector of every item and folder in memory, and the texts that still need one. */
export class VectorIndex {
  private readonly entries = new Map<string, Entry>();
  /** By key. */
  private readonly pending = new Map<string, { text: string; entries: Set<Entry> }>();
  /** The pending keys that have not been looked up in the cache. */
  private readonly newKeys: string[] = [];
  private unsaved = new Map<string, Vector>();
  private stamp?: number;
  /** Whether the cache may hold vectors that nothing uses. */
  private hasLeftovers = true;

  constructor(
    private readonly library: Library,
    private readonly cache: VectorCache,
  ) {}

  get size(): number {
    return this.entries.size;
  }

  /** How many texts have no vector yet. */
  get missing(): number {
    return this.pending.size;
  }

  get isComplete(): boolean {
    return this.missing === 0 && !this.hasLeftovers;
  }

  /** Catches up with the library. */
  refresh(): void {
    const { store, changes } = this.library;
    if (changes.stamp() === this.stamp && !store.isReplaced()) return;
    store.read(() => {
      if (this.stamp === undefined) this.readAll();
      else this.readChanges(this.stamp);
      this.stamp = changes.stamp();
    });
    this.readCache(this.newKeys.splice(0));
  }

  /** Takes the vectors that were computed earlier, or by another process. */
  readCache(keys = [...this.pending.keys()]): void {
    if (keys.length === 0) return;
    for (const [key, vector] of this.cache.read(keys)) this.fill(key, vector);
  }

  /** Computes one missing vector. Only the process that has the cache's lock may call this. */
  async embedNext(embed: (text: string) => Promise<Vector>): Promise<void> {
    const [next] = this.pending;
    if (!next) return;
    const [key, { text }] = next;
    const vector = await embed(text);
    this.fill(key, vector);
    this.unsaved.set(key, vector);
  }

  /** Writes new vectors, and once none is missing drops the unused ones. It needs the lock too. */
  save(): void {
    if (this.unsaved.size > 0) this.cache.write(this.unsaved);
    this.unsaved = new Map();
    if (this.missing > 0 || !this.hasLeftovers) return;
    this.cache.keepOnly(Array.from(this.entries.values(), ({ key }) => key));
    this.hasLeftovers = false;
  }

  nearest(target: Vector, subjects: readonly Subject[], atLeast: number): Similar[] {
    const found: Similar[] = [];
    this.entries.forEach(({ subject, vector }, id) => {
      if (!vector || !subjects.includes(subject)) return;
      const similarity = cosine(target, vector);
      if (similarity >= atLeast) found.push({ id, similarity });
    });
    return found.sort((a, b) => b.similarity - a.similarity).slice(0, mostNearest);
  }

  private readAll(): void {
    this.readFolders();
    const [source] = this.library.catalog('owner').sources.all;
    for (const kind of ['link', 'snippet'] as const) {
      for (let cursor: number | undefined = 0; source && cursor !== undefined;) {
        const { items, next } = source.batch(kind, cursor);
        for (const item of items) this.putItem(item.id, item);
        cursor = next;
      }
    }
  }

  private readChanges(stamp: number): void {
    const { itemIds, folders } = this.library.changes.since(stamp);
    if (folders) this.readFolders();
    for (const id of itemIds) this.putItem(id, this.library.items.get(id));
  }

  private readFolders(): void {
    const tree = this.library.folders.tree();
    const gone = new Set<string>();
    this.entries.forEach(({ subject }, id) => subject === 'folder' && gone.add(id));
    for (const { id, name } of tree.descendants()) {
      gone.delete(id);
      this.put(id, 'folder', textForModel(name));
    }
    for (const id of gone) this.remove(id);
  }

  private putItem(id: string, item: IndexableItem | undefined): void {
    if (item?.kind === 'link') this.put(id, 'link', linkText(item));
    else if (item && item.removedAt === undefined) this.put(id, 'snippet', snippetText(item));
    else this.remove(id);
  }

  private put(id: string, subject: Subject, text: string): void {
    const key = keyOf(text);
    if (this.entries.get(id)?.key === key) return;
    this.remove(id);
    const entry = { subject, key, vector: undefined };
    this.entries.set(id, entry);
    const waiting = this.pending.get(key) ?? { text, entries: new Set() };
    waiting.entries.add(entry);
    this.pending.set(key, waiting);
    this.newKeys.push(key);
  }

  private remove(id: string): void {
    const entry = this.entries.get(id);
    if (!entry) return;
    this.entries.delete(id);
    this.hasLeftovers = true;
    const waiting = this.pending.get(entry.key)?.entries;
    if (waiting?.delete(entry) && waiting.size === 0) this.pending.delete(entry.key);
  }

  private fill(key: string, vector: Vector): void {
    for (const entry of this.pending.get(key)?.entries ?? []) entry.vector = vector;
    this.pending.delete(key);
  }
}
