import * as vscode from 'vscode';

/**
 * The text editor that a command means: the active one, or the one beside an active page, as when
 * a snippet's preview lies next to the code. An output channel is in no column, and takes no text.
 */
export function targetEditor(): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  if (activeTextEditor) return activeTextEditor;
  const inColumns = visibleTextEditors.filter(({ viewColumn }) => viewColumn !== undefined);
  return inColumns.length === 1 ? inColumns[0] : undefined;
}

/** Inserts at every cursor as one undo step. Gives false when the editor is read-only. */
export async function insertInto(
  editor: vscode.TextEditor,
  body: vscode.SnippetString,
  keepWhitespace: boolean,
): Promise<boolean> {
  const { document, viewColumn } = editor;
  const { version } = document;
  const options = { undoStopBefore: true, undoStopAfter: true, keepWhitespace };
  await editor.insertSnippet(body, undefined, options);
  // Inserting focuses the editor, but leaves another column active.
  if (editor !== vscode.window.activeTextEditor) {
    await vscode.window.showTextDocument(document, viewColumn);
  }
  return document.version !== version;
}
