import * as vscode from 'vscode';
import { formatCount } from '../../library/limits';
import type { JobInput, JobName, JobOptions, JobResult } from '../../library/worker/run-job';
import { runJob } from '../../library/worker/run-job';
import { mention } from '../notices';
import type { Workbench } from '../workbench';

/** Runs a job on this window's library, with progress and Cancel. Gives nothing when cancelled. */
export function runWatched<Name extends JobName>(
  { workerFile, library }: Workbench,
  title: string,
  name: Name,
  input: Omit<JobInput<Name>, 'directory'>,
): Promise<JobResult<Name> | undefined> {
  const order = { ...input, directory: library.directory } as JobInput<Name>;
  return watch<JobResult<Name>>(title, (options) => runJob(workerFile, name, order, options));
}

async function watch<T>(
  title: string,
  run: (options: JobOptions) => Promise<T>,
): Promise<T | undefined> {
  const cancelling = new AbortController();
  const notice = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  try {
    return await vscode.window.withProgress(notice, (progress, token) => {
      token.onCancellationRequested(() => cancelling.abort());
      let shown = 0;
      const onProgress = (done: number, total: number): void => {
        if (done === 0) return;
        const percent = (100 * done) / total;
        const message = `${formatCount(done)} of ${formatCount(total)}`;
        progress.report({ message, increment: percent - shown });
        shown = percent;
      };
      return run({ onProgress, signal: cancelling.signal });
    });
  } catch (error) {
    if (error !== cancelling.signal.reason) throw error;
    mention('Cancelled. Nothing was changed.');
    return undefined;
  }
}
