/** Reads what stands between a placeholder's name and its closing braces. */
import type { DateToken, DateUnit, PlaceholderToken } from './tokens';

export const multilineMark = /(?:…|\.\.\.)$/;

export function readInput(argument: string): PlaceholderToken | undefined {
  const [label = '', ...rest] = splitAt('=', argument);
  const name = readLabel(label.replace(multilineMark, ''), unescapeField);
  if (name === undefined) return undefined;
  const kind = multilineMark.test(label) ? 'multiline text' : 'text';
  const optional = rest.length > 0 && { default: unescapeField(rest.join('=')) };
  return { kind: 'field', field: { name, kind, ...optional } };
}

export function readChoice(argument: string): PlaceholderToken | undefined {
  const [label = '', ...rest] = splitAt('=', argument);
  const name = readLabel(label, unescapeField);
  if (name === undefined || rest.length === 0) return undefined;
  const options = splitAt('|', rest.join('=')).map(unescapeField);
  return { kind: 'field', field: { name, kind: 'choice', options } };
}

export function readVariable(argument: string): PlaceholderToken | undefined {
  const name = readLabel(argument, unescapeReference);
  return name === undefined ? undefined : { kind: 'variable', name };
}

export function readInclude(argument: string): PlaceholderToken | undefined {
  const title = readLabel(argument, unescapeReference);
  return title === undefined ? undefined : { kind: 'include', title };
}

export function readDate(kind: DateToken['kind'], argument: string): DateToken | undefined {
  const match = /^(?:([+-]\d{1,15})([yMwdhm]))?(?::(.*))?$/s.exec(argument);
  if (!match || argument.includes('{{')) return undefined;
  const [, amount, unit, pattern] = match;
  return {
    kind,
    ...(amount !== undefined && { offset: { amount: Number(amount), unit: unit as DateUnit } }),
    ...(pattern !== undefined && { pattern: unescapeReference(pattern) }),
  };
}

/** A name stops short of line breaks and `{{`, so one left unclosed cannot swallow what follows. */
function readLabel(label: string, unescape: (text: string) => string): string | undefined {
  if (!label.startsWith(':') || /[\r\n]|\{\{/.test(label)) return undefined;
  return unescape(label.slice(1)).trim() || undefined;
}

/** Splits at each separator that is not escaped, and leaves the escapes in. */
function splitAt(separator: '=' | '|', text: string): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const match of text.matchAll(/\\[|=\\]|[|=]/g)) {
    if (match[0] !== separator) continue;
    pieces.push(text.slice(start, match.index));
    start = match.index + 1;
  }
  return [...pieces, text.slice(start)];
}

function unescapeField(text: string): string {
  return text.replace(/\\([|}=\\])/g, '$1');
}

function unescapeReference(text: string): string {
  return text.replace(/\\([{}\\])/g, '$1');
}
