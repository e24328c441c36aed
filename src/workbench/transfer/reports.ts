import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

const scheme = 'snipwell-report';

/** Shows what is too long for a notification as a read-only document, in which text is only text. */
export class Reports implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(scheme, {
    provideTextDocumentContent: ({ query }) => this.texts.get(query) ?? '',
  });

  async show(title: string, lines: string[], { preserveFocus = false } = {}): Promise<void> {
    // At an address that was used before, VS Code would first show the earlier report.
    const uri = vscode.Uri.from({ scheme, path: title, query: randomUUID() });
    this.texts.set(uri.query, `${lines.join('\n')}\n`);
    await vscode.window.showTextDocument(uri, { preserveFocus });
  }

  dispose(): void {
    this.provider.dispose();
  }
}
