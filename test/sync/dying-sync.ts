// Syncs a library, and is killed just before its nth change to the folder or the library.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { Library } from '../../src/library/library';
import { Sync } from '../../src/library/sync/sync';

const [directory, folder, lifetime] = process.argv.slice(2);
let stepsLeft = Number(lifetime);
function step() {
  if (--stepsLeft === 0) process.kill(process.pid, 'SIGKILL');
}

for (const name of ['renameSync', 'unlinkSync', 'mkdirSync', 'rmdirSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    if (String(args[0]).startsWith(folder)) step();
    return original(...args);
  };
}
syncBuiltinESMExports();

const library = Library.open(directory);
const transaction = library.transaction.bind(library);
library.transaction = (work) =>
  transaction(() => {
    const changes = () => library.store.get('SELECT total_changes() AS count').count;
    const before = changes();
    const result = work();
    if (changes() > before) step();
    return result;
  });

let time = 0;
const sync = new Sync(library, folder, () => time);
for (; time < 4_000; time += 1_000) sync.round('all');
library.close();
