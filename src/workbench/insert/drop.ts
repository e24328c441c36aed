import * as vscode from 'vscode';
import type { Library } from '../../library/library';
import { markdownLink } from '../../library/link-text';
import type { Item } from '../../library/model';
import { draggedItemsType } from '../sidebar/drag';
import type { Workbench } from '../workbench';

/** Inserts the rows that are dragged from the sidebar into text, one after another. */
export function itemDrops(workbench: Workbench): vscode.DocumentDropEditProvider {
  return {
    async provideDocumentDropEdits(document, _position, transfer) {
      const ids = await transfer.get(draggedItemsType)?.asString();
      if (!ids) return undefined;
      const { library } = workbench;
      const items = ids.split(' ').map((id) => library.items.require(id));
      const bodies = await Promise.all(items.map((item) => bodyOf(library, item, document)));
      for (const { id } of items) library.items.recordUse(id);
      return new vscode.DocumentDropEdit(new vscode.SnippetString(bodies.join('\n')));
    },
  };
}

async function bodyOf(
  library: Library,
  item: Item,
  document: vscode.TextDocument,
): Promise<string> {
  if (item.kind === 'link') {
    const text = document.languageId === 'markdown' ? markdownLink(item) : item.url;
    return new vscode.SnippetString().appendText(text).value;
  }
  // The editor indents a drop itself, so no cursor is named.
  const { insertionAt } = await import('./insertion');
  return (await insertionAt(library, item, { document, selections: [] })).body.value;
}
