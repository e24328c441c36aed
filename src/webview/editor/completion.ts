import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  startCompletion,
} from '@codemirror/autocomplete';
import type { EditorView } from '@codemirror/view';
import { parse } from '../../library/template/parse';
import type { PlaceholderToken } from '../../library/template/tokens';
import { write } from '../../library/template/write';
import { syntaxField } from './highlighting';
import { type Insertion, insertionsFor, fitted } from './insertions';

/** The names in the library that a placeholder can refer to. */
export interface Names {
  variables(): string[];
  titles(query: string): Promise<string[]>;
}

export async function complete(
  context: CompletionContext,
  names: Names,
): Promise<CompletionResult | null> {
  const syntax = context.state.field(syntaxField);
  if (syntax === 'plain') return null;

  const reference =
    syntax === 'template' && context.matchBefore(/\{\{(?:var|snippet|input):[^{}=]*/);
  if (reference) {
    const typed = reference.text.slice(reference.text.indexOf(':') + 1);
    const tokens = await referable(reference.text, typed, context, names);
    return {
      from: context.pos - typed.length,
      // The library's search has ranked the titles, and forgives more than a filter here would.
      filter: !reference.text.startsWith('{{snippet:'),
      options: tokens.map(([label, token]) => ({
        label,
        apply: (view, _, __, to) => put(view, { label, text: write([token]) }, reference.from, to),
      })),
    };
  }

  const opening = context.matchBefore(syntax === 'template' ? /\{\{[a-z]*/ : /\$\{?[A-Z_]*/);
  if (!opening && !context.explicit) return null;
  const typed = opening?.text.replace(/^\W+/, '') ?? '';
  const options = insertionsFor(syntax)
    .filter(({ text }) => text.replace(/^\W+/, '').startsWith(typed))
    .map((insertion): Completion => ({
      label: insertion.text,
      detail: insertion.label,
      apply(view, _, from, to) {
        put(view, fitted(insertion, view.state.doc.toString(), ''), from, to);
        offerNames(view, insertion);
      },
    }));
  return { from: opening?.from ?? context.pos, options, filter: false };
}

async function referable(
  opening: string,
  typed: string,
  { state, pos }: CompletionContext,
  names: Names,
): Promise<[string, PlaceholderToken][]> {
  if (opening.startsWith('{{var:')) {
    return names.variables().map((name) => [name, { kind: 'variable', name }]);
  }
  if (opening.startsWith('{{snippet:')) {
    return (await names.titles(typed)).map((title) => [title, { kind: 'include', title }]);
  }
  const others = parse(state.doc.toString(), 'template').flatMap((token) =>
    token.kind === 'field' && (pos < token.start || pos > token.end) ? token.field.name : [],
  );
  return [...new Set(others)].map((name) => [
    name,
    { kind: 'field', field: { name, kind: 'text' } },
  ]);
}

/** A variable or an include has to name something that exists, so the list opens at once. */
export function offerNames(view: EditorView, { text }: Insertion): void {
  if (/^\{\{(var|snippet):/.test(text)) startCompletion(view);
}

/** Replaces a half-typed placeholder, together with any closing braces that it already has. */
function put(view: EditorView, insertion: Insertion, from: number, typedTo: number): void {
  const to = Math.max(typedTo, view.state.selection.main.to);
  const opened = view.state.sliceDoc(from, to).startsWith('{{');
  const closed = opened && view.state.sliceDoc(to, to + 2) === '}}';
  view.dispatch({
    changes: { from, to: closed ? to + 2 : to, insert: insertion.text },
    selection: selectionIn(insertion, from),
    scrollIntoView: true,
    userEvent: 'input.complete',
  });
}

/** What is selected once an insertion stands at `from`. */
export function selectionIn(
  { text, sample }: Insertion,
  from: number,
): { anchor: number; head: number } {
  return { anchor: from + (sample?.from ?? text.length), head: from + (sample?.to ?? text.length) };
}
