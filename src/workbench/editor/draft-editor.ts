import * as vscode from 'vscode';
import type { Workbench } from '../workbench';
import type { OpenDraft } from './draft-link';
import type { LibraryFiles } from './library-files';

/** Registers a page as the editor of some of the library's files. */
export function registerDraftEditor(
  workbench: Workbench,
  viewType: string,
  files: LibraryFiles,
  show: (open: OpenDraft) => Promise<void>,
): void {
  workbench.own(
    vscode.window.registerCustomEditorProvider(
      viewType,
      { resolveCustomTextEditor: (document, panel) => show({ workbench, files, document, panel }) },
      // The draft is safe in its document. This keeps the caret, the scroll and the trial answers.
      {
        webviewOptions: { retainContextWhenHidden: true },
        supportsMultipleEditorsPerDocument: true,
      },
    ),
  );
}
