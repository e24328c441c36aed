import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { mock } from 'node:test';
import { Machine } from './machine';

/** Makes a folder answer to any case and accent form of its names, as on macOS. */
function ignoreCase(root: string) {
  const { readdirSync, existsSync, renameSync } = fs;
  const key = (name) => name.normalize('NFD').toLowerCase();
  function spelled(file) {
    if (!String(file).startsWith(root + path.sep)) return file;
    const [parent, name] = [spelled(path.dirname(file)), path.basename(file)];
    const names = existsSync(parent) ? readdirSync(parent) : [];
    return path.join(parent, names.find((each) => key(each) === key(name)) ?? name);
  }
  for (const name of ['lstat', 'readdir', 'open', 'unlink', 'mkdir', 'rmdir']) {
    const original = fs[`${name}Sync`];
    mock.method(fs, `${name}Sync`, (file, ...rest) => original(spelled(file), ...rest));
  }
  mock.method(fs, 'renameSync', (from, to) =>
    renameSync(spelled(from), spelled(from) === spelled(to) ? to : spelled(to)),
  );
}

describe('a sync folder on a disk that ignores case', () => {
  afterEach(() => mock.restoreAll());

  const makers = {
    "Snipwell's file": (machine) => machine.add('Work/Café', 'text'),
    'a plain file': (machine) => machine.write('Work/Café.md', 'text'),
  };
  const renames = {
    'its name changes case': ['Work/Café.md', 'Work/CAFÉ.md'],
    'its name changes accent form': ['Work/Café.md', 'Work/Café.md'.normalize('NFD')],
    'its directory changes case': ['Work', 'work'],
  };
  for (const [kind, make] of Object.entries(makers)) {
    for (const [name, [from, to]] of Object.entries(renames)) {
      it(`keeps ${kind} and its item when ${name}`, () => {
        const here = new Machine();
        ignoreCase(here.folder);
        make(here);
        here.settle();
        const [{ id }] = here.items();
        here.move(from, to);
        here.sync.round([from, to]);
        assert.deepEqual(here.settle().problems, []);
        assert.deepEqual(
          here.items().map((item) => [item.id, item.text]),
          [[id, 'text']],
        );
        assert.equal(here.files().filter((file) => file.endsWith('.md')).length, 1);
      });
    }
  }
});
