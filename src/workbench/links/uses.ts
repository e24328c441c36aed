import * as vscode from 'vscode';
import { checkAddress } from '../../library/content';
import { type Link, user } from '../../library/model';
import { askText } from '../ask-text';
import { mention, notify } from '../notices';
import { quoted } from '../plain-text';
import { insertInto, targetEditor } from '../target-editor';
import type { Workbench } from '../workbench';

export async function openLink({ library }: Workbench, link: Link): Promise<void> {
  // As a string: a Uri would decode the address and encode it again differently.
  await vscode.commands.executeCommand('vscode.open', checkAddress(link.url));
  library.links.markOpened(link.id, user);
}

export async function insertLink(workbench: Workbench, link: Link, text: string): Promise<void> {
  const editor = targetEditor();
  const body = new vscode.SnippetString().appendText(text);
  if (!editor || !(await insertInto(editor, body, true))) {
    await vscode.env.clipboard.writeText(text);
    notify(workbench, `No editor can take text, so the link to ${quoted(link.title)} was copied.`);
  }
  workbench.library.items.recordUse(link.id);
}

export async function copyAddress(link: Link): Promise<void> {
  await vscode.env.clipboard.writeText(link.url);
  mention(`Copied the address of ${quoted(link.title)}`);
}

export async function editNote(workbench: Workbench, link: Link): Promise<void> {
  const { id, note = '', revision } = link;
  const title = `Note on ${quoted(link.title)}`;
  let basedOn = revision;
  // A refusal keeps what was typed on the screen, and a second Enter then means it.
  const save = (typed: string): Link => {
    const { items } = workbench.library;
    const expected = basedOn;
    basedOn = items.require(id).revision;
    return items.update<'link'>(id, { note: typed }, user, expected);
  };

  if (!/[\r\n]/.test(note)) {
    await askText({ title, prompt: 'Leave it empty to remove the note.', value: note }, save);
    return;
  }
  // An input box would drop the line breaks.
  const { askInForm } = await import('../answers/form');
  const answers = await askInForm(workbench, {
    title,
    action: 'Save Note',
    expansion: {
      fields: [{ name: 'Note', kind: 'multiline text', default: note }],
      parts: [{ kind: 'field', key: 'note' }],
      warnings: [],
      drawsOnHidden: false,
    },
  });
  if (answers) workbench.library.links.update(id, { note: answers.Note ?? note }, user);
}
