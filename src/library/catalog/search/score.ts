import { namesOfferedIn } from '../../model/languages';
import { type Entry, isBoundary } from './entry';
import { label } from './labels';
import { initialRow, keywordRow } from './rows';
import type { SearchIndex } from './search-index';
import { forEachSlot, has, intersection, type Slots, split, union } from './slots';
import type { Word } from './words';

/** The kinds of match. Each outweighs everything else that is added to a score. */
export const tier = {
  exactKeyword: 500,
  exactTitle: 400,
  /** The keyword beside its language or tag, as in `ts for`. */
  namedKeyword: 300,
  titleWords: 200,
  insideTitle: 100,
};

/** A project's exact matches come after the person's own, so that it cannot take over a keyword. */
const projectTier = { exactKeyword: tier.namedKeyword + 10, exactTitle: tier.namedKeyword };

/** Within a tier, the active language outweighs the rest. */
const languageWorth = { active: 60, none: 30 };
/** Orders the entries that have the same keyword by how well their titles match. */
const titleShareOfKeyword = 1 / 20;

/**
 * Exact matches that are all for other languages leave open which one is meant. They keep their
 * order, below the active language's title matches and above the other title matches.
 */
const foreignName = { base: tier.titleWords + languageWorth.none + 2, share: 1 / 20 };

const fieldWorth = { title: 1, keyword: 0.8, folder: 0.5, body: 0.5 };
const fitWorth = { whole: 1, prefix: 0.75, inside: 0.3 };
const nameWorth = 0.9;
const typoWorth = 0.7;
const coverageWorth = 0.5;
const titleStartWorth = 0.1;
const roundingError = 1e-9;

/** After this many occurrences inside other words, the search for a better one stops. */
const mostOccurrences = 6;

export const noMatch = -1;

export function tierOf(score: number): number {
  return score - (score % tier.insideTitle);
}

/** The entries that are for the active language, and those that are for every language. */
export function languageSlots(
  index: SearchIndex,
  language: string,
): { active: Slots; none: Slots } {
  return {
    active: index.passing([...new Set(namesOfferedIn(language).map(label.language))]),
    none: index.passing([label.noLanguage]),
  };
}

/** Scores the entries that have every word of a query. */
export class Scorer {
  /** The entries whose title may start with the query, and those whose keyword may be it. */
  readonly asTitleStart: Slots;
  private readonly asKeyword: Slots;
  /** The one word that names no language or tag, if all the others do. */
  private readonly loneWord?: string;
  private readonly languages?: { active: Slots; none: Slots };
  private readonly isForeignName: boolean;

  constructor(
    private readonly index: SearchIndex,
    private readonly query: string,
    private readonly words: Word[],
    private readonly candidates: Slots,
    language?: string,
  ) {
    const plain = words.filter((word) => !word.asName);
    if (words.length > 1 && plain.length === 1) this.loneWord = plain[0]?.text;
    const asKeyword = (text: string): Slots => index.withRows([keywordRow(text)]);
    this.asKeyword = union(asKeyword(query), this.loneWord ? [asKeyword(this.loneWord)] : []);
    this.asTitleStart = index.withRows([initialRow(query)]);
    if (language && query) this.languages = languageSlots(index, language);
    this.isForeignName = this.namesOnlyOtherLanguages();
  }

  /** Whether several candidates match exactly, and none of them can be used in the active file. */
  private namesOnlyOtherLanguages(): boolean {
    const { index, query, languages } = this;
    if (!languages) return false;
    const exact: number[] = [];
    const likely = intersection(this.candidates, [union(this.asKeyword, [this.asTitleStart])]);
    forEachSlot(likely, (slot) => {
      const mayBeTitle = index.titleLengths[slot] === query.length;
      const entry = (mayBeTitle || has(this.asKeyword, slot)) && index.entries[slot];
      if (!entry) return;
      if (hasKeyword(entry, query) || (mayBeTitle && entry.text.startsWith(query)))
        exact.push(slot);
    });
    return exact.length > 1 && exact.every((slot) => this.worthOfLanguage(slot) === 0);
  }

  /** Splits the candidates into those that may reach at least the tier `titleWords`, and the rest. */
  splitLikely(): [Slots, Slots] {
    const { candidates } = this;
    const starts = this.words
      .filter(({ typo }) => !typo)
      .map(({ asPrefix, asName }) => (asName ? union(asPrefix, [asName]) : asPrefix));
    return split(candidates, union(intersection(candidates, starts), [this.asKeyword]));
  }

  /** An upper bound for `score` from the bit index alone. Reading an entry is the costly part. */
  upperBound(slot: number): number {
    if (has(this.asKeyword, slot)) return Infinity;
    const titleLength = this.index.titleLengths[slot] ?? 0;
    let score = this.worthOfLanguage(slot) + roundingError;
    let covered = 0;
    let titleTier = tier.titleWords;
    for (const { text, weight, inTitle, asPrefix, asWhole, asName, typo } of this.words) {
      if (typo) return Infinity;
      let worth = fieldWorth.body;
      if (has(asPrefix, slot)) worth = has(asWhole, slot) ? fitWorth.whole : fitWorth.prefix;
      const mayBeInTitle = has(inTitle, slot);
      if (mayBeInTitle) covered += text.length + 1;
      if (asName && has(asName, slot)) worth = Math.max(worth, nameWorth);
      else if (!mayBeInTitle) titleTier = 0;
      else if (worth === fieldWorth.body && titleTier > 0) titleTier = tier.insideTitle;
      score += weight * worth;
    }
    score += worthOfCoverage(covered, titleLength);
    if (titleTier < tier.titleWords) return score + titleTier;
    const mayStartTitle = has(this.asTitleStart, slot);
    return score + (mayStartTitle ? worthOfTitleStart(this.query, titleLength) : tier.titleWords);
  }

  score(entry: Entry, slot: number): number {
    if (!this.query) return 0;
    let score = 0;
    let covered = 0;
    let named = 0;
    // The tier of the word that does worst. A word that names a language or a tag does not count.
    let titleTier = tier.titleWords;
    for (const word of this.words) {
      let { text } = word;
      let at = has(word.slots, slot) ? entry.text.indexOf(text) : -1;
      const isAsTyped = at >= 0;
      if (!isAsTyped) {
        const near = word.typo && has(word.typo.slots, slot) && word.typo.pattern.exec(entry.text);
        if (!near) return noMatch;
        text = near[0];
        at = near.index;
      }
      let worth = bestOccurrence(entry, text, at);
      if (at < entry.titleEnd) covered += text.length + 1;
      if (word.asName && has(word.asName, slot)) {
        named++;
        worth = Math.max(worth, nameWorth);
      } else if (at >= entry.titleEnd) {
        titleTier = 0;
      } else if (worth <= fieldWorth.body && titleTier > 0) {
        titleTier = tier.insideTitle;
      }
      score += word.weight * worth * (isAsTyped ? 1 : typoWorth);
    }
    if (covered === 0) titleTier = 0;
    score += worthOfCoverage(covered, entry.titleEnd) + this.worthOfLanguage(slot);
    return score + this.worthOfTier(entry, titleTier, named);
  }

  private worthOfTier(entry: Entry, titleTier: number, named: number): number {
    const { query, loneWord } = this;
    const startsTitle = titleTier === tier.titleWords && entry.text.startsWith(query);
    const title = startsTitle ? worthOfTitleStart(query, entry.titleEnd) : titleTier;
    const { exactKeyword, exactTitle } = entry.inProject ? projectTier : tier;
    if (hasKeyword(entry, query))
      return this.worthOfExact(exactKeyword + title * titleShareOfKeyword);
    if (title === tier.exactTitle) return this.worthOfExact(exactTitle);
    const isNamedKeyword =
      loneWord && named === this.words.length - 1 && hasKeyword(entry, loneWord);
    return isNamedKeyword ? Math.max(title, tier.namedKeyword) : title;
  }

  private worthOfExact(usual: number): number {
    return this.isForeignName ? foreignName.base + usual * foreignName.share : usual;
  }

  private worthOfLanguage(slot: number): number {
    const { languages } = this;
    if (!languages) return 0;
    if (has(languages.active, slot)) return languageWorth.active;
    return has(languages.none, slot) ? languageWorth.none : 0;
  }
}

function hasKeyword({ text, titleEnd, keywordEnd }: Entry, keyword: string): boolean {
  return keywordEnd - titleEnd - 1 === keyword.length && text.startsWith(keyword, titleEnd + 1);
}

/** The worth of the best occurrence. It looks further only while the word is inside other words. */
function bestOccurrence(entry: Entry, word: string, first: number): number {
  let best = 0;
  for (let at = first, seen = 0; at >= 0 && seen < mostOccurrences; seen++) {
    const field = worthOfField(entry, at);
    if (field <= best) break;
    const fit = worthOfFit(entry, at, at + word.length);
    best = Math.max(best, field * fit);
    if (fit !== fitWorth.inside || word.length < 2) break;
    at = entry.text.indexOf(word, at + 1);
  }
  return best;
}

function worthOfTitleStart(query: string, titleLength: number): number {
  return titleLength === query.length ? tier.exactTitle : tier.titleWords + titleStartWorth;
}

function worthOfCoverage(covered: number, titleLength: number): number {
  return coverageWorth * Math.min(1, covered / (titleLength + 1));
}

function worthOfField({ text, titleEnd, keywordEnd, folderEnd }: Entry, at: number): number {
  if (at < titleEnd) return fieldWorth.title;
  if (at < keywordEnd) return fieldWorth.keyword;
  if (at < folderEnd) return fieldWorth.folder;
  // A long body holds many words by chance. Length counts in doublings, so that similar bodies tie.
  const doublings = 32 - Math.clz32((text.length - folderEnd) >> 5);
  return fieldWorth.body / (1 + doublings / 4);
}

function worthOfFit(entry: Entry, start: number, end: number): number {
  if (!isBoundary(entry, start)) return fitWorth.inside;
  return isBoundary(entry, end) ? fitWorth.whole : fitWorth.prefix;
}
