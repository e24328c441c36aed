import { type ErrorCode, LibraryError } from './errors';

const busy = 5;

const locked = 'Another program has kept the library locked for too long. Try again.';
const readOnly = 'The library cannot be written to. Check the permissions of its folder.';
const damaged = 'The library file is damaged.';

/** By SQLite's primary result code. */
const causes: Record<number, [ErrorCode, string]> = {
  [busy]: ['unavailable', locked],
  8: ['unavailable', readOnly],
  10: ['unavailable', 'The disk failed to read or write the library. Check that it is not full.'],
  11: ['damaged', damaged],
  13: ['unavailable', 'The disk is full. Free some space and try again.'],
  14: ['unavailable', readOnly],
  26: ['damaged', damaged],
};

function resultCode(error: unknown): number {
  const extended = error instanceof Error && 'errcode' in error ? Number(error.errcode) : 0;
  return extended & 0xff;
}

export function isBusy(error: unknown): boolean {
  return resultCode(error instanceof LibraryError ? error.cause : error) === busy;
}

/** Puts a failure of the disk or the file into words. Any other error is returned as it is. */
export function explain(error: unknown): unknown {
  const known = causes[resultCode(error)];
  return known ? new LibraryError(...known, { cause: error }) : error;
}
