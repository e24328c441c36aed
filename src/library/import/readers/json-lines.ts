import * as z from 'zod';
import { LibraryError } from '../../errors';
import { syntaxes } from '../../model';
import { parseJson } from '../../parsing/json';
import { maybe, maybeText, shaped } from '../../parsing/shape';
import type { Format } from '../format';

const line = z.object({
  title: maybeText,
  text: z.string(),
  folder: maybeText,
  keyword: maybeText,
  description: maybeText,
  language: maybeText,
  syntax: maybe(z.enum(syntaxes)),
});

export const jsonLines: Format = {
  id: 'jsonl',
  label: 'JSON Lines',
  extensions: ['.jsonl', '.ndjson'],
  recognises: () => true,
  read(source, reading) {
    source.typedText.split(/\r\n?|\n/).forEach((json, index) => {
      if (!json.trim()) return;
      reading.entry(`Line ${index + 1}`, () => {
        const { folder, keyword, language, ...details } = shaped(line, parseLine(json));
        reading.addSnippet({
          ...details,
          keywords: [keyword],
          folder: folder?.split('/'),
          languages: language ? [language] : [],
        });
      });
    });
  },
};

/** Files that were joined end to end have a byte-order mark in the middle, which `trim` drops. */
function parseLine(json: string): unknown {
  try {
    return parseJson(json.trim());
  } catch {
    throw new LibraryError('invalid', 'It is not valid JSON.');
  }
}
