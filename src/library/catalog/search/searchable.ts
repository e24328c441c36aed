import { unescape } from 'node:querystring';
import { domainToUnicode } from 'node:url';
import type { IndexableItem, Kind } from '../../model/model';

/**
 * What the index reads of a snippet or a link. Items come in many shapes, by the fields that they
 * lack, and V8 compiles the indexing code again for each shape that it meets.
 */
export interface Searchable {
  id: string;
  kind: Kind;
  serial: number;
  title: string;
  keyword: string;
  tags: string[];
  languages: string[];
  /** A snippet's description, or a link's address. */
  subtitle: string;
  body: string;
  folderId: string | undefined;
  hidden: boolean;
  /** A favorite snippet, or a pinned link. */
  favorite: boolean;
  removed: boolean;
  unread: boolean;
  inProject: boolean;
  createdAt: number;
  usedAt: number;
}

export function searchable(item: IndexableItem): Searchable {
  const isSnippet = item.kind === 'snippet';
  return {
    id: item.id,
    kind: item.kind,
    serial: item.serial,
    title: item.title,
    keyword: isSnippet ? (item.keyword ?? '') : '',
    tags: item.tags,
    languages: isSnippet ? item.languages : [],
    subtitle: isSnippet ? (item.description ?? '') : addressForms(item.url),
    body: isSnippet ? item.text : `${item.note ?? ''}\n${item.summary ?? ''}`,
    folderId: item.folderId,
    hidden: item.hidden,
    favorite: isSnippet ? item.favorite : item.pin !== undefined,
    removed: item.removedAt !== undefined,
    unread: !isSnippet && !item.opened,
    inProject: item.project !== undefined,
    createdAt: item.createdAt,
    usedAt: item.usedAt ?? (isSnippet ? 0 : item.createdAt),
  };
}

/** An address can be found both as it is stored and as a browser shows it. */
function addressForms(url: string): string {
  const site = url.includes('xn--') ? domainToUnicode(new URL(url).hostname) : '';
  return [url, site, url.includes('%') ? unescape(url) : ''].join('\n');
}
