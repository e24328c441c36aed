import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { _electron, chromium, type Page } from 'playwright-core';
import { findBrowser } from '../../../scripts/toolchain/browser';
import { endGroup, startCodeServer } from '../../../scripts/toolchain/code-server';
import {
  type EditorProgram,
  environmentFor,
  flagsFor,
  type Profile,
} from '../../../scripts/toolchain/editor';
import { isUnderMocha, scratchFolder } from '../../support/scratch';
import { fewerBuiltIns } from './built-ins';

/** All that differs between code-server and the desktop app. */
export interface Driver {
  open(workspace: string): Promise<Page>;
  /** Closes what is still open, and forgets what the editor keeps outside the profile. */
  clear(): Promise<void>;
  stop(): Promise<void>;
}

const viewport = { width: 1280, height: 800 };

const offline = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE site.localhost',
];

/**
 * These save processor time in tests. All windows share a process, and so the editor's compiled
 * code, and V8's optimizing compilers are off. Benchmarks must go without them.
 */
const thrifty = [
  '--process-per-site',
  '--disable-site-isolation-trials',
  '--js-flags=--no-opt --no-maglev',
];

export async function driveServer(program: EditorProgram, profile: Profile, env): Promise<Driver> {
  const executablePath = findBrowser();
  const [server, context] = await Promise.all([
    startCodeServer(program, profile, env, fewerBuiltIns(program)),
    // Only a persistent context keeps the editor's compiled code from one window to the next.
    chromium.launchPersistentContext(scratchFolder(), {
      executablePath,
      args: isUnderMocha ? [...offline, ...thrifty] : offline,
      viewport,
      permissions: ['clipboard-read', 'clipboard-write'],
      // Compressing the editor's code takes the server seconds.
      extraHTTPHeaders: { 'Accept-Encoding': 'identity' },
    }),
  ]);
  const blank = context.pages()[0] ?? (await context.newPage());
  // While a page of the site is open, its process stays for the next window.
  await blank.goto(`${server.address}/healthz`);
  const devTools = await context.newCDPSession(blank);
  return {
    async open(workspace) {
      const page = await context.newPage();
      page.on('dialog', (dialog) => dialog.accept());
      const kind = workspace.endsWith('.code-workspace') ? 'workspace' : 'folder';
      await page.goto(`${server.address}/?${kind}=${encodeURIComponent(workspace)}`, {
        timeout: 120_000,
      });
      return page;
    },
    async clear() {
      for (const page of context.pages()) if (page !== blank) await page.close();
      const storageTypes = 'indexeddb,local_storage';
      await devTools.send('Storage.clearDataForOrigin', { origin: server.address, storageTypes });
    },
    async stop() {
      await context.close();
      const ended = once(server.child, 'exit');
      endGroup(server.child);
      await ended;
    },
  };
}

export function driveDesktop(program: EditorProgram, profile: Profile, env): Driver {
  const args = [...flagsFor(profile), '--disable-updates', '--use-inmemory-secretstorage'];
  const environment = { ...environmentFor(program, profile), ...env };
  let app;
  async function stop() {
    await app?.close();
    app = undefined;
  }
  return {
    async open(workspace) {
      if (!app) {
        const options = { executablePath: program.executable, env: environment };
        app = await _electron.launch({ ...options, args: [...args, workspace] });
        return app.firstWindow();
      }
      const page = app.waitForEvent('window');
      spawn(program.executable, [...args, '--new-window', workspace], { env: environment });
      return page;
    },
    clear: stop,
    stop,
  };
}
