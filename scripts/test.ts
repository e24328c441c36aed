// `npm test` runs every step, and `npm test -- lint unit` runs those named.
import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { root, say, stop, succeeds } from './toolchain/commands.mjs';
import { packageVsix } from './toolchain/vsix';

function run(program: string, args: string[], env: Record<string, string> = {}): boolean {
  return succeeds(process.execPath, [path.join('node_modules', program), ...args], {
    stdio: 'inherit',
    env: { ...process.env, ...env, NODE_OPTIONS: '--disable-warning=ExperimentalWarning' },
  });
}

const mocha = 'mocha/bin/mocha.js';

const steps: Record<string, () => boolean> = {
  format: () => run('prettier/bin/prettier.cjs', ['--check', '--log-level', 'warn', '.']),
  lint: () => run('eslint/bin/eslint.js', ['--max-warnings', '0', '.']),
  types: () => run('typescript/bin/tsc', []),
  unit: () => run(mocha, ['test/**/*.test.ts', '--ignore', 'test/{editor,clients}/**']),
  editor: () => {
    const results = path.join(root, 'test-results');
    mkdirSync(results, { recursive: true });
    const vsix = packageVsix(path.join(results, 'snipwell.vsix'));
    return run(mocha, ['test/editor/*.test.ts'], { SNIPWELL_VSIX: vsix });
  },
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(steps, name));
if (unknown)
  stop(`there is no step "${unknown}". The steps are: ${Object.keys(steps).join(', ')}.`);

const failed = Object.entries(steps)
  .filter(([name]) => named.length === 0 || named.includes(name))
  .filter(([name, step]) => {
    say(name);
    return !step();
  });
if (failed.length > 0) stop(`failed: ${failed.map(([name]) => name).join(', ')}`);
say('every step passed');
