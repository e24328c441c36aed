import type * as vscode from 'vscode';
import { registerActivity } from './workbench/activity/register';
import { registerApps } from './workbench/apps/register';
import { Workbench } from './workbench/workbench';

let workbench: Workbench | undefined;

export function activate(context: vscode.ExtensionContext): void {
  workbench = new Workbench(context);
  registerActivity(workbench);
  registerApps(workbench);
}

export async function deactivate(): Promise<void> {
  await workbench?.close();
}
