import { randomUUID } from 'node:crypto';
import { Library } from '../../src/library/library';
import { scratchFolder } from './scratch';

const opened = new Set<Library>();

// Windows cannot delete an open database, so this runs ahead of the scratch folder's removal.
process.prependListener('exit', () => opened.forEach((library) => library.close()));

/** A real library, in a new folder unless one is given. `clock.time` is its time, if passed. */
export function openLibrary(directory = scratchFolder(), clock?: { time: number }) {
  const library = Library.open(directory, clock && { now: () => clock.time, newId: randomUUID });
  const close = library.close.bind(library);
  library.close = () => {
    if (opened.delete(library)) close();
  };
  opened.add(library);
  return library;
}
