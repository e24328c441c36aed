import { formatCount } from '../src/library/limits';
import { libraryFolder, sampleSnippets } from './libraries';
import { megabytes, ms, p95, type Row, shareOf, timesFaster, under } from './measure';
import { filtersFor, keystrokes } from './search/queries';
import { compareTrials, runTrial } from './search/run-trial';
import type { Outcome } from './search/trial';

/** A pause that a person begins to notice. */
const noticeableMs = 100;

function rowsAt(count: number, titlesTyped: number): Row[] {
  const snippets = sampleSnippets(count);
  const queries = keystrokes(snippets, titlesTyped, 1);
  const picker = { engine: 'picker', kind: 'snippet', folder: libraryFolder(count) } as const;
  const [ours, filtered, fuzzy] = compareTrials(
    { ...picker, queries },
    { ...picker, queries: keystrokes(snippets, titlesTyped, 1, filtersFor) },
    { engine: 'uFuzzy', snippets, queries },
  );
  const [oneWord, noWords, twoWords, miniStart] = compareTrials(
    ...['file', '', 'copy file'].map((firstQuery) => ({ ...picker, firstQuery, queries: [] })),
    { engine: 'MiniSearch', snippets, queries: [] },
  );
  // One round, since it takes longer than all the others together.
  const mini = runTrial({ engine: 'MiniSearch', snippets, queries });

  const at = `at ${formatCount(count)}`;
  const againstPeers = (measure: string, { queryMs }: Outcome) => [
    timesFaster(measure, p95(queryMs), { name: 'MiniSearch', value: p95(mini.queryMs) }, 10),
    timesFaster(measure, p95(queryMs), { name: 'uFuzzy', value: p95(fuzzy.queryMs) }, 3),
  ];
  const indexing = { name: 'MiniSearch indexing', value: miniStart.startMs };
  const firstSearch = (words: string, { startMs }: Outcome) =>
    shareOf(`First search ${at}, for ${words}`, startMs, indexing, 1 / 3);
  const memory = { name: 'MiniSearch', value: mini.heldBytes };
  return [
    ...againstPeers(`Keystroke ${at}, p95`, ours),
    ...againstPeers(`Keystroke after filters ${at}, p95`, filtered),
    firstSearch('one word', oneWord),
    { ...firstSearch('no words', noWords), target: undefined },
    { ...firstSearch('two words', twoWords), target: undefined },
    { measure: `Second search ${at}, straight after the first`, ours: ms(ours.queryMs[0]) },
    under(`Longest stall while indexing ${formatCount(count)}`, ours.longestStallMs, noticeableMs),
    shareOf(`Memory held ${at}`, ours.heldBytes, memory, 1, megabytes),
  ];
}

export async function run(): Promise<Row[]> {
  return [...rowsAt(10_000, 100), ...rowsAt(100_000, 30)];
}
