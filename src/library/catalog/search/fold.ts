import { normalForm } from '../../text/names';

const hasBeyondAscii = /[\u0080-\uffff]/;
const beyondAscii = /[\u0080-\uffff]+/g;

/**
 * The accents of Latin, Greek and Cyrillic, the optional vowels of Hebrew and Arabic, and the
 * mark that asks for an emoji in colour. The stroke of `≠` is no accent.
 */
const accents =
  /[\u0300-\u0337]|[\u0339-\u036f]|[\u05b0-\u05bc]|[\u05c1\u05c2]|[\u064b-\u0652]|\ufe0f/g;

/** Letters and quotes that Unicode does not decompose, but that people type in their plain form. */
const plainForms: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ı: 'i',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ς: 'σ',
  '‘': "'",
  '’': "'",
  '“': '"',
  '”': '"',
};
const special = new RegExp(`[${Object.keys(plainForms).join('')}]`, 'g');

/** The form in which texts and queries are compared: no case, no accents, no width. */
export function fold(text: string): string {
  return (
    hasBeyondAscii.test(text) ? text.replace(beyondAscii, rememberedPlain) : text
  ).toLowerCase();
}

const plainCharacters = new Map<string, string>();

/** In Latin scripts most runs are a single accent, quote or dash, which is worked out only once. */
function rememberedPlain(characters: string): string {
  if (characters.length > 1) return plain(characters);
  let form = plainCharacters.get(characters);
  if (form === undefined) plainCharacters.set(characters, (form = plain(characters)));
  return form;
}

/** Composes again at the end, since Korean syllables and voiced kana are letters of their own. */
function plain(characters: string): string {
  return normalForm(characters, 'NFKD')
    .toLowerCase()
    .replace(accents, '')
    .replace(special, (letter) => plainForms[letter] ?? letter)
    .normalize('NFC');
}

export function distinctWords(text: string): string[] {
  return [...new Set(text.split(/\s+/))].filter(Boolean);
}
