import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Frame, Locator, Page } from 'playwright-core';
import type * as Vscode from 'vscode';
import { root } from '../../../scripts/toolchain/commands.mjs';
import { endProcess } from '../../support/end-process';
import { until } from '../../support/until';
import type { Bridge } from './bridge';

const themes = {
  dark: ['Dark Modern', 'vs-dark'],
  light: ['Light Modern', 'vs'],
  'high contrast': ['Default High Contrast', 'hc-black'],
};

/** VS Code shows three notifications in this time and leaves out the rest, even the next test's. */
const toastWindowMs = 800;

/** Longer than Snipwell's poll for changes, and than VS Code holds back a tree's redraw. */
const redrawDelayMs = 250;

/** One editor window: what a person sees and presses in it, and the API behind it. */
export class Window {
  constructor(
    readonly page: Page,
    readonly workspace: string,
    private bridge: Bridge,
    private readonly nextBridge: () => Promise<Bridge>,
  ) {}

  /** The extension host's process id. */
  get pid() {
    return this.bridge.pid;
  }

  /** Runs a function in the extension host. It sees only its arguments, which travel as JSON. */
  run<T>(work: (vscode: typeof Vscode, ...args) => T, ...args: unknown[]): Promise<Awaited<T>> {
    return this.bridge.call(String(work), args) as Promise<Awaited<T>>;
  }

  /** Runs a command to its end. */
  command(id: string, ...args: unknown[]) {
    return this.run((vscode, id, args) => vscode.commands.executeCommand(id, ...args), id, args);
  }

  /** Starts a command that is going to ask something. */
  async begin(id: string, ...args: unknown[]) {
    await this.focusedTreeSettled();
    await this.run(
      (vscode, id, args) => void vscode.commands.executeCommand(id, ...args),
      id,
      args,
    );
  }

  /** Starts Import with a file, whose URI cannot travel as JSON. */
  async beginImport(file: string, scheme = 'file') {
    await this.focusedTreeSettled();
    await this.run(
      ({ commands, Uri }, file, scheme) =>
        void commands.executeCommand('snipwell.import', Uri.file(file).with({ scheme })),
      file,
      scheme,
    );
  }

  /**
   * If a tree that had the focus ends a redraw just as a question opens, VS Code gives it the focus
   * back, and the question closes.
   */
  private async focusedTreeSettled() {
    const focusedTrees = this.page.locator('.customview-tree:focus-within');
    if ((await focusedTrees.count()) > 0) await this.treesSettled();
  }

  set(setting: string, value: unknown) {
    return this.run(
      (vscode, setting, value) =>
        vscode.workspace.getConfiguration().update(setting, value ?? undefined, true),
      setting,
      value,
    );
  }

  async setTheme(theme: keyof typeof themes) {
    const [name, className] = themes[theme];
    await this.set('workbench.colorTheme', name);
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
  }

  /**
   * Opens an untitled document and focuses it. One that takes the name of a document that has only
   * just closed can come with that one's text, so this checks.
   */
  async openText(content = '', language = 'plaintext') {
    const lines = (text) => text.split(/\r\n?|\n/);
    await until(async () => {
      const shown = await this.run(
        async ({ window, workspace }, options) => {
          const editor = await window.showTextDocument(await workspace.openTextDocument(options));
          return editor.document.getText();
        },
        { content, language },
      );
      return isDeepStrictEqual(lines(shown), lines(content));
    });
  }

  /** The text in the active editor. */
  text() {
    return this.run((vscode) => vscode.window.activeTextEditor?.document.getText());
  }

  clipboard() {
    return this.run((vscode) => vscode.env.clipboard.readText());
  }

  get quickInput() {
    return this.page.locator('.quick-input-widget');
  }

  /** The quick pick or input box whose title, prompt or placeholder has this text. */
  async question(text: string) {
    const input = this.quickInput.locator('.quick-input-box input');
    await input
      .and(this.page.getByLabel(text))
      .or(this.quickInput.getByText(text))
      .first()
      .waitFor();
    return input;
  }

  /** The file dialog fills in its own path first, and checks a typed one before it accepts it. */
  async choosePath(file: string) {
    const input = this.quickInput.locator('.quick-input-box input');
    const busy = this.quickInput.locator('.monaco-progress-container.active');
    await this.quickInput.locator('.monaco-list-row', { hasText: '..' }).first().waitFor();
    await busy.waitFor({ state: 'detached' });
    await input.fill(file);
    // Looking and accepting are one step, or a spare Enter could answer whatever is asked next.
    await until(() =>
      this.quickInput.evaluate((widget, file) => {
        const field = widget.querySelector<HTMLInputElement>('.quick-input-box input');
        if (!field.checkVisibility() || field.value !== file) return true;
        widget.querySelector<HTMLElement>('.quick-input-action .monaco-button').click();
        return false;
      }, file),
    );
  }

  /** Types into the open quick pick, and accepts the row that has this text. */
  async pick(label: string, typed = label) {
    await this.quickInput.locator('.quick-input-box input').fill(typed);
    await this.quickInput.locator('.monaco-list-row', { hasText: label }).first().click();
  }

  /** Answers the input box that `question` finds. */
  async answer(question: string, text: string) {
    const input = await this.question(question);
    await input.fill(text);
    await input.press('Enter');
  }

  notification(text: string | RegExp) {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  get dialog() {
    return this.page.locator('.monaco-dialog-box');
  }

  /** A section of the sidebar, by its title. */
  view(title: string) {
    const heading = this.page.locator('.pane-header .title').getByText(title, { exact: true });
    return this.page.locator('.part.sidebar .pane', { has: heading });
  }

  /** The rows of a sidebar tree that have exactly this label. */
  row(view: string, label: string) {
    const name = this.page.locator('.label-name').getByText(label, { exact: true });
    return this.view(view).getByRole('treeitem').filter({ has: name });
  }

  /** The labels of a sidebar tree's rows, from the top, as far as they are drawn. */
  async labels(view: string) {
    const rows = await this.view(view)
      .getByRole('treeitem')
      .evaluateAll((all) =>
        all.map((row) => [Number(row.dataset.index), row.querySelector('.label-name').textContent]),
      );
    return rows.sort(([a], [b]) => a - b).map(([, label]) => label);
  }

  async expand(view: string, label: string) {
    await this.treesSettled();
    const row = this.row(view, label);
    if ((await row.getAttribute('aria-expanded')) === 'false') await row.click();
  }

  /**
   * Waits out the redraws that earlier writes have caused. During one, VS Code forgets the rows,
   * and a row's command arrives without its row. The timers run in the extension host, behind those
   * that they wait for, so a slow machine does not change the order.
   */
  async treesSettled() {
    await this.run(async ({ commands }, delayMs) => {
      for (let timers = 2; timers > 0; timers--) {
        await new Promise((resolve) => setTimeout(resolve, delayMs));
      }
      // The page asks for each level of a tree in a round trip of its own.
      for (let levels = 3; levels > 0; levels--) await commands.executeCommand('noop');
    }, redrawDelayMs);
  }

  /** Presses one of the buttons that a row shows under the mouse. */
  async rowButton(row: Locator, name: string) {
    await this.treesSettled();
    await row.hover();
    await row.getByRole('button', { name }).click();
  }

  async drag(row: Locator, target: Locator) {
    await this.treesSettled();
    await row.dragTo(target);
  }

  /** Chooses from a row's context menu. */
  async menu(row: Locator, entry: string) {
    await this.treesSettled();
    await row.click({ button: 'right' });
    // A menu ignores the mouse for a moment after it opens.
    await this.page.getByRole('menuitem', { name: entry }).first().hover();
    await this.page.keyboard.press('Enter');
  }

  /** The page that is showing in a webview and holds the selector. */
  webview(selector = 'body > :not(script)'): Promise<Frame> {
    return until(async () => {
      for (const frame of this.page.frames()) {
        const outer = frame.parentFrame();
        if (!outer?.parentFrame()) continue;
        const [inner, holder] = await Promise.all([frame.frameElement(), outer.frameElement()]);
        const showing =
          (await inner.getAttribute('id')) === 'active-frame' && (await holder.isVisible());
        if (showing && (await frame.locator(selector).count()) > 0) return frame;
      }
      throw new Error(`No webview shows ${selector}.`);
    });
  }

  /** Dismisses whatever is open, and closes every tab without saving. */
  async reset() {
    if (await this.dialog.isVisible()) await this.page.keyboard.press('Escape');
    const lastToastAt = await this.lastToastAt();
    await this.run(async ({ commands, window }) => {
      await commands.executeCommand('workbench.action.closeQuickOpen');
      await commands.executeCommand('notifications.clearAll');
      const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
      for (let left = tabs.length; left > 0; left--) {
        await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
      }
    });
    await until(() => Date.now() > lastToastAt + toastWindowMs);
  }

  /** The first toast makes the holder, so a holder that is not watched yet counts as news. */
  private lastToastAt() {
    return this.page.evaluate(() => {
      const holder = document.querySelector<HTMLElement>('.notifications-toasts');
      if (holder && !holder.dataset.lastAt) {
        holder.dataset.lastAt = String(Date.now());
        new MutationObserver((changes) => {
          if (changes.some(({ addedNodes }) => addedNodes.length > 0)) {
            holder.dataset.lastAt = String(Date.now());
          }
        }).observe(holder, { childList: true });
      }
      return Number(holder?.dataset.lastAt ?? 0);
    });
  }

  async reload() {
    const next = this.nextBridge();
    // The window goes before it can answer.
    this.command('workbench.action.reloadWindow').catch(() => undefined);
    this.bridge = await next;
  }

  /** Closes the window as a person does, and waits for its extension host to end. */
  async close() {
    const pid = await this.pid;
    await this.page.close({ runBeforeUnload: true });
    await until(() => this.page.isClosed());
    // A server keeps the host of a closed page for a while, in case the page comes back.
    await endProcess(pid);
  }

  async screenshot(name: string) {
    const file = path.join(root, 'test-results', `${name.replace(/\W+/g, '-').slice(0, 80)}.png`);
    await this.page.screenshot({ path: file });
    return file;
  }
}
