import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

let root;

/** A new empty folder, deleted when the process ends. */
export function scratchFolder() {
  if (!root) {
    root = realpathSync(mkdtempSync(path.join(tmpdir(), 'snipwell-')));
    process.on('exit', () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
  }
  return mkdtempSync(path.join(root, 'd'));
}
