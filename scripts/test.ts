// `npm test` runs every step, and `npm test -- lint unit` runs those named.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { globSync, mkdirSync } from 'node:fs';
import { availableParallelism, constants, setPriority } from 'node:os';
import path from 'node:path';
import { casesFolder, samplesFolder } from '../test/support/samples';
import { scratchFolder } from '../test/support/scratch';
import { findBrowser } from './toolchain/browser';
import { root, say, stop } from './toolchain/commands.mjs';
import { findEditor } from './toolchain/editor';
import {
  conclude,
  newResultsFile,
  readResults,
  type Result,
  resultsFolder,
} from './toolchain/results';
import { packageVsix } from './toolchain/vsix';

const checks = {
  format: ['prettier/bin/prettier.cjs', '--check', '--log-level', 'warn', '.'],
  lint: ['eslint/bin/eslint.js', '--max-warnings', '0', '.'],
  types: ['typescript/bin/tsc'],
};
const suites = { unit: runUnitTests, editor: runEditorTests };

/** These start first, so that no job is left with a long file when the others have ended. */
const longestEditorFiles = ['editors', 'agents', 'backup', 'insertion', 'organising'];

/** Tests often wait for other processes, so there is one job more than there are cores. */
const mostJobs = availableParallelism() + 1;
const environment = {
  ...process.env,
  NODE_OPTIONS: '--disable-warning=ExperimentalWarning',
  // Each editor window starts the same programs again.
  NODE_COMPILE_CACHE: scratchFolder(),
  SNIPWELL_BUNDLES: scratchFolder(),
};

function start([program, ...args]: string[], options) {
  const script = path.join('node_modules', program);
  return spawn(process.execPath, [script, ...args], { cwd: root, env: environment, ...options });
}

/** A check has no time-out to miss, so it runs at the lowest priority while the tests wait. */
async function runCheck(name: string): Promise<Result & { output: string }> {
  const child = start(checks[name], { stdio: ['ignore', 'pipe', 'pipe'] });
  setPriority(child.pid, constants.priority.PRIORITY_LOW);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  const [code] = await once(child, 'close');
  return { title: name, passed: code === 0, output };
}

async function runMocha(name: string, args: string[], jobs: number, env = {}): Promise<Result[]> {
  const file = newResultsFile(name);
  const flags = ['--parallel', '--jobs', String(jobs)];
  const reporter = ['--reporter', './scripts/toolchain/reporter.cjs'];
  const child = start(['mocha/bin/mocha.js', ...flags, ...reporter, ...args], {
    stdio: 'inherit',
    env: { ...environment, ...env, SNIPWELL_RESULTS: file },
  });
  const [code] = await once(child, 'close');
  return readResults(file, code === 0);
}

function filesWithoutInput(): string[] {
  return [
    ...(samplesFolder() ? [] : ['test/import/samples.test.ts']),
    ...(casesFolder() ? [] : ['test/import/cases.test.ts']),
  ];
}

function runUnitTests(): Promise<Result[]> {
  // Mocha fails a file that has no tests, as these do without their input.
  const ignored = ['test/editor/**', ...filesWithoutInput()];
  const files = ['test/**/*.test.ts', ...ignored.flatMap((pattern) => ['--ignore', pattern])];
  return runMocha('unit', files, Math.min(mostJobs, 8));
}

async function runEditorTests(): Promise<Result[]> {
  // Whatever is missing is fetched here, or each job would fetch it.
  const { kind } = await findEditor();
  if (kind === 'server') findBrowser();
  const vsix = packageVsix(path.join(resultsFolder, 'snipwell.vsix'));
  // Desktop editors would take the focus and the clipboard from each other.
  const jobs = kind === 'server' ? Math.min(mostJobs, 4) : 1;
  const patterns = [...longestEditorFiles, '*'].map((name) => `test/editor/${name}.test.ts`);
  const files = new Set(patterns.flatMap((pattern) => globSync(pattern, { cwd: root })));
  // Some tests open two windows or reload one, which takes long on a busy machine.
  return runMocha('editor', ['--timeout', '180000', ...files], jobs, {
    SNIPWELL_VSIX: vsix,
  });
}

async function main(): Promise<void> {
  const steps = [...Object.keys(checks), ...Object.keys(suites)];
  const named = process.argv.slice(2);
  const unknown = named.find((name) => !steps.includes(name));
  if (unknown) stop(`there is no step "${unknown}". The steps are: ${steps.join(', ')}.`);
  const chosen = (table: object) =>
    Object.keys(table).filter((name) => named.length === 0 || named.includes(name));
  const lacksSamples = chosen(suites).length > 0 && !samplesFolder();

  mkdirSync(resultsFolder, { recursive: true });
  const checking = Promise.all(chosen(checks).map(runCheck));
  const results: Result[] = [];
  for (const name of chosen(suites)) {
    say(name);
    results.push(...(await suites[name]()));
  }
  for (const check of await checking) {
    say(check.title);
    process.stdout.write(check.output);
    results.push(check);
  }

  if (lacksSamples) {
    console.log(
      'Left out, because SNIPWELL_SAMPLES is not set: the imports of public sample files ' +
        '(test/import/samples.test.ts and cases.test.ts). The search and end-to-end tests used ' +
        'generated snippets in place of the public ones.',
    );
  } else if (chosen(suites).length > 0 && !casesFolder()) {
    console.log('Left out, because no `cases` folder is beside the samples: cases.test.ts.');
  }
  conclude(results);
}

main().catch((error: Error) => stop(error.message));
