import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { user } from '../../src/library/model/model';
import { backupFolder, listBackups } from '../../src/library/store/backup-folder';
import { exported } from '../export/support';
import { fixtures } from '../import/fixtures';
import { fileWith, itemsIn, jsonLines } from '../import/support';
import { generatedSnippets } from '../support/generated-items';
import { scratchFolder } from '../support/scratch';
import { eventually, until } from '../support/until';
import { useEditor } from './harness/editor';

describe('Import and Export in the editor', () => {
  const editor = useEditor({
    prepare: ({ library }) => library.snippets.create({ title: 'Mine', text: 'mine' }, user),
  });
  const titles = () => itemsIn(editor.library).map(({ title }) => title);
  const row = (text) => editor.window.quickInput.locator('.monaco-list-row', { hasText: text });
  const press = (notice, name) =>
    editor.window.notification(notice).getByRole('button', { name }).click();

  function put(content: string, ...names: string[]) {
    mkdirSync(path.join(...names.slice(0, -1)), { recursive: true });
    writeFileSync(path.join(...names), content);
  }

  afterEach(() => editor.window.reset());

  it('previews a chosen file, imports it after a backup, and undoes it', async () => {
    const { window } = editor;
    await window.begin('snipwell.import');
    await window.pick('Choose Files…');
    await editor.window.choosePath(fileWith('base.yml', fixtures['base.yml']));
    await row('Import 5 items').waitFor();
    await row('Snipwell does not run').waitFor();
    await row('{{clipboard}}{{cursor}}').waitFor();
    await window.screenshot('import preview');
    await row('Show as a Report').click();
    await until(async () => (await window.text()).includes('base ▸ Signature'));
    assert.match(
      await window.text(),
      /In the file:\s+Hi \{\{who}}\s+In Snipwell:\s+Hi \{\{input:who}}/,
    );
    assert.deepEqual(titles(), ['Mine']);
    await eventually(() => row('').count(), 2);
    await window.screenshot('import report');

    await window.page.keyboard.press('Enter');
    await window.notification('Imported 5 items').waitFor();
    await window.screenshot('import done');
    assert.equal(titles().length, 6);
    const backups = listBackups(backupFolder(editor.directory));
    assert.equal(backups.find(({ reason }) => reason === 'import').items, 1);

    await press('Imported 5 items', 'Undo');
    await window.notification('Removed 5 imported items.').waitFor();
    assert.deepEqual(titles(), ['Mine']);
  });

  it('imports a text as it is, and restores it from an export after it was deleted', async () => {
    const { window, library } = editor;
    await editor.window.beginImport(fileWith('a.json', '[{"name": "Code", "text": "f({date})"}]'));
    // The last picker had a row of that name too, and VS Code reuses its element for another.
    await row('Import 1 item').waitFor();
    await row('Import Without Converting').click();
    await window.notification('Imported 1 item.').waitFor();
    const { id, text } = itemsIn(library).at(-1);
    assert.equal(text, 'f({date})');

    const { target } = exported(library, 'json');
    library.trash.remove({ itemIds: [id] }, user);
    await editor.window.beginImport(target);
    await row('Restore 1 deleted item').waitFor();
    await window.screenshot('import restore');
    await window.page.keyboard.press('Enter');
    await window.notification('Restored 1 deleted item').waitFor();
    assert.equal(library.items.get(id).removedAt, undefined);

    library.trash.remove({ itemIds: [id] }, user);
    library.trash.destroy([id]);
  });

  it("offers a duplicate's tags for the item that is here, and undoes that", async () => {
    const { window, library } = editor;
    await editor.window.beginImport(jsonLines([{ title: 'Mine', text: 'mine', tags: ['work'] }]));
    await row('Add tags to 1 existing item').waitFor();
    await window.page.keyboard.press('Enter');
    await window.notification('Added tags to 1 existing item').waitFor();
    assert.deepEqual(itemsIn(library)[0].tags, ['work']);

    await press('Added tags', 'Undo');
    await window.notification('Took the imported tags off 1 item.').waitFor();
    assert.deepEqual(itemsIn(library)[0].tags, []);
  });

  it('leaves an entry out, takes a folder, and later offers what changed with a diff', async () => {
    const { window, library } = editor;
    const cheats = (...commands) =>
      ['Build', 'Test', 'Ship', 'Clean']
        .flatMap((title, at) => (commands[at] ? `# ${title}\n${commands[at]}\n` : []))
        .join('');
    const file = fileWith('make.cheat', cheats('make', 'make test', 'make ship'));
    const texts = () =>
      itemsIn(library)
        .slice(1)
        .map(({ folder, text }) => `${folder}: ${text}`);
    const folderId = library.folders.ensurePath(['Team'], user);

    await editor.window.beginImport(file);
    await row('Import 3 items').waitFor();
    await row('Choose Entries…').click();
    await window.question('Choose Entries');
    await row('Ship').click();
    await window.quickInput.getByText('2 Selected').last().waitFor();
    await window.screenshot('import entries');
    await window.quickInput.getByRole('button', { name: 'OK' }).click();
    await row('1 of 3 left out').waitFor();
    await row('Choose a Folder…').click();
    await row('New Folder…').waitFor();
    await row('Team').click();
    await row('Team ▸ navi ▸ make').first().waitFor();
    await row('Import 2 items').click();
    await window.notification('Imported 2 items').waitFor();
    assert.deepEqual(texts(), ['Team ▸ navi ▸ make: make', 'Team ▸ navi ▸ make: make test']);

    library.snippets.update(itemsIn(library)[2].id, { text: 'make test MINE=1' }, user);
    const before = texts();
    writeFileSync(file, cheats('make -j4', 'make check', '', 'make clean'));
    await editor.window.beginImport(file);
    await row('Import 1 item, and update 1 item').waitFor();
    await window.screenshot('import again');
    await row('Stays as it is here').click();
    await window.page
      .locator('.monaco-diff-editor', { hasText: 'MINE=1' })
      .getByText('check')
      .waitFor();
    await window.screenshot('import diff');
    await row("Take the File's Version").click();
    await row('Import 1 item, and update 2 items').click();
    await window.notification('Imported 1 item and updated 2 items').waitFor();
    assert.deepEqual(
      texts(),
      ['make -j4', 'make check', 'make clean'].map((text) => `Team ▸ navi ▸ make: ${text}`),
    );

    await press('updated 2 items', 'Undo');
    await window.notification('took back the update of 2 items').waitFor();
    assert.deepEqual(texts(), before);

    const itemIds = itemsIn(library)
      .slice(1)
      .map(({ id }) => id);
    library.trash.remove({ folderIds: [folderId] }, user);
    library.trash.destroy(itemIds);
  });

  it('offers a file in no known format as one snippet', async () => {
    await editor.window.beginImport(fileWith('tsconfig.json', '{"strict": true}'));
    await press('not in a format', 'Import as One Snippet');
    await editor.window.question('tsconfig.json (Source file)');
    await row('Import 1 item').waitFor();
  });

  it('offers what is on the machine, and undoes the last import by command', async () => {
    const { window, profile } = editor;
    put('{"User one": {"body": "$1 u"}}', profile.userData, 'User', 'snippets', 'go.json');
    put('Fix $ARGUMENTS', profile.home, '.claude', 'commands', 'fix.md');
    put('Review', window.workspace, '.github', 'prompts', 'review.prompt.md');
    await window.begin('snipwell.import');
    await row('Look on This Machine').waitFor();
    await window.screenshot('import ways');
    await row('Look on This Machine').click();
    await row('Workspace prompt files').waitFor();
    await window.screenshot('import finds');
    await window.page.keyboard.press('Enter');
    await row('Import 3 items').click();
    await eventually(titles, ['Mine', 'User one', 'fix', 'review']);

    await window.begin('snipwell.undoImport');
    await window.dialog.getByRole('button', { name: 'Undo Import' }).click();
    await eventually(titles, ['Mine']);
  });

  it('reads a file that is not on the disk of the extension', async () => {
    const file = path.join(editor.profile.userData, 'User', 'far.prompt.md');
    writeFileSync(file, 'From afar');
    await editor.window.run(({ workspace, Uri, Disposable }) => {
      const onDisk = (uri) => Uri.file(uri.path);
      const unused = ['readDirectory', 'createDirectory', 'writeFile', 'delete', 'rename'];
      workspace.registerFileSystemProvider('far', {
        ...Object.fromEntries(unused.map((method) => [method, () => Promise.reject(method)])),
        onDidChangeFile: () => new Disposable(() => {}),
        watch: () => new Disposable(() => {}),
        stat: (uri) => workspace.fs.stat(onDisk(uri)),
        readFile: (uri) => workspace.fs.readFile(onDisk(uri)),
      } as never);
    });
    await editor.window.beginImport(file, 'far');
    await editor.window.question('far.prompt.md (Copilot prompt file)');
    await row('Import 1 item').waitFor();
  });

  it('names a wrong file, and changes nothing when cancelled', async () => {
    const { window } = editor;
    await editor.window.beginImport(fileWith('cut.json', '[{"name": '));
    await window.notification('cut.json: Line 1 is not valid JSON: it is cut off.').waitFor();

    await editor.window.beginImport(jsonLines(generatedSnippets(30_000)));
    await row(/Import [\d,]+ items/).waitFor({ timeout: 120_000 });
    await window.page.keyboard.press('Enter');
    await press('Importing', 'Cancel');
    await window.page.locator('.statusbar', { hasText: 'Nothing was changed' }).waitFor();
    assert.deepEqual(titles(), ['Mine']);
  }).timeout(180_000);

  it('exports snippets that VS Code loads, and inserts as the picker does', async () => {
    const { window, library } = editor;
    const snippets = [
      { text: '$HOME ${1:x} \\n \\$ \\\\ } {{date}} "é😀"\n    next  \n', syntax: 'plain' },
      {
        text: '{{input:A=x$}} {{input:a}} {{input:B}} {{choose:C=1,2|3}}{{cursor}}5 {{snippet:Mine}}',
      },
      { text: '{{clipboard}} {{date}} {{date:EEEE d/M/yy MMMM}} {{time}} {{date:hh a xx}}' },
      { text: '${1:a} ${CURRENT_YEAR/^..//} \\$x', syntax: 'vscode' },
    ].map((snippet, at) =>
      library.snippets.create(
        { title: `Same ${at}`, syntax: 'template', ...snippet } as never,
        user,
      ),
    );
    library.snippets.create({ text: 'secret', hidden: true }, user);
    const file = path.join(window.workspace, '.vscode', 'mine.code-snippets');
    mkdirSync(path.dirname(file));
    await window.begin('snipwell.export');
    await row('Agent skills').waitFor();
    await window.screenshot('export formats');
    await row('VS Code snippets').click();
    await row('Leave out what is hidden').click();
    await editor.window.choosePath(file);
    await press('Exported 5 items', 'Show Report');
    await until(async () => (await window.text()).includes('Hidden snippets are left out: 1.'));
    assert.doesNotMatch(readFileSync(file, 'utf8'), /secret/);

    await window.reload();
    await window.run(({ env }) => env.clipboard.writeText('copied $1'));
    const inserted = async (command, args) => {
      await window.openText();
      await window.command(command, args);
      return window.text();
    };
    for (const { id, title } of snippets) {
      // The two insertions can fall on either side of a minute's end.
      await until(async () => {
        const ours = await inserted('snipwell.insert', { id });
        assert.notEqual(ours, '');
        assert.equal(await inserted('editor.action.insertSnippet', { name: title }), ours);
        return true;
      });
    }
  }).timeout(180_000);

  it('exports one folder as Markdown, into a new folder of its own', async () => {
    const { window, library } = editor;
    const folderId = library.folders.ensurePath(['Replies'], user);
    library.snippets.create({ title: 'Thanks', text: 'Thank you', folderId }, user);
    const folderRow = { type: 'folder', key: folderId, id: folderId };
    const parent = scratchFolder();
    writeFileSync(path.join(parent, 'Replies'), 'taken');

    await window.begin('snipwell.exportFolder', folderRow);
    await row('Markdown folder').click();
    await editor.window.choosePath(parent + path.sep);
    await window.notification('Exported 1 item to "Replies 2".').waitFor();
    assert.ok(existsSync(path.join(parent, 'Replies 2', 'Replies', 'Thanks.md')));
  });

  it('says which skills were there already, in a report of its own each time', async () => {
    const { window, library } = editor;
    const folderId = library.folders.ensurePath(['Prompts'], user);
    for (const title of ['Old', 'New'])
      library.snippets.create({ title, text: title, folderId }, user);
    const skills = path.join(scratchFolder(), 'skills');
    put('theirs', skills, 'old', 'SKILL.md');

    for (const [notice, firstLine] of [
      ['It already had 1 skill,', 'Exported 1 item to "skills".'],
      ['It already had 2 skills,', 'Exported 0 items to "skills".'],
    ]) {
      await window.begin('snipwell.export');
      await row('Agent skills').click();
      await row('The whole library').waitFor();
      assert.equal(await row('Replies').count(), 0);
      await row('The whole library').click();
      await row('Leave out what is hidden').click();
      await editor.window.choosePath(skills + path.sep);
      await press(notice, 'Show Report');
      const report = await until(async () => (await window.text()) ?? false);
      assert.equal(report.split('\n')[0], firstLine);
      assert.match(report, /"old" is there already/);
      await window.reset();
    }
    assert.equal(readFileSync(path.join(skills, 'old', 'SKILL.md'), 'utf8'), 'theirs');
  });
});
