import { type FSWatcher, watch } from 'node:fs';
import nodePath from 'node:path';
import type { Listing } from './listing';
import { within } from './paths';

/** A file that is being written is left until it rests, but a busy folder is not waited for forever. */
const quietMs = 150;
const longestWaitMs = 1_000;

/** Linux watches one directory at a time. On Windows, doing so would keep them from being renamed. */
const recursive = process.platform !== 'linux';

/** Collects the paths that the system says have changed. It may miss some, and say so of none. */
export class Watch {
  private readonly watchers = new Map<string, FSWatcher | undefined>();
  private paths = new Set<string>();
  private firstAt = 0;
  private lastAt = 0;

  constructor(private readonly root: string) {}

  isBusy(): boolean {
    const now = performance.now();
    return this.paths.size > 0 && now - this.lastAt < quietMs && now - this.firstAt < longestWaitMs;
  }

  take(): Set<string> {
    const { paths } = this;
    this.paths = new Set();
    return paths;
  }

  /** Follows the directories as they come and go. Returns whether any has only now been watched. */
  follow(listing: Listing, rootIdentity: unknown): boolean {
    const directories = ['', ...(recursive ? [] : listing.allDirectories())];
    const wanted = new Map(
      directories.map((path) => [
        JSON.stringify([path, String(rootIdentity), listing.get(path)?.stat]),
        path,
      ]),
    );
    for (const [key, watcher] of this.watchers) {
      if (wanted.has(key)) continue;
      watcher?.close();
      this.watchers.delete(key);
    }
    const added = [...wanted].filter(([key]) => !this.watchers.has(key));
    for (const [key, directory] of added) this.watchers.set(key, this.start(directory));
    return added.length > 0;
  }

  close(): void {
    for (const watcher of this.watchers.values()) watcher?.close();
  }

  /** Where watching fails, as on some network drives, the regular look at everything remains. */
  private start(directory: string): FSWatcher | undefined {
    try {
      const watcher = watch(nodePath.join(this.root, directory), { recursive }, (_event, name) => {
        if (name) this.note(within(directory, name.split(nodePath.sep).join('/')));
      });
      return watcher.on('error', () => watcher.close());
    } catch {
      return undefined;
    }
  }

  private note(path: string): void {
    if (/(?:^|\/)\./.test(path)) return;
    this.lastAt = performance.now();
    if (this.paths.size === 0) this.firstAt = this.lastAt;
    this.paths.add(path);
  }
}
