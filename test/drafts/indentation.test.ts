import assert from 'node:assert/strict';
import { EditorState } from '@codemirror/state';
import { breakLine, indent, outdent } from '../../src/webview/editor/indentation';

/** `[` and `]` mark the selection. */
function press(command, marked: string) {
  const selection = { anchor: marked.indexOf('['), head: marked.indexOf(']') - 1 };
  let state = EditorState.create({ doc: marked.replace(/[[\]]/g, ''), selection });
  command({ state, dispatch: (transaction) => (state = transaction.state) });
  return state.doc.toString();
}

describe('Tab in the snippet editor', () => {
  it('follows the indentation of the text, and is otherwise a tab', () => {
    assert.equal(press(indent, 'a\n  b\n[]c'), 'a\n  b\n  c');
    assert.equal(press(indent, 'a[]b\n * c'), 'a\tb\n * c');
  });

  it('indents the selected lines, but not the one after them', () => {
    assert.equal(press(indent, 'a[a\n\tb\n]c'), '\taa\n\t\tb\nc');
  });

  it('with Shift, takes one step off and leaves the rest as it is', () => {
    assert.equal(press(outdent, '[\t\ta\nb\n\t  c]'), '\ta\nb\n  c');
    assert.equal(press(outdent, '    a\n      b[]'), '    a\n  b');
  });
});

describe('Enter in the snippet editor', () => {
  it('begins the new line with the indentation of the old', () => {
    assert.equal(press(breakLine, '\t  a[]b'), '\t  a\n\t  b');
    assert.equal(press(breakLine, '  a[b\nc]d'), '  a\n  d');
  });

  it('indents no deeper a line that it only moves down', () => {
    assert.equal(press(breakLine, '[]  a'), '\n  a');
    assert.equal(press(breakLine, '\t[]\ta'), '\t\n\t\ta');
  });
});
