import { mkdtempSync, readFileSync, realpathSync, rmSync, statfsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const memory = '/dev/shm';
const neededBytes = 2 * 2 ** 30;

export const isUnderMocha = 'describe' in globalThis;

const roots = new Map<string, string>();
// Benchmarks and scripts use this file too, and they have to meet a real disk.
let usualParent = isUnderMocha ? fastestParent() : tmpdir();

/** Memory where the system offers it as a folder, since the library flushes every write. */
export function fastestParent() {
  return canUseMemory() ? memory : tmpdir();
}

/** Containers often mount it with a few megabytes, and forbid running programs from it. */
function canUseMemory() {
  if (process.platform !== 'linux') return false;
  const mounts = readFileSync('/proc/mounts', 'utf8').split('\n');
  const mount = mounts.findLast((line) => line.includes(` ${memory} `));
  if (!mount || mount.includes('noexec')) return false;
  const { bavail, bsize } = statfsSync(memory);
  return bavail * bsize >= neededBytes;
}

/** A new empty folder, deleted when the process ends. */
export function scratchFolder(parent = usualParent) {
  if (!roots.has(parent)) {
    const root = realpathSync(mkdtempSync(path.join(parent, 'snipwell-')));
    roots.set(parent, root);
    process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  }
  return mkdtempSync(path.join(roots.get(parent), 'd'));
}

/** Puts the scratch folders of a `describe` block on a real disk, for tests of kills and faults. */
export function useDisk() {
  const earlier = usualParent;
  before(() => (usualParent = tmpdir()));
  after(() => (usualParent = earlier));
}
