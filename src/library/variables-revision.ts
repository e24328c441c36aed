import type { Library } from './library';

/** Rises whenever any variable is added, changed or deleted. */
export function variablesRevision({ store }: Library): number {
  const sql = `SELECT stamp FROM changes WHERE subject = 'variables'`;
  return store.get<{ stamp: number }>(sql)?.stamp ?? 0;
}
