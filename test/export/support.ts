import path from 'node:path';
import { type ExportOrder, exportLibrary } from '../../src/library/export/export';
import { unwatched } from '../import/support';
import { scratchFolder } from '../support/scratch';

const names = {
  json: 'out.json',
  markdown: 'out',
  vscode: 'out.code-snippets',
  bookmarks: 'out.html',
  skills: 'skills',
};

export function exported(library, format: ExportOrder['format'], more: Partial<ExportOrder> = {}) {
  const order = { format, target: path.join(scratchFolder(), names[format]), ...more };
  return { target: order.target, ...exportLibrary(library, order, unwatched) };
}
