// What completion and the Insert Placeholder menu offer.
import type { Syntax } from '../../library/model';
import { placeholders } from '../../library/template/placeholders';
import { editorVariables } from '../../library/template/vscode/variables';

export interface Insertion {
  label: string;
  description?: string;
  text: string;
  /** The part of the text that is only an example, and is left selected to be typed over. */
  sample?: { from: number; to: number };
}

/** Plain text is offered a template's placeholders, and becomes a template by taking one. */
export function insertionsFor(syntax: Syntax): Insertion[] {
  if (syntax === 'vscode') return bodyInsertions();
  return placeholders.map(({ label, description, example }) => ({
    label,
    description,
    text: example,
    sample: spanOf(/(?<=:)[^=…}]+|(?<=\+)\w+/, example),
  }));
}

function bodyInsertions(): Insertion[] {
  const tabStops = [
    { label: 'Tab stop', description: 'A place to type, with a default.', text: '${1:default}' },
    { label: 'Choice', description: 'A tab stop with options.', text: '${1|one,two|}' },
    { label: 'Cursor', description: 'Where the caret lands at the end.', text: '${0}' },
  ];
  return [
    ...tabStops.map((stop) => ({ ...stop, sample: spanOf(/[a-z,]+/, stop.text) })),
    ...[...editorVariables.keys()].map((name) => ({ label: 'Variable', text: `\${${name}}` })),
  ];
}

function spanOf(pattern: RegExp, text: string): Insertion['sample'] {
  const match = pattern.exec(text);
  return match ? { from: match.index, to: match.index + match[0].length } : undefined;
}
