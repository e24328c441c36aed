import type { Library } from '../../library/library';
import type { Content } from '../../library/model';

/** A version as a diff shows it: its details, a line each, and then its text. */
export function describeContent(library: Library, content: Content): string {
  const details = {
    Title: content.title,
    Folder: library.folders.tree().path(content.folderId),
    ...detailsOf(content),
    'Hidden from AI apps': content.hidden,
    [content.kind === 'link' ? 'Archived' : 'Deleted']: content.removedAt !== undefined,
  };
  const lines = Object.entries(details)
    .filter(([, value]) => value)
    .map(([name, value]) => (typeof value === 'string' ? `${name}: ${value}` : name));
  const text = content.kind === 'snippet' ? content.text : (content.note ?? '');
  return `${lines.join('\n')}\n\n${text}`;
}

function detailsOf(content: Content): Record<string, string | boolean | undefined> {
  if (content.kind === 'link') {
    const { url, summary, pin, opened } = content;
    return { Address: url, Summary: summary, Pinned: pin !== undefined, Read: opened };
  }
  return {
    Keyword: content.keyword,
    Description: content.description,
    Languages: content.languages.join(', '),
    Syntax: content.syntax,
    Favorite: content.favorite,
  };
}
