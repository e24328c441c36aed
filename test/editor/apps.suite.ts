import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { user } from '../../src/library/model/model';
import { backupFolder } from '../../src/library/store/backup-folder';
import { readAccess, updateAccess } from '../../src/mcp/access';
import { urlAt } from '../../src/mcp/install/clients/setups';
import { installedPath } from '../../src/mcp/install/programs';
import { argumentsPassed, installedShells } from '../apps/shells';
import {
  callTool,
  closeMcp,
  connectHttp,
  connectStdio,
  freePort,
  onCloseMcp,
  runningHosts,
} from '../support/mcp';
import { until } from '../support/until';
import { assertAccessible } from './harness/accessibility';
import { useEditor } from './harness/editor';

describe('AI apps in the editor', () => {
  const editor = useEditor({
    settings: { 'chat.disableAIFeatures': false },
    prepare: async ({ directory }) => updateAccess(directory, { port: await freePort() }),
  });
  const access = () => readAccess(editor.directory);
  const set = (changes) => updateAccess(editor.directory, changes);

  async function openPage(window = editor.window) {
    await window.command('snipwell.connectApps');
    return window.webview('details');
  }

  async function openRunningPage() {
    set({ share: true });
    const page = await openPage();
    await page.getByText(`Running at ${urlAt(access().port)}`, { exact: true }).waitFor();
    return page;
  }

  async function copied(button, window = editor.window) {
    await window.run((vscode) => vscode.env.clipboard.writeText(''));
    await button.click();
    return until(async () => (await window.clipboard()) || false);
  }

  async function ping({ port, key }) {
    const headers = { Authorization: `Bearer ${key}`, 'Content-Type': 'application/json' };
    const body = '{"jsonrpc":"2.0","id":1,"method":"ping"}';
    return (await fetch(urlAt(port), { method: 'POST', headers, body })).status;
  }

  const answerDialog = (name) => editor.window.dialog.getByRole('button', { name }).click();

  afterEach(async () => {
    await closeMcp();
    set({ share: false, change: false });
    await editor.window.reset();
  });

  it('asks before a command turns a switch on, and not before it turns one off', async () => {
    const { window } = editor;
    const switches = () => [access().share, access().change];
    assert.deepEqual(switches(), [false, false]);

    for (const command of ['snipwell.startSharing', 'snipwell.allowChanges']) {
      const asking = window.command(command);
      await window.dialog.getByText('keep passwords out').waitFor();
      await answerDialog('Cancel');
      await asking;
      assert.deepEqual(switches(), [false, false]);
    }
    await Promise.all([window.command('snipwell.startSharing'), answerDialog('Share')]);
    assert.deepEqual(switches(), [true, false]);
    assert.equal(await ping(access()), 200);
    await Promise.all([window.command('snipwell.allowChanges'), answerDialog('Allow')]);
    assert.deepEqual(switches(), [true, true]);

    await window.command('snipwell.forbidChanges');
    assert.deepEqual(switches(), [true, false]);
    await window.command('snipwell.stopSharing');
    assert.deepEqual(switches(), [false, false]);
  });

  it("gives the editor's own agent the library while it is shared, with no set-up", async () => {
    const { window } = editor;
    editor.library.snippets.create({ title: 'Sign-off', text: 'Kind regards' }, user);
    const tool = 'mcp_snipwell_search_snippets';
    const hasTool = () =>
      window.run((vscode, tool) => vscode.lm.tools.some(({ name }) => name === tool), tool);
    const start = () =>
      window.command('workbench.mcp.startServer', '*', { waitForLiveTools: true });
    await until(async () => !(await hasTool()));

    set({ share: true });
    await until(() => start().then(hasTool));
    const answer = await window.run(async (vscode, tool) => {
      const options = { input: { query: 'regards' }, toolInvocationToken: undefined };
      return (await vscode.lm.invokeTool(tool, options)).content[0].value;
    }, tool);
    assert.equal(JSON.parse(answer).snippets[0].title, 'Sign-off');
    const page = await openPage();
    await page.locator('summary', { hasText: /this editor.*Last connected/ }).waitFor();

    set({ share: false });
    await until(async () => !(await hasTool()));
  });

  it('copies a Claude Code command with the real paths, and says that sharing is off', async () => {
    await editor.window.command('snipwell.copyClaudeCodeCommand');
    const line = await editor.window.clipboard();
    const [[, , , , name, runtime, relay]] = argumentsPassed(
      installedShells[0],
      ['claude'],
      [line],
    );
    assert.equal(name, 'snipwell');
    assert.equal(runtime, await editor.window.run(() => process.execPath));
    assert.equal(relay.toLowerCase(), installedPath(editor.directory, 'relay.js').toLowerCase());
    await editor.window.notification('until you share your library').waitFor();
  });

  it('flips the switches and opens an app from the keyboard, and follows other windows', async () => {
    const page = await openPage();
    const { keyboard } = editor.window.page;
    await page.getByText('Not running, because sharing is off.').waitFor();
    await page.getByRole('switch', { name: 'Share my library' }).focus();
    await keyboard.press('Space');
    await page.getByText('Running at').waitFor();
    await keyboard.press('Tab');
    await keyboard.press('Space');
    await until(() => access().share && access().change);

    await page.getByLabel('Shell').focus();
    for (const key of ['Tab', 'Tab', 'Enter', 'Tab']) await keyboard.press(key);
    set({ change: false });
    await page.getByRole('switch', { name: 'change items', checked: false }).waitFor();
    await editor.window.run((vscode) => vscode.env.clipboard.writeText(''));
    await keyboard.press('Enter');
    await until(async () => (await editor.window.clipboard()).startsWith('claude mcp add'));
  });

  it('offers a curl line that works as it stands, and never shows the key', async () => {
    const page = await openRunningPage();
    await page.getByText('Any other app', { exact: true }).click();
    const line = await copied(page.getByRole('button', { name: 'With curl' }));

    const { file, flags } = installedShells[0];
    const env = { ...process.env, no_proxy: '*' };
    const reply = execFileSync(file, [...flags, '-c', line], { env, encoding: 'utf8' });
    assert.equal(JSON.parse(reply).result.tools[0].name, 'search_snippets');
    assert.ok(!(await page.content()).includes(access().key));
    await page.locator('pre', { hasText: /curl.* -sS .*Bearer •+/ }).waitFor();
  });

  it('quotes for the shell that is chosen', async () => {
    const page = await openPage();
    await page.getByLabel('Shell').selectOption('PowerShell');
    await page.getByText('Copilot CLI', { exact: true }).click();
    await page.locator('pre', { hasText: /^copilot .*'--' '/ }).waitFor();
    const button = page.getByRole('button', { name: 'Copilot CLI: Through the relay' });
    assert.match(await copied(button), / '--' '/);
  });

  it('copies and replaces the key, and moves to another port', async () => {
    const page = await openRunningPage();
    const old = access();
    assert.equal(await copied(page.getByRole('button', { name: 'Copy Key' })), old.key);

    await page.getByRole('button', { name: 'New Key', exact: true }).click();
    await answerDialog('New Key');
    await until(() => access().key !== old.key);
    assert.deepEqual([await ping(old), await ping(access())], [401, 200]);

    const field = page.getByRole('spinbutton', { name: 'Port' });
    await field.fill('70000');
    await field.press('Enter');
    assert.match(await field.evaluate((input) => input.validationMessage), /65535/);
    const port = await freePort();
    await field.fill(String(port));
    await field.press('Enter');
    await editor.window.page.locator('.statusbar', { hasText: `port is now ${port}` }).waitFor();
    await page.getByText(`Running at ${urlAt(port)}`).waitFor();
    assert.equal(await ping(access()), 200);
  });

  it('keeps the key out of every file but its own, logs and backups included', async () => {
    const page = await openRunningPage();
    const { key } = access();
    await copied(page.getByRole('button', { name: 'Copy Key' }));
    await callTool(await connectHttp(editor.directory), 'create_snippet', { text: 'backed up' });
    assert.equal(await ping({ ...access(), key: `${key}0` }), 401);
    await editor.window.command('snipwell.backUpNow');
    await editor.window.notification('Backed up').waitFor();

    const logs = path.join(editor.profile.userData, 'logs');
    const folders = [editor.directory, backupFolder(editor.directory), logs];
    // A file may go between being listed and being read.
    const holders = await until(() =>
      folders
        .flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
        .filter((entry) => entry.isFile())
        .filter(({ parentPath, name }) => readFileSync(path.join(parentPath, name)).includes(key)),
    );
    assert.deepEqual(
      holders.map(({ name }) => name),
      ['access.json'],
    );
  });

  it('says when each app last connected, with its name as text', async () => {
    const page = await openRunningPage();
    const seen = (name) => page.locator('summary', { hasText: name }).locator('.seen');
    assert.equal(await seen('Codex').innerText(), '');

    await connectStdio(editor.directory, { name: 'codex-mcp-client' });
    await seen('Codex').getByText('Last connected').waitFor();
    await connectHttp(editor.directory, { name: '<img src=x>' });
    await seen('Any other app').getByText('(<img src=x>)').waitFor();
  });

  it('warns while another program has the port, and leaves it with a new key', async () => {
    const other = createServer().listen(0, '127.0.0.1');
    await once(other, 'listening');
    onCloseMcp(() => other.close());
    const page = await openPage();
    const old = set({ share: true, port: other.address().port });

    const warning = `Another program is using port ${old.port}`;
    await page.getByText(warning).waitFor();
    await page.getByRole('button', { name: 'Use Another Port' }).waitFor();
    await editor.window.notification(warning).waitFor();
    await editor.window.screenshot('apps port taken');
    await once(other.close(), 'close');
    await page.getByText('Running at').waitFor();
    await editor.window.notification(warning).waitFor({ state: 'hidden' });

    await once(other.listen(0, '127.0.0.1'), 'listening');
    old.port = set({ port: other.address().port }).port;
    const link = editor.window.notification(`port ${old.port}`).getByText('Choose another port');
    await link.click();
    await page.getByRole('button', { name: 'Use Another Port' }).click();
    await link.waitFor({ state: 'hidden' });

    await page.getByText('Running at').waitFor();
    assert.notEqual(access().port, old.port);
    assert.notEqual(access().key, old.key);
    assert.equal(await ping(access()), 200);
  });

  it('is accessible in every theme, and fits a narrow column', async () => {
    const { window } = editor;
    const page = await openRunningPage();
    const remote = Boolean(await window.run((vscode) => vscode.env.remoteName));
    assert.equal(await page.getByText('this window is connected to').isVisible(), remote);
    for (const summary of await page.locator('summary').all()) await summary.click();

    async function screenshots(name) {
      for (const [part, selector] of Object.entries({ top: 'h1', texts: 'pre', key: 'form' })) {
        await page
          .locator(selector)
          .first()
          .evaluate((element) => element.scrollIntoView({ block: 'center' }));
        await window.screenshot(`apps ${name} ${part}`);
      }
    }

    const themeKinds = { light: 'light', 'high contrast': 'high-contrast', dark: 'dark' };
    for (const [theme, kind] of Object.entries(themeKinds)) {
      await window.setTheme(theme);
      await page.locator(`body[data-vscode-theme-kind=vscode-${kind}]`).waitFor();
      await assertAccessible(page);
      await screenshots(theme);
    }

    const groups = [{ size: 0.25 }, { size: 0.75 }];
    await window.command('vscode.setEditorLayout', { orientation: 0, groups });
    await until(() => page.evaluate('innerWidth < 340'));
    await screenshots('narrow');
    const overflow = 'document.documentElement.scrollWidth - document.documentElement.clientWidth';
    assert.equal(await page.evaluate(overflow), 0);
    await window.command('workbench.action.editorLayoutSingle');
  });

  it('hands the port and the relays to another window when its own closes', async function () {
    // Opening a window takes as long as starting the editor.
    this.timeout(180_000);
    await openRunningPage();
    const first = editor.window;
    const client = await connectStdio(editor.directory);
    const { id } = await callTool(client, 'create_snippet', { text: 'before the move' });
    const second = await editor.openWindow();
    const page = await openPage(second);
    await page.getByText('in another window').waitFor();

    await first.close();
    await page.getByText(`Running at ${urlAt(access().port)}`, { exact: true }).waitFor();
    assert.equal(await ping(access()), 200);
    const holders = runningHosts(editor.directory).filter(({ port }) => port === access().port);
    assert.deepEqual(
      holders.map(({ pid }) => pid),
      [await second.pid],
    );
    assert.equal((await callTool(client, 'get_snippet', { id })).text, 'before the move');
  });
});
