import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import manifest from '../../package.json';
import { scratchFolder } from '../../test/support/scratch';
import { root, succeeds } from './commands.mjs';
import { storePage } from './store-page';

/** vsce lists every file below its folder before it reads `.vscodeignore`, so it gets only these. */
const parts = ['dist', 'media', 'package.json', 'LICENSE', 'CHANGELOG.md', '.vscodeignore'];

/** Builds `dist` and packs it. Needs no network. vsce refuses a page with a link that leads nowhere. */
export function packageVsix(file: string): string {
  if (!succeeds(process.execPath, ['esbuild.mjs'])) throw notPackaged();
  const cwd = scratchFolder();
  for (const name of parts) {
    cpSync(path.join(root, name), path.join(cwd, name), { recursive: true });
  }
  const readme = readFileSync(path.join(root, 'README.md'), 'utf8');
  const page = storePage(readme, { hasRepository: 'repository' in manifest });
  writeFileSync(path.join(cwd, 'README.md'), page);

  const vsce = path.join(root, 'node_modules/@vscode/vsce/vsce');
  const flags = ['--no-dependencies', '--allow-missing-repository'];
  const args = [vsce, 'package', ...flags, '--out', path.resolve(root, file)];
  if (!succeeds(process.execPath, args, { cwd, stdio: ['ignore', 'ignore', 2] })) {
    throw notPackaged();
  }
  return file;
}

function notPackaged(): Error {
  return new Error('The extension could not be packaged; the reason is above.');
}
