import * as vscode from 'vscode';
import { messageOf } from '../../library/errors';
import type { Library } from '../../library/library';
import { limits } from '../../library/limits';
import type { Snippet } from '../../library/model';
import { asCodeBlock, shortened } from '../plain-text';
import type { Workbench } from '../workbench';
import type { Spot } from './context';

const offered = 50;
const previewLength = 2000;

/** One letter begins too many ordinary words to mean a keyword. */
const shortestStart = 2;

interface Match {
  snippet: Snippet;
  /** How much of the line, back from the caret, is the start of the keyword. */
  length: number;
}

export function keywordCompletions(workbench: Workbench): vscode.CompletionItemProvider {
  return {
    async provideCompletionItems(document, position) {
      const editor = vscode.window.activeTextEditor;
      const caret = new vscode.Selection(position, position);
      const selections = editor?.document === document ? editor.selections : [caret];
      const typed = document.lineAt(position).text.slice(0, position.character);

      const matches = keywordMatches(workbench.library, typed)
        .filter(({ snippet }) => speaks(snippet, document.languageId))
        .slice(0, offered);
      const outcomes = await Promise.allSettled(
        matches.map((match) =>
          completion(workbench.library, match, { document, selections }, position),
        ),
      );
      const items = outcomes.flatMap((outcome) => {
        if (outcome.status === 'fulfilled') return [outcome.value];
        workbench.log.warn(messageOf(outcome.reason));
        return [];
      });
      // Incomplete, so that the next letter asks again.
      return new vscode.CompletionList(items, true);
    },
  };
}

/** A keyword may hold punctuation, as `;sig` does, so each place where one can begin is tried. */
function keywordMatches(library: Library, typed: string): Match[] {
  const run = typed.slice(-limits.name).split(/\s/).at(-1) ?? '';
  if (!run)
    return library.snippets.withKeywordStarting('').map((snippet) => ({ snippet, length: 0 }));

  const starts = [...run.matchAll(/(?<![\p{L}\p{N}_.])[^]|[^\p{L}\p{N}_]/gu)];
  return starts.flatMap(({ index }) => {
    const start = run.slice(index);
    const snippets =
      start.length < shortestStart
        ? library.snippets.withKeyword(start)
        : library.snippets.withKeywordStarting(start);
    return snippets.map((snippet) => ({ snippet, length: start.length }));
  });
}

function speaks({ languages }: Snippet, language: string): boolean {
  return languages.length === 0 || languages.includes(language);
}

async function completion(
  library: Library,
  { snippet, length }: Match,
  spot: Spot,
  position: vscode.Position,
): Promise<vscode.CompletionItem> {
  const { insertionAt } = await import('./insertion');
  const { body, keepWhitespace, warnings } = await insertionAt(library, snippet, spot);
  const { id, title, keyword = '', text, languages } = snippet;
  return Object.assign(new vscode.CompletionItem({ label: keyword, description: title }), {
    kind: vscode.CompletionItemKind.Snippet,
    detail: `${title} (Snipwell)`,
    documentation: asCodeBlock(shortened(text, previewLength), languages[0]),
    range: new vscode.Range(position.translate(0, -length), position),
    insertText: body,
    keepWhitespace,
    command: { title: '', command: 'snipwell.recordUse', arguments: [{ id, title }, warnings] },
  });
}
