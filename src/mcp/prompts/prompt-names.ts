import { normalForm } from '../../library/normal-form';

/** Marks in other scripts, as in が, й or कि, are part of the spelling and stay. */
const accents = /(?<=[\p{sc=Latin}\p{sc=Greek}\p{N}])\p{M}+|\p{Variation_Selector}/gu;
const word = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

/** `Café Menu` gives `cafe-menu`. A title without letters or digits gives the empty string. */
export function hyphenate(title: string): string {
  const bare = normalForm(title.toLowerCase(), 'NFD').replace(accents, '').normalize('NFC');
  return bare.match(word)?.join('-') ?? '';
}

/** Names things in order: `name`, then `name-2`. One that is added later renames none before it. */
export function byName<T>(
  things: readonly T[],
  titleOf: (thing: T) => string,
  fallback: string,
): Map<string, T> {
  const named = new Map<string, T>();
  const lastNumbers = new Map<string, number>();
  for (const thing of things) {
    const base = hyphenate(titleOf(thing)) || fallback;
    let number = lastNumbers.get(base) ?? 1;
    let name = base;
    while (named.has(name)) name = `${base}-${++number}`;
    lastNumbers.set(base, number);
    named.set(name, thing);
  }
  return named;
}
