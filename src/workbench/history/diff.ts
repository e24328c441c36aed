import * as vscode from 'vscode';
import type { Library } from '../../library/library';
import { shortened } from '../plain-text';
import type { Workbench } from '../workbench';
import { describeContent } from './describe';

export const versionScheme = 'snipwell-version';

/** Revision 0 stands for the time before an item existed. */
export interface VersionAddress {
  itemId: string;
  revision: number;
}

/** Opens the native diff of two versions of a snippet or link. No `from` means that it was new. */
export async function showDiff(
  workbench: Workbench,
  itemId: string,
  from: number | undefined,
  to: number,
): Promise<void> {
  const { library } = workbench;
  const item = library.items.require(itemId);
  const sides = [from ?? 0, to].map((revision) => ({ itemId: item.id, revision }));
  // A version that is no longer kept gets its message here, and not a broken tab.
  for (const side of sides) versionText(library, side);

  const name = ({ revision }: VersionAddress): string =>
    revision === 0 ? 'new' : `version ${revision}`;
  const title = `${shortened(item.title, 40)} (${sides.map(name).join(' ↔ ')})`;
  await vscode.commands.executeCommand('vscode.diff', ...sides.map(versionUri), title);
}

export function versionText(library: Library, { itemId, revision }: VersionAddress): string {
  if (revision === 0) return '';
  return describeContent(library, library.history.version(itemId, revision).content);
}

export function versionAt(uri: vscode.Uri): VersionAddress {
  return { itemId: uri.authority, revision: Number(uri.query) };
}

/** A title in the path would pick a language, and Markdown would make links of a snippet's words. */
function versionUri({ itemId, revision }: VersionAddress): vscode.Uri {
  return vscode.Uri.from({
    scheme: versionScheme,
    authority: itemId,
    path: `/Version ${revision}`,
    query: String(revision),
  });
}
