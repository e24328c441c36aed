import * as vscode from 'vscode';
import { type JobInput, type JobName, type JobResult, runJob } from '../../library/worker/run-job';
import type { Workbench } from '../workbench';

/** Runs a job on this window's library. */
export function inWorker<Name extends JobName>(
  { workerFile, directory }: Workbench,
  name: Name,
  input: Omit<JobInput<Name>, 'directory'>,
): Promise<JobResult<Name>> {
  return runJob(workerFile, name, { ...input, directory });
}

export async function showingProgress<T>(title: string, work: () => Promise<T>): Promise<T> {
  return vscode.window.withProgress(
    { title, location: vscode.ProgressLocation.Notification },
    work,
  );
}
