import type { Store } from './store';

/** What AI apps read and changed. */
export class Activity {
  constructor(private readonly store: Store) {}

  /** When each app last connected, by its name. */
  apps(): Map<string, number> {
    const rows = this.store.all<{ name: string; seen_at: number }>('SELECT * FROM apps');
    return new Map(rows.map((row) => [row.name, row.seen_at]));
  }
}
