/** What one snippet comes to by itself. It is worked out once, however often it is included. */
import type { Part, Warning } from './expansion';
import type { Field, Span } from './tokens';

export type Step =
  | Part
  | { kind: 'question'; key: string; field: Field }
  | { kind: 'uuid' }
  | { kind: 'include'; title: string; typed: string; span: Span }
  | { kind: 'warning'; warning: Warning };

/** Cuts text to a length that suits a message or a label. */
export function shorten(text: string): string {
  const [start = ''] = /^.{0,60}/u.exec(text) ?? [];
  return start === text ? text : `${start}…`;
}
