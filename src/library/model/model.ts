export const syntaxes = ['plain', 'template', 'vscode'] as const;
export type Syntax = (typeof syntaxes)[number];

/** Who made a change. An app's name is whatever the app reports. */
export type Author = { kind: 'user' | 'import' | 'sync' } | { kind: 'app'; name: string };

export const user: Author = { kind: 'user' };

/** Times are milliseconds since 1970, here and throughout. */
interface CommonContent {
  title: string;
  folderId?: string;
  hidden: boolean;
  /** Compared without case. */
  tags: string[];
  /** When a snippet went to Recently Deleted, or a link to the Archive. */
  removedAt?: number;
}

export interface SnippetContent extends CommonContent {
  kind: 'snippet';
  text: string;
  syntax: Syntax;
  keyword?: string;
  description?: string;
  languages: string[];
  favorite: boolean;
  /** The app that wrote the text last, if it was an app. */
  writtenBy?: string;
}

export interface LinkContent extends CommonContent {
  kind: 'link';
  url: string;
  note?: string;
  summary?: string;
  /** `editor`, `import` or an app's name. */
  savedFrom: string;
  opened: boolean;
  /** Pinned links are shown in ascending order of this. */
  pin?: number;
}

/** The part of an item that history keeps. */
export type Content = SnippetContent | LinkContent;
export type Kind = Content['kind'];

/** Where in a project an item's file, or a folder's directory, is. */
export interface ProjectPath {
  /** The project's id. */
  id: string;
  /** The project's name. */
  name: string;
  /** Within the project, with forward slashes. */
  path: string;
}

/** The part of an item that the library itself maintains. */
export interface ItemMetadata {
  id: string;
  /** Counts up as items are added to this library, and is never used twice. */
  serial: number;
  revision: number;
  author: Author;
  createdAt: number;
  changedAt: number;
  usedAt?: number;
  uses: number;
  /** Absent for the person's own items. */
  project?: ProjectPath;
}

export type Snippet = SnippetContent & ItemMetadata;
export type Link = LinkContent & ItemMetadata;
export type Item = Snippet | Link;

/** An item with only the metadata that an index needs, which is quicker to read. */
export type IndexableItem = Content &
  Pick<ItemMetadata, 'id' | 'serial' | 'createdAt' | 'usedAt' | 'project'>;

export type ContentOf<K extends Kind> = Extract<Content, { kind: K }>;
export type ItemOf<K extends Kind> = ContentOf<K> & ItemMetadata;

export interface Version<K extends Kind = Kind> {
  revision: number;
  author: Author;
  changedAt: number;
  content: ContentOf<K>;
}

export interface Folder {
  id: string;
  parentId?: string;
  name: string;
  hidden: boolean;
  /** Marked "Use as Prompts". A folder named Prompts needs no mark. */
  prompts: boolean;
  /** A deleted folder stays while anything that was in it can be restored. */
  removedAt?: number;
  /** Absent for the person's own folders. */
  project?: ProjectPath;
}

export interface Variable {
  name: string;
  value: string;
  hidden: boolean;
}

export const hour = 60 * 60 * 1000;
export const day = 24 * hour;

/** How long Recently Deleted keeps a snippet. */
export const recentlyDeletedDays = 30;

export function authorName(author: Author): string {
  if (author.kind === 'app') return author.name;
  return { user: 'You', import: 'Import', sync: 'Sync' }[author.kind];
}
