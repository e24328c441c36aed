import path from 'node:path';
import { HostFinder } from './host-finder';
import { Relay } from './relay';

const patienceMs = 20_000;

function libraryDirectory([flag, directory, ...rest]: string[]): string {
  if (flag === undefined) return path.dirname(__dirname);
  if (flag === '--library' && directory && rest.length === 0) return path.resolve(directory);
  console.error('Usage: node relay.js [--library FOLDER]');
  return process.exit(2);
}

function debug(message: string): void {
  if (process.env.SNIPWELL_MCP_DEBUG === '1') console.error(`snipwell: ${message}`);
}

const directory = libraryDirectory(process.argv.slice(2));
const finder = new HostFinder({ directory, programFolder: __dirname, patienceMs, debug });

// The client has gone, so there is nobody left to answer.
process.stdout.on('error', () => process.exit());
void new Relay(finder, process.stdout).run(process.stdin).then(() => {
  process.stdout.write('', () => process.exit());
});
