import { homedir } from 'node:os';
import path from 'node:path';
import { LibraryError } from '../errors';

/** The folder that the setting names, or an empty string. `directory` is the library folder. */
export function syncFolderFrom(setting: string, directory: string): string {
  if (!setting.trim()) return '';
  const folder = setting.trim().replace(/^~(?=$|[/\\])/, () => homedir());
  if (!path.isAbsolute(folder)) {
    throw new LibraryError('invalid', 'The sync folder must be a full path, or start with ~.');
  }
  if (holds(folder, directory) || holds(directory, folder) || holds(folder, homedir())) {
    throw new LibraryError(
      'invalid',
      'The sync folder must be a folder of its own, apart from your home and library folders.',
    );
  }
  return path.resolve(folder);
}

function holds(outer: string, inner: string): boolean {
  const way = path.relative(outer, inner);
  return way.split(path.sep)[0] !== '..' && !path.isAbsolute(way);
}
