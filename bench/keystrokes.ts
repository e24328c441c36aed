import { formatCount } from '../src/library/limits';
import { libraryFolder, sampleSnippets } from './libraries';
import { megabytes, p95, type Row, shareOf, timesFaster, under } from './measure';
import { keystrokes } from './search/queries';
import { compareTrials, runTrial } from './search/run-trial';

/** A pause that a person begins to notice. */
const noticeableMs = 100;

function rowsAt(count: number, titlesTyped: number): Row[] {
  const snippets = sampleSnippets(count);
  const queries = keystrokes(snippets, titlesTyped, 1);
  const [ours, fuzzy] = compareTrials(
    { engine: 'picker', kind: 'snippet', folder: libraryFolder(count), queries },
    { engine: 'uFuzzy', snippets, queries },
  );
  // One round, since it takes longer than all the others together.
  const mini = runTrial({ engine: 'MiniSearch', snippets, queries });

  const at = `at ${formatCount(count)}`;
  const keystroke = (name: string, queryMs: number[], factor: number) =>
    timesFaster(`Keystroke ${at}, p95`, p95(ours.queryMs), { name, value: p95(queryMs) }, factor);
  const indexing = { name: 'MiniSearch indexing', value: mini.startMs };
  const memory = { name: 'MiniSearch', value: mini.heldBytes };
  return [
    keystroke('MiniSearch', mini.queryMs, 10),
    keystroke('uFuzzy', fuzzy.queryMs, 3),
    shareOf(`First search ${at}`, ours.startMs, indexing, 1 / 3),
    under(`Longest stall while indexing ${formatCount(count)}`, ours.longestStallMs, noticeableMs),
    shareOf(`Memory held ${at}`, ours.heldBytes, memory, 1, megabytes),
  ];
}

export async function run(): Promise<Row[]> {
  return [...rowsAt(10_000, 100), ...rowsAt(100_000, 30)];
}
