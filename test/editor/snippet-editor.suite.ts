import assert from 'node:assert/strict';
import { user } from '../../src/library/model/model';
import { eventually } from '../support/until';
import { previewText, shownText, textBox, useEditing } from './editing';
import { assertAccessible } from './harness/accessibility';
import { useEditor } from './harness/editor';

describe('The snippet editor', () => {
  const editor = useEditor();
  const editing = useEditing(editor);

  it('makes a new snippet from the keyboard alone, which enters the library when saved', async () => {
    const { keyboard } = editing;
    const folder = editor.library.folders.create('Replies', undefined, user);
    await editor.window.command('snipwell.newSnippet');
    const page = await editing.page();
    await page.locator('input:focus').waitFor();
    await page.getByRole('option', { name: 'Replies' }).waitFor({ state: 'attached' });
    assert.equal((await editing.tab()).dirty, false);

    for (const typed of [
      'Thanks',
      'Rep',
      'thx',
      'A short one',
      'markdown, go',
      '',
      'polite',
      ' ',
      ' ',
      '',
      '',
    ]) {
      await keyboard.type(typed);
      await keyboard.press('Tab');
    }
    await keyboard.type('Dear {{input:Name}},\n');
    await keyboard.press('Tab');
    await keyboard.type('thanks');
    assert.deepEqual(editor.library.snippets.titled('Thanks'), []);
    await editing.save();

    await eventually(() => editing.tab(), { label: 'Thanks', dirty: false });
    assert.partialDeepStrictEqual(editor.library.snippets.titled('Thanks'), [
      {
        text: 'Dear {{input:Name}},\n\tthanks',
        folderId: folder.id,
        keyword: 'thx',
        description: 'A short one',
        languages: ['markdown', 'go'],
        syntax: 'template',
        tags: ['polite'],
        favorite: true,
        hidden: true,
      },
    ]);

    await page.getByLabel('Name').waitFor();
    await keyboard.press('Escape');
    await keyboard.press('Tab');
    await keyboard.type('Ada');
    await eventually(() => previewText(page), 'Dear Ada,\n\tthanks');
    await keyboard.press('Shift+Tab');
    await keyboard.press('Shift+Tab');
    await page.locator('button:focus', { hasText: 'Insert Placeholder' }).waitFor();
    assert.equal((await editing.tab()).dirty, false);
  });

  it('completes tags, undoes them one by one, and saves one that is only typed', async () => {
    const { keyboard } = editing;
    editor.library.snippets.create({ text: 'other', tags: ['DevOps', 'Kubernetes'] }, user);
    const { id, page } = await editing.open({ text: 'text', tags: ['Smith, J.'] });
    const tags = () => page.locator('.chips li').allTextContents();
    await page.getByLabel('Tags').click();
    await keyboard.type('half');
    await editing.save();
    await eventually(() => editing.saved(id).tags, ['Smith, J.', 'half']);
    await editing.untilDirty(false);

    await keyboard.type('ku');
    await page.getByRole('option', { name: 'Kubernetes' }).waitFor();
    await keyboard.press('ArrowDown');
    await assertAccessible(page);
    await keyboard.type('\ndevops,new\n');
    for (const key of ['ArrowLeft', 'ArrowLeft', 'Delete']) await keyboard.press(key);
    assert.deepEqual(await tags(), ['Smith, J.', 'half', 'Kubernetes', 'new']);
    await keyboard.press('ControlOrMeta+z');
    await eventually(tags, ['Smith, J.', 'half', 'Kubernetes', 'DevOps', 'new']);
    await keyboard.press('ControlOrMeta+z');
    await eventually(tags, ['Smith, J.', 'half', 'Kubernetes', 'DevOps']);

    await keyboard.insertText('x'.repeat(51));
    await page.getByText('has 51 characters, and the limit is 50').waitFor();
    await editing.save();
    await eventually(() => editing.saved(id).tags, await tags());
    assert.equal(await page.getByLabel('Tags').inputValue(), 'x'.repeat(51));
  });

  it('shows and keeps the saved tags under a draft from before there were tags', async () => {
    const { id, page } = await editing.open({ text: 'text', tags: ['kept'] });
    await editor.window.run(async ({ workspace, WorkspaceEdit, Range }, id) => {
      const document = workspace.textDocuments.find(({ uri }) => uri.authority === id);
      const draft = { ...JSON.parse(document.getText()), text: ['old draft'], tags: undefined };
      const edit = new WorkspaceEdit();
      edit.replace(document.uri, new Range(0, 0, document.lineCount, 0), JSON.stringify(draft));
      await workspace.applyEdit(edit);
    }, id);
    await eventually(() => shownText(page), 'old draft');
    await editing.typeAtEnd(page, '!');
    await editing.save();
    await eventually(() => editing.saved(id).text, 'old draft!');
    assert.deepEqual(editing.saved(id).tags, ['kept']);
    await page.getByRole('button', { name: 'Remove kept' }).waitFor();
  });

  it('colors the text by its language, in the theme, around the placeholders', async () => {
    const text = "const who = {{input:Who's there}}; return 'hi {{date}}';";
    const { page } = await editing.open({ text, syntax: 'template', languages: ['klingon', 'js'] });
    const colorOf = (text: string) => () =>
      textBox(page)
        .getByText(text, { exact: true })
        .evaluate((span) => getComputedStyle(span).color);
    await eventually(colorOf('return'), 'rgb(197, 134, 192)');
    assert.notEqual(await colorOf('{{date}}')(), await colorOf("'hi {{date}}'")());
    await editor.window.setTheme('light');
    await eventually(colorOf('return'), 'rgb(175, 0, 219)');
    await editor.window.setTheme('dark');
    await editing.typeAtEnd(page, ' // note');
    await eventually(colorOf('// note'), 'rgb(106, 153, 85)');
    await page.getByLabel('Languages').fill('');
    await eventually(() => page.locator('.cm-line [style]').count(), 0);
  });

  it('marks placeholders, underlines mistakes and previews as the text and library change', async () => {
    const text = 'one\r\n{{ vue }} {{choose:Tone=Warm|Formal}} {{var:Town}} {{clipboard}}';
    const { page } = await editing.open({ text, syntax: 'template' });
    const marked = () => page.locator('.placeholder').allTextContents();
    const underlined = () => page.locator('.cm-lintRange').allTextContents();
    await eventually(underlined, ['{{var:Town}}']);
    assert.deepEqual(await marked(), [
      '{{choose:Tone=Warm|Formal}}',
      '{{var:Town}}',
      '{{clipboard}}',
    ]);
    await page.getByRole('button', { name: 'There is no variable named "Town"' }).waitFor();

    editor.library.variables.save({ name: 'Town', value: 'Oslo', hidden: false }, user);
    await page.getByLabel('Tone').selectOption('Formal');
    await editing.typeAtEnd(page, '!');
    await eventually(() => previewText(page), 'one\n{{ vue }} Formal Oslo ‹clipboard›!');
    await eventually(underlined, []);

    await page.getByLabel('Syntax').selectOption('Plain text');
    await eventually(marked, []);
  });

  it('completes placeholders, variables, titles and fields', async () => {
    editor.library.variables.save({ name: 'My {name}', value: 'Ada', hidden: false }, user);
    editor.library.snippets.create({ title: 'Signature', text: 'Regards' }, user);
    const { page } = await editing.open({ text: '-', syntax: 'template' });
    const accept = async (typed: string, offer: string) => {
      await editing.typeAtEnd(page, typed);
      await page
        .locator('.cm-tooltip:not(.cm-tooltip-autocomplete-disabled) li', { hasText: offer })
        .click();
    };
    await accept('{{inp', '{{input:Name}}');
    await editing.keyboard.type('Customer');
    await accept('{{var:My', 'My {name}');
    await accept('{{snippet:signat', 'Signature');
    await accept('{{input:Cu', 'Customer');
    await eventually(() => previewText(page), '-‹Customer›AdaRegards‹Customer›');
    await editing.keyboard.type(' {{');
    await page.getByRole('listbox').waitFor();
    await editor.window.screenshot('snippet editor completion');
  });

  it('turns plain text into a template that says the same when a placeholder is inserted', async () => {
    const { id, page } = await editing.open({ text: 'Literally {{date}}, ' });
    await editing.typeAtEnd(page, '');
    await page.getByRole('button', { name: 'Insert Placeholder' }).press('Enter');
    await editor.window.answer('Choose a placeholder', 'Optional field');
    await page.locator('.cm-focused .placeholder').waitFor();
    await editing.keyboard.type('Tongue');
    await editing.save();
    await eventually(() => editing.saved(id).text, 'Literally {{!date}}, {{input:Tongue=English}}');
    assert.equal(editing.saved(id).syntax, 'template');
    await eventually(() => previewText(page), 'Literally {{date}}, English');
  });

  it('undoes in one step the placeholder that made plain text a template', async () => {
    const { page } = await editing.open({ text: '{{date}} ' });
    await editing.typeAtEnd(page, '');
    await page.getByRole('button', { name: 'Insert Placeholder' }).click();
    await editor.window.answer('Choose a placeholder', 'Cursor');
    await eventually(() => previewText(page), '{{date}} ');
    await page.locator('.cm-focused .placeholder').last().waitFor();
    // The page shows the edit before the document has it.
    await editing.untilDirty();
    await editing.keyboard.press('ControlOrMeta+z');
    await eventually(() => shownText(page), '{{date}} ');
    assert.equal(await page.getByLabel('Syntax').inputValue(), 'plain');
  });

  it('makes the selection the default of a field or a tab stop', async () => {
    const cases = [
      ['plain', 'Field', 'Dear ', 'a=b}', '{{input:Name=a\\=b\\}}}'],
      ['vscode', 'Tab stop', '${1:x ${3:y}} ', 'z$2}', '${4:z$2\\}}'],
    ] as const;
    for (const [syntax, placeholder, start, selected, expected] of cases) {
      await editing.reset();
      const { page } = await editing.open({ text: start + selected, syntax });
      await editing.typeAtEnd(page, '');
      for (let left = selected.length; left > 0; left--)
        await editing.keyboard.press('Shift+ArrowLeft');
      await page.getByRole('button', { name: 'Insert Placeholder' }).click();
      await editor.window.answer('Choose a placeholder', placeholder);
      await eventually(() => shownText(page), start + expected);
    }
  });

  it('lists the variables as soon as one is inserted', async () => {
    editor.library.variables.save({ name: 'Phone', value: '555', hidden: true }, user);
    const { page } = await editing.open({ text: 'Call ', syntax: 'template' });
    await editing.typeAtEnd(page, '');
    await page.getByRole('button', { name: 'Insert Placeholder' }).click();
    await editor.window.answer('Choose a placeholder', 'Variable');
    await page.getByRole('option', { name: 'Phone' }).click();
    await eventually(() => shownText(page), 'Call {{var:Phone}}');
    await page.getByText('text that is hidden from AI apps').waitFor();
  });

  it('points out a shared keyword, and a placeholder in plain text', async () => {
    editor.library.snippets.create({ title: 'Greeting', text: 'Hi', keyword: 'hi' }, user);
    const { id, page } = await editing.open({ text: 'Hi {{input:Name}}', keyword: 'HI' });
    await page.getByText('Also used by "Greeting"').waitFor();
    await editor.window.screenshot('snippet editor plain');
    await page.getByRole('button', { name: 'Make this a template' }).click();
    await eventually(() => previewText(page), 'Hi ‹Name›');
    await page.getByRole('button', { name: 'Save' }).click();
    await eventually(() => editing.saved(id).syntax, 'template');
  });

  it('saves on the first click, although a note about the languages appears', async () => {
    const { id, page } = await editing.open({ text: 'text' });
    await page.getByLabel('Languages').fill('TypeScript, py, klingon');
    await page.getByRole('button', { name: 'Save' }).click();
    await page.getByText('Not installed: klingon', { exact: true }).waitFor();
    await eventually(() => editing.saved(id).languages.length, 3);
  });

  it('keeps its name on the tab when the snippet is deleted for good', async () => {
    const { trash } = editor.library;
    const { id, page } = await editing.open({ title: 'Short-lived', text: 'text' });
    const notice = page.getByText('is in Recently Deleted');
    const { itemIds } = trash.remove({ itemIds: [id] }, user);
    await notice.waitFor();
    trash.destroy(itemIds);
    await notice.waitFor({ state: 'hidden' });
    assert.equal((await editing.tab()).label, 'Short-lived');
  });

  it('finds and replaces in the text', async () => {
    const { id, page } = await editing.open({ text: 'one\r\ntwo one\n' });
    await editing.typeAtEnd(page, '');
    await editing.keyboard.press('ControlOrMeta+f');
    await editing.keyboard.type('one');
    await page.getByRole('textbox', { name: 'Replace' }).pressSequentially('1');
    await editor.window.screenshot('snippet editor find');
    await assertAccessible(page);
    await page.getByRole('button', { name: 'replace all' }).click();
    await editing.save();
    await eventually(() => editing.saved(id).text, '1\r\ntwo 1\n');
  });

  it('keeps up with preview tabs that replace each other', async () => {
    const ids = ['a', 'b', 'c'].map((text) => editor.library.snippets.create({ text }, user).id);
    await editor.window.command('snipwell.snippets.focus');
    for (const id of ids) await editor.window.row('Snippets', editing.saved(id).title).click();
    await eventually(async () => shownText(await editing.page()), 'c');
    assert.equal(await editor.window.page.locator('.tab').count(), 1);

    await editing.typeAtEnd(await editing.page(), '!');
    await editing.untilDirty();
    await editor.window.row('Snippets', 'a').click();
    await eventually(
      () => editor.window.page.locator('.tab .label-name').allTextContents(),
      ['c', 'a'],
    );
  });

  it('shows markup in a snippet as text', async () => {
    const markup = '<img src=x onerror=alert(1)> ![a](b) [c](command:d) $(zap)';
    const folderId = editor.library.folders.create(markup, undefined, user).id;
    const text = `${markup} {{input:${markup.replaceAll('=', '\\=')}}} {{var:${markup}}}`;
    const fields = { title: markup, text, syntax: 'template' as const, folderId };
    const { id } = editor.library.snippets.create(fields, { kind: 'app', name: markup });
    await editor.window.command('snipwell.edit', id);
    const page = await editing.page();

    await eventually(() => previewText(page), `${markup} ‹${markup}› {{var:${markup}}}`);
    await page.getByText(`Written by ${markup}`).waitFor();
    assert.equal(await page.getByLabel('Title').inputValue(), markup);
    assert.equal(await shownText(page), text);
    assert.equal(await page.locator('img:not(.cm-widgetBuffer), a').count(), 0);
    const tab = editor.window.page.locator('.tab.active .label-name');
    await eventually(() => tab.textContent(), markup);

    // VS Code's own message about a failed save quotes the tab's address.
    await textBox(page).fill(' ');
    await editing.save();
    await editor.window.notification('The text is blank').waitFor();
    assert.equal(
      await editor.window
        .notification('Failed')
        .locator('.notification-list-item-message a')
        .count(),
      0,
    );

    await editor.window.begin('snipwell.showHistory', id);
    await editor.window.question('History of');
    assert.ok((await editor.window.quickInput.innerText()).includes(`${markup} · created`));
    assert.equal(await editor.window.quickInput.locator('.codicon-zap, img').count(), 0);
  });

  it('edits a text at the limit, and says when it is over', async () => {
    const text = 'a line of twenty ch\n'.repeat(10_000).slice(0, -1);
    const { id, page } = await editing.open({ text, syntax: 'template', languages: ['ts'] });
    await editing.typeAtEnd(page, '12');
    await page.locator('.cm-line [style]').getByText('ch12').waitFor();
    await page.getByText('The text has 200,001 characters').waitFor();
    await textBox(page).press('Backspace');
    await editing.save();
    await eventually(() => editing.saved(id).text === `${text}1`, true);
  });

  it('is accessible in every theme and in a narrow column', async () => {
    const { id, page } = await editing.open({
      title: 'Shipping delay',
      keyword: 'delay',
      tags: ['support', 'orders'],
      languages: ['md'],
      syntax: 'template',
      text: 'Dear {{input:Name}},\n\nYour **order** will arrive on {{date+3d:EEEE}}.\n{{input:Details…=}}\n\n{{choose:Closing=Best|Regards}},\n{{var:Nobody}}',
    });
    await editing.typeAtEnd(page, '.');
    await editing.untilDirty();
    editor.library.snippets.update(id, { keyword: 'late' }, user);
    await page.getByRole('button', { name: 'Overwrite' }).waitFor();
    await editing.checkLooks(page, 'snippet editor');
  });
});
