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

/**
 * Inserts at every cursor as one undo step. Gives false when the editor is read-only.
 *
 * Only the API can keep whitespace, but it gives every cursor the first one's selection, and
 * indents only there. The editor's own command gets both right.
 */
export async function insertInto(
  editor: vscode.TextEditor,
  body: vscode.SnippetString,
  keepWhitespace: boolean,
): Promise<boolean> {
  const { document, viewColumn } = editor;
  if (editor !== vscode.window.activeTextEditor) {
    await vscode.window.showTextDocument(document, viewColumn);
  }
  const { version } = document;
  if (keepWhitespace) {
    const options = { undoStopBefore: true, undoStopAfter: true, keepWhitespace };
    const taken = await editor.insertSnippet(body, undefined, options);
    // The editor turns down an insertion that a keystroke has overtaken.
    if (!taken && document.version !== version) return insertInto(editor, body, keepWhitespace);
  } else {
    await vscode.commands.executeCommand('editor.action.insertSnippet', { snippet: body.value });
  }
  return document.version !== version;
}
