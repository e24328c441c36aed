import type { Slots } from './slots';

const hashBits = 11;
const takenRow = 2 ** hashBits;
const sharedRow = takenRow + 1;
const rowCount = sharedRow + 1;

/** A page's part of a row is one line of the processor's cache. */
const rowLength = 16;
const slotsPerPage = rowLength * 32;

/**
 * Rules out, 32 at a time, the texts that cannot hold a word. Every run of one to three characters
 * is hashed to a row, which has a bit for each text with such a run. A text that holds a word has
 * its bit in all of that word's rows. So may a few others, so what passes must still be read.
 */
export class Sieve {
  private readonly pages: Int32Array[] = [];

  /** Slots are first used in order. `shared` texts are the ones that agents may see. */
  add(slot: number, text: string, shared: boolean): void {
    const { page, column, bit } = this.locate(slot);
    const mark = (row: number): void => {
      const at = row * rowLength + column;
      page[at] = (page[at] ?? 0) | bit;
    };
    mark(takenRow);
    if (shared) mark(sharedRow);
    forEachRow(text, mark);
  }

  remove(slot: number): void {
    const { page, column, bit } = this.locate(slot);
    for (let at = column; at < page.length; at += rowLength) page[at] = (page[at] ?? 0) & ~bit;
  }

  all(sharedOnly: boolean): Slots {
    const slots = new Int32Array(this.pages.length * rowLength).fill(-1);
    this.keep(slots, sharedOnly ? sharedRow : takenRow);
    return slots;
  }

  /** Those of `among` that may hold every one of the fragments. */
  sift(among: Slots, fragments: string[]): Slots {
    const slots = among.slice();
    const rows = new Set<number>();
    forEachRow(fragments.join(' '), (row) => rows.add(row));
    for (const row of rows) this.keep(slots, row);
    return slots;
  }

  private keep(slots: Slots, row: number): void {
    let at = 0;
    for (const page of this.pages) {
      for (let column = 0; column < rowLength; column++, at++) {
        slots[at] = (slots[at] ?? 0) & (page[row * rowLength + column] ?? 0);
      }
    }
  }

  private locate(slot: number): { page: Int32Array; column: number; bit: number } {
    const number = Math.floor(slot / slotsPerPage);
    const page = (this.pages[number] ??= new Int32Array(rowCount * rowLength));
    return { page, column: (slot % slotsPerPage) >> 5, bit: 1 << (slot & 31) };
  }
}

/** No word of a query holds a space or a line break, so no run crosses one. */
function forEachRow(text: string, visit: (row: number) => void): void {
  let one = 0;
  let two = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code <= 32) {
      one = two = 0;
      continue;
    }
    const three = two && extend(two, code);
    two = one && extend(one, code);
    one = extend(0, code);
    visit(one >>> (32 - hashBits));
    if (two) visit(two >>> (32 - hashBits));
    if (three) visit(three >>> (32 - hashBits));
  }
}

function extend(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x9e3779b1);
}
