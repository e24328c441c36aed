import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { skillFolders } from '../../src/library/skills/locations';
import { readAccess, updateAccess } from '../../src/mcp/access';
import { addPrompt, anApp, bodyOf, edit, namesIn } from '../skills/support';
import { freePort } from '../support/mcp';
import { eventually } from '../support/until';
import { assertAccessible } from './harness/accessibility';
import { useEditor } from './harness/editor';

describe('prompts as skills in the editor', () => {
  const editor = useEditor({
    prepare: async ({ directory }) => updateAccess(directory, { port: await freePort() }),
  });
  const folders = skillFolders({}, editor.profile.home);
  const [agents, claude] = folders;
  const names = () => folders.map(namesIn);
  const fileIn = (folder: string) => path.join(folder, 'proofread', 'SKILL.md');
  const bodies = () => folders.map((folder) => bodyOf(readFileSync(fileIn(folder), 'utf8')));
  const answerDialog = (name: string) =>
    editor.window.dialog.getByRole('button', { name, exact: true }).click();
  let proofread;

  async function openPage() {
    await editor.window.command('snipwell.connectApps');
    return editor.window.webview('.folders');
  }

  before(() => (proofread = addPrompt(editor.library, 'Proofread', 'Fix the spelling.')));
  afterEach(() => editor.window.reset());

  it('asks before a command turns them on, and the page turns them off', async () => {
    const { window } = editor;
    const page = await openPage();
    await page.getByText('Your prompts would make 1 skill.').waitFor();
    const skills = page.getByRole('switch', { name: 'Keep my prompts as skills' });
    assert.ok(await skills.isDisabled());

    const starting = window.command('snipwell.startSkills');
    await window.dialog.getByText('This also turns sharing on').waitFor();
    assert.equal(readAccess(editor.directory).skills, false);
    await answerDialog('Keep as Skills');
    await starting;
    await eventually(names, [['proofread'], ['proofread']]);
    await page.getByText(/Your prompts make 1 skill\..* about \d+ tokens/).waitFor();
    assert.equal(await page.locator('.folders li').count(), 2);

    await skills.click();
    await eventually(names, [[], []]);
  });

  it('has in the palette only the command that would change the switch', async () => {
    const { window } = editor;
    const offered = async () =>
      (await window.quickInput.locator('.label-name').allInnerTexts()).filter((label) =>
        label.includes('Prompts as Skills'),
      );
    for (const [skills, title] of [
      [true, 'Snipwell: Stop Keeping Prompts as Skills'],
      [false, 'Snipwell: Keep Prompts as Skills…'],
    ]) {
      updateAccess(editor.directory, { share: true, skills });
      // An open palette keeps the commands that it started with.
      await eventually(async () => {
        await window.command('workbench.action.closeQuickOpen');
        await window.command('workbench.action.quickOpen', '>Snipwell Skills');
        await window.quickInput.getByText('Prompts as').first().waitFor();
        return offered();
      }, [title]);
    }
  });

  it('marks a prompt that an app wrote, and shows what it would run before approving', async () => {
    const { window, library } = editor;
    updateAccess(editor.directory, { share: true, skills: true });
    addPrompt(library, 'Release notes', 'Sum up these commits:\n!`git log -20`', {}, anApp);
    await window.command('snipwell.snippets.focus');
    await window.expand('Snippets', 'Prompts');
    const row = window.row('Snippets', 'Release notes');
    await row.getByText('needs approval').waitFor();
    await eventually(names, [['proofread'], ['proofread']]);

    await window.rowButton(row, 'Approve');
    await window.dialog.getByText(/without asking:\s*!`git log -20`/).waitFor();
    await window.screenshot('approve');
    await answerDialog('Approve');
    await row.getByText('needs approval').waitFor({ state: 'detached' });
    await eventually(() => namesIn(agents), ['proofread', 'release-notes']);
  });

  it('offers to take in an edit by hand, or to overwrite it', async () => {
    const { window, library } = editor;
    updateAccess(editor.directory, { share: true, skills: true });
    addPrompt(library, 'Explain an error', 'Explain it.', {}, anApp);
    await eventually(bodies, ['Fix the spelling.', 'Fix the spelling.']);
    const page = await openPage();
    edit(fileIn(claude), /spelling\.$/, 'grammar.');
    await page.getByText('It no longer follows "Proofread".').waitFor();
    await page.getByRole('button', { name: 'Approve… Explain an error' }).waitFor();
    await page.locator('.rows').last().scrollIntoViewIfNeeded();
    await window.screenshot('skills');
    await assertAccessible(page);

    await page.getByRole('button', { name: 'Take Edit In' }).click();
    await eventually(bodies, ['Fix the grammar.', 'Fix the grammar.']);
    assert.equal(library.snippets.get(proofread.id).text, 'Fix the grammar.');
    await page.getByText('Edited by hand').waitFor({ state: 'detached' });

    edit(fileIn(agents), /grammar\.$/, 'tone.');
    await page.getByRole('button', { name: 'Overwrite' }).click();
    await answerDialog('Discard Edit');
    await eventually(bodies, ['Fix the grammar.', 'Fix the grammar.']);
  });
});
