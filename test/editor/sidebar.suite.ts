import assert from 'node:assert/strict';
import { day, user } from '../../src/library/model/model';
import { expireAfterSteadyUse } from '../support/expiry';
import { openLibrary } from '../support/library';
import { eventually, until } from '../support/until';
import { useEditor } from './harness/editor';

describe('the sidebar', () => {
  const editor = useEditor();
  const create = (title, fields = {}) =>
    editor.library.snippets.create({ title, text: `Text of ${title}`, ...fields }, user);
  const folder = (...names) => editor.library.folders.ensurePath(names, user);
  const now = ({ id }) => editor.library.items.get(id);
  const keyboard = () => editor.window.page.keyboard;
  const row = (label) => editor.window.row('Snippets', label);
  const menu = (label, entry) => editor.window.menu(row(label), entry);
  const rowsAre = (...labels) => eventually(() => editor.window.labels('Snippets'), labels);
  const undo = (message) =>
    editor.window.notification(message).getByRole('button', { name: 'Undo' }).click();

  before(() => editor.window.command('snipwell.snippets.focus'));

  afterEach(async () => {
    await editor.window.reset();
    await editor.window.command('snipwell.snippets.focus');
    const { store } = editor.library;
    store.write(() => ['items', 'folders'].forEach((table) => store.run(`DELETE FROM ${table}`)));
    await rowsAre();
  });

  it('welcomes a person to an empty library, and adds the examples', async () => {
    const view = editor.window.view('Snippets');
    for (const name of ['New Snippet', 'Import…', 'Connect an AI App']) {
      await view.locator('.welcome-view').getByRole('button', { name }).waitFor();
    }
    await editor.window.screenshot('welcome');
    const [snippets, links] = await Promise.all(
      [view, editor.window.view('Links')].map((each) => each.boundingBox()),
    );
    assert.ok(links.height > snippets.height / 2, `Links is only ${links.height} pixels high.`);
    await view.getByRole('button', { name: 'Add Examples' }).click();
    await rowsAre('Favorites', 'Commit message', 'Review code', 'Chat', 'Code', 'Git', 'Prompts');
    await editor.window.expand('Snippets', 'Prompts');
    await row('Proofread').click();
    await editor.window.webview('.cm-content');
    await editor.window.screenshot('sidebar');
  });

  it('opens the walkthrough', async () => {
    await editor.window.command('workbench.action.closeSidebar');
    await editor.window.command('snipwell.getStarted');
    await editor.window.page.getByText('Try a template').click();
    // The walkthrough replaces its page while it settles.
    await until(async () =>
      (await editor.window.webview('code')).getByText('{{input:').first().isVisible(),
    );
    await editor.window.screenshot('walkthrough');
  });

  it('opens a preview tab on a click, and inserts nothing', async () => {
    create('Clicked');
    await editor.window.openText('mine');
    await row('Clicked').click();
    await editor.window.webview('.cm-content');
    const seen = await editor.window.run(({ window, workspace }) => [
      window.tabGroups.activeTabGroup.activeTab.isPreview,
      workspace.textDocuments.find(({ isUntitled }) => isUntitled).getText(),
    ]);
    assert.deepEqual(seen, [true, 'mine']);
  });

  it('previews a deleted snippet', async () => {
    editor.library.trash.remove({ itemIds: [create('Gone').id] }, user);
    await editor.window.expand('Snippets', 'Recently Deleted');
    await row('Gone').click();
    await editor.window.webview('.cm-line:text("Text of Gone")');
    await row('Recently Deleted').click();
  });

  it('inserts into the file that a preview has covered, at its selection', async () => {
    create('Bold', { text: '**{{selection}}**', syntax: 'template' });
    await editor.window.openText('one two');
    await editor.window.command('cursorWordEndRightSelect');
    await row('Bold').click();
    await editor.window.webview('.cm-content');
    await editor.window.rowButton(row('Bold'), 'Insert Snippet');
    await eventually(() => editor.window.text(), '**one** two');
  });

  it("inserts with the row's button, and by dragging into an editor", async () => {
    create('Dollar', { text: '$HOME ${1:x} \\\\' });
    await editor.window.openText();
    await editor.window.rowButton(row('Dollar'), 'Insert Snippet');
    await eventually(() => editor.window.text(), '$HOME ${1:x} \\\\');
    await editor.window.command('undo');
    await editor.window.drag(
      row('Dollar'),
      editor.window.page.locator('.editor-instance .view-lines'),
    );
    await eventually(() => editor.window.text(), '$HOME ${1:x} \\\\');
  });

  it('drags text into an editor with its tabs and spaces as they are', async () => {
    create('Makefile', { text: 'all:\n\tcc a.c\n  b' });
    await editor.window.openText();
    await editor.window.drag(
      row('Makefile'),
      editor.window.page.locator('.editor-instance .view-lines'),
    );
    await eventually(() => editor.window.text(), 'all:\n\tcc a.c\n  b');
  });

  it('drags several snippets into an editor, each with its own defaults', async () => {
    create('One', { text: '{{input:A=first}}', syntax: 'template' });
    create('Two', { text: '${1:second}', syntax: 'vscode' });
    await editor.window.openText();
    for (const label of ['One', 'Two']) await row(label).click({ modifiers: ['ControlOrMeta'] });
    await editor.window.drag(
      row('One'),
      editor.window.page.locator('.editor-instance .view-lines'),
    );
    await eventually(() => editor.window.text(), 'first\nsecond');
  });

  it('makes folders, and keeps a taken name on the screen with the reason', async () => {
    await editor.window.begin('snipwell.newFolder');
    await editor.window.answer('New Folder', 'CI/CD');
    await menu('CI/CD', 'New Folder…');
    await editor.window.answer('New Folder', 'Inner');
    await rowsAre('CI/CD', 'Inner');
    await editor.window.begin('snipwell.newFolder');
    await editor.window.answer('New Folder', 'ci/cd');
    const input = await editor.window.question('There is already a folder "CI/CD"');
    assert.equal(await input.inputValue(), 'ci/cd');
  });

  it('renames with F2 and deletes with Delete, on the row that has the focus', async () => {
    const [first, second] = [create('A first'), create('B second')];
    await row('A first').click();
    await editor.window.webview('.cm-content');
    await keyboard().press('ArrowDown');
    await keyboard().press('F2');
    await editor.window.answer('Rename', 'B renamed');
    await rowsAre('A first', 'B renamed');
    await editor.window.command('snipwell.snippets.focus');
    await keyboard().press(process.platform === 'darwin' ? 'Meta+Backspace' : 'Delete');
    await rowsAre('A first', 'Recently Deleted');
    await undo('Deleted "B renamed"');
    await rowsAre('A first', 'B renamed');
    assert.deepEqual([now(first).revision, now(second).text], [1, 'Text of B second']);
  });

  it('moves several rows by dragging, and back with Undo', async () => {
    const folderId = folder('Target');
    const snippets = ['One', 'Three', 'Two'].map((title) => create(title));
    const places = () => snippets.map((snippet) => now(snippet).folderId);
    await row('One').click({ modifiers: ['ControlOrMeta'] });
    await row('Two').click({ modifiers: ['ControlOrMeta'] });
    await editor.window.drag(row('Two'), row('Target'));
    await eventually(places, [folderId, undefined, folderId]);
    await undo('Moved 2 snippets to "Target"');
    await eventually(places, [undefined, undefined, undefined]);
  });

  it('moves a folder from its menu, and never offers a place inside itself', async () => {
    const [moved, inner] = [folder('Moved'), folder('Moved', 'Inner')];
    folder('Other');
    await menu('Moved', 'Move to Folder…');
    const offered = editor.window.quickInput.locator('.label-name');
    await eventually(() => offered.allInnerTexts(), [' Top Level', ' Other', ' New Folder…']);
    await editor.window.pick('Other');
    const paths = () => [moved, inner].map((id) => editor.library.folders.tree().path(id));
    await eventually(paths, ['Other ▸ Moved', 'Other ▸ Moved ▸ Inner']);
  });

  it('deletes a folder with its contents, and restoring brings the folder back', async () => {
    const snippet = create('Inside', { folderId: folder('Doomed', 'Deep') });
    await menu('Doomed', 'Delete');
    await editor.window.notification('Deleted "Doomed" and the 1 snippet inside').waitFor();
    await editor.window.expand('Snippets', 'Recently Deleted');
    await row('Inside').getByText('30 days left').waitFor();
    await menu('Inside', 'Restore');
    await rowsAre('Doomed');
    assert.equal(editor.library.folders.tree().path(now(snippet).folderId), 'Doomed ▸ Deep');
  });

  it('names both kinds in a deleted folder, and restores it whole from Recently Deleted', async () => {
    const [empty, folderId] = [folder('Mixed', 'Empty'), folder('Mixed')];
    const snippet = create('Inside', { folderId });
    const { link } = editor.library.links.save(
      { url: 'https://a.example', place: { folderId } },
      user,
    );
    await menu('Mixed', 'Delete');
    await editor.window.notification('"Mixed" and the 1 snippet and 1 link inside').waitFor();
    await editor.window.expand('Snippets', 'Recently Deleted');
    await rowsAre('Recently Deleted', 'Mixed', 'Inside');
    await editor.window.screenshot('deleted folder');
    await menu('Mixed', 'Delete for Good…');
    await editor.window.dialog.getByText('the 1 snippet and 1 link inside').waitFor();
    await editor.window.dialog.getByRole('button', { name: 'Cancel' }).click();
    await menu('Mixed', 'Restore');
    await rowsAre('Mixed');
    assert.deepEqual([now(snippet).removedAt, now(link).removedAt], [undefined, undefined]);
    assert.equal(editor.library.folders.require(empty).name, 'Empty');
  });

  it('restores more than a list can show in one step', async () => {
    const itemIds = editor.library.transaction(() =>
      Array.from({ length: 1100 }, (_, n) => create(`Item ${n}`).id),
    );
    const folderId = folder('Both');
    create('Inside', { folderId });
    editor.library.links.save({ url: 'https://a.example', place: { folderId } }, user);
    editor.library.trash.remove({ itemIds, folderIds: [folderId] }, user);
    await editor.window.begin('snipwell.restore');
    await editor.window.pick('Everything in Recently Deleted');
    await editor.window.quickInput.getByRole('button', { name: 'OK' }).click();
    await eventually(() => editor.library.trash.itemIds('snippet'), []);
    assert.deepEqual(editor.library.trash.itemIds('link'), []);
  });

  it('makes a folder from the Move picker', async () => {
    const snippet = create('Homeless');
    folder('Work');
    await editor.window.begin('snipwell.move', snippet.id);
    await editor.window.pick('New Folder…', 'Work > Email');
    await (await editor.window.question('Name the new folder')).press('Enter');
    await editor.window.notification('Moved "Homeless" to "Work ▸ Email"').waitFor();
  });

  it('reveals a search result while the sidebar shows another view', async () => {
    await editor.window.command('workbench.view.explorer');
    create('Needle', { folderId: folder('Hay', 'Stack') });
    await editor.window.begin('snipwell.searchSnippets');
    await editor.window.pick('Needle');
    await row('Needle').and(editor.window.page.locator('.selected')).waitFor();
  });

  it("takes every click on a row's button while another row keeps changing", async () => {
    const folderId = folder('Busy');
    const [{ id }] = ['Changing', 'One', 'Two'].map((title) => create(title, { folderId }));
    await editor.window.expand('Snippets', 'Busy');
    await row('Two').waitFor();
    const change = () => editor.library.snippets.update(id, { keyword: `k${Date.now()}` }, user);
    const writing = setInterval(change, 50);
    try {
      for (let click = 0; click < 10; click++) {
        const title = click % 2 ? 'One' : 'Two';
        await row(title).hover();
        await row(title).getByRole('button', { name: 'Copy Snippet' }).click();
        await eventually(() => editor.window.clipboard(), `Text of ${title}`);
      }
    } finally {
      clearInterval(writing);
    }
    await row('Changing').getByText(change().keyword).waitFor();
  });

  it('deletes for good only after a confirmation', async () => {
    const snippet = create('Last chance');
    editor.library.trash.remove({ itemIds: [snippet.id] }, user);
    await editor.window.expand('Snippets', 'Recently Deleted');
    await menu('Last chance', 'Delete for Good…');
    await editor.window.dialog.getByRole('button', { name: 'Cancel' }).click();
    assert.ok(now(snippet));
    await menu('Last chance', 'Delete for Good…');
    await editor.window.dialog.getByRole('button', { name: 'Delete for Good' }).click();
    await eventually(() => now(snippet), undefined);
  });

  it('duplicates, hides, favorites and marks prompts from the menu', async () => {
    const snippet = create('Original', { keyword: 'orig' });
    const folderId = folder('Vorlagen');
    await menu('Original', 'Hide from AI Apps');
    await row('Original').getByText('hidden').waitFor();
    await menu('Original', 'Duplicate Snippet');
    await row('Original copy').getByText('hidden').waitFor();
    await menu('Vorlagen', 'Use as Prompts');
    await eventually(() => editor.library.folders.tree().holdsPrompts(folderId), true);
    await menu('Original', 'Add to Favorites');
    await rowsAre('Favorites', 'Original', 'Vorlagen', 'Original', 'Original copy');
    assert.equal(now(snippet).favorite, true);
  });

  it('loads a huge folder in pages, and search reveals a row beyond them', async () => {
    const folderId = folder('Huge');
    editor.library.transaction(() => {
      for (let number = 1000; number < 1450; number++) create(`Row ${number}`, { folderId });
    });
    await editor.window.expand('Snippets', 'Huge');
    await row('Row 1000').waitFor();
    await keyboard().press('End');
    await row('Show More').getByText('250 left').click();
    await editor.window.begin('snipwell.searchSnippets');
    await editor.window.pick('Row 1449');
    await row('Row 1449').waitFor();
    await row('Show More').getByText('50 left').waitFor();
  });

  it('opens the folders above a row that search reveals', async () => {
    create('Buried', { folderId: folder('Upper', 'Lower') });
    await editor.window.begin('snipwell.searchSnippets');
    await editor.window.pick('Buried');
    await rowsAre('Upper', 'Lower', 'Buried');
  });

  it('shows markup in titles and text as text, everywhere', async () => {
    const markup = '<img src=x> ![i](https://x.example/i.png) [go](command:a) $(zap)';
    const title = '<b>b</b> [go](command:a) $(zap)';
    // A fence ends a code block even when it is indented.
    const text = ['```', '  ````', markup].join('\n');
    create(title, { text, description: markup, keyword: 'markup', folderId: folder('$(bug) <i>') });
    const { page } = editor.window;
    async function assertShows(place, ...texts) {
      for (const one of texts) await place.getByText(one).first().waitFor();
      assert.equal(
        await place
          .locator('img, b, i, a[href*="command"], a[data-href], .codicon-zap, .codicon-bug')
          .count(),
        0,
      );
    }

    await editor.window.expand('Snippets', '$(bug) <i>');
    await assertShows(editor.window.view('Snippets'), title, '$(bug) <i>');
    await row(title).hover({ position: { x: 80, y: 10 } });
    await assertShows(page.locator('.monaco-hover:visible'), markup);
    await editor.window.screenshot('tooltip');

    await editor.window.begin('snipwell.copySnippet');
    await (await editor.window.question('Search for a snippet')).fill('img');
    await assertShows(editor.window.quickInput, title, markup, '$(bug) <i>');
    await keyboard().press('Enter');
    await assertShows(page.locator('.statusbar-item', { hasText: 'Copied' }), title);

    await editor.window.openText();
    await keyboard().type('marku');
    await assertShows(page.locator('.suggest-widget'), title);
    await editor.window.command('toggleSuggestionDetails');
    await assertShows(page.locator('.suggest-details'), markup);
    await keyboard().press('Escape');

    await menu(title, 'Delete');
    await assertShows(editor.window.notification('Deleted'), '<b>b</b> [go]', '(command:a) $(zap)');
  });

  it('expires what has had its time, by the setting for links', async () => {
    const clock = { time: 0 };
    const past = openLibrary(editor.directory, clock);
    function removed(item, daysAgo) {
      clock.time = Date.now() - daysAgo * day;
      past.trash.remove({ itemIds: [item.id] }, user);
      return item;
    }
    const link = (url) => editor.library.links.save({ url }, user).link;
    const items = [
      ...[removed(create('Old'), 31), removed(create('Recent'), 29)],
      ...[removed(link('https://old.example'), 11), removed(link('https://recent.example'), 9)],
    ];
    await editor.window.set('snipwell.archive.days', 10);
    // A window has been counting the time, up to the last moment at which all four were kept.
    expireAfterSteadyUse(editor.directory, Date.now() - 2 * day);
    assert.ok(items.every(now));
    await editor.window.reload();
    await eventually(() => items.map((item) => !!now(item)), [false, true, false, true]);
  });
});
