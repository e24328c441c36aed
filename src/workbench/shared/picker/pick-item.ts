import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Catalog } from '../../../library/catalog/catalog';
import { messageOf } from '../../../library/errors';
import type { Kind } from '../../../library/model/model';
import { asLabel } from '../plain-text';
import { targetEditor } from '../target-editor';
import type { Workbench } from '../workbench';
import { withLateRows } from './late-rows';
import { PickerPreview } from './preview';
import { commandRow, filterRow, itemRow, type Row, type RowButton, separator } from './rows';

const rowsShown = 100;
/** The model is asked once the typing has paused for this long. */
const pauseMs = 120;
/** A search that takes longer than this shows the progress bar. */
const slowMs = 100;

const waysToStart = {
  snippet: [
    commandRow('$(add) New Snippet', 'newSnippet'),
    commandRow('$(cloud-download) Import…', 'import'),
    commandRow('$(lightbulb) Add Examples', 'addExamples'),
  ],
  link: [commandRow('$(add) Save Link…', 'saveLink')],
};

const filterHints = { snippet: 'tag: lang: in: is:', link: 'tag: in: is:' };

export interface PickOptions {
  /** Lists links after the snippets. */
  alsoLinks?: boolean;
  /** The language whose snippets come first. By default, that of the active editor. */
  language?: string;
  /** What the search starts with. */
  query?: string;
}

/**
 * Searches as the person types, and returns the id of the item that they accept. `purpose` ends the
 * sentence "Search for a snippet to…".
 */
export function pickItem(
  workbench: Workbench,
  kind: Kind,
  purpose: string,
  {
    alsoLinks = false,
    query = '',
    language = targetEditor()?.document.languageId,
  }: PickOptions = {},
): Promise<string | undefined> {
  // This throws if the library cannot be opened, before anything is shown.
  let { catalog } = workbench;
  const { meaning } = workbench.library;
  const preview = new PickerPreview(workbench);
  const picker = vscode.window.createQuickPick<Row>();
  picker.title = 'Snipwell';
  picker.placeholder = `Search for a ${kind} to ${purpose}, or filter with ${filterHints[kind]}`;
  picker.value = query;
  picker.buttons = [preview.button];
  // This is not in the published API, but it is the only way to keep the library's ranking.
  (picker as { sortByLabel?: boolean }).sortByLabel = false;

  let latest: Promise<Row[]> | undefined;
  let accepted: Row | undefined;

  async function search(keepActive?: string): Promise<void> {
    const request = { kind, alsoLinks, query: picker.value, language };
    const mine = (latest = findRows(catalog, request));
    // In a large library, a search may have to wait seconds for a part of the index.
    const slow = setTimeout(() => {
      if (mine === latest) picker.busy = true;
    }, slowMs);
    const rows = await mine;
    clearTimeout(slow);
    if (mine !== latest) return;
    picker.busy = false;
    picker.keepScrollPosition = false;
    picker.items = rows;
    const active = rows.filter((row) => keepActive && row.item?.id === keepActive);
    if (active.length > 0) picker.activeItems = active;
    if (meaning.isOn && request.query.trim()) void addByMeaning(request, mine);
  }

  async function addByMeaning(request: RowQuery, byWords: Promise<Row[]>): Promise<void> {
    const shown = await byWords;
    picker.busy = !shown.some((row) => row.item ?? row.query);
    await sleep(pauseMs);
    // The model loads while the person goes on typing.
    void meaning.load();
    if (byWords !== latest) return;
    const merged = await findRows(catalog, { ...request, byMeaning: true });
    if (byWords !== latest) return;
    picker.busy = false;
    const [active] = picker.activeItems;
    const rows = withLateRows(shown, active, merged);
    if (rows === shown) return;
    latest = Promise.resolve(rows);
    picker.keepScrollPosition = true;
    picker.items = rows;
    if (active && rows.includes(active)) picker.activeItems = [active];
  }

  // An Enter that comes before the last key's search has ended takes that search's best row.
  async function accept(): Promise<void> {
    const [chosen] = picker.selectedItems;
    const rows = (await latest) ?? [];
    const row =
      chosen && rows.includes(chosen) ? chosen : rows.find((each) => each.item ?? each.query);
    if (row?.query) {
      picker.value = row.query;
      await search();
    } else if (row?.item ?? row?.command) {
      accepted = row;
      picker.hide();
    }
  }

  async function press({ command, keepsPickerOpen }: RowButton, id?: string): Promise<void> {
    if (!keepsPickerOpen) {
      picker.hide();
      await preview.close();
    }
    await vscode.commands.executeCommand(command, id);
    if (keepsPickerOpen) await search(id);
  }

  const following = workbench.projects.onDidChange(() =>
    workbench.attemptQuietly(() => {
      ({ catalog } = workbench);
      // The best row may be a new one, but a row that the person has moved to stays active.
      const [active] = picker.activeItems;
      return search(active === picker.items[0] ? undefined : active?.item?.id);
    }),
  );
  picker.onDidChangeValue(() => void search());
  picker.onDidChangeActive(([row]) => preview.show(row?.item));
  picker.onDidAccept(() => workbench.attempt(accept));
  picker.onDidTriggerButton(() => {
    preview.toggle();
    picker.buttons = [preview.button];
  });
  picker.onDidTriggerItemButton(({ button, item: row }) => {
    workbench.attempt(() => press(button as RowButton, row.item?.id));
  });
  picker.busy = true;
  void search();
  // A built index answers before this runs, so the picker is drawn once, with its rows.
  setImmediate(() => picker.show());

  return new Promise<void>((resolve) => picker.onDidHide(resolve)).then(async () => {
    latest = undefined;
    following.dispose();
    picker.dispose();
    await preview.close();
    const command = accepted?.command;
    if (command) workbench.attempt(() => vscode.commands.executeCommand(command));
    return accepted?.item?.id;
  });
}

interface RowQuery {
  kind: Kind;
  alsoLinks: boolean;
  query: string;
  language: string | undefined;
  byMeaning?: boolean;
}

async function findRows(
  catalog: Catalog,
  { kind, alsoLinks, query, language, byMeaning }: RowQuery,
): Promise<Row[]> {
  try {
    const kinds: Kind[] = alsoLinks ? [kind, 'link'] : [kind];
    const isEmpty = query.trim() === '';
    const request = { query, limit: rowsShown, language, includeArchived: !isEmpty && !alsoLinks };
    const { items, approximate, words } = await catalog.best(kinds, { ...request, byMeaning });
    const filters = (await catalog.completeFilter(query, kinds)).slice(0, rowsShown).map(filterRow);
    if (items.length + filters.length === 0) {
      const nothing = alsoLinks ? 'No snippet or link' : `No ${kind}`;
      return isEmpty ? waysToStart[kind] : [{ label: `${nothing} matches`, alwaysShow: true }];
    }
    const folders = catalog.folders();
    const { live = [], archived = [] } = Object.groupBy(items, ({ removedAt }) =>
      removedAt === undefined ? 'live' : 'archived',
    );
    const heading = approximate ? 'closest matches' : filters.length > 0 && 'text matches';
    return [
      ...filters,
      ...(heading && items.length > 0 ? [separator(heading)] : []),
      ...live.map((item) => itemRow(item, folders, words)),
      ...(archived.length > 0 ? [separator('Archive')] : []),
      ...archived.map((item) => itemRow(item, folders, words)),
    ];
  } catch (error) {
    return [{ label: `$(error) ${asLabel(messageOf(error))}`, alwaysShow: true }];
  }
}
