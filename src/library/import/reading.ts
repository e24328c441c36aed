import { checkContent } from '../content';
import { LibraryError } from '../errors';
import type { Origin } from '../items';
import { formatCount, limits } from '../limits';
import type { Content, Folder, SnippetContent, Variable } from '../model';
import { checkName } from '../names';

/** One level of a folder's path. Only Snipwell's own exports say more than the name. */
export type Level = Pick<Folder, 'name'> &
  Partial<Pick<Folder, 'hidden' | 'prompts' | 'removedAt'>>;

export interface Entry {
  content: Content;
  folder: Level[];
  origin?: Origin;
}

export type SnippetDraft = Partial<SnippetContent> & { text: string; folder?: string[] };

const warningsListed = 1_000;

/** What a reader found in one file. All of it has been checked, so the library will take it. */
export class Reading {
  readonly entries: Entry[] = [];
  readonly folders: Level[][] = [];
  readonly variables: Variable[] = [];
  private readonly listed: string[] = [];
  private unlisted = 0;
  private where?: string;

  get warnings(): string[] {
    const more = this.unlisted > 0 ? [`And ${formatCount(this.unlisted)} more warnings.`] : [];
    return [...this.listed, ...more];
  }

  /** Reads one entry, such as "Line 3". If it is bad, it is reported and the others are kept. */
  entry(where: string, read: () => void): void {
    const outer = this.where;
    this.where = where;
    try {
      read();
    } catch (error) {
      if (!(error instanceof LibraryError)) throw error;
      this.warn(`Left out. ${error.message}`);
    } finally {
      this.where = outer;
    }
  }

  warn(message: string): void {
    if (this.listed.length === warningsListed) this.unlisted++;
    else this.listed.push(this.where ? `${this.where}: ${message}` : message);
  }

  add({ content, folder, origin }: Entry): void {
    this.entries.push({ content: checkContent(content), folder: checkPath(folder), origin });
  }

  addSnippet({ folder = [], ...draft }: SnippetDraft): void {
    const content: SnippetContent = {
      kind: 'snippet',
      favorite: false,
      hidden: false,
      ...draft,
      title: draft.title ?? '',
      syntax: draft.syntax ?? 'plain',
      languages: draft.languages ?? [],
    };
    this.add({ content, folder: folder.filter((name) => name.trim()).map((name) => ({ name })) });
  }
}

function checkPath(levels: Level[]): Level[] {
  if (levels.length > limits.folderDepth) {
    throw new LibraryError('over-limit', `Folders nest ${limits.folderDepth} deep at most.`);
  }
  return levels.map((level) => ({ ...level, name: checkName("The folder's name", level.name) }));
}
