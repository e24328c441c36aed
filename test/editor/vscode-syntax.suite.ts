import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { toEditorSnippet } from '../../src/library/template/editor-snippet';
import { fill, missingFields } from '../../src/library/template/fill';
import { parse } from '../../src/library/template/parse';
import { expanded, context as usualContext } from '../template/support';
import { useEditor } from './harness/editor';

const context = { ...usualContext, file: 'user-card.test.sh' };

const bodies = {
  defaults: ['${1:foo}', '${1:foo} ${2:foo}', '${2:b}${1:a\nb}', '${1:a} ${1:b}'],
  'mirrors and empty tab stops': ['$1 ${1} ${1:} ${1:foo}', '[$1${2}${3:}]', '${10:a}$1 $010'],
  choices: ['${1|a,b|} $1', '${1| ,x|}.', '${1|a\\,b\\|c\\\\,d|}', '${1|$2 \\$ },b|}'],
  'the final tab stop': ['a$0b', 'a${0}5', 'if x: ${0:pass}!', '${0:${1:a}b}c', '${0|a,b|}'],
  'the clipboard': ['<$CLIPBOARD>', '${CLIPBOARD:none}', '${1:$CLIPBOARD} $1'],
  'the selection': ['<$TM_SELECTED_TEXT>', '${SELECTION}', '${TM_SELECTED_TEXT:${1:none}} $1'],
  dates: [
    '$CURRENT_YEAR $CURRENT_YEAR_SHORT $CURRENT_MONTH $CURRENT_DATE',
    '$CURRENT_MONTH_NAME $CURRENT_MONTH_NAME_SHORT $CURRENT_DAY_NAME $CURRENT_DAY_NAME_SHORT',
    '$CURRENT_HOUR:$CURRENT_MINUTE:$CURRENT_SECOND $CURRENT_TIMEZONE_OFFSET $CURRENT_SECONDS_UNIX',
    '${1:$CURRENT_YEAR-$CURRENT_MONTH}',
  ],
  escapes: ['\\$1 \\} \\\\ \\n \\{ \\', '${1:\\}\\$\\\\}', '{{ ${1:twig} }} {{date}}'],
  'malformed syntax': ['$ ${ ${1 $} ${}', '${1|a,|} ${1|a}', '${1/(/x/}', '${1:a ${2:b}'],
  'nested tab stops': ['${1:a ${2:b ${3:\\$c}}} $2', '$1 ${1:a $2} ${2:b}', '${foo:${1:a}} $1'],
  'the name of the file': ['$TM_FILENAME $TM_FILENAME_BASE $RELATIVE_FILEPATH'],
  transforms: [
    '${1:count} set${1/(.*)/${1:/capitalize}/}',
    '${1/(.*)/${1:/upcase} ${1:/downcase}/} ${1:Été}',
    '${1:User-card idOf2} ${1/(.*)/${1:/camelcase} ${1:/pascalcase} ${1:/snakecase}/}',
    '${1:parseXMLFile_v2 now} ${1/(.*)/${1:/kebabcase}/}',
    '${1:banana} ${1/A/-/gi} ${1/a/\\//} ${1/(a)|n/${1:?yes:no}${1:+!}/g}',
    '${1:abc} ${1/(x)/${1:-none}/} ${1/(x)/${1:else}/} ${1/(x)/[$1]/} ${1/b/$0$9$&/}',
    '${TM_FILENAME/(.*?)\\..*/${1:/pascalcase}/} ${CLIPBOARD/\\s+/_/g}',
  ],
};

const unknownVariables = '$foo ${bar} $foo ${baz:default} ${1:first}';

/** The editor repeats the default of `${1:a$1}` a few times over, where we give it once. */
function holdsItself(tokens, around = []) {
  return tokens.some(
    ({ kind, number, children = [] }) =>
      around.includes(number) ||
      holdsItself(children, kind === 'tab stop' ? [...around, number] : around),
  );
}

/** At `$1$1` the editor merges its two carets and leaves the snippet, so Tab never reaches the end. */
function mirrorsTouch({ parts }) {
  const shown = parts.filter(({ kind }) => kind !== 'cursor');
  return shown.some(({ kind, key }, at) => kind === 'field' && key === shown[at + 1]?.key);
}

describe('snippet bodies in the editor', function () {
  // A generated test inserts over a hundred bodies.
  this.timeout(300_000);
  const editor = useEditor({
    settings: {
      'editor.quickSuggestions': { other: 'off' },
      // The editor would redo each of these after every one of several thousand edits.
      'breadcrumbs.enabled': false,
      'editor.folding': false,
      'editor.occurrencesHighlight': 'off',
      'editor.stickyScroll.enabled': false,
    },
    prepare({ profile }) {
      const folder = path.join(profile.userData, 'User', 'snippets');
      mkdirSync(folder, { recursive: true });
      const snippets = { Unknown: { body: unknownVariables } };
      writeFileSync(path.join(folder, 'test.code-snippets'), JSON.stringify(snippets));
    },
  });

  before(async () => {
    const file = path.join(editor.window.workspace, context.file);
    writeFileSync(file, '\n');
    await editor.window.run(
      async (vscode, file, clipboard) => {
        await vscode.window.showTextDocument(vscode.Uri.file(file));
        await vscode.env.clipboard.writeText(clipboard);
      },
      file,
      context.clipboard,
    );
  });

  /** Inserts over a selection, then visits each tab stop and types what `typing` has for it. */
  function insert(snippet, { selection = context.selection, typing = [], stops = 0 } = {}) {
    return editor.window.run(
      async (vscode, snippet, selection, typing, stops) => {
        const active = vscode.window.activeTextEditor;
        const { document } = active;
        const run = vscode.commands.executeCommand;
        await run('leaveSnippet');
        await active.edit((edit) => edit.replace(new vscode.Range(0, 0, 1000, 0), selection));
        await run('editor.action.selectAll');
        if (snippet.name) await run('editor.action.insertSnippet', snippet);
        else {
          const options = { undoStopBefore: true, undoStopAfter: true, keepWhitespace: true };
          await active.insertSnippet(new vscode.SnippetString(snippet), undefined, options);
        }
        for (let stop = 0; stop < stops; stop++) {
          if (typing[stop]) await run('type', { text: typing[stop] });
          await run('jumpToNextSnippetPlaceholder');
        }
        return { text: document.getText(), cursor: document.offsetAt(active.selection.start) };
      },
      ...[snippet, selection, typing, stops],
    );
  }

  function asInserted(expansion, answers = {}) {
    const { text, cursor = text.length } = fill(expansion, answers);
    return { text, cursor };
  }

  /** The body itself, our filling of it and our rewriting of it must all give the same. */
  async function assertAgreement(body, { selection = context.selection, typing = [] } = {}) {
    const expandAt = (now) =>
      expanded(body, { syntax: 'vscode', context: { ...context, selection }, now: new Date(now) });
    const expansion = expandAt(Date.now());
    const { fields } = expansion;
    const answers = Object.fromEntries(
      typing.flatMap((text, at) => (text ? [[fields[at].name, text]] : [])),
    );
    assert.deepEqual(expansion.warnings, []);

    for (const snippet of [body, toEditorSnippet(expansion)]) {
      let now = Date.now();
      const inserted = await insert(snippet, { selection, typing, stops: fields.length });
      const ours = () => asInserted(expandAt(now), answers);
      // The editor read its clock at some second since then.
      while (ours().text !== inserted.text && now < Date.now()) now += 1000;
      assert.deepEqual({ snippet, ...ours() }, { snippet, ...inserted });
    }
  }

  for (const [subject, cases] of Object.entries(bodies)) {
    it(`agree with our filling on ${subject}`, async () => {
      for (const body of cases) await assertAgreement(body);
    });
  }

  it('agree with our filling when nothing is selected', async () => {
    for (const body of bodies['the selection']) await assertAgreement(body, { selection: '' });
  });

  it('agree with our filling on what is typed at the tab stops', async () => {
    await assertAgreement('${2:foo} ${1:foo} $2 [$3]', { typing: ['one', 'two', 'three'] });
    await assertAgreement('${1:new ${2:Map}()} $2', { typing: ['', 'Set'] });
    await assertAgreement('${1:x}, set${1/(.*)/${1:/capitalize}/}', { typing: ['count'] });
  });

  // The editor makes tab stops of these only as it reads a snippet file.
  it('agree with our filling on unknown variables', async () => {
    const expansion = expanded(unknownVariables, { syntax: 'vscode' });
    const options = { typing: ['one', 'two'], stops: 3 };
    const ours = asInserted(expansion, { first: 'one', foo: 'two' });
    assert.equal(ours.text, 'two bar two default one');
    assert.deepEqual(await insert({ name: 'Unknown' }, options), ours);
    assert.deepEqual(await insert(toEditorSnippet(expansion), options), ours);
  });

  it('agree with our filling on the form of random values', async () => {
    const body = '$UUID $RANDOM $RANDOM_HEX';
    const form = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12} \d{6} [\da-f]{6}$/;
    assert.match((await insert(body)).text, form);
    assert.match(fill(expanded(body, { syntax: 'vscode' }), {}).text, form);
  });

  it('keep what only the editor can fill, which elsewhere gives a warning', async () => {
    const editorOnly = [
      ...['$TM_FILEPATH', '$TM_DIRECTORY', '${WORKSPACE_NAME:${1:app}}', '$WORKSPACE_FOLDER'],
      ...['$TM_CURRENT_LINE', '$TM_CURRENT_WORD', '$TM_LINE_INDEX', '$TM_LINE_NUMBER'],
      ...['$CURSOR_INDEX', '$CURSOR_NUMBER', '$LINE_COMMENT', '${BLOCK_COMMENT_START:none}'],
      '${1:a_b} ${1/(\\w+_?)*/${0:/upcase}/}',
    ];
    for (const body of editorOnly) {
      const expansion = expanded(body, { syntax: 'vscode', context });
      const options = { stops: expansion.fields.length };
      assert.equal(expansion.warnings.length, 1, body);
      assert.deepEqual(
        await insert(toEditorSnippet(expansion), options),
        await insert(body, options),
      );
    }
  });

  function samples(pieces) {
    const text = fc.string({ unit: fc.constantFrom(...pieces), minLength: 4, maxLength: 12 });
    return fc.sample(text, { seed: 20261225, numRuns: 80 });
  }

  it('agree with our filling on generated bodies', async () => {
    const pieces = [
      ...['$1', '${1:', '${2:', '${3|', '|}', '}', '}', '{', '${CLIPBOARD}'],
      ...['\\', '$ ', ',', '|', ':', '-', '😀', '\n', '${2/', '(.)', '/', '/g}'],
    ];
    const comparable = (await samples(pieces)).filter(
      (body) =>
        !holdsItself(parse(body, 'vscode')) &&
        !mirrorsTouch(expanded(body, { syntax: 'vscode', context })),
    );
    assert.ok(comparable.length > 50);
    for (const body of comparable) await assertAgreement(body);
  });

  it('made from templates insert as the templates fill', async () => {
    const pieces = [
      ...['$var', '${x}', '$1', '\\\\', '\\', '}', '$(pwd)', '\t', '\n', '😀', '5', '${{ a.b }}'],
      ...['{{input:A}}', '{{input:B=$1\\}\\\\}}', '{{choose:C=a,\\|$\\}\\\\|b}}', '{{input:D=}}'],
      ...['{{cursor}}', '{{selection}}', '{{clipboard}}', '{{!date}}', '{{snippet:Body}}'],
    ];
    const snippets = { Body: { text: '${1:x} ${1/x/y/}', syntax: 'vscode' } };
    for (const text of await samples(pieces)) {
      const expansion = expanded(text, { context, snippets });
      if (mirrorsTouch(expansion)) continue;
      const answers = missingFields(expansion, {}).map(({ name }) => [name, name]);
      const inserted = await insert(toEditorSnippet(expansion), { stops: expansion.fields.length });
      assert.deepEqual(
        { from: text, ...inserted },
        { from: text, ...asInserted(expansion, Object.fromEntries(answers)) },
      );
    }
  });
});
