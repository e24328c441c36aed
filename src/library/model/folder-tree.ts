import { LibraryError } from '../errors';
import { compareNames, firstCharacters, nameKey } from '../text/names';
import type { Folder } from './model';

export const pathSeparator = ' ▸ ';

const candidatesListed = 20;

/**
 * A snapshot of the folders. A deleted folder can be looked up by id, because deleted items still
 * refer to it, but it is never listed or found by name. An absent id stands for the top level.
 */
export class FolderTree {
  private readonly byId: Map<string, Folder>;
  /** Made on first use, because sorting loads the rules of a language, which takes a while. */
  private byParent?: Map<string | undefined, Folder[]>;
  private visible?: FolderTree;

  constructor(folders: Folder[]) {
    this.byId = new Map(folders.map((folder) => [folder.id, folder]));
  }

  static join([first, ...others]: FolderTree[]): FolderTree {
    if (first && others.length === 0) return first;
    return new FolderTree([first ?? [], others].flat().flatMap((tree) => tree.all()));
  }

  get(id: string | undefined): Folder | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  /** Includes the deleted folders. */
  all(): Folder[] {
    return [...this.byId.values()];
  }

  children(id?: string): Folder[] {
    this.byParent ??= Map.groupBy(
      this.all()
        .filter((folder) => folder.removedAt === undefined)
        .sort((a, b) => compareNames(a.name, b.name)),
      (folder) => folder.parentId,
    );
    return this.byParent.get(id) ?? [];
  }

  /** Everything below a folder, each parent ahead of its children. */
  descendants(id?: string): Folder[] {
    return this.children(id).flatMap((child) => [child, ...this.descendants(child.id)]);
  }

  /** The ids of a folder and of everything below it. */
  subtreeIds(id: string): string[] {
    return [id, ...this.descendants(id).map((folder) => folder.id)];
  }

  /** The folders from the top level down to this one. */
  ancestry(id: string | undefined): Folder[] {
    const folder = this.get(id);
    return folder ? [...this.ancestry(folder.parentId), folder] : [];
  }

  names(id: string | undefined): string[] {
    return this.ancestry(id).map((folder) => folder.name);
  }

  /** `Work ▸ Email`, and empty for the top level. */
  path(id: string | undefined): string {
    return this.names(id).join(pathSeparator);
  }

  isHidden(id: string | undefined): boolean {
    return this.ancestry(id).some((folder) => folder.hidden);
  }

  /** Whether an item is hidden from agents, by its own flag or by a folder above it. */
  hides(item: { hidden: boolean; folderId?: string }): boolean {
    return item.hidden || this.isHidden(item.folderId);
  }

  /** In a project the name alone is not enough, since it may be the project's, or another tool's. */
  holdsPrompts(id: string | undefined): boolean {
    return this.ancestry(id).some(
      ({ prompts, project, name }) => prompts || (!project && nameKey(name) === 'prompts'),
    );
  }

  withoutHidden(): FolderTree {
    this.visible ??= new FolderTree(this.all().filter(({ id }) => !this.isHidden(id)));
    return this.visible;
  }

  /** Finds a folder by id, by path, or by a name that only it has. The person's own come first. */
  find(reference: string): Folder {
    const key = nameKey(reference);
    const all = this.descendants();
    const ways = [
      () => all.filter((folder) => folder.id === key),
      () => all.filter((folder) => nameKey(this.path(folder.id)) === key),
      () => this.follow(key, undefined),
      () => all.filter((folder) => nameKey(folder.name) === key),
    ];
    const amongOwn = ways.map((way) => () => way().filter(({ project }) => !project));
    const shown = `"${firstCharacters(reference.trim(), 100)}"`;
    for (const lookUp of [...amongOwn, ...ways]) {
      const [first, ...others] = lookUp();
      if (!first) continue;
      if (others.length === 0) return first;
      const candidates = this.list([first, ...others]);
      throw new LibraryError('ambiguous', `${shown} fits several folders: ${candidates}.`);
    }
    const alike = all.filter(
      ({ name }) => key.includes(nameKey(name)) || nameKey(name).includes(key),
    );
    const candidates = this.list([...new Set([...alike, ...all])]);
    const help = candidates ? `The folders are: ${candidates}.` : 'There are no folders yet.';
    throw new LibraryError('not-found', `There is no folder ${shown}. ${help}`);
  }

  /** A name may hold a separator, so the path is matched against names and never split. */
  private follow(path: string, parentId: string | undefined): Folder[] {
    return this.children(parentId).flatMap((child) => {
      const name = nameKey(child.name);
      if (!path.startsWith(name)) return [];
      const rest = path.slice(name.length).trimStart();
      if (!rest) return [child];
      return /^[▸>/]/.test(rest) ? this.follow(rest.slice(1).trimStart(), child.id) : [];
    });
  }

  private list(folders: Folder[]): string {
    const paths = folders.slice(0, candidatesListed).map(({ id }) => `"${this.path(id)}"`);
    const more = folders.length - paths.length;
    return paths.join(', ') + (more > 0 ? ` and ${more} more` : '');
  }
}
