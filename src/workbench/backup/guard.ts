import * as vscode from 'vscode';
import type { Damage } from '../../library/backup/recovery';
import { LibraryError, messageOf } from '../../library/errors';
import { isDamage } from '../../library/sqlite-errors';
import type { Store } from '../../library/store';
import { asMessage } from '../plain-text';
import type { Workbench } from '../workbench';
import { inWorker } from './jobs';
import { chooseAndRestore, restore, startEmpty } from './restore';
import { describeBackup } from './wording';

const lookMs = 1_000;
/** The full check reads the whole file, so it keeps out of the way of the window's start. */
const fullCheckAfterMs = 3_000;

type Condition = 'usable' | 'damaged' | 'refused';

/**
 * Keeps a window on the right file. It says when the library is damaged or cannot be opened, and
 * follows when another window has put that right.
 */
export class Guard implements vscode.Disposable {
  private condition: Condition = 'usable';
  private examination?: Promise<Damage | undefined>;
  private readonly timers: NodeJS.Timeout[];

  constructor(private readonly workbench: Workbench) {
    this.timers = [
      setTimeout(() => this.look()),
      setInterval(() => this.look(), lookMs),
      setTimeout(() => workbench.attempt(() => this.checkFully()), fullCheckAfterMs),
    ];
  }

  isUsable(): boolean {
    return this.condition === 'usable';
  }

  /** Runs work that has its own connection, and so may find damage that the window has not met. */
  async watching(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (isDamage(error)) this.openStore()?.giveUp();
      throw error;
    }
  }

  /** Returns whether the library now waits to be recovered. */
  async setAsideIfDamaged(): Promise<boolean> {
    await this.checkFully();
    return this.condition === 'damaged' && (await this.examine()) !== undefined;
  }

  dispose(): void {
    this.timers.forEach(clearTimeout);
  }

  private look(): void {
    if (this.examination) return;
    const before = this.condition;
    try {
      if (this.workbench.library.store.isReplaced()) this.workbench.reopen();
      this.condition = this.workbench.library.store.isDamaged() ? 'damaged' : 'usable';
      // A newer Snipwell in another window may have migrated the library since it was opened.
      if (this.isUsable()) this.workbench.library.store.read(() => undefined);
    } catch (error) {
      this.condition = isDamage(error) ? 'damaged' : 'refused';
      if (this.condition === 'refused' && before !== 'refused') this.tellRefusal(error);
    }
    if (this.condition === before) return;
    if (this.condition === 'damaged') this.workbench.attempt(() => this.tellDamage());
    else this.workbench.reopen();
  }

  private async checkFully(): Promise<void> {
    this.look();
    if (this.isUsable() && (await inWorker(this.workbench, 'isDamaged', {}))) {
      this.openStore()?.giveUp();
      this.look();
    }
  }

  private openStore(): Store | undefined {
    return this.isUsable() ? this.workbench.library.store : undefined;
  }

  private examine(): Promise<Damage | undefined> {
    return (this.examination ??= inWorker(this.workbench, 'setAsideIfDamaged', {})
      .then((damage) => {
        this.workbench.reopen();
        return damage;
      })
      .finally(() => (this.examination = undefined)));
  }

  private tellRefusal(error: unknown): void {
    if (error instanceof LibraryError) this.workbench.report(error);
    else this.workbench.log.error(messageOf(error));
  }

  private async tellDamage(): Promise<void> {
    const { workbench } = this;
    const damage = await this.examine();
    if (!damage) return;
    const { newestGood, setAsideIn = workbench.directory } = damage;
    const actions: Record<string, () => Promise<void>> = {
      ...(newestGood && {
        'Restore Backup': () => restore(workbench, newestGood, { recovering: true }),
      }),
      [newestGood ? 'Choose Another…' : 'Choose a File…']: () =>
        chooseAndRestore(workbench, { recovering: true }),
      'Start Empty': () => startEmpty(workbench),
    };
    const offer = newestGood
      ? `The newest good backup is from ${describeBackup(newestGood)}.`
      : 'No good backup was found.';
    const chosen = await vscode.window.showErrorMessage(
      asMessage(
        `Your Snipwell library is damaged. ${offer} ` +
          `The damaged file has been set aside, unchanged, in ${setAsideIn}`,
      ),
      ...Object.keys(actions),
    );
    if (chosen) await actions[chosen]?.();
  }
}
