/** A set of the index's numbered slots, one bit each. The sets of one query have one length. */
export type Slots = Int32Array;

/** A set grows by this many numbers, of 32 slots each. */
const growth = 16;

export function union(first: Slots, others: Slots[]): Slots {
  const result = first.slice();
  for (const other of others) {
    for (let at = 0; at < result.length; at++) result[at] = (result[at] ?? 0) | (other[at] ?? 0);
  }
  return result;
}

/** Splits slots into those that are also in `first`, and the others. */
export function split(slots: Slots, first: Slots): [Slots, Slots] {
  const [inside, outside] = [slots.slice(), slots.slice()];
  for (let at = 0; at < slots.length; at++) {
    inside[at] = (slots[at] ?? 0) & (first[at] ?? 0);
    outside[at] = (slots[at] ?? 0) & ~(first[at] ?? 0);
  }
  return [inside, outside];
}

export function intersection(first: Slots, others: Slots[]): Slots {
  const result = first.slice();
  for (const other of others) {
    for (let at = 0; at < result.length; at++) result[at] = (result[at] ?? 0) & (other[at] ?? 0);
  }
  return result;
}

export function addSlot(slots: Slots, slot: number): void {
  slots[slot >> 5] = (slots[slot >> 5] ?? 0) | (1 << (slot & 31));
}

export function removeSlot(slots: Slots, slot: number): void {
  slots[slot >> 5] = (slots[slot >> 5] ?? 0) & ~(1 << (slot & 31));
}

/** The set itself if it has room for the slot, and otherwise a longer copy. */
export function withRoomFor(slots: Slots, slot: number): Slots {
  if (slot >> 5 < slots.length) return slots;
  const longer = new Int32Array((slot >> 5) + growth);
  longer.set(slots);
  return longer;
}

export function has(slots: Slots, slot: number): boolean {
  return ((slots[slot >> 5] ?? 0) & (1 << (slot & 31))) !== 0;
}

export function sizeOf(slots: Slots): number {
  let size = 0;
  for (const bits of slots) {
    // Adds up neighbouring bits, then pairs, then the four bytes.
    const pairs = bits - ((bits >>> 1) & 0x55555555);
    const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
    size += Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return size;
}

/** From the last slot down, which is roughly from the newest item to the oldest. */
export function forEachSlot(slots: Slots, visit: (slot: number) => void): void {
  for (let at = slots.length - 1; at >= 0; at--) {
    for (let bits = slots[at] ?? 0; bits !== 0;) {
      const bit = 31 - Math.clz32(bits);
      bits ^= 1 << bit;
      visit(at * 32 + bit);
    }
  }
}
