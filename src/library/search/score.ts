import type { Entry } from './entry';
import { has, type Slots } from './slots';

/** A word of the query, ready to be looked for. */
export interface Word {
  text: string;
  /** Its share of the query: rarer words have more. */
  weight: number;
  /** Where it may be as typed. */
  slots: Slots;
  typo?: { pattern: RegExp; slots: Slots };
}

/** Each tier outweighs everything that is added up below it. */
const tier = { exactKeyword: 40, exactTitle: 20, allInTitle: 10 };
const fieldWorth = { title: 1, keyword: 0.8, folder: 0.5, body: 0.5 };
const fitWorth = { whole: 1, prefix: 0.75, inside: 0.3 };
const typoWorth = 0.7;
const coverageWorth = 0.5;
const openingWorth = 0.1;

/** A word that is inside others this often is not looked for further. */
const mostOccurrences = 6;

export const noMatch = -1;

/** Tells how well entries answer one reading of a query. */
export class Scorer {
  constructor(
    private readonly query: string,
    private readonly words: Word[],
    private readonly misses: number,
  ) {}

  score(entry: Entry, slot: number): number {
    let score = 0;
    let missed = 0;
    let inTitle = 0;
    let covered = 0;
    for (const word of this.words) {
      let { text } = word;
      let worth = word.weight;
      let at = has(word.slots, slot) ? entry.text.indexOf(text) : -1;
      if (at < 0) {
        const near = word.typo && has(word.typo.slots, slot) && word.typo.pattern.exec(entry.text);
        if (!near) {
          if (++missed > this.misses) return noMatch;
          continue;
        }
        text = near[0];
        at = near.index;
        worth *= typoWorth;
      }
      score += worth * bestOccurrence(entry, text, at);
      if (at < entry.titleEnd) {
        inTitle++;
        covered += text.length + 1;
      }
    }
    if (inTitle > 0) score += coverageWorth * Math.min(1, covered / (entry.titleEnd + 1));
    return score + this.standing(entry, inTitle === this.words.length);
  }

  private standing({ text, titleEnd, keywordEnd }: Entry, allInTitle: boolean): number {
    const { query } = this;
    const isKeyword =
      keywordEnd - titleEnd - 1 === query.length && text.startsWith(query, titleEnd + 1);
    const standing = isKeyword ? tier.exactKeyword : 0;
    if (!allInTitle) return standing;
    if (!text.startsWith(query)) return standing + tier.allInTitle;
    return (
      standing + (titleEnd === query.length ? tier.exactTitle : tier.allInTitle + openingWorth)
    );
  }
}

function bestOccurrence(entry: Entry, word: string, first: number): number {
  let best = 0;
  for (let at = first, seen = 0; at >= 0 && seen < mostOccurrences; seen++) {
    const field = worthOfField(entry, at);
    if (field <= best) break;
    const fit = worthOfFit(entry, at, at + word.length);
    best = Math.max(best, field * fit);
    if (fit !== fitWorth.inside && word.length < 3) break;
    if (fit === fitWorth.whole || word.length < 2) break;
    at = entry.text.indexOf(word, at + 1);
  }
  return best;
}

function worthOfField({ text, titleEnd, keywordEnd, folderEnd }: Entry, at: number): number {
  if (at < titleEnd) return fieldWorth.title;
  if (at < keywordEnd) return fieldWorth.keyword;
  if (at < folderEnd) return fieldWorth.folder;
  // A long body holds many words by chance. It counts in doublings, so that like bodies tie.
  const doublings = 32 - Math.clz32((text.length - folderEnd) >> 5);
  return fieldWorth.body / (1 + doublings / 4);
}

function worthOfFit(entry: Entry, start: number, end: number): number {
  if (!isBoundary(entry, start)) return fitWorth.inside;
  return isBoundary(entry, end) ? fitWorth.whole : fitWorth.prefix;
}

function isBoundary({ text, humps }: Entry, at: number): boolean {
  if (at === 0 || at === text.length || (at < 30 && (humps >> at) & 1)) return true;
  return !isLetter(text.charCodeAt(at - 1)) || !isLetter(text.charCodeAt(at));
}

/** Digits, and the scripts from Latin to Arabic. In Chinese, a word may begin anywhere. */
function isLetter(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 48 && code <= 57) || (code >= 192 && code < 0x700);
}
