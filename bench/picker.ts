import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Editor } from '../test/editor/harness/editor';
import type { Window } from '../test/editor/harness/window';
import { editorWith } from './editor/editors';
import { sampleSnippets } from './libraries';
import { median, p95, type Row, timesFaster } from './measure';
import { titleOpenings } from './search/queries';

const count = 10_000;
const rounds = 10;
const lettersTyped = 6;
const pickers = [
  { key: 'F8', command: 'snipwell.insertSnippet' },
  { key: 'F9', command: 'editor.action.insertSnippet' },
];

/** The rows count as final once they have stood still for this long. */
const stillMs = 400;

/** Runs in the page. Notes when a key goes down, and when the quick pick's rows last changed. */
const stopwatch = `
  addEventListener('keydown', (event) => (window.lap = { from: event.timeStamp }), true);
  new MutationObserver((changes) => {
    const inRows = ({ target }) => target.closest('.quick-input-list .monaco-list-rows');
    if (window.lap && changes.some(inRows)) lap.to = performance.now();
  }).observe(document.body, { childList: true, subtree: true });`;

function giveSameSnippets({ profile }: Editor) {
  const folder = path.join(profile.userData, 'User');
  const snippets = sampleSnippets(count).map(({ title, keyword, text }, place) => [
    `${title} ${place}`,
    { prefix: keyword ?? title, description: title, body: text.replace(/[\\$]/g, '\\$&') },
  ]);
  mkdirSync(path.join(folder, 'snippets'));
  const file = path.join(folder, 'snippets', 'library.code-snippets');
  writeFileSync(file, JSON.stringify(Object.fromEntries(snippets)));
  writeFileSync(path.join(folder, 'keybindings.json'), JSON.stringify(pickers));
}

/** From the key to the final rows. Nothing, if the key leaves the rows as they were. */
async function press(window: Window, key: string): Promise<number[]> {
  const { page } = window;
  await page.keyboard.press(key);
  if (key.length > 1) await window.quickInput.locator('.monaco-list-row').nth(5).waitFor();
  await page.waitForFunction(`performance.now() - (lap.to ?? lap.from) > ${stillMs}`, undefined, {
    polling: stillMs / 2,
  });
  const { from, to } = await page.evaluate<{ from: number; to?: number }>('lap');
  return to ? [to - from] : [];
}

export async function run(): Promise<Row[]> {
  const editor = editorWith(count);
  giveSameSnippets(editor);
  const [ours, theirs] = pickers.map(({ key }) => ({ key, openings: [], keys: [] }));
  try {
    const window = await editor.openWindow();
    await window.openText();
    await window.page.evaluate(stopwatch);
    for (const title of titleOpenings(sampleSnippets(count), rounds, 1)) {
      for (const { key, openings, keys } of [ours, theirs]) {
        openings.push(...(await press(window, key)));
        for (const letter of title
          .toLowerCase()
          .replace(/[^a-z ]/g, '')
          .slice(0, lettersTyped)) {
          keys.push(...(await press(window, letter)));
        }
        await window.page.keyboard.press('Escape');
        await window.quickInput.waitFor({ state: 'hidden' });
      }
    }
    assert.equal(await window.text(), '', 'A key went into the document.');
  } finally {
    await editor.stop();
  }

  const row = (measure: string, figure: (times: typeof ours) => number) => {
    const peer = { name: "VS Code's Insert Snippet", value: figure(theirs) };
    return timesFaster(`Picker at 10,000: ${measure}`, figure(ours), peer, 1);
  };
  return [
    // Each reads its snippets then. The time for that has a target of its own in `keystrokes`.
    { ...row('first opening', ({ openings }) => openings[0]), target: undefined },
    row('opening', ({ openings }) => median(openings)),
    row('keystroke', ({ keys }) => median(keys)),
    row('keystroke, p95', ({ keys }) => p95(keys)),
  ];
}
