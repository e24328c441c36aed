/** Writes a date placeholder with VS Code's `$CURRENT_…` variables, so that it stays today's date. */
import { formatDate } from '../template/dates';
import { escapeBody } from '../template/editor-snippet';
import type { DateToken } from '../template/tokens';

const withoutZero = '/^0//';

/** A transform has no arithmetic, so each hour has a group and each group a text. */
function twelveHours(width: number): string {
  const hours = Array.from({ length: 12 }, (_, hour) => hour);
  const padded = (hour: number, length: number): string => String(hour).padStart(length, '0');
  const groups = hours.map((hour) => `(${padded(hour, 2)}|${hour + 12})`);
  const texts = hours.map((hour) => `\${${hour + 1}:+${padded(hour || 12, width)}}`);
  return `HOUR/${groups.join('|')}/${texts.join('')}/`;
}

const variables = new Map(
  Object.entries({
    ...{ yyyy: 'YEAR', y: 'YEAR', yy: 'YEAR_SHORT' },
    ...{ MMMM: 'MONTH_NAME', MMM: 'MONTH_NAME_SHORT', MM: 'MONTH', M: `MONTH${withoutZero}` },
    ...{ dd: 'DATE', d: `DATE${withoutZero}` },
    ...{ EEEE: 'DAY_NAME', EEE: 'DAY_NAME_SHORT', EE: 'DAY_NAME_SHORT', E: 'DAY_NAME_SHORT' },
    ...{ HH: 'HOUR', H: `HOUR${withoutZero}`, hh: twelveHours(2), h: twelveHours(1) },
    ...{ a: 'HOUR/^(0.|1[01])$|.+/${1:?AM:PM}/', mm: 'MINUTE', m: `MINUTE${withoutZero}` },
    ...{ ss: 'SECOND', s: `SECOND${withoutZero}`, t: 'SECONDS_UNIX' },
    ...{ xxx: 'TIMEZONE_OFFSET', xx: 'TIMEZONE_OFFSET/://' },
  }),
);

/** A moment at which every symbol gives another text, and leading zeros show. */
const telling = new Date(2037, 8, 4, 13, 27, 56);
const localeSymbols = ['yyyy', 'MMMM', 'MMM', 'MM', 'M', 'dd', 'd', 'HH', 'hh', 'h', 'mm', 'a'];

/** Gives nothing for an offset, or a symbol that VS Code has no variable for. */
export function dateVariables(token: DateToken, locale?: string): string | undefined {
  const example = formatDate(token, telling, locale);
  if (token.offset || typeof example !== 'string') return undefined;
  const pieces =
    token.pattern === undefined ? localePieces(example, locale) : patternPieces(token.pattern);
  return pieces.includes(undefined) ? undefined : pieces.join('');
}

function patternPieces(pattern: string): (string | undefined)[] {
  const pieces = pattern.matchAll(/''|'((?:''|[^'])+)'?|([A-Za-z])\2*|[^A-Za-z']+/g);
  return [...pieces].map(([piece, quoted, letter]) =>
    letter ? variable(piece) : escapeBody((quoted ?? piece).replaceAll("''", "'")),
  );
}

/** A locale does not tell its pattern, so that is read from an example. */
function localePieces(example: string, locale?: string): (string | undefined)[] {
  const symbols = new Map(
    localeSymbols.map((pattern) => [
      formatDate({ kind: 'date', pattern }, telling, locale),
      pattern,
    ]),
  );
  const words = example.match(/\d+|\p{L}+|[^\d\p{L}]+/gu) ?? [];
  return words.map((word) => {
    const symbol = symbols.get(word);
    if (symbol) return variable(symbol);
    // Any other word could be a month or a time of day, and would not stay true.
    return /[\p{N}\p{L}]/u.test(word) ? undefined : escapeBody(word);
  });
}

function variable(symbol: string): string | undefined {
  const name = variables.get(symbol);
  return name && `\${CURRENT_${name}}`;
}
