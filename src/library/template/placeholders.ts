import { readChoice, readDate, readInclude, readInput, readVariable } from './arguments';
import type { PlaceholderToken } from './tokens';

export interface Placeholder {
  /** The word after the opening braces. */
  name: string;
  label: string;
  description: string;
  example: string;
  /** Takes what follows the name, and gives nothing if that makes it ordinary text. */
  read: (argument: string) => PlaceholderToken | undefined;
}

function alone(token: PlaceholderToken): Placeholder['read'] {
  return (argument) => (argument === '' ? token : undefined);
}

/** Every placeholder, in menu order. Rows that share a name show different uses of it. */
export const placeholders: readonly Placeholder[] = [
  {
    name: 'input',
    label: 'Field',
    description: 'Asks for an answer.',
    example: '{{input:Name}}',
    read: readInput,
  },
  {
    name: 'input',
    label: 'Optional field',
    description: 'Asks for an answer, and has a default.',
    example: '{{input:Language=English}}',
    read: readInput,
  },
  {
    name: 'input',
    label: 'Multiline field',
    description: 'Asks for an answer of several lines.',
    example: '{{input:Text…}}',
    read: readInput,
  },
  {
    name: 'choose',
    label: 'Choice',
    description: 'Offers options. The first is the default.',
    example: '{{choose:Tone=Warm|Formal}}',
    read: readChoice,
  },
  {
    name: 'cursor',
    label: 'Cursor',
    description: 'Where the caret lands after inserting.',
    example: '{{cursor}}',
    read: alone({ kind: 'cursor' }),
  },
  {
    name: 'date',
    label: 'Date',
    description: 'Today, as your language writes it.',
    example: '{{date}}',
    read: (argument) => readDate('date', argument),
  },
  {
    name: 'date',
    label: 'Date with a pattern',
    description: 'Today, in a Unicode date pattern.',
    example: '{{date:yyyy-MM-dd}}',
    read: (argument) => readDate('date', argument),
  },
  {
    name: 'date',
    label: 'Date with an offset',
    description: 'An earlier or later date, by y, M, w, d, h or m.',
    example: '{{date+3d}}',
    read: (argument) => readDate('date', argument),
  },
  {
    name: 'time',
    label: 'Time',
    description: 'The time now.',
    example: '{{time}}',
    read: (argument) => readDate('time', argument),
  },
  {
    name: 'datetime',
    label: 'Date and time',
    description: 'The date and the time now.',
    example: '{{datetime}}',
    read: (argument) => readDate('datetime', argument),
  },
  {
    name: 'var',
    label: 'Variable',
    description: 'The value of one of your variables.',
    example: '{{var:My name}}',
    read: readVariable,
  },
  {
    name: 'snippet',
    label: 'Another snippet',
    description: 'The snippet with this title, filled in.',
    example: '{{snippet:Signature}}',
    read: readInclude,
  },
  {
    name: 'clipboard',
    label: 'Clipboard',
    description: 'The text on the clipboard.',
    example: '{{clipboard}}',
    read: alone({ kind: 'context', name: 'clipboard' }),
  },
  {
    name: 'selection',
    label: 'Selection',
    description: 'The text selected in the editor.',
    example: '{{selection}}',
    read: alone({ kind: 'context', name: 'selection' }),
  },
  {
    name: 'file',
    label: 'File',
    description: 'The relative path of the active file.',
    example: '{{file}}',
    read: alone({ kind: 'context', name: 'file' }),
  },
  {
    name: 'language',
    label: 'Language',
    description: 'The language of the active file.',
    example: '{{language}}',
    read: alone({ kind: 'context', name: 'language' }),
  },
  {
    name: 'problems',
    label: 'Problems',
    description: 'The errors and warnings in the active file.',
    example: '{{problems}}',
    read: alone({ kind: 'context', name: 'problems' }),
  },
  {
    name: 'uuid',
    label: 'UUID',
    description: 'A new UUID.',
    example: '{{uuid}}',
    read: alone({ kind: 'uuid' }),
  },
  {
    name: 'tab',
    label: 'Tab',
    description: 'A tab character.',
    example: '{{tab}}',
    read: alone({ kind: 'tab' }),
  },
  {
    name: 'enter',
    label: 'Line break',
    description: 'A line break.',
    example: '{{enter}}',
    read: alone({ kind: 'enter' }),
  },
];
