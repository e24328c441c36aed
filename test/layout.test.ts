import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';

const src = path.join(__dirname, '../src');

/** A file's folder. A file that lies directly in a layer, such as `library/errors`, stands alone. */
function partOf(file: string) {
  const names = path.relative(src, file).replace(/\.ts$/, '').split(path.sep);
  return (names.length > 2 ? names.slice(0, -1) : names).join('/');
}

function importedParts() {
  const imports = new Map<string, Set<string>>();
  for (const name of globSync('**/*.ts', { cwd: src })) {
    const file = path.join(src, name);
    const targets = imports.get(partOf(file)) ?? new Set();
    for (const [, target] of readFileSync(file, 'utf8').matchAll(
      /(?:from |import\()'(\.[^']*)'/g,
    )) {
      targets.add(partOf(path.resolve(file, '..', target)));
    }
    targets.delete(partOf(file));
    imports.set(partOf(file), targets);
  }
  return imports;
}

describe('the layout of the editor tests', () => {
  it('has each suite in exactly one test file', () => {
    const cwd = path.join(__dirname, 'editor');
    const imported = globSync('*.test.ts', { cwd }).flatMap(
      (name) => readFileSync(path.join(cwd, name), 'utf8').match(/[\w-]+\.suite(?=')/g) ?? [],
    );
    const suites = globSync('*.suite.ts', { cwd }).map((name) => path.parse(name).name);
    assert.deepEqual(imported.sort(), suites.sort());
  });
});

describe('the layout of the source', () => {
  it('has no folders that import each other in a circle, at any depth', () => {
    const imports = importedParts();
    assert.ok(imports.get('library/items').has('library/store'));
    const cleared = new Set();
    function visit(trail: string[]) {
      const part = trail.at(-1);
      assert.equal(trail.indexOf(part), trail.length - 1, trail.join(' → '));
      if (cleared.has(part)) return;
      for (const next of imports.get(part) ?? []) visit([...trail, next]);
      cleared.add(part);
    }
    for (const part of imports.keys()) visit([part]);
  });
});
