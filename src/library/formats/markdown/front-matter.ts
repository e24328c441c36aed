import { DEFAULT_SCHEMA, FAILSAFE_SCHEMA, Type } from 'js-yaml';
import { LibraryError } from '../../errors';
import { parseYaml, writeYaml } from '../parsing/yaml';

export interface SplitFile {
  /** What stands between the two `---` lines. It starts on line 2. */
  yaml: string;
  body: string;
}

const opening = /^---[ \t]*(?:\r*\n|\r?$)/;
const closing = /(?<=^|\n)---[ \t]*(?:\r*\n|\r?$)/;

export function opensFrontMatter(file: string): boolean {
  return opening.test(file);
}

/** Returns nothing for a file without front matter, or with one that is never closed. */
export function splitFrontMatter(file: string): SplitFile | undefined {
  if (!opensFrontMatter(file)) return undefined;
  const rest = file.replace(opening, '');
  const end = closing.exec(rest);
  if (!end) return undefined;
  return { yaml: rest.slice(0, end.index), body: rest.slice(end.index + end[0].length) };
}

export function joinFrontMatter({ yaml, body }: SplitFile): string {
  return `---\n${yaml}---\n${body}`;
}

/** Counts the lines that open or close a conflict. A row of `=` alone is a Markdown heading. */
export function countMergeMarkers(text: string): number {
  return text.match(/(?<=^|\n)(?:<{7}|>{7})(?= |\r*\n|$)/g)?.length ?? 0;
}

/** `own` is how many belong to the text, as in a snippet about git. */
export function refuseMergeMarkers(text: string, own = 0): void {
  if (countMergeMarkers(text) <= own) return;
  throw new LibraryError('conflict', 'It has merge markers. Resolve the conflict in the file.');
}

/**
 * Another tool's value that stood without quotes is read as a `String` object. It is written without
 * them again, since that tool may read `1.10` or `007` in its own way.
 */
const tag = '!unquoted';

const reading = FAILSAFE_SCHEMA.extend({
  implicit: [
    new Type(tag, {
      kind: 'scalar',
      resolve: (text: string | null) => /^[\w.:+~ -]+$/.test(text ?? ''),
      construct: (text: string) => new String(text),
    }),
  ],
});

const writing = DEFAULT_SCHEMA.extend({
  implicit: [
    new Type(tag, {
      kind: 'scalar',
      resolve: () => false,
      instanceOf: String,
      represent: String,
    }),
  ],
});

export function readOtherKeys(yaml: string, names: string[]): Record<string, unknown> {
  if (names.length === 0) return {};
  const data = parseYaml(yaml, 2, reading) as Record<string, unknown>;
  const wanted = new Set(names);
  return Object.fromEntries(Object.entries(data).filter(([name]) => wanted.has(name)));
}

/** As `writeYaml`, for data that holds what `readOtherKeys` gave. */
export function writeWithOtherKeys(data: object): string {
  return writeYaml(data, writing);
}
