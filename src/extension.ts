import type * as vscode from 'vscode';
import { Workbench } from './workbench/workbench';

let workbench: Workbench | undefined;

export function activate(context: vscode.ExtensionContext): void {
  workbench = new Workbench(context);
}

export async function deactivate(): Promise<void> {
  await workbench?.close();
}
