/** Titles may repeat, and names in other formats may not. The second of a name gets the number 2. */
export class DistinctNames {
  private readonly taken = new Set<string>();
  private readonly lastNumbers = new Map<string, number>();

  constructor(private readonly numbered: (name: string, number: number) => string) {}

  claim(wanted: string): string {
    let number = this.lastNumbers.get(wanted) ?? 1;
    let name = wanted;
    while (this.taken.has(name)) name = this.numbered(wanted, ++number);
    this.lastNumbers.set(wanted, number);
    this.taken.add(name);
    return name;
  }
}
