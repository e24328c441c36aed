/** The same seed gives the same choices on every machine. */
export class Random {
  constructor(private state: number) {}

  /** From 0 up to 1: a counter, scrambled. */
  next() {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  chance(probability: number) {
    return this.next() < probability;
  }

  /** Both ends included. */
  between(least: number, most: number) {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.between(0, choices.length - 1)];
  }

  /** A place below `count`, early ones as much likelier as common words are in a language. */
  rank(count: number) {
    const flatHead = 4;
    return Math.floor(flatHead * (1 + count / flatHead) ** this.next()) - flatHead;
  }

  shuffled<T>(values: readonly T[]) {
    return values
      .map((value) => ({ value, place: this.next() }))
      .sort((a, b) => a.place - b.place)
      .map(({ value }) => value);
  }
}
