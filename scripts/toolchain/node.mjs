import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fromCondaForge, npm, root, say, stop, toolchain } from './commands.mjs';

const windows = process.platform === 'win32';

/** A Node with `node:sqlite`, which the library needs: this one, or one fetched for the project. */
export function ensureNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 13)) return process.execPath;

  const conda = fromCondaForge('nodejs=22');
  if (conda) return path.join(conda, windows ? 'node.exe' : 'bin/node');

  const prefix = path.join(toolchain, 'node');
  const node = path.join(prefix, 'node_modules/node/bin', windows ? 'node.exe' : 'node');
  if (!existsSync(node)) {
    say('installing Node 22 with npm');
    npm(['install', '--prefix', prefix, '--no-save', 'node@22']);
  }
  return existsSync(node) ? node : stop('install Node 22.13 or later, then run this again.');
}

export function ensurePackages() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const current = Object.entries(packagesIn('package-lock.json')).every(
    ([name, { version, optional }]) => !name || optional || installed[name]?.version === version,
  );
  if (current) return;
  say('installing packages');
  if (!npm(['ci', '--loglevel', 'error'])) stop('`npm ci` failed; its message is above.');
}

function packagesIn(lockFile) {
  const file = path.join(root, lockFile);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {};
}
