import assert from 'node:assert/strict';
import { user } from '../../src/library/model/model';
import { eventually } from '../support/until';
import { previewText, useEditing } from './editing';
import { useEditor } from './harness/editor';

const letter = 'Dear {{input:Name}},\n{{input:Details…}}\n{{choose:Closing=Best|Regards}}';

describe('The answers form', () => {
  const editor = useEditor();
  const editing = useEditing(editor);

  async function copy(text: string, title = 'Letter') {
    const { id } = editor.library.snippets.create({ title, text, syntax: 'template' }, user);
    await editor.window.run(({ env }) => env.clipboard.writeText('untouched'));
    await editor.window.begin('snipwell.copySnippet', id);
    return editor.window.webview('form :focus');
  }

  /** Waits for the form to close. A browser lets only a page that has the focus read the clipboard. */
  async function copied() {
    const { window } = editor;
    await window.page.locator('.tab', { hasText: 'Fill In' }).waitFor({ state: 'detached' });
    await window.page.locator('.part.editor').click();
    return (await window.clipboard()).replaceAll('\r\n', '\n');
  }

  it('is filled in from the keyboard alone, and takes answers as they are', async () => {
    const page = await copy(letter);
    for (const typed of ['{{date}}', '$1 <b>\n\\ ', 'R']) {
      await editing.keyboard.type(typed);
      await editing.keyboard.press('Tab');
    }
    const filled = 'Dear {{date}},\n$1 <b>\n\\ \nRegards';
    await eventually(() => previewText(page), filled);
    await editing.keyboard.press('Enter');
    await eventually(copied, filled);
  });

  it('keeps its answers through a missing one, Escape, a tab switch and closing', async () => {
    const page = await copy(letter);
    await editing.keyboard.type('Ada');
    await editing.keyboard.press('ControlOrMeta+Enter');
    await page.locator('textarea:focus:invalid').waitFor();
    await editing.keyboard.press('Escape');
    await editor.window.openText('elsewhere');
    await editor.window.command('workbench.action.previousEditor');
    await editor.window.command('workbench.action.closeActiveEditor');
    await editor.window.dialog.getByRole('button', { name: 'Cancel' }).click();
    await (await editor.window.webview('form :focus')).getByLabel('Details').click();
    await editing.keyboard.type('Thanks');
    await editing.keyboard.press('ControlOrMeta+Enter');
    await eventually(copied, 'Dear Ada,\nThanks\nBest');
  });

  it('is left with Escape while it is empty', async () => {
    await copy(letter);
    await editing.keyboard.press('Escape');
    assert.equal(await copied(), 'untouched');
  });

  it('stays open, and says why, when the answers make the text too long', async () => {
    const page = await copy('{{input:Text…}}'.repeat(1000));
    await page.getByLabel('Text', { exact: true }).fill('x'.repeat(2001));
    await page.getByRole('button', { name: 'Copy' }).click();
    await page.getByRole('alert').getByText('2,000,000').waitFor();
    await editor.window.command('workbench.action.closeActiveEditor');
    await editor.window.dialog.getByRole('button', { name: 'Discard' }).click();
  });

  it('shows markup as text, and is accessible in every theme', async () => {
    const title = '<i>Letter</i> $(zap)';
    const page = await copy(letter, title);
    assert.equal(await page.getByRole('heading', { level: 1 }).textContent(), title);
    await editing.checkLooks(page, 'answers');
  });
});
