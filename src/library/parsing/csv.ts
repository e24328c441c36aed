import { CsvError, parse } from 'csv-parse/sync';
import { LibraryError } from '../errors';

export const delimiters = [',', ';', '\t'] as const;

export interface Row {
  /** The line of the file on which the row starts. */
  line: number;
  cells: string[];
}

export interface CsvOptions {
  delimiter: string;
  /** Stops after this many rows. */
  most?: number;
  /** Refuses a stray quote, which otherwise counts as text. */
  strict?: boolean;
}

/** Empty rows are dropped, and so are the empty cells that end a row. */
export function parseCsv(text: string, { delimiter, most = Infinity, strict }: CsvOptions): Row[] {
  const rows: Row[] = [];
  let line = 1;
  const take = (cells: string[]): undefined => {
    const width = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (width > 0) rows.push({ line, cells: cells.slice(0, width) });
    line += cells.join('').split('\n').length;
  };
  try {
    parse(text, {
      delimiter,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      relax_quotes: !strict,
      ...(Number.isFinite(most) && { to: most }),
      on_record: take,
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const unclosed = error.code === 'CSV_QUOTE_NOT_CLOSED';
    const fault = unclosed ? 'opens a quote that is never closed' : 'has a stray quote';
    throw new LibraryError('invalid', `The row on line ${line} ${fault}.`);
  }
  return rows;
}
