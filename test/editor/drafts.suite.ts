import assert from 'node:assert/strict';
import { user } from '../../src/library/model/model';
import { eventually, until } from '../support/until';
import { shownText, textBox, useEditing } from './editing';
import { useEditor } from './harness/editor';

const agent = { kind: 'app', name: 'Some App' } as const;
const never = 3_600_000;
const awkward = '\ufeff\tone  \r\ntwo\rthree \n$(pwd) \\\\x "é😀" \u00a0 \n\n\n  last ';

describe('Drafts', () => {
  const editor = useEditor({
    settings: {
      'editor.formatOnSave': true,
      'files.autoSave': 'afterDelay',
      'files.autoSaveDelay': never,
      'files.encoding': 'windows1252',
      'files.eol': '\r\n',
      'files.insertFinalNewline': true,
      'files.trimFinalNewlines': true,
      'files.trimTrailingWhitespace': true,
    },
  });
  const editing = useEditing(editor);
  const changeElsewhere = (id: string, text: string) =>
    editor.library.snippets.update(id, { text }, agent);

  async function conflicting() {
    const { id, page } = await editing.open({ title: 'Contested', text: 'first' });
    await editing.typeAtEnd(page, ' mine');
    await editing.untilDirty();
    // Of the same length, which VS Code's own check would miss.
    changeElsewhere(id, 'other');
    await page.getByText('changed elsewhere').waitFor();
    return { id, page };
  }

  it('change no character on saving, whatever the settings for saving files', async () => {
    const text = `${awkward}\0\u2028\ud800`;
    const description = 'two\r\nlines ';
    const { id, page } = await editing.open({ title: 'Dockerfile', text, description });
    await editor.window.command('workbench.action.files.save');
    assert.equal(editing.saved(id).revision, 1);

    await editing.typeAtEnd(page, '\nend ');
    await editing.save();
    await eventually(() => editing.saved(id).text, `${text}\n  end `);
    assert.equal(editing.saved(id).description, description);
    await editing.untilDirty(false);
  });

  it('are saved with their last key, time after time', async () => {
    const { id, page } = await editing.open({ text: '>' });
    let text = '>';
    for (const typed of ['a', 'bc', 'def', 'g']) {
      await editing.typeAtEnd(page, typed);
      // By command, so that the page has no Ctrl key to warn it.
      await editor.window.command('workbench.action.files.save');
      await eventually(() => editing.saved(id).text, (text += typed));
    }
  });

  it('are saved with their last key when the page is slow to answer', async () => {
    const { id, page } = await editing.open({ text: '>' });
    await editing.typeAtEnd(page, 'a');
    await editing.untilDirty();
    // The page hears of the save two seconds late, and types a last key just before it does.
    await page.evaluate(`{
      const deliver = postMessage.bind(window);
      window.postMessage = (message, ...rest) => {
        if (message.type !== 'flush') return deliver(message, ...rest);
        window.postMessage = deliver;
        setTimeout(() => {
          document.execCommand('insertText', false, 'b');
          deliver(message, ...rest);
        }, 2000);
      };
    }`);
    await editor.window.command('workbench.action.files.save');
    await eventually(() => editing.saved(id).text, '>ab');
    await editing.untilDirty(false);
  });

  it('show in both halves of a split', async () => {
    const { id } = await editing.open({ text: 'text' });
    await editor.window.command('workbench.action.splitEditor');
    const pages = async () => {
      const frames = editor.window.page.frames();
      return (await Promise.all(frames.map(shownText))).filter(Boolean);
    };
    await eventually(pages, ['text', 'text']);
    await editing.typeAtEnd(await editing.page(), ' twice');
    await eventually(pages, ['text twice', 'text twice']);
    await editing.save();
    await eventually(() => editing.saved(id).text, 'text twice');
  });

  it('undo and redo across fields, back to a clean tab', async () => {
    const { page } = await editing.open({ title: 'Before', text: 'text' });
    await page.getByLabel('Title').fill('After');
    await editing.untilDirty();
    await editing.typeAtEnd(page, '!');
    await eventually(() => page.getByLabel('Title').getAttribute('placeholder'), 'text!');

    await editing.keyboard.press('ControlOrMeta+z');
    await eventually(() => shownText(page), 'text');
    assert.equal(await page.getByLabel('Title').inputValue(), 'After');
    await editing.keyboard.press('ControlOrMeta+z');
    await eventually(() => page.getByLabel('Title').inputValue(), 'Before');
    await editing.untilDirty(false);
    await editing.keyboard.press('ControlOrMeta+Shift+z');
    await eventually(() => page.getByLabel('Title').inputValue(), 'After');
  });

  it('undo one step right after a key, and redo it', async () => {
    const { page } = await editing.open({ text: '>' });
    await editing.typeAtEnd(page, 'a');
    await editing.untilDirty();
    await editing.keyboard.type('b');
    await editing.keyboard.press('ControlOrMeta+z');
    await eventually(() => shownText(page), '>a');
    await editing.keyboard.press('ControlOrMeta+Shift+z');
    await eventually(() => shownText(page), '>ab');
  });

  it('become a new snippet with Save As, from the page and as text', async () => {
    const { id, page } = await editing.open({ title: 'Original', text: 'text' });
    await editing.typeAtEnd(page, ' one');
    await saveAs('First copy', 'text one');
    assert.equal(await shownText(await editing.page()), 'text one');

    await editing.reset();
    await editor.window.command('snipwell.editAsText', id);
    await editor.window.page.locator('.editor-instance .monaco-editor.focused').waitFor();
    await editing.keyboard.type('two ');
    await saveAs('Second copy', 'two text');
    assert.partialDeepStrictEqual(editing.saved(id), { text: 'text', revision: 1 });

    async function saveAs(title: string, text: string) {
      await editing.untilDirty();
      await editor.window.begin('workbench.action.files.saveAs');
      const input = await editor.window.question('Save As');
      await until(async () => (await input.inputValue()).length > 1);
      await input.fill(`/${title}`);
      await input.press('Enter');
      await until(() => editor.library.snippets.titled(title).length > 0);
      const [copy] = editor.library.snippets.titled(title);
      assert.equal(copy.text, text);
      const openIds = ({ window }) =>
        window.tabGroups.activeTabGroup.tabs.map(({ input }) => input.uri.authority);
      await eventually(() => editor.window.run(openIds), [copy.id]);
    }
  });

  it('offer to update the templates that a new title breaks', async () => {
    const letter = { title: 'Letter', text: '{{snippet:Sig}}', syntax: 'template' } as const;
    const { id } = editor.library.snippets.create(letter, user);
    const { page } = await editing.open({ title: 'Sig', text: 'Yours' });
    await page.getByLabel('Title').fill('Signature');
    await editing.save();
    const notice = editor.window.notification(/1 template \(.+\) still uses the old title "Sig"/);
    await notice.getByRole('button', { name: 'Update Templates' }).click();
    await eventually(() => editing.saved(id).text, '{{snippet:Signature}}');

    await editor.window.command(
      'snipwell.delete',
      editor.library.snippets.titled('Signature')[0].id,
    );
    await editor.window.notification('("Letter") still uses a deleted snippet').waitFor();
  });

  it('are asked about on closing', async () => {
    const { id, page } = await editing.open({ title: 'Closing', text: 'text' });
    await editing.typeAtEnd(page, ' more');
    await editing.untilDirty();
    await editor.window.begin('workbench.action.closeActiveEditor');
    await editor.window.dialog.getByText('changes you made to Closing').waitFor();
    await editor.window.dialog.getByRole('button', { name: 'Save', exact: true }).click();
    await eventually(() => editing.saved(id).text, 'text more');
  });

  it('survive a tab switch and a reload, and then overwrite only what they changed', async () => {
    const { id, page } = await editing.open({ title: 'Lasting', text: 'é\r\n😀' });
    await editing.typeAtEnd(page, ' draft');
    await editor.window.command('snipwell.newSnippet');
    await eventually(async () => (await editing.tab()).label, 'New Snippet');
    await editing.typeAtEnd(await editor.window.webview('.cm-placeholder'), 'never saved 😀');
    await editing.untilDirty();
    await editor.window.command('workbench.action.previousEditor');
    await eventually(async () => shownText(await editing.page()), 'é\n😀 draft');

    await editing.untilBackedUp('never saved 😀', ' draft');
    const elsewhere = { title: 'Renamed', hidden: true, favorite: true };
    editor.library.snippets.update(id, { ...elsewhere, text: 'meanwhile' }, user);
    await editor.window.reload();
    await eventually(async () => shownText(await editing.page()), 'é\n😀 draft');
    const restored = await editing.page();
    await restored.getByRole('button', { name: 'Overwrite' }).click();
    await eventually(() => editing.saved(id).text, 'é\r\n😀 draft');
    assert.partialDeepStrictEqual(editing.saved(id), elsewhere);
    await eventually(() => restored.getByLabel('Hide from AI apps').isChecked(), true);

    await editor.window.command('workbench.action.nextEditor');
    await eventually(async () => shownText(await editing.page()), 'never saved 😀');
    await editor.window.command('workbench.action.files.save');
    await eventually(() => editor.library.snippets.withText('never saved 😀').length, 1);
  }).timeout(180_000);

  it('follow a change from elsewhere while clean, in the same tab', async () => {
    const { id, page } = await editing.open({ title: 'Old name', text: 'first' });
    editor.library.snippets.update(id, { title: 'New name', text: 'other' }, agent);
    await eventually(() => shownText(page), 'other');
    await eventually(() => editing.tab(), { label: 'New name', dirty: false });
    await editor.window.command('snipwell.edit', id);
    assert.equal(await editor.window.page.locator('.tab').count(), 1);
  });

  it('compare with a change from elsewhere, and overwrite it when told', async () => {
    const { id, page } = await conflicting();
    await page.getByRole('button', { name: 'Compare' }).click();
    assert.deepEqual(
      (await editing.diff()).map((side) => side.split('\n').at(-1)),
      ['other', 'first mine'],
    );
    await editor.window.page.locator('.monaco-diff-editor .char-insert').first().waitFor();
    await editor.window.command('workbench.action.closeActiveEditor');
    await (await editing.page()).getByRole('button', { name: 'Overwrite' }).press('Enter');
    await editing.untilDirty(false);
    assert.equal(editing.saved(id).text, 'first mine');
    await page.getByText('changed elsewhere').waitFor({ state: 'hidden' });

    await editing.typeAtEnd(page, '!');
    await editing.save();
    await eventually(() => editing.saved(id).text, 'first mine!');
  });

  it('are not saved over a change from elsewhere, and give way when told to reload', async () => {
    const { id, page } = await conflicting();
    await editing.save();
    await editor.window.notification('changed elsewhere').waitFor();
    assert.equal(editing.saved(id).text, 'other');
    assert.equal(await shownText(page), 'first mine');

    await page.getByRole('button', { name: 'Reload' }).click();
    await eventually(() => shownText(page), 'other');
    await editing.untilDirty(false);
    await editing.typeAtEnd(page, '!');
    await editing.save();
    await eventually(() => editing.saved(id).text, 'other!');
  });

  it('are kept when a save fails, and can be saved later', async () => {
    const { id, page } = await editing.open({ text: 'text' });
    await textBox(page).fill(' ');
    await editing.save();
    await editor.window.notification(`'Snipwell snippet': The text is blank`).waitFor();
    assert.equal((await editing.tab()).dirty, true);
    await editor.window.command('notifications.clearAll');

    await textBox(page).fill('precious');
    editor.library.store.run('BEGIN IMMEDIATE');
    try {
      await editing.save();
      await editor.window.notification('Failed to save').waitFor();
    } finally {
      editor.library.store.run('ROLLBACK');
    }
    assert.equal((await editing.tab()).dirty, true);
    assert.equal(editing.saved(id).text, 'text');
    await editor.window
      .notification('Failed to save')
      .getByRole('button', { name: 'Retry' })
      .click();
    await eventually(() => editing.saved(id).text, 'precious');
  });

  it('bring back a snippet that was deleted meanwhile, even for good', async () => {
    const { trash, folders, snippets } = editor.library;
    const folderId = folders.create('Doomed', undefined, user).id;
    const { id, page } = await editing.open({ text: 'text', folderId });
    trash.remove({ folderIds: [folderId] }, user);
    await page.getByText('is in Recently Deleted').waitFor();
    await editing.typeAtEnd(page, ' one');
    await editing.save();
    await eventually(() => snippets.get(id)?.text, 'text one');
    assert.equal(editing.saved(id).folderId, folderId);

    await editing.untilDirty(false);
    await editing.typeAtEnd(page, ' two');
    await editing.untilDirty();
    trash.destroy(trash.remove({ itemIds: [id] }, user).itemIds);
    await page.getByText('changed elsewhere').waitFor();
    await editing.save();
    await eventually(() => snippets.get(id)?.text, 'text one two');

    // Its revisions have started again, which must not hide the next change from elsewhere.
    await editing.untilDirty(false);
    await editing.typeAtEnd(page, ' three');
    await editing.untilDirty();
    changeElsewhere(id, 'other');
    await editing.save();
    await editor.window.notification('changed elsewhere').waitFor();
    assert.equal(editing.saved(id).text, 'other');
  });

  describe('edited as text', () => {
    async function openAsText(text: string, language = 'python') {
      const fields = { title: 'CI/CD', text, languages: ['unheard-of', language] };
      const { id } = editor.library.snippets.create(fields, user);
      await editor.window.command('snipwell.editAsText', id);
      await editor.window.page.locator('.editor-instance .monaco-editor.focused').waitFor();
      await editing.keyboard.press('ControlOrMeta+End');
      return id;
    }

    it('have their language, and keep every other character', async () => {
      const id = await openAsText(awkward);
      const language = editor.window.run(
        ({ window }) => window.activeTextEditor?.document.languageId,
      );
      assert.equal(await language, 'python');
      await editing.keyboard.type('+ ');
      await editing.save();
      await eventually(() => editing.saved(id).text, `${awkward}+ `);
    });

    it('change no character when saved from the menu', async () => {
      for (const text of [awkward, 'one  \r\ntwo\r\n\r\n\r\n', 'one']) {
        const id = await openAsText(text);
        await editor.window.command('workbench.action.files.save');
        assert.partialDeepStrictEqual(editing.saved(id), { text, revision: 1 });
        await editing.untilDirty(false);
      }
    });

    it('keep their white space through a change of language', async () => {
      const id = await openAsText('a  \nb');
      await editor.window.command('workbench.action.files.save');
      await editor.window.run(async ({ languages, window }) => {
        await languages.setTextDocumentLanguage(window.activeTextEditor.document, 'ruby');
      });
      await editing.keyboard.type('c');
      await editing.save();
      await eventually(() => editing.saved(id).text.includes('c'), true);
      assert.match(editing.saved(id).text, /^a {2}\nb/);
    });

    it('come back hidden when the snippet was deleted for good', async () => {
      const { trash, snippets } = editor.library;
      const id = await openAsText('private');
      await editing.keyboard.type('!');
      await editing.untilDirty();
      trash.destroy(trash.remove({ itemIds: [id] }, user).itemIds);
      await editing.save();
      await eventually(() => snippets.get(id)?.text, 'private!');
      assert.equal(editing.saved(id).hidden, true);
    });

    it('are not formatted by Ctrl+S', async () => {
      await editor.window.run(({ languages, TextEdit, Position }) => {
        languages.registerDocumentFormattingEditProvider('ini', {
          provideDocumentFormattingEdits: () => [TextEdit.insert(new Position(0, 1), ' ')],
        });
      });
      const id = await openAsText('a=1\n', 'ini');
      await editing.keyboard.type('b');
      await editing.save();
      await eventually(() => editing.saved(id).text, 'a=1\nb');
      await editor.window.command('editor.action.formatDocument');
      await eventually(() => editor.window.text(), 'a =1\nb');
    });

    it('keep typed white space through Auto Save', async () => {
      await editor.window.set('files.autoSaveDelay', 1000);
      try {
        const id = await openAsText('one  \ntwo');
        await editing.keyboard.type(' ');
        await eventually(() => editing.saved(id).text, 'one  \ntwo ');
        await editing.keyboard.press('Backspace');
        await eventually(() => editing.saved(id).text, 'one  \ntwo');
      } finally {
        await editor.window.set('files.autoSaveDelay', never);
      }
    });

    it('follow changes while clean, and ask while dirty', async () => {
      const id = await openAsText('first');
      changeElsewhere(id, 'other');
      await eventually(() => editor.window.text(), 'other');
      await editing.keyboard.type('!');
      await editing.untilDirty();
      changeElsewhere(id, 'third');
      await editing.save();
      await editor.window.notification('is newer').waitFor();
      assert.equal(editing.saved(id).text, 'third');
    });
  });
});
