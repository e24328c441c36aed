import assert from 'node:assert/strict';
import { toEditorSnippet } from '../../src/library/template/editor-snippet';
import { fill, preview } from '../../src/library/template/fill';
import { context, expanded, filled, warningsOf } from './support';

const syntax = 'vscode';

describe('vscode syntax outside an editor', () => {
  const results = {
    '${1:foo} $1 ${1} ${1:other}': 'foo foo foo foo',
    '$1 ${1:later} [$2${3:}]': 'later later []',
    '${1|a\\,b,c|} $1': 'a,b a,b',
    '${1:a ${2:b ${3:\\$c}}}': 'a b $c',
    '${1:a$1}': 'a',
    '$foo ${bar} ${baz:default}': 'foo bar default',
    '\\$1 \\} \\\\ \\n {{date}}': '$1 } \\ \\n {{date}}',
    '$ ${ ${1 ${1|a,|} ${1/(/x/} ${2:open': '$ ${ ${1 ${1|a,|} ${1/(/x/} ${2:open',
    '$CURRENT_YEAR-$CURRENT_MONTH-$CURRENT_DATE $CURRENT_DAY_NAME': '2026-12-25 Friday',
    '$CLIPBOARD, $SELECTION, ${TM_SELECTED_TEXT:none}': 'copied text, selected text, selected text',
    '$TM_FILENAME $TM_FILENAME_BASE': 'user-card.test.ts user-card.test',
    '${TM_FILENAME/(.*?)\\..*/${1:/pascalcase}/}': 'UserCard',
  };
  for (const [text, result] of Object.entries(results)) {
    it(`fills ${text}`, () => {
      assert.equal(filled(text, { syntax, context }), result);
      assert.deepEqual(warningsOf(text, { syntax, context }), []);
    });
  }

  it('makes an optional field of each number, in the order of the numbers', () => {
    assert.deepEqual(expanded('$foo ${4|a,b|} $3 ${2:x} ${1:x}', { syntax }).fields, [
      { name: 'x 2', kind: 'text', default: 'x' },
      { name: 'x', kind: 'text', default: 'x' },
      { name: 'Field 3', kind: 'text', default: '' },
      { name: 'Choice 4', kind: 'choice', options: ['a', 'b'] },
      { name: 'foo', kind: 'text', default: 'foo' },
    ]);
  });

  it('names no field after a value that may differ by the time it is answered', () => {
    const text = '${1:$RANDOM} ${2:at ${3:$CURRENT_SECOND}} ${4:id $1} ${5:${CLIPBOARD:none}}';
    assert.deepEqual(
      expanded(text, { syntax }).fields.map(({ name }) => name),
      ['Field 1', 'Field 2', 'Field 3', 'Field 4', 'none'],
    );
  });

  it('lets an inner answer show in the outer default, until the outer is answered', () => {
    const text = '${1:new ${2:Map}()} $2';
    assert.equal(filled(text, { syntax, answers: { Map: 'Set' } }), 'new Set() Set');
    assert.equal(filled(text, { syntax, answers: { 'new Map()': '[]' } }), '[] Map');
  });

  it('puts the caret before the text of $0, which an editor selects', () => {
    const expansion = expanded('if x: ${0:pass}', { syntax });
    assert.deepEqual(fill(expansion, {}), { text: 'if x: pass', cursor: 6 });
    assert.equal(toEditorSnippet(expansion), 'if x: ${0:pass}');
  });

  it('gives an agent the clipboard and selection as typed, or their defaults', () => {
    const text = '$CLIPBOARD ${TM_SELECTED_TEXT:${1:body}}';
    assert.equal(filled(text, { syntax }), '$CLIPBOARD body');
    assert.deepEqual(warningsOf(text, { syntax }), []);
  });

  it('warns of what only an editor knows, and leaves that to the editor', () => {
    const text = '${LINE_COMMENT} ${TM_FILENAME} ${WORKSPACE_NAME:${1:app}}';
    const expansion = expanded(text, { syntax });
    assert.equal(fill(expansion, {}).text, '${LINE_COMMENT} ${TM_FILENAME} app');
    assert.equal(toEditorSnippet(expansion), text);
    assert.equal(expansion.warnings.filter(({ outsideEditor }) => outsideEditor).length, 3);
    assert.match(expansion.warnings[0].message, /^\$\{LINE_COMMENT\} can be filled only when/);
  });
});

describe('transforms', () => {
  const transformed = (transform, answer) =>
    filled(`\${1${transform}}`, { syntax, answers: { 'Field 1': answer } });

  const cases = [
    ['/(.*)/${1:/upcase}/', 'été', 'ÉTÉ'],
    ['/(.*)/${1:/downcase}/', 'ABC', 'abc'],
    ['/(.*)/set${1:/capitalize}/', 'count', 'setCount'],
    ['/(.*)/${1:/camelcase} ${1:/pascalcase}/', 'User-card id', 'userCardId UserCardId'],
    ['/(.*)/${1:/snakecase} ${1:/kebabcase}/', 'parseXMLFile', 'parse_xmlfile parse-xml-file'],
    ['/a/-/', 'banana', 'b-nana'],
    ['/A/-/gi', 'banana', 'b-n-n-'],
    ['/^/\\/\\/ /gm', 'a\nb', '// a\n// b'],
    ['/(a)|b/${1:?yes:no}${1:+!}/g', 'ab', 'yes!no'],
    ['/(x)/${1:-none}/', 'abc', 'none'],
    ['/(x)/[$1]/', 'abc', 'abc'],
    ['/(.*)/$1$9/', '$& $1', '$& $1'],
  ];
  for (const [transform, answer, result] of cases) {
    it(`runs ${transform}`, () => assert.equal(transformed(transform, answer), result));
  }

  it('runs a simple pattern on the longest text', () => {
    assert.equal(transformed('/(.*)/${1:/upcase}/', 'a'.repeat(200_000)), 'A'.repeat(200_000));
  });

  // Run on forty characters that almost match, each would take from minutes to years.
  const explosive = [
    '(a+)+$',
    '(a|a)*$',
    '^(a|aa){1,99}(a|a){40}$',
    '(?=(a*)*$)',
    `${'a*'.repeat(20)}$`,
    `${'a?'.repeat(40)}a{40}$`,
    '(?:(?:){99999}){9999999}$',
    '(a*)*\\1$',
    '(.*?){20}$x',
  ];
  for (const pattern of explosive) {
    it(`leaves ${pattern.slice(0, 30)} to the editor, with a warning`, () => {
      const answer = `${'a'.repeat(40)}!`;
      const text = `\${1:} \${1/${pattern}/x/}`;
      const expansion = expanded(text, { syntax });
      assert.match(expansion.warnings[0].message, /is transformed only when inserting/);
      assert.equal(fill(expansion, { 'Field 1': answer }).text, `${answer} ${answer}`);
      assert.equal(toEditorSnippet(expansion), text);
    });
  }

  it('refuses an answer that is too long for its pattern, and previews it as it is', () => {
    const expansion = expanded('${1/(.*)(.*)x/y/}', { syntax });
    const answers = { 'Field 1': 'a'.repeat(100_000) };
    assert.throws(() => fill(expansion, answers), {
      code: 'over-limit',
      message: /shorter answer/,
    });
    assert.equal(preview(expansion, answers), answers['Field 1']);
  });

  it('does not let many transforms add up to a hang', () => {
    const text = '${CLIPBOARD/^(.*)(.*)(.*)x//}'.repeat(6000);
    const options = { syntax, context: { ...context, clipboard: 'a'.repeat(200) } };
    assert.ok(warningsOf(text, options).length > 5990);
  });

  it('does not let a replacement multiply a text without end', () => {
    const transform = `/./${'$0'.repeat(490)}/g`;
    assert.throws(() => transformed(transform, 'a'.repeat(200_000)), { code: 'over-limit' });
  });
});
