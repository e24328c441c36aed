import { chooseItem, folderIdOf } from '../targets';
import type { Workbench } from '../workbench';
import {
  activeSnippet,
  fromTitleBar,
  snippetScheme,
  snippetViewType,
  textScheme,
} from './addresses';
import { registerComparisons } from './comparison';
import { registerDraftEditor } from './draft-editor';
import { LibraryFiles } from './library-files';
import { openAsText, openNewSnippet, openSnippet } from './open';
import { watchSaveActions } from './save-actions';

export function registerEditor(workbench: Workbench): void {
  const snippets = new LibraryFiles(
    workbench,
    snippetScheme,
    async () => (await import('./snippet-file')).snippetFile,
  );
  const texts = new LibraryFiles(
    workbench,
    textScheme,
    async () => (await import('./text-file')).textFile,
  );
  snippets.register();
  texts.register();
  watchSaveActions(workbench);
  registerComparisons(workbench);
  registerDraftEditor(
    workbench,
    snippetViewType,
    snippets,
    async () => (await import('./snippet-editor')).showSnippetEditor,
  );

  workbench.command('newSnippet', (target) => openNewSnippet({ folderId: folderIdOf(target) }));
  workbench.command('edit', async (target) => {
    const snippet = await chooseItem(workbench, 'snippet', fromTitleBar(workbench, target), 'edit');
    if (snippet) await openSnippet(snippet);
  });
  workbench.command('editAsText', async (target) => {
    const meant = fromTitleBar(workbench, target ?? activeSnippet());
    const snippet = await chooseItem(workbench, 'snippet', meant, 'edit as text');
    if (snippet) await openAsText(snippet);
  });
}
