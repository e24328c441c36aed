import type { Library } from '../library';
import type { Author, Folder, Variable } from '../model';
import type { Entry, Level } from './reading';
import type { Receipt } from './report';

export const importer: Author = { kind: 'import' };

/** Adds what was read to the library, overwrites nothing, and keeps the receipt. */
export class Intake {
  private readonly itemIds: string[] = [];
  private readonly variables: Variable[] = [];
  private readonly created: Folder[] = [];
  /** By the parent's id and the name as the file spells it. */
  private readonly folders = new Map<string, Folder>();

  constructor(private readonly library: Library) {}

  addVariable(variable: Variable): void {
    if (this.library.variables.get(variable.name)) return;
    this.variables.push(this.library.variables.save(variable, importer));
  }

  addFolder(levels: Level[]): Folder[] {
    const lineage: Folder[] = [];
    for (const level of levels) lineage.push(this.child(lineage.at(-1)?.id, level));
    return lineage;
  }

  addItem({ content, folder, origin }: Entry): void {
    const lineage = this.addFolder(folder);
    // A folder that was here already need not be hidden, and importing must share nothing.
    const exposed = folder.some(({ hidden }) => hidden) && !lineage.some(({ hidden }) => hidden);
    const placed = { ...content, folderId: lineage.at(-1)?.id, hidden: content.hidden || exposed };
    this.itemIds.push(this.library.items.add(placed, importer, origin).id);
  }

  /** Deleted folders are marked last, since nothing can be added to one. */
  finish(): Receipt {
    for (const { id, removedAt } of this.created) {
      if (removedAt !== undefined) this.library.folders.markRemoved(id, removedAt, importer);
    }
    return { itemIds: this.itemIds, folders: this.created, variables: this.variables };
  }

  private child(parentId: string | undefined, level: Level): Folder {
    const key = `${parentId ?? ''}/${level.name}`;
    const folder =
      this.folders.get(key) ??
      this.library.folders.child(parentId, level.name) ??
      this.create(parentId, level);
    if (level.removedAt === undefined) folder.removedAt = undefined;
    this.folders.set(key, folder);
    return folder;
  }

  private create(parentId: string | undefined, level: Level): Folder {
    const { name, hidden = false, prompts = false, removedAt } = level;
    const { id } = this.library.folders.create(name, parentId, importer);
    if (hidden || prompts) this.library.folders.update(id, { hidden, prompts }, importer);
    const folder = { id, parentId, name, hidden, prompts, removedAt };
    this.created.push(folder);
    return folder;
  }
}
