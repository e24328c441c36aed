import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { FromDraftPage, ToDraftPage } from '../../webview/editor/draft-messages';
import type { Workbench } from '../workbench';
import { resolveConflict } from './conflicts';
import { type DraftFile, editDocument } from './draft-document';
import type { LibraryFiles } from './library-files';

/** VS Code stops consulting a listener that holds up a few saves for 1.5 seconds each. */
const flushWaitMs = 1200;

/** A document that is open in a page. */
export interface OpenDraft {
  workbench: Workbench;
  files: LibraryFiles;
  document: vscode.TextDocument;
  panel: vscode.WebviewPanel;
}

/** Keeps a page and its document saying the same. The document is the truth, and owns undo. */
export class DraftLink<Draft extends object> {
  /** What the page shows, apart from edits that are still on their way here. */
  private draft: Draft;
  private serial = 0;
  /** For each field, the serial of the message that last replaced it on the page. */
  private readonly replacedAt = new Map<string, number>();
  private readonly awaitingFlush: (() => void)[] = [];
  private work: Promise<void> = Promise.resolve();

  constructor(
    private readonly open: OpenDraft,
    private readonly file: DraftFile<Draft>,
    private readonly page: { post(message: ToDraftPage<Draft>): void },
    /** Called once the page is ready, and after each change to the draft or the library. */
    private readonly onChange?: (draft: Draft) => unknown,
  ) {
    const { workbench, document, panel } = open;
    this.draft = file.parse(document.getText());
    const refresh = (): void => workbench.attempt(() => this.inTurn(() => this.refresh()));
    const listeners = vscode.Disposable.from(
      workbench.onDidChange(({ itemIds, folders, variables }) => {
        if (itemIds.length > 0 || folders || variables) refresh();
      }),
      vscode.workspace.onDidChangeTextDocument((event) => {
        if (event.document.uri.toString() === document.uri.toString()) refresh();
      }),
      // Ctrl+S can overtake the page's message about the last key.
      vscode.workspace.onWillSaveTextDocument((event) => {
        if (event.document.uri.toString() === document.uri.toString())
          event.waitUntil(this.flush());
      }),
    );
    panel.onDidDispose(() => listeners.dispose() as unknown);
  }

  receive(message: FromDraftPage<Draft>): Promise<void> {
    return this.inTurn(async () => {
      switch (message.type) {
        case 'ready':
          this.replace(this.draft);
          return this.refresh();
        case 'edit':
          return this.edit(message.change, message.seen);
        case 'flushed':
          for (const resume of this.awaitingFlush.splice(0)) resume();
          return;
        case 'resolve':
          return resolveConflict(this.open, this.file, message.by);
      }
    });
  }

  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.work.then(step);
    this.work = done.catch(() => undefined);
    return done;
  }

  private async edit(change: Partial<Draft>, seen: number, triesLeft = 3): Promise<void> {
    this.followDocument();
    // A field that was replaced while this edit travelled no longer holds what the edit built on.
    const current = Object.entries(change).filter(
      ([field]) => (this.replacedAt.get(field) ?? 0) <= seen,
    );
    const draft = { ...this.draft, ...Object.fromEntries(current) };
    if (await editDocument(this.open.document, this.file.write(draft))) {
      this.draft = draft;
    } else if (triesLeft > 0) {
      await this.edit(change, seen, triesLeft - 1);
    } else {
      throw new Error('VS Code refused the last edit. Copy your text, then reopen the editor.');
    }
  }

  private async refresh(): Promise<void> {
    if (this.serial === 0) return;
    const { document, files } = this.open;
    this.followDocument();
    const conflict = document.isDirty && (await files.hasMovedOn(document));
    this.page.post({ type: 'standing', dirty: document.isDirty, conflict });
    await this.onChange?.(this.draft);
  }

  /** Passes on an undo, a reload, or an edit made in another page. */
  private followDocument(): void {
    let draft: Draft;
    try {
      draft = this.file.parse(this.open.document.getText());
    } catch {
      // The JSON is being typed into by hand. The page keeps its draft, and a save says what is wrong.
      return;
    }
    const changed = Object.entries(draft).filter(
      ([field, value]) => !isDeepStrictEqual(value, Reflect.get(this.draft, field)),
    );
    this.draft = draft;
    if (changed.length > 0) this.replace(Object.fromEntries(changed) as Partial<Draft>);
  }

  private replace(change: Partial<Draft>): void {
    this.serial++;
    for (const field of Object.keys(change)) this.replacedAt.set(field, this.serial);
    this.page.post({ type: 'draft', serial: this.serial, change });
  }

  private async flush(): Promise<void> {
    if (this.serial === 0) return;
    const flushed = new Promise<void>((resolve) => this.awaitingFlush.push(resolve));
    this.page.post({ type: 'flush' });
    await Promise.race([flushed, setTimeout(flushWaitMs)]);
  }
}
