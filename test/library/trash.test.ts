import assert from 'node:assert/strict';
import { day, user } from '../../src/library/model';
import { openLibrary } from '../support/library';

describe('Recently Deleted', () => {
  let clock, library, email, work, snippet;

  beforeEach(() => {
    clock = { time: 1000 };
    library = openLibrary(undefined, clock);
    email = library.folders.ensurePath(['Work', 'Email'], user);
    work = library.folders.tree().find('Work').id;
    snippet = library.snippets.create({ text: 'Hello', folderId: email }, user);
  });

  it("takes a deleted folder's contents, and restoring one brings its folders back", () => {
    library.trash.remove({ folderIds: [work] }, user);
    assert.equal(library.snippets.get(snippet.id), undefined);
    assert.deepEqual(library.folders.tree().descendants(), []);
    library.trash.restore({ itemIds: [snippet.id] }, user);
    assert.equal(
      library.snippets.get(snippet.id).folderId,
      library.folders.tree().find('Work/Email').id,
    );
  });

  it('undoes a deletion whole, empty folders included', () => {
    library.folders.create('Empty', work, user);
    const before = library.folders.tree().descendants();
    library.trash.restore(library.trash.remove({ folderIds: [work] }, user), user);
    assert.deepEqual(library.folders.tree().descendants(), before);
    assert.equal(library.snippets.get(snippet.id).folderId, email);
  });

  it('keeps a snippet hidden when a visible folder has taken the place of its hidden one', () => {
    library.folders.update(work, { hidden: true }, user);
    library.trash.remove({ folderIds: [work] }, user);
    const successor = library.folders.create('Work', undefined, user).id;
    const [restored] = library.trash.restore({ itemIds: [snippet.id] }, user);
    assert.equal(library.folders.tree().lineage(restored.folderId)[0].id, successor);
    assert.ok(library.folders.tree().hides(restored));
  });

  it('keeps things for 30 days', () => {
    library.trash.remove({ folderIds: [work] }, user);
    clock.time += 30 * day;
    library.trash.expire(60);
    assert.equal(library.shelves.count('snippet', 'removed'), 1);
    clock.time += 1;
    library.trash.expire(60);
    assert.equal(library.items.get(snippet.id), undefined);
    assert.equal(library.folders.tree().get(work), undefined);
  });

  it('destroys only what is deleted', () => {
    assert.throws(() => library.trash.destroy([snippet.id]), { code: 'conflict' });
    library.trash.remove({ itemIds: [snippet.id] }, user);
    library.trash.destroy([snippet.id]);
    assert.ok(library.shelves.areEmpty());
  });
});
