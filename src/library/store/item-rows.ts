import { hash } from 'node:crypto';
import type { Content, IndexableItem, ItemOf, Kind } from '../model/model';
import { nameKey } from '../text/names';
import type { SqlParameter, Store } from './store';

/** SQLite joins each item into one JSON text, which is read much faster than a row of columns. */
const indexableJson = `concat(
  '{"id":', json_quote(id), ',"serial":', serial, ',"createdAt":', created_at,
  ',"usedAt":' || used_at, ',', ltrim(content, '{'))`;
const itemJson = `concat(
  '{"id":', json_quote(id), ',"serial":', serial, ',"revision":', revision, ',"author":', author,
  ',"createdAt":', created_at, ',"changedAt":', changed_at, ',"usedAt":' || used_at,
  ',"uses":', uses, ',', ltrim(content, '{'))`;

/** `clauses` is SQL from `WHERE` on. Anything that a person wrote goes in `parameters`. */
export function selectItems<K extends Kind = Kind>(
  store: Store,
  clauses: string,
  ...parameters: SqlParameter[]
): ItemOf<K>[] {
  return store
    .all<{ item: string }>(`SELECT ${itemJson} AS item FROM items ${clauses}`, ...parameters)
    .map((row) => withTags(JSON.parse(row.item) as ItemOf<K>));
}

/** The items of a kind whose serial is above `after` and at most `last`, read as one JSON list. */
export function selectIndexable(
  store: Store,
  kind: Kind,
  after: number,
  last: number,
): IndexableItem[] {
  const sql = `SELECT concat('[', group_concat(${indexableJson}), ']') AS list FROM items
               WHERE serial > ? AND serial <= ? AND kind = ?`;
  const { list = '[]' } = store.get<{ list: string }>(sql, after, last, kind) ?? {};
  return (JSON.parse(list) as IndexableItem[]).map(withTags);
}

/** A row that format 1 wrote has no `tags` key. */
function withTags<C extends Content>(item: C): C {
  (item as Partial<Content>).tags ??= [];
  return item;
}

/** A short hash, by which an index finds equal texts and addresses. */
export function fingerprint(text: string): string {
  return hash('sha256', text, 'base64').slice(0, 12);
}

/** The values of `title_key`, `keyword_key`, `fingerprint` and `content`. */
export function contentColumns(content: Content): SqlParameter[] {
  const keyword = content.kind === 'snippet' ? content.keyword : undefined;
  return [
    nameKey(content.title),
    keyword && nameKey(keyword),
    fingerprint(content.kind === 'snippet' ? content.text : content.url),
    JSON.stringify(content),
  ];
}

/** SQL for whether two rows of `items` differ. A row that format 1 wrote has no `tags` key. */
export function contentDiffers(a: string, b: string): string {
  const untagged = (row: string): string => `json_remove(${row}.content, '$.tags')`;
  return `(${a}.content IS NOT ${b}.content
           AND (${a}.tags IS NOT ${b}.tags OR ${untagged(a)} IS NOT ${untagged(b)}))`;
}
