import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { toEditorSnippet } from '../../src/library/template/editor-snippet';
import { fill, preview } from '../../src/library/template/fill';
import { parse } from '../../src/library/template/parse';
import { escapeText, write } from '../../src/library/template/write';
import { context, expanded, filled } from './support';

const pieces = [
  ...['{{', '}}', '{', '}', '!', '\\', '|', '=', ':', '…', '...', ' ', '\n', '\r', "'", '😀', 'a'],
  ...['{{input:', '{{choose:a=', '{{date', '{{!', '+1d', '{{var:', '{{snippet:', '{{tab}}', 'uuid'],
  ...['$', '${', '$1', '$0', '${1:', '${2:', '${0:', '${2|', '|}', ',', '${1/', '/', '(.*)', '/}'],
  ...['$foo', '$CLIPBOARD', '${TM_FILEPATH:', '${1:/upcase}'],
];
const anyText = fc.string({
  unit: fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 9 },
    { arbitrary: fc.string({ unit: 'binary', minLength: 1, maxLength: 1 }), weight: 1 },
  ),
  maxLength: 24,
  size: 'max',
});
const anySyntax = fc.constantFrom('plain', 'template', 'vscode');

function check(...property) {
  return fc.assert(fc.property(...property), { seed: 20261225, numRuns: 2000 });
}

describe('for any text', () => {
  it('the parser does not throw, and its tokens cover the text in order', () => {
    return check(anyText, anySyntax, (text, syntax) => {
      const typed = parse(text, syntax).map(({ start, end }) => text.slice(start, end));
      assert.equal(typed.join(''), text);
    });
  });

  it('escaping and then filling gives it back', () => {
    return check(anyText, (text) => assert.equal(filled(escapeText(text), { context }), text));
  });

  it('answers, variables and context are not parsed again', () => {
    const template = '{{input:a}}|{{var:v}}|{{clipboard}}|{{selection}}|{{snippet:Body}}';
    const snippets = { Body: { text: '${1:a}|$CLIPBOARD', syntax: 'vscode' } };
    return check(anyText, (text) => {
      const result = filled(template, {
        snippets,
        answers: { a: text },
        variables: { v: text },
        context: { ...context, clipboard: text, selection: text },
      });
      assert.equal(result, Array(6).fill(text).join('|'));
    });
  });

  it('tokens that are written parse back the same', () => {
    const name = fc.constantFrom('a', 'a=b', 'a|b', 'a}}', 'a\\', 'a...', '{a');
    const placeholder = fc.oneof(
      fc.record({ name, kind: fc.constantFrom('text', 'multiline text'), default: anyText }),
      fc.record({
        name,
        kind: fc.constant('choice'),
        options: fc.array(anyText, { minLength: 1 }),
      }),
    );
    return check(anyText, placeholder, anyText, (before, field, after) => {
      const tokens = [
        { kind: 'text', text: before },
        { kind: 'field', field: { ...field } },
        { kind: 'text', text: after },
      ].filter(({ text }) => text !== '');
      const parsed = parse(write(tokens), 'template');
      assert.deepEqual(
        parsed.map(({ kind, text, field }) => (field ? { kind, field } : { kind, text })),
        tokens,
      );
    });
  });

  it('the snippet for the editor fills as the text itself does', () => {
    return check(anyText, anySyntax, (text, syntax) => {
      const expansion = expanded(text, { syntax, context });
      const required = expansion.fields.filter((field) => !field.options && !('default' in field));
      const answers = Object.fromEntries(required.map(({ name }) => [name, name]));
      const again = filled(toEditorSnippet(expansion), { syntax: 'vscode', context });
      // A variable that cannot be filled stays as typed, and for the editor it is typed anew.
      const alike = (result) => result.replaceAll('${TM_FILEPATH:}', '${TM_FILEPATH}');
      assert.equal(alike(again), alike(fill(expansion, answers).text));
    });
  });

  it('a date pattern gives a date or a warning, and never an exception', () => {
    const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'' -\nddoo";
    return check(fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 }), (pattern) => {
      const text = `{{date:${pattern}}}`;
      const expansion = expanded(text);
      assert.equal(preview(expansion, {}) === text, expansion.warnings.length === 1);
    });
  });
});
