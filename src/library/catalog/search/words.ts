import { escapeRegExp } from '../../text/names';
import type { Audience } from '../sources/item-source';
import { distinctWords } from './fold';
import { label } from './labels';
import { prefixRow, titleRows, wholeRow } from './rows';
import type { SearchIndex } from './search-index';
import { sizeOf, type Slots, union } from './slots';

/** A word of the query, ready to be looked for. */
export interface Word {
  text: string;
  /** Its share of the query's weight. Rarer words have more. */
  weight: number;
  /** The entries that may contain it as typed. */
  slots: Slots;
  /** The entries whose title may contain it. */
  inTitle: Slots;
  /** The entries whose title or keyword may have a word that starts with it, or that equals it. */
  asPrefix: Slots;
  asWhole: Slots;
  /** The entries whose language or tag it names. Absent if the audience can see none. */
  asName?: Slots;
  typo?: Typo;
}

export interface Typo {
  pattern: RegExp;
  /** The entries in which the pattern may match. */
  slots: Slots;
}

/**
 * Rarest first, because that word is the likeliest to rule an entry out. Only the entries that the
 * audience can see are counted, so that hidden items cannot affect an agent's ranking.
 */
export function wordsOf(
  query: string,
  index: SearchIndex,
  audience: Audience,
  typos: boolean,
): Word[] {
  const visible = index.visible(audience);
  const itemCount = sizeOf(visible);
  const words = distinctWords(query).map((text): Word => {
    const slots = index.holding([text], audience);
    const names = [label.language(text), label.foldedTag(text)].filter((name) =>
      index.labels.spellingAmong(visible, name),
    );
    return {
      text,
      weight: Math.log(1 + (itemCount + 1) / (sizeOf(slots) + 1)),
      slots,
      inTitle: index.withRows(titleRows(text)),
      asPrefix: index.withRows([prefixRow(text)]),
      asWhole: index.withRows([wholeRow(text)]),
      asName: names.length > 0 ? index.passing(names) : undefined,
      typo: typos ? typoOf(text, index, audience) : undefined,
    };
  });
  const sum = words.reduce((total, word) => total + word.weight, 0);
  for (const word of words) word.weight /= sum;
  return words.sort((a, b) => b.weight - a.weight);
}

export function typoOf(word: string, index: SearchIndex, audience: Audience): Typo | undefined {
  const typos = typosOf(word);
  if (!typos) return undefined;
  const places = typos.fragments.map((fragments) => index.holding(fragments, audience));
  return { pattern: typos.pattern, slots: union(index.holding([word], audience), places) };
}

/** How to find a word that was typed with one mistake. */
interface Typos {
  /** Finds the word with a letter added, dropped or changed, or two neighbours swapped. */
  pattern: RegExp;
  /** Wherever the pattern matches, all the fragments of one of these lists are there. */
  fragments: string[][];
}

/** The letters of scripts that put spaces between words. */
const letter = '[a-z0-9\\u0370-\\u06ff]';

/** The shortest word that may have each kind of typo. Short words are one typo from many. */
const lengthFor = { anyTypo: 3, wrongLetter: 4, prefix: 5, inside: 7, tooLong: 40 };

export function typosOf(word: string): Typos | undefined {
  const letters = Array.from(word);
  const { length } = letters;
  // A number with a different digit is a different number, not a typo.
  if (length < lengthFor.anyTypo || length > lengthFor.tooLong || !/\p{L}/u.test(word)) {
    return undefined;
  }

  const part = (from: number, to?: number): string => letters.slice(from, to).join('');
  const forms: string[] = [];
  const fragments: string[][] = [];
  letters.forEach((current, at) => {
    const [before, after] = [part(0, at), part(at + 1)];
    const swapped = before + part(at + 1, at + 2) + current + part(at + 2);
    forms.push(escapeRegExp(swapped), `${escapeRegExp(before)}\\S${escapeRegExp(current + after)}`);
    if (length >= lengthFor.wrongLetter)
      forms.push(`${escapeRegExp(before)}\\S?${escapeRegExp(after)}`);
    fragments.push([swapped], [before, length >= lengthFor.wrongLetter ? after : current + after]);
  });

  const start = length >= lengthFor.inside ? '' : `(?<!${letter})`;
  const end = length >= lengthFor.prefix ? '' : `(?!${letter})`;
  return { pattern: new RegExp(`${start}(?:${forms.join('|')})${end}`, 'u'), fragments };
}
