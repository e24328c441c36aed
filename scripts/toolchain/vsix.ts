import path from 'node:path';
import { root, succeeds } from './commands.mjs';

/** Builds `dist` and packs it. Needs no network. */
export function packageVsix(file: string): string {
  const vsce = path.join(root, 'node_modules/@vscode/vsce/vsce');
  const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
  const packed =
    succeeds(process.execPath, ['esbuild.mjs']) &&
    succeeds(process.execPath, [vsce, 'package', ...flags, '--out', file], {
      stdio: ['ignore', 'ignore', 2],
    });
  if (!packed) throw new Error('The extension could not be packaged; the reason is above.');
  return file;
}
