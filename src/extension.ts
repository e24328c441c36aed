import type * as vscode from 'vscode';
import { registerActivity } from './workbench/activity/register';
import { registerApps } from './workbench/apps/register';
import { registerBackup } from './workbench/backup/register';
import { registerEditor } from './workbench/editor/register';
import { registerHistory } from './workbench/history/register';
import { registerVariables } from './workbench/variables/register';
import { Workbench } from './workbench/workbench';

let workbench: Workbench | undefined;

export function activate(context: vscode.ExtensionContext): void {
  workbench = new Workbench(context);
  // First, because opening the library may migrate it, and that needs the backup folder.
  registerBackup(workbench);
  registerActivity(workbench);
  registerApps(workbench);
  registerEditor(workbench);
  registerHistory(workbench);
  registerVariables(workbench);
}

export async function deactivate(): Promise<void> {
  await workbench?.close();
}
