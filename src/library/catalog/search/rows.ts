// What the rows of the `BitIndex` stand for. Pieces of text are hashed, so several share a row.
import { type Entry, nextBoundary } from './entry';

/** Each purpose has its own rows, so that a rare thing never shares a row with the letter `e`. */
interface Range {
  first: number;
  bits: number;
}

export let rowCount = 0;

function range(bits: number): Range {
  const first = rowCount;
  rowCount += 2 ** bits;
  return { first, bits };
}

/** Every run of one to three characters. These tell whether an entry can match. */
const singles = range(8);
const pairs = range(10);
const triples = range(11);
const runs = [
  { length: 3, range: triples },
  { length: 2, range: pairs },
  { length: 1, range: singles },
];

// The heading is the title and the keyword. Its rows tell how well an entry can rank.
const wordOpenings = range(9);
const wholeWords = range(9);
const keywords = range(8);
const initials = range(7);
const titlePairs = range(9);

const longestOpening = 4;
const longestWord = 12;

/** Sets `bit` in each row that the entry has. `column` has one number for each row. */
export function markRows(entry: Entry, column: Int32Array, bit: number): void {
  const { text, titleEnd, keywordEnd } = entry;
  markRuns(text, column, bit);
  mark(column, initialRow(text), bit);
  mark(column, keywordRow(text.slice(titleEnd + 1, keywordEnd)), bit);
  markTitlePairs(entry, column, bit);
  markHeadingWords(entry, column, bit);
}

/** An entry that holds all of the fragments has all of these rows. */
export function textRows(fragments: string[]): number[] {
  const rows: number[] = [];
  // Longer runs go first because they rule out the most, and matching stops when nothing is left.
  for (const { length, range } of runs) {
    for (const fragment of fragments) {
      for (let end = length; end <= fragment.length; end++) {
        rows.push(rowIn(range, hashOf(fragment, end - length, end)));
      }
    }
  }
  return rows;
}

/** An entry whose title holds the word has all of these rows. */
export function titleRows(word: string): number[] {
  const rows: number[] = [];
  for (let end = 2; end <= word.length; end++) {
    rows.push(rowIn(titlePairs, hashOf(word, end - 2, end)));
  }
  return rows;
}

/** The row of the headings in which a word may begin with this one. */
export function prefixRow(word: string): number {
  return rowIn(wordOpenings, hashOf(word.slice(0, longestOpening)));
}

/** The row of the headings that may hold this as a whole word. */
export function wholeRow(word: string): number {
  return word.length > longestWord ? prefixRow(word) : rowIn(wholeWords, hashOf(word));
}

export function keywordRow(keyword: string): number {
  return rowIn(keywords, hashOf(keyword));
}

export function initialRow(title: string): number {
  return rowIn(initials, hashOf(title.slice(0, 1)));
}

function markRuns(text: string, column: Int32Array, bit: number): void {
  let one = 0;
  let two = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    // No word of a query holds a space or a line break, so no run has to cross one.
    if (code === 32 || code === 10) {
      one = two = 0;
      continue;
    }
    // At the start of a word, the shorter run is marked as a longer one too, which does no harm.
    mark(column, rowIn(triples, extend(two, code)), bit);
    two = extend(one, code);
    one = extend(0, code);
    mark(column, rowIn(pairs, two), bit);
    mark(column, rowIn(singles, one), bit);
  }
}

function markTitlePairs({ text, titleEnd }: Entry, column: Int32Array, bit: number): void {
  for (let at = 0, one = 0; at < titleEnd; at++) {
    const code = text.charCodeAt(at);
    mark(column, rowIn(titlePairs, extend(one, code)), bit);
    one = extend(0, code);
  }
}

/** A word may run on past a boundary, so `foo-bar` is marked as well as `foo` and `bar`. */
function markHeadingWords(entry: Entry, column: Int32Array, bit: number): void {
  const { text, keywordEnd } = entry;
  for (let start = 0; start < keywordEnd;) {
    const end = Math.min(start + longestWord, keywordEnd);
    const nextStart = nextBoundary(entry, start);
    for (let at = start, hash = 0, boundary = nextStart; at < end; at++) {
      const code = text.charCodeAt(at);
      if (code === 32) break;
      hash = extend(hash, code);
      if (at < start + longestOpening) mark(column, rowIn(wordOpenings, hash), bit);
      if (at === boundary) boundary = nextBoundary(entry, at);
      if (at + 1 === boundary) mark(column, rowIn(wholeWords, hash), bit);
    }
    start = nextStart;
  }
}

function mark(column: Int32Array, row: number, bit: number): void {
  column[row] = (column[row] ?? 0) | bit;
}

function rowIn({ first, bits }: Range, hash: number): number {
  return first + (hash >>> (32 - bits));
}

function hashOf(text: string, start = 0, end = text.length): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = extend(hash, text.charCodeAt(at));
  return hash;
}

function extend(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1);
}
