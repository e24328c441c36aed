// VS Code reads markup in most of the strings that it shows. These keep people's words as text.
import * as vscode from 'vscode';
import { formatCount } from '../library/limits';
import { firstCharacters, oneLine } from '../library/names';

/** For quick picks, suggestions and the status bar, which draw `$(name)` as an icon. */
export function asLabel(text: string): string {
  return text.replace(/\$\((?=[A-Za-z0-9-]+(~[A-Za-z]+)?\))/g, '\\$&');
}

/** For notifications and prompts, which turn `[a](command:b)` into a link. */
export function asMessage(text: string): string {
  return text.replaceAll('](', ']\u2060(');
}

/** For tooltips and IntelliSense. A code block is the one place where Markdown reads nothing. */
export function asCodeBlock(text: string, language = 'plaintext'): vscode.MarkdownString {
  const safeLanguage = /^[\w.+#-]+$/.test(language) ? language : 'plaintext';
  // `appendCodeblock` overlooks an indented fence in the text, which would end the block.
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return new vscode.MarkdownString(`\n${fence}${safeLanguage}\n${text}\n${fence}\n`);
}

export function shortened(text: string, length: number): string {
  const start = firstCharacters(text, length);
  return start === text ? text : `${start}…`;
}

/** The start of a text, on one line. */
export function glimpse(text: string, length = 120): string {
  const start = text.trimStart().slice(0, length * 8);
  return shortened(oneLine(start).replace(/\s+/g, ' '), length);
}

/** A title within a sentence. */
export function quoted(title: string): string {
  return `"${shortened(title, 60)}"`;
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
