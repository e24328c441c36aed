import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { generatedSnippets } from '../test/support/generated-items';
import { scratchFolder } from '../test/support/scratch';
import { type Benchmark, median, megabytes, ms, shareOf, under } from './measure';

interface Figures {
  time: number;
  memory: number;
  longestStall: number;
}

const runs = 3;

/** Bundled as in the product, so that neither figure includes a TypeScript compiler. */
function bundle() {
  const outdir = scratchFolder();
  buildSync({
    entryPoints: {
      worker: path.join(__dirname, '../src/library/worker/main.ts'),
      once: path.join(__dirname, 'import-once.ts'),
    },
    outdir,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
  });
  return outdir;
}

function measure(programs: string, count: number): Figures {
  const file = path.join(scratchFolder(), 'snippets.jsonl');
  // The number keeps two generated snippets from being duplicates.
  const lines = generatedSnippets(count).map((snippet, index) =>
    JSON.stringify({ ...snippet, title: `${snippet.title} ${index}` }),
  );
  writeFileSync(file, lines.join('\n'));

  const results: Figures[] = Array.from({ length: runs }, () => {
    const args = [path.join(programs, 'once.js'), scratchFolder(), file, String(count)];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
  });
  const middle = (key: keyof Figures) => median(results.map((figures) => figures[key]));
  return { time: middle('time'), memory: middle('memory'), longestStall: middle('longestStall') };
}

export const run: Benchmark = async () => {
  const programs = bundle();
  const [small, large] = [10_000, 100_000].map((count) => measure(programs, count));
  const peer = (value: number) => ({ name: '10,000 items', value });
  return [
    shareOf('Import 100,000 items: time', large.time, peer(small.time), 12, ms),
    shareOf('Import 100,000 items: added memory', large.memory, peer(small.memory), 12, megabytes),
    under("Import 100,000 items: longest stall of the caller's thread", large.longestStall, 200),
  ];
};
