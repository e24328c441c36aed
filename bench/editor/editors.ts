import { cpSync } from 'node:fs';
import { Editor } from '../../test/editor/harness/editor';
import { libraryFolder } from '../libraries';

/** A real editor that has this many snippets, and is not yet started. */
export function editorWith(count: number) {
  const editor = new Editor();
  cpSync(libraryFolder(count), editor.directory, { recursive: true });
  return editor;
}
