import assert from 'node:assert/strict';
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { libraryFolderOf, type Profile, profileIn } from '../../../scripts/toolchain/editor';
import type { Library } from '../../../src/library/library';
import { accessFile } from '../../../src/mcp/access';
import { openLibrary } from '../../support/library';
import { stopWindowlessHosts } from '../../support/mcp';
import { scratchFolder } from '../../support/scratch';
import { listenForBridges } from './bridge';
import { driveDesktop, type Driver, driveServer } from './drivers';
import { installed } from './installation';
import { Window } from './window';

const calmSettings = {
  'chat.disableAIFeatures': true,
  'editor.cursorBlinking': 'solid',
  'editor.minimap.enabled': false,
  'extensions.autoCheckUpdates': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'files.simpleDialog.enable': true,
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.enabled': false,
  'telemetry.telemetryLevel': 'off',
  'window.dialogStyle': 'custom',
  'window.menuStyle': 'custom',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.editor.languageDetection': false,
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
};

const tables = ['items', 'folders', 'variables', 'activity', 'apps', 'settings', 'synced'];

/** A real editor with the packaged extension, on a clean profile with a scratch home. */
export class Editor {
  readonly profile: Profile = profileIn(scratchFolder());
  /** The library folder. */
  readonly directory = libraryFolderOf(this.profile);
  private readonly settingsFile = path.join(this.profile.userData, 'User', 'settings.json');
  readonly windows: Window[] = [];
  private running?: { driver: Driver; bridges: Awaited<ReturnType<typeof listenForBridges>> };
  private connection?: Library;

  constructor(settings: Record<string, unknown> = {}) {
    this.createProfile(settings);
  }

  /** The test's own connection, as another process would have. */
  get library(): Library {
    return (this.connection ??= openLibrary(this.directory));
  }

  /** The window that was opened first. */
  get window(): Window {
    return this.windows[0];
  }

  /** Starts the editor if need be. Each window has its own extension host and workspace folder. */
  async openWindow(workspace = path.join(scratchFolder(), 'project')): Promise<Window> {
    if (!existsSync(workspace)) mkdirSync(workspace, { recursive: true });
    const { driver, bridges } = (this.running ??= await this.start());
    const [bridge, page] = await Promise.all([bridges.next(), driver.open(workspace)]);
    const window = new Window(page, workspace, bridge, bridges.next);
    this.windows.push(window);
    page.on('close', () => this.windows.splice(this.windows.indexOf(window), 1));
    return window;
  }

  /** Closes every window and the test's own connection, so that nothing has the library open. */
  async closeWindows(): Promise<void> {
    for (const window of [...this.windows]) await window.close();
    this.connection?.close();
    this.connection = undefined;
  }

  /** Leaves a running editor as it was after installing: no window, library, backup or state. */
  async clear(settings: Record<string, unknown> = {}): Promise<void> {
    await this.running?.driver.clear();
    await this.running?.bridges.killHosts();
    await stopWindowlessHosts(this.directory, 'SIGKILL');
    await this.closeWindows();
    const { home, userData } = this.profile;
    const used = globSync(['User', 'logs/**/exthost*'], { cwd: userData });
    for (const folder of [home, ...used.map((name) => path.join(userData, name))]) {
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    }
    this.createProfile(settings);
  }

  /** Empties the library under the open window, shares nothing, and changes to these settings. */
  async reuseWindow(settings: Record<string, unknown> = {}): Promise<void> {
    await this.window.reset();
    const before = JSON.parse(readFileSync(this.settingsFile, 'utf8'));
    const wanted = { ...calmSettings, ...settings };
    for (const name of Object.keys({ ...before, ...wanted })) {
      if (!isDeepStrictEqual(before[name], wanted[name])) await this.window.set(name, wanted[name]);
    }
    rmSync(accessFile(this.directory), { force: true });
    const { store } = this.library;
    store.write(() => tables.forEach((table) => store.run(`DELETE FROM ${table}`)));
  }

  /** Ends the editor at once. The profile stays, and `openWindow` starts it again. */
  async stop(): Promise<void> {
    this.connection?.close();
    await this.running?.driver.stop();
    this.running?.bridges.close();
    this.connection = this.running = undefined;
  }

  private createProfile(settings: Record<string, unknown>) {
    for (const folder of [this.profile.home, this.directory]) {
      mkdirSync(folder, { recursive: true });
    }
    writeFileSync(this.settingsFile, JSON.stringify({ ...calmSettings, ...settings }));
  }

  private async start() {
    const { program, extensions } = await installed();
    const bridges = await listenForBridges();
    const drive = program.kind === 'server' ? driveServer : driveDesktop;
    const env = { SNIPWELL_BRIDGE_PORT: String(bridges.port) };
    return { bridges, driver: await drive(program, { ...this.profile, extensions }, env) };
  }
}

let shared: Editor | undefined;
/** The test file that the open window belongs to. */
let windowOwner: string | undefined;
let stopsAtEnd = false;

/**
 * Gives a `describe` block a window with an empty library, which `prepare` can fill. The first block
 * of a test file gets a new window and an empty home, and the file's other blocks go on in them.
 * All files in a process share the editor and its browser.
 */
export function useEditor({
  settings,
  prepare,
  workspace,
}: {
  settings?: Record<string, unknown>;
  prepare?: (editor: Editor) => unknown;
  workspace?: string;
} = {}): Editor {
  const editor = (shared ??= new Editor());
  before(async function () {
    // The first run also fetches the editor.
    this.timeout(20 * 60_000);
    stopAtEnd(editor, this.test.parent);
    const isFirst = windowOwner !== this.test.file;
    assert.ok(isFirst || !workspace, 'Only the first block of a file can choose the workspace.');
    windowOwner = this.test.file;
    await (isFirst ? editor.clear(settings) : editor.reuseWindow(settings));
    await prepare?.(editor);
    if (isFirst) await editor.openWindow(workspace);
  });
  afterEach(async function () {
    if (this.currentTest?.state !== 'failed') return;
    await editor.window?.screenshot(`failed ${this.currentTest.title}`);
  });
  return editor;
}

/** A parallel job would run a root hook after every file, so there the editor ends with the job. */
function stopAtEnd(editor: Editor, suite: Mocha.Suite) {
  if (stopsAtEnd || process.env.MOCHA_WORKER_ID) return;
  if (suite.parent) return stopAtEnd(editor, suite.parent);
  suite.afterAll(() => editor.stop());
  stopsAtEnd = true;
}
