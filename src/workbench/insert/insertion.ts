import * as vscode from 'vscode';
import { indentAfterFirstLine, leadingWhitespace } from '../../library/indentation';
import type { Library } from '../../library/library';
import type { Snippet } from '../../library/model';
import { toEditorSnippet } from '../../library/template/editor-snippet';
import type { Warning } from '../../library/template/expand';
import { expandAt, type Spot } from './context';

/** What the editor is handed, by the picker and by IntelliSense alike. */
export interface Insertion {
  body: vscode.SnippetString;
  /** The body is indented already, and the editor must leave its tabs and spaces alone. */
  keepWhitespace: boolean;
  warnings: Warning[];
}

export async function insertionAt(
  library: Library,
  snippet: Snippet,
  spot: Spot,
): Promise<Insertion> {
  if (snippet.syntax === 'vscode') {
    return { body: new vscode.SnippetString(snippet.text), keepWhitespace: false, warnings: [] };
  }
  const expansion = await expandAt(library, snippet, spot);
  const body = toEditorSnippet(expansion);
  const indentation = sharedIndentation(spot);
  return {
    body: new vscode.SnippetString(indentAfterFirstLine(body, indentation ?? '')),
    keepWhitespace: indentation !== undefined,
    warnings: expansion.warnings.filter(({ outsideEditor }) => !outsideEditor),
  };
}

/**
 * The editor's own indenting also rewrites each line's leading tabs and spaces, so it is left to
 * the editor only where one body cannot serve: at cursors that are indented differently.
 */
function sharedIndentation({ document, selections }: Spot): string | undefined {
  const all = selections.flatMap(({ start, active }) => [
    leadingWhitespace(document.lineAt(start).text.slice(0, start.character)),
    ...(selections.length > 1 ? [leadingWhitespace(document.lineAt(active).text)] : []),
  ]);
  return new Set(all).size === 1 ? all[0] : undefined;
}
