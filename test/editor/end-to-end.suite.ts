import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { readAccess, updateAccess } from '../../src/mcp/access';
import { installedPath } from '../../src/mcp/install/programs';
import { corpusSnippets, generatedSnippets } from '../support/generated-items';
import { callTool, closeMcp, connectStdio, freePort, windowlessHosts } from '../support/mcp';
import { scratchFolder } from '../support/scratch';
import { eventually, until } from '../support/until';
import { Editing } from './editing';
import { useEditor } from './harness/editor';
import type { Window } from './harness/window';

const corpus = corpusSnippets();

// One story: each test goes on from where the one before it ended.
describe(`one library of 10,000 ${corpus ? 'public' : 'generated'} snippets, end to end`, () => {
  const editor = useEditor({
    settings: { 'chat.disableAIFeatures': false },
    prepare: async ({ directory }) => updateAccess(directory, { port: await freePort() }),
  });
  const text = 'cd $HOME && echo "${1:x}" \\\\server\\share\\\n\t{{date}} \\$ }';
  const title = 'Saved by an agent';
  const connect = (name) =>
    connectStdio(editor.directory, { name, relay: installedPath(editor.directory, 'relay.js') });
  let client, id;

  afterEach(() => editor.window.reset());
  after(closeMcp);

  it('imports JSON Lines from the command', async function () {
    this.timeout(180_000);
    const { window } = editor;
    const file = path.join(scratchFolder(), 'snippets.jsonl');
    const samples = corpus ?? generatedSnippets(10_000);
    writeFileSync(file, samples.map((sample) => JSON.stringify(sample)).join('\n'));
    await window.beginImport(file);
    await (await window.question('Press Enter to import')).press('Enter');
    await window.notification('Imported').waitFor({ timeout: 120_000 });
    const distinct = new Set(
      samples.map((one) => JSON.stringify([one.folder, one.title, one.text])),
    );
    const counts = editor.library.lists.folderCounts({ withHidden: true });
    assert.equal(
      counts.reduce((sum, { count }) => sum + count, 0),
      distinct.size,
    );
  });

  it('shares nothing until the person says so', async () => {
    const { window } = editor;
    client = await connect('first-app');
    await assert.rejects(callTool(client, 'list_folders'), /Snipwell: /);
    await window.begin('snipwell.startSharing');
    await window.dialog.getByRole('button', { name: 'Share' }).click();
    await until(() => callTool(client, 'list_folders'));
    assert.deepEqual(windowlessHosts(editor.directory), []);
  });

  it('shows in the tree what a client saves through the relay', async () => {
    await editor.window.command('snipwell.snippets.focus');
    ({ id } = await callTool(client, 'create_snippet', { title, text }));
    await editor.window.row('Snippets', title).waitFor();
    await editor.window.screenshot('agent saved');
  });

  it('inserts it from the picker, character for character', async () => {
    const { window } = editor;
    await window.openText();
    await window.begin('snipwell.insertSnippet');
    await window.pick(title, 'agent saved by');
    await eventually(() => window.text(), text);
  });

  it('gives the client an edit that is saved in the webview', async () => {
    const editing = new Editing(editor);
    await editor.window.row('Snippets', title).click();
    await editing.typeAtEnd(await editing.page(), ' edited');
    await editing.save();
    const read = async () => (await callTool(client, 'get_snippet', { id })).text;
    await eventually(read, `${text} edited`);
  });

  it("answers VS Code's own MCP client", async () => {
    const answer = await until(() =>
      editor.window.run(async ({ commands, lm }, query) => {
        await commands.executeCommand('workbench.mcp.startServer', '*', { waitForLiveTools: true });
        const result = await lm.invokeTool('mcp_snipwell_search_snippets', { input: { query } });
        return result.content[0].value;
      }, title),
    );
    assert.equal(JSON.parse(answer).snippets[0].id, id);
  });

  it("asks the person for a field, in a form that VS Code's client shows", async () => {
    const { window } = editor;
    const letter = { title: 'Zesty letter', text: 'Dear {{input:First name}}', placeholders: true };
    const { id } = await callTool(client, 'create_snippet', letter);
    const fillIn = async () => {
      await window.notification('Fill in "Zesty letter"').getByText('Respond').click();
      await window.question('First name');
      await window.pick('reader');
    };
    const [answer] = await Promise.all([
      window.run(async ({ lm }, id) => {
        const result = await lm.invokeTool('mcp_snipwell_get_snippet', { input: { id } });
        return result.content[0].value;
      }, id),
      fillIn(),
    ]);
    assert.equal(JSON.parse(answer).text, 'Dear reader');
  });

  it('answers curl', () => {
    const { port, key } = readAccess(editor.directory);
    const reply = execFileSync('curl', [
      ...['-s', '--noproxy', '*', `http://127.0.0.1:${port}/mcp`],
      ...['-H', `Authorization: Bearer ${key}`, '-H', 'Content-Type: application/json'],
      ...['-d', '{"jsonrpc":"2.0","id":1,"method":"tools/list"}'],
    ]);
    assert.ok(JSON.parse(String(reply)).result.tools.some(({ name }) => name === 'get_snippet'));
  });

  it('lists and fills a snippet in Prompts as a prompt', async () => {
    const prompt = { title: 'Zesty Résumé', text: 'Sum up {{input:Topic}}.', folder: 'Prompts' };
    await callTool(client, 'create_snippet', { ...prompt, placeholders: true });
    const prompts = [];
    let cursor;
    do {
      const page = await client.listPrompts({ cursor });
      prompts.push(...page.prompts);
      cursor = page.nextCursor;
    } while (cursor);
    assert.ok(prompts.some(({ name }) => name === 'zesty-resume'));
    const { messages } = await client.getPrompt({
      name: 'zesty-resume',
      arguments: { topic: '$1' },
    });
    assert.deepEqual(messages, [{ role: 'user', content: { type: 'text', text: 'Sum up $1.' } }]);
  });

  it('keeps every save when two windows and two relays save at once', async function () {
    this.timeout(240_000);
    const windows = [editor.window, await editor.openWindow()];
    const clients = [client, await connect('second-app')];
    const saved = [];
    let windowsBusy = true;

    async function saveInWindow(window: Window, which: number) {
      for (let round = 0; round < 5; round++) {
        const text = `window ${which}, save ${round}`;
        await window.openText(text);
        await window.command('editor.action.selectAll');
        const saving = window.command('snipwell.saveSelection');
        await window.answer('Save as Snippet', text);
        await saving;
        saved.push(text);
      }
    }
    async function saveInRelay(relay, which: number) {
      for (let round = 0; windowsBusy; round++) {
        const text = `relay ${which}, save ${round}`;
        await callTool(relay, 'create_snippet', { text });
        saved.push(text);
      }
    }
    const inWindows = Promise.all(windows.map(saveInWindow)).finally(() => (windowsBusy = false));
    await Promise.all([inWindows, ...clients.map(saveInRelay)]);

    assert.ok(saved.includes('relay 0, save 1') && saved.includes('relay 1, save 1'));
    const amiss = saved.filter((text) => editor.library.snippets.withText(text).length !== 1);
    assert.deepEqual(amiss, []);
  });
});
