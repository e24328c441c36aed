import { LibraryError } from '../errors';
import { formatCount, limits } from '../limits';
import type { Part } from './expansion';
import type { Transform } from './tokens';

export interface Filled {
  text: string;
  /** The offset in `text` where the caret lands, if the snippet says. */
  cursor?: number;
}

export function resultTooLong(): LibraryError {
  return new LibraryError(
    'over-limit',
    `The filled-in text is over the limit of ${formatCount(limits.filledText)} characters.`,
  );
}

/** Joins parts, given each field's value by key. The first cursor wins. */
export function render(
  parts: readonly Part[],
  values: ReadonlyMap<string, Filled>,
  transform: (text: string, transform: Transform) => string,
): Filled {
  const valueOf = (part: Part): Filled => {
    if (part.kind === 'cursor') return { text: '', cursor: 0 };
    if (part.kind !== 'field') return part;
    const value = values.get(part.key) ?? { text: '' };
    if (!part.transform || part.transformOnlyInEditor) return value;
    return { text: transform(value.text, part.transform) };
  };

  const filled: Filled = { text: '' };
  for (const part of parts) {
    const { text, cursor } = valueOf(part);
    if (cursor !== undefined) filled.cursor ??= filled.text.length + cursor;
    filled.text += text;
    // A character is at most two code units. Callers make the exact count once, at the end.
    if (filled.text.length > 2 * limits.filledText) throw resultTooLong();
  }
  return filled;
}
