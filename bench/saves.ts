import { libraryFolder } from './libraries';
import { median, type Row, shareOf } from './measure';
import { compareTrials } from './search/run-trial';

const queries = Array.from({ length: 200 }, (_, number) => `parcel ${number}`);

/** The same searches with and without a save ahead of each. The difference is the save's cost. */
function saveMs(count: number) {
  const plan = {
    engine: 'picker',
    kind: 'snippet',
    folder: libraryFolder(count),
    queries,
  } as const;
  const [saving, searching] = compareTrials({ ...plan, saveBeforeEach: true }, plan);
  return median(saving.queryMs) - median(searching.queryMs);
}

export async function run(): Promise<Row[]> {
  const small = { name: 'at 1,000', value: saveMs(1_000) };
  return [shareOf('A save and catching up with it, at 100,000', saveMs(100_000), small, 2)];
}
