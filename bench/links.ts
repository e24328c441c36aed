import { generatedLinks } from '../test/support/generated-items';
import { libraryFolder, sampleSnippets } from './libraries';
import { p95, type Row, shareOf } from './measure';
import { keystrokes } from './search/queries';
import { compareTrials } from './search/run-trial';

const count = 100_000;
const titlesTyped = 40;

export async function run(): Promise<Row[]> {
  const links = {
    folder: libraryFolder(count, 'links'),
    queries: keystrokes(generatedLinks(count), titlesTyped, 1),
  };
  const snippets = {
    folder: libraryFolder(count),
    queries: keystrokes(sampleSnippets(count), titlesTyped, 1),
  };
  return (['picker', 'agent'] as const).map((engine) => {
    const [ours, other] = compareTrials(
      { engine, kind: 'link', ...links },
      { engine, kind: 'snippet', ...snippets },
    );
    const peer = { name: 'snippet search', value: p95(other.queryMs) };
    return shareOf(`Link search at 100,000, ${engine}, p95`, p95(ours.queryMs), peer, 1);
  });
}
