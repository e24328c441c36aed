import { distinctWords, fold } from './fold';
import { type Label, languageFacts } from './labels';
import type { Searchable } from './searchable';

/** What the index holds of an item: enough to match and order it. */
export interface Entry {
  id: string;
  slot: number;
  serial: number;
  /** Folded: the title, the keyword, the names of languages and tags, the folder, and the rest. */
  text: string;
  /** Filled by `sortKeyOf`, since only entries that tie need it. */
  sortKey: string | undefined;
  titleEnd: number;
  keywordEnd: number;
  namesEnd: number;
  folderEnd: number;
  /** A bit for each of the first 30 places in `text` where a camelCase word begins. */
  camelStarts: number;
  folderId: string | undefined;
  favorite: boolean;
  inProject: boolean;
  usedAt: number;
}

/** Of a body longer than this, only the distinct words are kept. */
const longBody = 10_000;

/** What the entries of one folder share. */
export interface FolderFacts {
  /** Folded. */
  path: string;
  hidden: boolean;
  label: Label;
}

export function entryOf(item: Searchable, folder: FolderFacts, slot: number): Entry {
  const title = fold(item.title);
  const keyword = item.keyword && fold(item.keyword);
  const names = namesOf(item);
  const path = item.kind === 'snippet' ? folder.path : '';
  const subtitle = item.subtitle && fold(item.subtitle);
  const body = fold(item.body);
  const words = body.length > longBody ? distinctWords(body).join(' ') : body;
  const text = [title, keyword, names, path, subtitle, words].join('\n');
  return {
    id: item.id,
    slot,
    serial: item.serial,
    text,
    sortKey: undefined,
    titleEnd: title.length,
    keywordEnd: title.length + keyword.length + 1,
    namesEnd: title.length + keyword.length + names.length + 2,
    folderEnd: title.length + keyword.length + names.length + path.length + 3,
    camelStarts: title.length === item.title.length ? camelStartsOf(item.title) : 0,
    folderId: item.folderId,
    favorite: item.favorite,
    inProject: item.inProject,
    usedAt: item.usedAt,
  };
}

/** The item's tags, and every name of its languages. */
function namesOf({ tags, languages }: Searchable): string {
  let names = tags.length > 0 ? fold(tags.join(' ')) : '';
  for (const language of languages) names += languageFacts(language).names;
  return names;
}

function camelStartsOf(title: string): number {
  let camelStarts = 0;
  for (let at = 1; at < Math.min(title.length, 30); at++) {
    const code = title.charCodeAt(at);
    if (code >= 65 && code <= 90 && title.charCodeAt(at - 1) >= 97) camelStarts |= 1 << at;
  }
  return camelStarts;
}

/** Orders entries by title, with "step 2" before "step 10". */
export function sortKeyOf(entry: Entry): string {
  if (entry.sortKey !== undefined) return entry.sortKey;
  const title = entry.text.slice(0, entry.titleEnd);
  const padded = (digits: string): string => digits.padStart(12, '0');
  return (entry.sortKey = /\d/.test(title) ? title.replace(/\d+/g, padded) : entry.text);
}

export function hasAll({ text }: Entry, fragments: string[]): boolean {
  for (const fragment of fragments) if (!text.includes(fragment)) return false;
  return true;
}

/** Whether a word begins or ends at this place in the text. */
export function isBoundary({ text, camelStarts }: Entry, at: number): boolean {
  if (at === 0 || at === text.length || isCamelStart(camelStarts, at)) return true;
  return !isLetter(text.charCodeAt(at - 1)) || !isLetter(text.charCodeAt(at));
}

/** The next place where `isBoundary` holds. Indexing is a tenth slower if it asks at each place. */
export function nextBoundary({ text, camelStarts }: Entry, from: number): number {
  let at = from + 1;
  if (!isLetter(text.charCodeAt(from))) return at;
  while (at < text.length && isLetter(text.charCodeAt(at)) && !isCamelStart(camelStarts, at)) at++;
  return at;
}

export function isCamelStart(camelStarts: number, at: number): boolean {
  return at < 30 && ((camelStarts >> at) & 1) === 1;
}

/** Digits, and the scripts from Latin to Arabic. In Chinese, a word may begin anywhere. */
function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || (code >= 192 && code < 0x700);
}
