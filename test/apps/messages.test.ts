import assert from 'node:assert/strict';
import { globSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { contributes } from '../../package.json';
import { root } from '../../scripts/toolchain/commands.mjs';

const read = (file: string) => readFileSync(path.join(root, file), 'utf8');

/** A command as messages and docs name it: in double quotes or in bold. */
const mention = /(?:"|\*\*)Snipwell: ([A-Z][^"*]*)(?:"|\*\*)/g;
const withoutEllipsis = (title: string) => title.replace(/…$/, '');

describe('a command that a message or a doc tells people to run', () => {
  it('has that title in the palette', () => {
    const titles = contributes.commands.map(({ title }) => withoutEllipsis(title));
    const files = globSync(['*.md', '{docs,media}/**/*.md', 'src/**/*.ts'], { cwd: root });
    const mentions = files.flatMap((file) =>
      [...read(file).matchAll(mention)].map(([, title]) => ({
        file,
        title: withoutEllipsis(title.replace(/\s+/g, ' ')),
      })),
    );
    assert.ok(mentions.length > 0);
    assert.deepEqual(
      mentions.filter(({ title }) => !titles.includes(title)),
      [],
    );
  });
});

describe('the troubleshooting table', () => {
  it('quotes only messages that Snipwell gives', () => {
    const sources = globSync('src/**/*.ts', { cwd: root }).map(read);
    // Long messages are written as several strings.
    const source = sources.join('').replace(/['"`] \+\s+['"`]/g, '');
    const [table] = /^\| Snipwell says.*?\n\n/ms.exec(read('docs/ai-apps.md'));
    const rows = table.trim().split('\n').slice(2);
    const phrases = rows.flatMap((row) => row.split('|')[1].split('…')).map((part) => part.trim());
    assert.ok(phrases.length > 0);
    assert.deepEqual(
      phrases.filter((phrase) => !source.includes(phrase)),
      [],
    );
  });
});
