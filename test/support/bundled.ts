import path from 'node:path';
import { buildSync } from 'esbuild';
import { scratchFolder } from './scratch';

/** A program as one file, which starts quickly and has no compiler in its memory. */
export function bundled(source: string) {
  const outfile = path.join(scratchFolder(), 'main.js');
  buildSync({
    entryPoints: [source],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    logLevel: 'error',
  });
  return outfile;
}
