import * as vscode from 'vscode';

const scheme = 'snipwell-report';

/** Shows what is too long for a notification as a read-only document, in which text is only text. */
export class Reports implements vscode.Disposable {
  private readonly texts = new Map<string, string>();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(scheme, {
    onDidChange: this.changed.event,
    provideTextDocumentContent: ({ path }) => this.texts.get(path) ?? '',
  });

  async show(title: string, lines: string[], { preserveFocus = false } = {}): Promise<void> {
    const uri = vscode.Uri.from({ scheme, path: title });
    this.texts.set(uri.path, `${lines.join('\n')}\n`);
    this.changed.fire(uri);
    await vscode.window.showTextDocument(uri, { preserveFocus });
  }

  dispose(): void {
    this.provider.dispose();
    this.changed.dispose();
  }
}
