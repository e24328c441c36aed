// One engine in a process of its own: builds its index, answers the queries, prints the times.
import { readFileSync } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Library } from '../../src/library/library';
import type { Kind } from '../../src/library/model/model';
import { loadProject } from '../../src/library/project/load-project';
import { ProjectSet } from '../../src/library/project/project-set';
import type { SampleSnippet } from '../../test/support/generated-items';
import { time } from '../measure';
import { fuzzyFilter, miniSearch, resultCount } from './peers';

export type Plan = { queries: string[] } & (
  | {
      engine: 'picker' | 'agent';
      kind: Kind;
      folder: string;
      byMeaning?: boolean;
      project?: string;
      firstQuery?: string;
    }
  | { engine: 'MiniSearch' | 'uFuzzy'; snippets: SampleSnippet[] }
);

export interface Outcome {
  /** For Snipwell, from opening the library to the first answer. For a peer, indexing alone. */
  startMs: number;
  longestStallMs: number;
  heldBytes: number;
  queryMs: number[];
}

type Engine = (query: string) => unknown;

async function start(plan: Plan): Promise<Engine> {
  if ('snippets' in plan) {
    return (plan.engine === 'MiniSearch' ? miniSearch : fuzzyFilter)(plan.snippets);
  }
  const library = Library.open(plan.folder);
  const projects = new ProjectSet(plan.project ? [await loadProject(plan.project)] : []);
  const engine = (query: string) => {
    const request = { query, limit: resultCount, byMeaning: plan.byMeaning };
    if (plan.engine === 'picker')
      return projects.catalog(library, 'owner').best([plan.kind], request);
    return plan.kind === 'link'
      ? library.catalog('agent').searchLinks(request)
      : library.catalog('agent').searchSnippets(request);
  };
  await engine(plan.firstQuery ?? 'file');
  if (plan.byMeaning) await Promise.all([library.meaning.index(), library.meaning.load()]);
  return engine;
}

function heldBytes() {
  // What one collection finds outside the heap is let go of at the next.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

/** Returns a function that ends the watch, and gives the longest wait for a turn. */
function watchStalls() {
  let last = performance.now();
  let longest = 0;
  let turn = setImmediate(function look() {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
    turn = setImmediate(look);
  });
  return () => {
    clearImmediate(turn);
    return Math.max(longest, performance.now() - last);
  };
}

async function trial(plan: Plan): Promise<Outcome> {
  const bytesBefore = heldBytes();
  const endWatch = watchStalls();
  let engine: Engine;
  const startMs = await time(async () => (engine = await start(plan)));
  let longestStallMs = endWatch();

  const queryMs: number[] = [];
  for (const query of plan.queries) queryMs.push(await time(() => engine(query)));
  if ('byMeaning' in plan) {
    // Watching keeps a core busy, which would slow the embedder, so it gets a round of its own.
    const endSecondWatch = watchStalls();
    for (const query of plan.queries.slice(0, 100)) await nextTurn(await engine(query));
    longestStallMs = Math.max(longestStallMs, endSecondWatch());
  }
  const held = heldBytes() - bytesBefore;
  // Keeps the index alive until it has been weighed.
  await engine('file');
  return { startMs, longestStallMs, heldBytes: held, queryMs };
}

void trial(JSON.parse(readFileSync(process.argv[2], 'utf8'))).then((outcome) => {
  console.log(JSON.stringify(outcome));
});
