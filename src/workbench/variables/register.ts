import * as vscode from 'vscode';
import { registerDraftEditor } from '../editor/draft-editor';
import { LibraryFiles } from '../editor/library-files';
import type { Workbench } from '../workbench';

const viewType = 'snipwell.variables';
const uri = vscode.Uri.from({ scheme: 'snipwell-variables', path: '/Snipwell Variables' });

export function registerVariables(workbench: Workbench): void {
  const files = new LibraryFiles(
    workbench,
    uri.scheme,
    async () => (await import('./variables-file')).variablesFile,
  );
  files.register();
  registerDraftEditor(
    workbench,
    viewType,
    files,
    async () => (await import('./variables-editor')).showVariablesEditor,
  );
  workbench.command('editVariables', () =>
    vscode.commands.executeCommand('vscode.openWith', uri, viewType, { preview: false }),
  );
}
