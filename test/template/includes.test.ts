import assert from 'node:assert/strict';
import { toEditorSnippet } from '../../src/library/template/editor-snippet';
import { fill } from '../../src/library/template/fill';
import { expanded, filled, warningsOf } from './support';

/** Snippets 1 to `depth`, each of which includes the next `width` times. */
function levels(depth, width, last) {
  const text = (level) => (level < depth ? `{{snippet:${level + 1}}}`.repeat(width) : last);
  return Object.fromEntries(Array.from({ length: depth }, (_, at) => [at + 1, text(at + 1)]));
}

describe('includes', () => {
  it('fills each snippet by its own syntax', () => {
    const snippets = {
      Plain: { text: '{{tab}} $1', syntax: 'plain' },
      Template: '{{tab}} $1',
      Body: { text: '{{tab}} ${1:x}', syntax: 'vscode' },
    };
    const text = '{{snippet:plain}}|{{snippet:TEMPLATE}}|{{snippet:Body}}';
    assert.equal(filled(text, { snippets }), '{{tab}} $1|\t $1|{{tab}} x');
  });

  it('keeps apart the numbered tab stops of two bodies', () => {
    const body = { text: '<$1>', syntax: 'vscode' };
    const expansion = expanded('{{snippet:A}}{{snippet:B}}', { snippets: { A: body, B: body } });
    assert.equal(toEditorSnippet(expansion), '<${1:}><${2:}>');
  });

  it('leaves a missing snippet as typed, and warns at the outermost include', () => {
    const expansion = expanded('> {{snippet:A}}', { snippets: { A: 'a {{snippet:Gone}}' } });
    assert.equal(fill(expansion, {}).text, '> a {{snippet:Gone}}');
    const message = '"Gone" cannot be included: there is no snippet with that title.';
    assert.deepEqual(expansion.warnings, [{ message, start: 2, end: 15 }]);
  });

  it('stops at a cycle', () => {
    const options = { id: 'a', snippets: { A: 'a {{snippet:B}}', B: 'b {{snippet:A}}' } };
    assert.equal(filled(options.snippets.A, options), 'a b {{snippet:A}}');
    assert.match(warningsOf(options.snippets.A, options).join(), /^"A" .* cycle\.$/);
  });

  it('does not take one snippet included twice for a cycle', () => {
    assert.equal(filled('{{snippet:1}}', { snippets: levels(3, 2, 'x') }), 'xxxx');
  });

  it('goes eight levels deep, and leaves the ninth as typed', () => {
    assert.equal(filled('{{snippet:1}}', { snippets: levels(8, 1, 'end') }), 'end');
    const snippets = levels(9, 1, 'end');
    assert.equal(filled('{{snippet:1}}', { snippets }), '{{snippet:9}}');
    assert.match(warningsOf('{{snippet:1}}', { snippets }).join(), /^"9" .* 8 levels/);
  });
});

describe('the limits on filling', () => {
  const tooLong = { code: 'over-limit', message: /2,000,000 characters/ };
  const tooMany = { code: 'over-limit', message: /10,000 includes/ };

  it('allows 10,000 includes and no more', () => {
    const snippets = { A: 'a' };
    assert.equal(filled('{{snippet:A}}'.repeat(10_000), { snippets }).length, 10_000);
    assert.throws(() => expanded('{{snippet:A}}'.repeat(10_001), { snippets }), tooMany);
  });

  it('allows 2,000,000 characters and no more, an emoji counting as one', () => {
    const text = '{{var:A}}'.repeat(10);
    const variables = { A: '😀'.repeat(200_000) };
    assert.equal(filled(text, { variables }).length, 4_000_000);
    assert.throws(() => expanded(`${text}.`, { variables }), tooLong);
  });

  // Carried out, each of these would take years or more memory than there is.
  const bombs = {
    includes: [levels(8, 1000, '{{cursor}}'), tooMany],
    text: [levels(8, 1000, 'x'.repeat(200_000)), tooLong],
    'empty fields': [levels(8, 1000, '{{input:a=}}'.repeat(16_000)), tooLong],
    cycles: [{ 1: '{{snippet:2}}'.repeat(9000), 2: '{{snippet:1}}'.repeat(9000) }, tooLong],
  };
  for (const [name, [snippets, error]] of Object.entries(bombs)) {
    it(`stops a bomb of ${name}`, () => {
      assert.throws(() => expanded('{{snippet:1}}', { snippets }), error);
    });
  }

  it('stops a long answer or default that is repeated', () => {
    const long = 'x'.repeat(100_000);
    const mirrors = '{{input:a}}'.repeat(9000);
    assert.throws(() => filled(mirrors, { answers: { a: long } }), tooLong);
    assert.throws(() => toEditorSnippet(expanded(`{{input:a=${long}}}${mirrors}`)), tooLong);
  });

  it('stops tab stops that double one another', () => {
    const doublings = Array.from({ length: 60 }, (_, at) => `\${${at + 2}:$${at + 1}$${at + 1}}`);
    assert.throws(() => expanded(`\${1:x}${doublings.join('')}`, { syntax: 'vscode' }), tooLong);
  });

  const unfinished = {
    template: ['{', '{{', '{{!', '{{input:', '{{input:a=', '{{date:\\', '{{choose:a=|'],
    vscode: ['$', '${', '${1|a,', '${1/', '${1/a/${1:+', '${1|'],
  };
  for (const [syntax, pieces] of Object.entries(unfinished)) {
    it(`passes the longest unfinished ${syntax} text through`, () => {
      for (const piece of pieces) {
        const text = piece.repeat(200_000 / piece.length);
        assert.ok(filled(text, { syntax }) === text, piece);
      }
    });
  }

  it('fills tab stops nested deeper than the stack', () => {
    const opened = Array.from({ length: 20_000 }, (_, at) => `\${${at + 1}:`).join('');
    assert.equal(filled(opened, { syntax: 'vscode' }), opened);
    assert.equal(filled(`${opened}x${'}'.repeat(20_000)}`, { syntax: 'vscode' }), 'x');
  });
});
