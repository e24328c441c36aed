// What the sieve's rows stand for. Runs of characters are hashed, so several share one row.
import { type Entry, isBoundary } from './entry';

const longestOpening = 4;

// Each purpose has a range of its own, or a rare thing could share its row with the letter `e`.
const runRow = (hash: number): number => hash >>> 21;
const openingRow = (hash: number): number => 2048 + (hash >>> 23);
const shortWordRow = (hash: number): number => 2560 + (hash >>> 24);
export const keywordRow = (keyword: string): number => 2816 + (hashOf(keyword) >>> 24);
export const initialRow = (title: string): number => 3072 + (title.charCodeAt(0) & 63);
export const takenRow = 3136;
/** What agents may see. */
export const sharedRow = 3137;
export const rowCount = 3138;

/** Every run of one to three characters. A text that holds a word has all of the word's rows. */
export function forEachRunRow(text: string, visit: (row: number) => void): void {
  let one = 0;
  let two = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    // No word of a query holds a space or a line break, so no run has to cross one.
    if (code <= 32) {
      one = two = 0;
      continue;
    }
    const three = two && extend(two, code);
    two = one && extend(one, code);
    one = extend(0, code);
    visit(runRow(one));
    if (two) visit(runRow(two));
    if (three) visit(runRow(three));
  }
}

export function runRows(fragments: string[]): Set<number> {
  const rows = new Set<number>();
  forEachRunRow(fragments.join(' '), (row) => rows.add(row));
  return rows;
}

/** How the words of the title and the keyword open. These tell how well an entry can rank. */
export function forEachHeadingRow(entry: Entry, visit: (row: number) => void): void {
  const { text, titleEnd, keywordEnd } = entry;
  visit(initialRow(text));
  visit(keywordRow(text.slice(titleEnd + 1, keywordEnd)));
  for (let start = 0; start < keywordEnd; start++) {
    if (!isBoundary(entry, start)) continue;
    let hash = 0;
    for (let at = start; at < start + longestOpening && text.charCodeAt(at) !== 32; at++) {
      hash = extend(hash, text.charCodeAt(at));
      visit(openingRow(hash));
      if (isBoundary(entry, at + 1)) visit(shortWordRow(hash));
    }
  }
}

/** The row of the headings in which a word may begin with this one. */
export function prefixRow(word: string): number {
  return openingRow(hashOf(word.slice(0, longestOpening)));
}

/** The row of the headings that may hold this as a whole word. */
export function wholeRow(word: string): number {
  return word.length > longestOpening ? prefixRow(word) : shortWordRow(hashOf(word));
}

function hashOf(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = extend(hash, text.charCodeAt(at));
  return hash;
}

function extend(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1);
}
