import * as vscode from 'vscode';
import { formatCount } from '../../library/limits';
import { type JobInput, type JobName, type JobResult, runJob } from '../../library/worker/run-job';
import { mention } from '../notices';
import type { Workbench } from '../workbench';

/** Runs a job on this window's library, with progress and Cancel. Gives nothing when cancelled. */
export async function runWatched<Name extends JobName>(
  { workerFile, library }: Workbench,
  title: string,
  name: Name,
  input: Omit<JobInput<Name>, 'directory'>,
): Promise<JobResult<Name> | undefined> {
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress<JobResult<Name> | undefined>(
    options,
    async (progress, token) => {
      const cancelling = new AbortController();
      token.onCancellationRequested(() => cancelling.abort());
      let shown = 0;
      const onProgress = (done: number, total: number): void => {
        if (done === 0) return;
        const percent = (100 * done) / total;
        const message = `${formatCount(done)} of ${formatCount(total)}`;
        progress.report({ message, increment: percent - shown });
        shown = percent;
      };

      const order = { ...input, directory: library.directory } as JobInput<Name>;
      try {
        return await runJob(workerFile, name, order, { onProgress, signal: cancelling.signal });
      } catch (error) {
        if (error !== cancelling.signal.reason) throw error;
        mention('Cancelled. Nothing was changed.');
        return undefined;
      }
    },
  );
}
