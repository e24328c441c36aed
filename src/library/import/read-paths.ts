import { LibraryError } from '../errors';
import { readJsonLines } from './readers/json-lines';
import { Reading } from './reading';
import { Source } from './source';

export interface ReadFile {
  file: string;
  format: string;
  reading: Reading;
  error?: string;
}

export function readPaths(paths: string[]): ReadFile[] {
  return paths.map((file) => {
    const source = new Source(file);
    const reading = new Reading();
    try {
      if (!['.jsonl', '.ndjson'].includes(source.extension)) {
        throw new LibraryError('invalid', 'It is not in a format that Snipwell reads.');
      }
      readJsonLines(source, reading);
      return { file, format: 'jsonl', reading };
    } catch (error) {
      if (!(error instanceof LibraryError)) throw error;
      return { file, format: 'unknown', reading, error: `${source.name}: ${error.message}` };
    }
  });
}
