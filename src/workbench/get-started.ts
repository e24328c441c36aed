import * as vscode from 'vscode';
import { notify } from './notices';
import { counted } from './plain-text';
import type { Workbench } from './workbench';

export function registerGetStarted(workbench: Workbench): void {
  workbench.command('getStarted', () => {
    const walkthrough = `${workbench.context.extension.id}#getStarted`;
    return vscode.commands.executeCommand('workbench.action.openWalkthrough', walkthrough);
  });

  workbench.command('addExamples', async () => {
    const { addExamples } = await import('../library/examples');
    const { length } = addExamples(workbench.library);
    const message =
      length > 0
        ? `Added ${counted(length, 'example')}.`
        : 'The examples are in your library already.';
    notify(workbench, message, {
      'Insert One': () => vscode.commands.executeCommand('snipwell.insertSnippet'),
    });
  });
}
