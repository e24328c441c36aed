import { placeholders } from './placeholders';
import type { PlaceholderToken, Span } from './tokens';

/** A place where `{{` begins a placeholder, or would but for the `!` that escapes it. */
export interface Opening extends Span {
  escaped: boolean;
  read: () => PlaceholderToken | undefined;
}

const readers = new Map(placeholders.map(({ name, read }) => [name, read]));

/**
 * Finds every opening, also those inside another's default. The parser and the writer both rest on
 * this, so they cannot disagree about what needs an escape.
 */
export function* openings(text: string): Generator<Opening> {
  let close = -1;
  for (const match of text.matchAll(/\{\{(!*)([a-z]+)/g)) {
    const [opening, marks, name = ''] = match;
    const read = readers.get(name);
    if (!read) continue;

    const from = match.index + opening.length;
    if (close < from) close = findClose(text, from);
    if (close < 0) return;

    // Only a default can hold `{{`, so the argument up to there settles whether this is a
    // placeholder. Reading no further keeps the time linear when many openings share one close.
    const argument = text.slice(from, close);
    const next = argument.indexOf('{{');
    if (!read(next < 0 ? argument : argument.slice(0, next + 2))) continue;
    yield { start: match.index, end: close + 2, escaped: marks !== '', read: () => read(argument) };
  }
}

function findClose(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text.startsWith('}}', at)) return at;
  }
  return -1;
}
