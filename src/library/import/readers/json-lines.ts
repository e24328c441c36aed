import { z } from 'zod';
import { LibraryError } from '../../errors';
import { syntaxes } from '../../model';
import type { Reading } from '../reading';
import { shaped } from '../../parsing/shape';
import type { Source } from '../source';

const optional = z
  .string()
  .nullish()
  .transform((value) => value ?? undefined);

const line = z.object({
  title: optional,
  text: z.string(),
  folder: optional,
  keyword: optional,
  language: optional,
  syntax: z.enum(syntaxes).nullish(),
});

export function readJsonLines(source: Source, reading: Reading): void {
  source.text.split('\n').forEach((json, index) => {
    if (!json.trim()) return;
    reading.entry(`Line ${index + 1}`, () => {
      const { folder, language, syntax, ...words } = shaped(line, parseLine(json));
      reading.addSnippet({
        ...words,
        syntax: syntax ?? 'plain',
        folder: folder?.split('/'),
        languages: language ? [language] : [],
      });
    });
  });
}

function parseLine(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw new LibraryError('invalid', 'It is not valid JSON.');
  }
}
