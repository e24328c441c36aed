import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { LibraryError, messageOf } from '../errors';
import { limits } from '../limits';

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A file to import. It is read when first needed, so that one known by name alone costs nothing. */
export class Source {
  readonly name: string;
  /** In lower case, with its dot. */
  readonly extension: string;
  /** The name without the extension. */
  readonly stem: string;
  private decoded?: string;

  constructor(
    readonly file: string,
    private content?: Uint8Array,
  ) {
    const { base, ext, name } = path.parse(file);
    this.name = base;
    this.extension = ext.toLowerCase();
    this.stem = name;
  }

  get bytes(): Uint8Array {
    return (this.content ??= onDisk(() => {
      const stats = statSync(this.file);
      if (!stats.isFile()) throw new LibraryError('invalid', 'It is not an ordinary file.');
      checkSize('The file', stats.size);
      return readFileSync(this.file);
    }));
  }

  /** Without a byte-order mark. */
  get text(): string {
    const { bytes } = this;
    try {
      return (this.decoded ??= utf8.decode(bytes));
    } catch {
      throw new LibraryError('invalid', 'It is not UTF-8 text. Save it as UTF-8 and try again.');
    }
  }
}

/** `what` begins the sentence: "The file". */
export function checkSize(what: string, bytes: number): void {
  if (bytes <= limits.fileBytes) return;
  const limit = `${limits.fileBytes / 2 ** 20} MiB`;
  throw new LibraryError('over-limit', `${what} is larger than the limit of ${limit}.`);
}

/** Puts a failure to read a file or folder into words. */
export function onDisk<T>(read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof LibraryError) throw error;
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') {
      throw new LibraryError('not-found', 'There is no such file or folder.');
    }
    throw new LibraryError('unavailable', `It cannot be read: ${messageOf(error)}`);
  }
}
