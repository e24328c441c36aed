import assert from 'node:assert/strict';
import { user } from '../../src/library/model/model';
import { eventually } from '../support/until';
import { shownText, useEditing } from './editing';
import { useEditor } from './harness/editor';

describe('History and variables', () => {
  const editor = useEditor();
  const editing = useEditing(editor);

  describe('Show History', () => {
    it("lists the open snippet's versions, shows a diff and restores from it", async () => {
      const { window, library } = editor;
      const { id, page } = await editing.open({ title: 'Greeting', text: 'Hello' });
      library.snippets.update(
        id,
        { text: 'Howdy', keyword: 'hi' },
        { kind: 'app', name: 'Some App' },
      );
      await window.page.getByRole('button', { name: 'Show History' }).click();
      await window.question('History of "Greeting"');
      const rows = await window.quickInput.locator('.monaco-list-row').allInnerTexts();
      assert.match(rows[0], /Version 2 \(current\).*\d:\d\d.*Some App · changed text, keyword/s);
      assert.match(rows[1], /Version 1.*You · created.*Hello/s);
      await window.screenshot('history');

      await window.pick('Version 1');
      assert.deepEqual(await editing.diff(), [
        'Title: Greeting\nSyntax: plain\n\nHello',
        'Title: Greeting\nKeyword: hi\nSyntax: plain\n\nHowdy',
      ]);
      await window.page.locator('.monaco-diff-editor .char-insert').first().waitFor();
      await window.screenshot('history diff');
      await window.page.getByRole('button', { name: 'Restore the Earlier Version' }).click();
      await eventually(() => editing.saved(id).revision, 3);
      await eventually(() => shownText(page), 'Hello');
    });

    it('restores a link from the list', async () => {
      const { window, library } = editor;
      const link = {
        url: 'https://example.com/',
        title: 'Example',
        note: 'first',
        savedFrom: 'editor',
      };
      const { id } = library.items.add(
        { kind: 'link', ...link, opened: false, hidden: false, tags: [] },
        user,
      );
      library.items.update<'link'>(id, { note: 'second' }, user);
      await window.command('snipwell.showHistory', id);
      const row = window.quickInput.locator('.monaco-list-row', { hasText: 'Version 1' });
      await row.hover();
      await row.getByRole('button', { name: 'Restore This Version' }).click();
      await eventually(() => library.items.require(id, 'link').note, 'first');
    });

    it('says that a new snippet has to be saved first', async () => {
      await editor.window.command('snipwell.newSnippet');
      await editor.window.command('snipwell.showHistory');
      await editor.window.notification('Save the new snippet first').waitFor();
    });
  });

  describe('Edit Variables', () => {
    const name = { name: 'Name', value: 'Ada', hidden: false };
    const address = { name: 'Address', value: '1 Main St\r\nOslo ', hidden: false };

    async function open(...variables: (typeof name)[]) {
      for (const { name } of editor.library.variables.list()) editor.library.variables.delete(name);
      for (const variable of variables) editor.library.variables.save(variable, user);
      await editor.window.command('snipwell.editVariables');
      const page = await editor.window.webview('button:focus, input:focus');
      await eventually(() => page.getByRole('group').count(), variables.length);
      return page;
    }

    it('adds a hidden variable from the keyboard alone', async () => {
      await open();
      await editing.keyboard.press('Enter');
      // The name, the value and the check box, then past Delete and Add Variable to Save.
      for (const typed of ['Phone', '<b>555</b>\n0100', ' ', '', '']) {
        await editing.keyboard.type(typed);
        await editing.keyboard.press('Tab');
      }
      await editing.keyboard.press('Enter');
      const phone = { name: 'Phone', value: '<b>555</b>\n0100', hidden: true };
      await eventually(() => editor.library.variables.list(), [phone]);
    });

    it('renames and deletes in one save, and refuses a name twice', async () => {
      const page = await open(name, address, { ...name, name: 'Spare' });
      await page
        .getByRole('group', { name: 'Spare' })
        .getByRole('button', { name: 'Delete' })
        .click();
      const renamed = page.getByRole('group').first().getByLabel('Name');
      await renamed.fill('name');
      await page.getByText('Another variable has this name').waitFor();
      await editing.save();
      await editor.window.notification('already a variable').waitFor();
      assert.equal(editor.library.variables.list().length, 3);

      const label = { text: '{{var:Address}}', syntax: 'template' } as const;
      const { id } = editor.library.snippets.create(label, user);
      await renamed.fill('Street');
      await editing.save();
      await eventually(
        () => editor.library.variables.list(),
        [name, { ...address, name: 'Street' }],
      );
      await editor.window.notification('old name').getByRole('button', { name: 'Update' }).click();
      await eventually(() => editing.saved(id).text, '{{var:Street}}');
    });

    it('asks about a change from elsewhere, and is accessible in every theme', async () => {
      const page = await open(name, address);
      await page.getByRole('group', { name: 'Name' }).getByLabel('Value').fill('Grace');
      await editing.untilDirty();
      editor.library.variables.save({ ...name, value: 'Edith' }, user, 'Name');
      await page.getByText('changed elsewhere').waitFor();
      await editing.checkLooks(page, 'variables');
      await editor.window.begin('workbench.action.files.save');
      await editor.window.notification('changed elsewhere').waitFor();
      assert.equal(editor.library.variables.get('Name')?.value, 'Edith');
    });
  });
});
