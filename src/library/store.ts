import { chmodSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite';
import { LibraryError } from './errors';
import { formatVersion, migrations } from './schema';
import { explain, isBusy } from './sqlite-errors';

const lockWaitMs = 10_000;

/** The clock and the source of ids, passed in so that tests can steer them. */
export interface World {
  now(): number;
  newId(): string;
}

export type Parameter = SQLInputValue | boolean | undefined;

/** One connection to `library.db`. Every window and host has its own, and none is alone. */
export class Store {
  /** Rises whenever a write is undone, which outdates anything cached during that write. */
  rollbacks = 0;
  readonly afterWrite = new Set<() => void>();
  private readonly statements = new Map<string, StatementSync>();
  private depth = 0;

  private constructor(
    private readonly database: DatabaseSync,
    readonly world: World,
  ) {}

  static open(directory: string, world: World): Store {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    chmodSync(directory, 0o700);
    let store: Store | undefined;
    try {
      store = new Store(connect(path.join(directory, 'library.db')), world);
      store.configure();
      store.migrate();
      return store;
    } catch (error) {
      store?.close();
      throw explain(error);
    }
  }

  /** The caller names the shape that its query selects. */
  // eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.execute('get', sql, parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.execute('all', sql, parameters) as Row[];
  }

  run(sql: string, ...parameters: Parameter[]): void {
    this.execute('run', sql, parameters);
  }

  /** Runs several reads against one state of the library. */
  read<T>(work: () => T): T {
    return this.depth > 0 ? work() : this.transact('BEGIN', work);
  }

  /** Makes all of a change or none of it. Inside another write, it is a part of that one. */
  write<T>(work: () => T): T {
    if (this.depth > 0) return this.transact('SAVEPOINT part', work);
    const result = this.transact('BEGIN IMMEDIATE', work);
    for (const listener of this.afterWrite) listener();
    return result;
  }

  /** For bookkeeping that nobody should wait for. Returns false if another process is writing. */
  writeIfFree(work: () => void): boolean {
    this.database.exec('PRAGMA busy_timeout = 0');
    try {
      this.write(work);
      return true;
    } catch (error) {
      if (isBusy(error)) return false;
      throw error;
    } finally {
      this.database.exec(`PRAGMA busy_timeout = ${lockWaitMs}`);
    }
  }

  pragma(name: 'user_version' | 'data_version'): number {
    return this.get<Record<string, number>>(`PRAGMA ${name}`)?.[name] ?? 0;
  }

  close(): void {
    this.database.close();
  }

  private execute(method: 'get' | 'all' | 'run', sql: string, parameters: Parameter[]): unknown {
    try {
      let statement = this.statements.get(sql);
      if (!statement) this.statements.set(sql, (statement = this.database.prepare(sql)));
      return statement[method](...parameters.map(toSql));
    } catch (error) {
      throw explain(error);
    }
  }

  private transact<T>(begin: string, work: () => T): T {
    const nested = this.depth > 0;
    this.run(begin);
    this.depth++;
    try {
      if (!nested) this.refuseNewerVersion();
      const result = work();
      this.run(nested ? 'RELEASE part' : 'COMMIT');
      return result;
    } catch (error) {
      this.rollBack(nested);
      throw explain(error);
    } finally {
      this.depth--;
    }
  }

  private rollBack(nested: boolean): void {
    this.rollbacks++;
    try {
      this.database.exec(nested ? 'ROLLBACK TO part; RELEASE part' : 'ROLLBACK');
    } catch {
      // After some failures, a full disk among them, SQLite has rolled back already.
    }
  }

  private refuseNewerVersion(): void {
    if (this.pragma('user_version') <= formatVersion) return;
    throw new LibraryError(
      'newer-version',
      'This library was saved by a newer Snipwell. Update Snipwell, then reload the window.',
    );
  }

  private configure(): void {
    this.database.exec(`PRAGMA busy_timeout = ${lockWaitMs}; PRAGMA foreign_keys = ON`);
    this.refuseNewerVersion();
    // Switching to WAL ignores the busy timeout, and fails when several processes start together.
    for (let waitedMs = 0; ; waitedMs += 10) {
      try {
        this.database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
        return;
      } catch (error) {
        if (!isBusy(error) || waitedMs >= lockWaitMs) throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
      }
    }
  }

  private migrate(): void {
    if (this.pragma('user_version') === formatVersion) return;
    this.write(() => {
      // Another process may have migrated while this one waited for the lock.
      for (const step of migrations.slice(this.pragma('user_version'))) this.database.exec(step);
      this.database.exec(`PRAGMA user_version = ${formatVersion}`);
    });
  }
}

function connect(file: string): DatabaseSync {
  const sqlite = process.getBuiltinModule('node:sqlite') as
    typeof import('node:sqlite') | undefined;
  if (!sqlite) {
    throw new LibraryError(
      'unavailable',
      `Snipwell needs the SQLite of Node 22.13 or later, and this is Node ${process.versions.node}. ` +
        'Update the editor, or the Node that runs Snipwell.',
    );
  }
  return new sqlite.DatabaseSync(file);
}

function toSql(parameter: Parameter): SQLInputValue {
  return typeof parameter === 'boolean' ? Number(parameter) : (parameter ?? null);
}
