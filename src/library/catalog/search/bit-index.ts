import type { Entry } from './entry';
import { markRows, rowCount } from './rows';
import type { Slots } from './slots';

/** Sixteen 32-bit words fill one line of the processor's cache. */
const rowLength = 16;
const slotsPerPage = rowLength * 32;

/**
 * A table of bits that rules out entries 32 at a time. Each entry has a column, called its slot,
 * and each row stands for something that an entry may contain. Several things share a row, so an
 * entry that passes must still be checked against its text. Removed entries keep their bits.
 */
export class BitIndex {
  /** How many slots have been added. */
  size = 0;
  private readonly pages: Int32Array[] = [];
  /** The newest 32 slots are written here first, because it fits in the processor's cache. */
  private readonly draft = new Int32Array(rowCount);
  private isDraftSaved = true;

  /** Takes the next slot, whose entry is `undefined` if it has been removed. */
  add(entry: Entry | undefined): void {
    if (this.size % 32 === 0) this.saveDraft();
    if (this.size % slotsPerPage === 0) this.pages.push(new Int32Array(rowCount * rowLength));
    if (entry) markRows(entry, this.draft, 1 << (this.size & 31));
    this.isDraftSaved = false;
    this.size++;
  }

  /** Those of the slots that have their bit in every one of the rows. */
  filter(slots: Slots, rows: number[]): Slots {
    this.saveDraft();
    const passing = slots.slice();
    let at = 0;
    for (const page of this.pages) {
      for (let column = 0; column < rowLength && at < slots.length; column++) {
        let bits = slots[at] ?? 0;
        for (let next = 0; next < rows.length && bits !== 0; next++) {
          bits &= page[(rows[next] ?? 0) * rowLength + column] ?? 0;
        }
        passing[at++] = bits;
      }
    }
    return passing;
  }

  private saveDraft(): void {
    const { draft } = this;
    const page = this.isDraftSaved ? undefined : this.pages.at(-1);
    if (!page) return;
    const column = ((this.size - 1) % slotsPerPage) >> 5;
    for (let row = 0, at = column; row < draft.length; row++, at += rowLength) {
      page[at] = (page[at] ?? 0) | (draft[row] ?? 0);
    }
    draft.fill(0);
    this.isDraftSaved = true;
  }
}
