import { languageId, namesOfLanguage } from '../../model/languages';
import type { Kind } from '../../model/model';
import { nameKey } from '../../text/names';
import { fold } from './fold';
import type { Searchable } from './searchable';
import { addSlot, has, type Slots } from './slots';

/** A fact about an item that a search can filter by, such as `tag:ops`. Case does not count. */
export type Label = string;

/** An item passes a condition if it has any one of the labels. */
export type Condition = Label[];

export const label = {
  tag: (name: string): Label => `tag:${name.trim()}`,
  /** A tag as a word of a query has it, which is without accents. */
  foldedTag: (folded: string): Label => `folded tag:${folded}`,
  language: (name: string): Label => `lang:${languageId(name)}`,
  /** `undefined` stands for the top level. */
  folder: (kind: Kind, id: string | undefined): Label => `${kind} in:${id ?? ''}`,
  noLanguage: 'no language',
  archived: 'is:archived',
  favorite: 'is:favorite',
  project: 'is:project',
  link: 'is:link',
  unread: 'is:unread',
};

interface LanguageFacts {
  label: Label;
  /** Every name of the language, folded, each after a space. */
  names: string;
}

const factsByLanguage = new Map<string, LanguageFacts>();

/** Worked out once for each language, since thousands of snippets may have it. */
export function languageFacts(name: string): LanguageFacts {
  let facts = factsByLanguage.get(name);
  if (!facts) {
    const names = fold(['', ...namesOfLanguage(languageId(name))].join(' '));
    factsByLanguage.set(name, (facts = { label: label.language(name), names }));
  }
  return facts;
}

/** `inFolder` is the label of the item's folder, which is made once for each folder. */
export function labelsOf(item: Searchable, inFolder: Label): Label[] {
  const labels = [inFolder];
  if (item.inProject) labels.push(label.project);
  for (const tag of item.tags) labels.push(label.tag(tag), label.foldedTag(fold(tag)));
  if (item.kind === 'snippet') {
    for (const name of item.languages) labels.push(languageFacts(name).label);
    if (item.languages.length === 0) labels.push(label.noLanguage);
    if (item.favorite) labels.push(label.favorite);
  } else {
    labels.push(label.link);
    if (item.removed) labels.push(label.archived);
    if (item.unread) labels.push(label.unread);
  }
  return labels;
}

const conditionsRemembered = 32;

/** Which of an index's slots have each label. Slots that have been emptied stay listed. */
export class LabelIndex {
  private readonly bySpelling = new Map<Label, number[]>();
  private readonly spellingsByKey = new Map<string, Label[]>();
  /** The next keystroke tends to have the same filters. */
  private readonly remembered = new Map<string, Slots>();

  add(slot: number, labels: Label[]): void {
    if (this.remembered.size > 0) this.remembered.clear();
    for (const label of labels) {
      const slots = this.bySpelling.get(label);
      if (slots) {
        // Two names of one language give the same label.
        if (slots.at(-1) !== slot) slots.push(slot);
      } else {
        this.bySpelling.set(label, [slot]);
        this.spellingsByKey.set(nameKey(label), [...this.spellingsOf(label), label]);
      }
    }
  }

  /** Every label, in lower case. */
  keys(): Iterable<Label> {
    return this.spellingsByKey.keys();
  }

  /** The label as it is written on one of these entries, if any of them has it. */
  spellingAmong(entries: Slots, label: Label): Label | undefined {
    return this.spellingsOf(label).find((spelling) =>
      this.bySpelling.get(spelling)?.some((slot) => has(entries, slot)),
    );
  }

  /** For a condition whose labels exclude each other. */
  countAmong(entries: Slots, condition: Condition): number {
    let count = 0;
    this.forEachSlot(condition, (slot) => (count += Number(has(entries, slot))));
    return count;
  }

  /** `length` is that of the index's other sets of slots. Callers must not change the result. */
  passing(condition: Condition, length: number): Slots {
    const key = condition.join('\n');
    const known = this.remembered.get(key);
    if (known) return known;
    const slots = new Int32Array(length);
    this.forEachSlot(condition, (slot) => addSlot(slots, slot));
    if (this.remembered.size >= conditionsRemembered) this.remembered.clear();
    this.remembered.set(key, slots);
    return slots;
  }

  private spellingsOf(label: Label): Label[] {
    return this.spellingsByKey.get(nameKey(label)) ?? [];
  }

  private forEachSlot(condition: Condition, visit: (slot: number) => void): void {
    for (const spelling of condition.flatMap((label) => this.spellingsOf(label))) {
      for (const slot of this.bySpelling.get(spelling) ?? []) visit(slot);
    }
  }
}
