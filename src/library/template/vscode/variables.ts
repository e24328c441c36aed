import { formatPattern } from '../dates';
import type { EditorContext, Surroundings } from '../expansion';

/** How a VS Code variable gets its value outside the editor's own insertion. */
export type VariableSource =
  | { from: 'anywhere'; value: (surroundings: Surroundings) => string }
  /** An agent gets these as typed, as it does `{{clipboard}}`. Empty text counts as no value. */
  | { from: 'context' | 'file'; value: (context: EditorContext) => string }
  | { from: 'editor' };

function date(pattern: string): VariableSource {
  return { from: 'anywhere', value: ({ now, locale }) => formatPattern(now, pattern, locale) };
}

/** The end of a UUID is random in every version that is in use. */
function random(write: (hex: string) => string): VariableSource {
  return { from: 'anywhere', value: (surroundings) => write(surroundings.newId().slice(-12)) };
}

function path(pick: (segments: string[]) => string | undefined): VariableSource {
  return { from: 'file', value: ({ file }) => pick(file.split(/[\\/]/)) ?? '' };
}

const selection: VariableSource = { from: 'context', value: (context) => context.selection };
const editor: VariableSource = { from: 'editor' };

export const editorVariables: ReadonlyMap<string, VariableSource> = new Map(
  Object.entries<VariableSource>({
    CURRENT_YEAR: date('yyyy'),
    CURRENT_YEAR_SHORT: date('yy'),
    CURRENT_MONTH: date('MM'),
    CURRENT_MONTH_NAME: date('LLLL'),
    CURRENT_MONTH_NAME_SHORT: date('LLL'),
    CURRENT_DATE: date('dd'),
    CURRENT_DAY_NAME: date('EEEE'),
    CURRENT_DAY_NAME_SHORT: date('EEE'),
    CURRENT_HOUR: date('HH'),
    CURRENT_MINUTE: date('mm'),
    CURRENT_SECOND: date('ss'),
    CURRENT_SECONDS_UNIX: date('t'),
    CURRENT_TIMEZONE_OFFSET: date('xxx'),
    UUID: { from: 'anywhere', value: (surroundings) => surroundings.newId() },
    RANDOM: random((hex) => String(parseInt(hex, 16) % 1e6).padStart(6, '0')),
    RANDOM_HEX: random((hex) => hex.slice(-6)),
    CLIPBOARD: { from: 'context', value: (context) => context.clipboard },
    SELECTION: selection,
    TM_SELECTED_TEXT: selection,
    RELATIVE_FILEPATH: { from: 'file', value: (context) => context.file },
    TM_FILENAME: path((segments) => segments.at(-1)),
    TM_FILENAME_BASE: path((segments) => segments.at(-1)?.replace(/(?<=.)\.[^.]*$/, '')),
    TM_FILEPATH: editor,
    TM_DIRECTORY: editor,
    TM_DIRECTORY_BASE: editor,
    TM_CURRENT_LINE: editor,
    TM_CURRENT_WORD: editor,
    TM_LINE_INDEX: editor,
    TM_LINE_NUMBER: editor,
    CURSOR_INDEX: editor,
    CURSOR_NUMBER: editor,
    WORKSPACE_NAME: editor,
    WORKSPACE_FOLDER: editor,
    LINE_COMMENT: editor,
    BLOCK_COMMENT_START: editor,
    BLOCK_COMMENT_END: editor,
  }),
);
