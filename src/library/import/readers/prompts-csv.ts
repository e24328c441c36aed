import { Conversion, snippetText } from '../conversion';
import type { Format } from '../format';
import { hasHeadings, readTable, tableExtensions } from '../table';
import { promptsFolder } from './prompt-file';

/** A name is words, which leaves most JavaScript template strings alone. */
const fields = /\$\{ ?([\p{L}_][\p{L}\p{N}_ /'-]{0,99})(?::([^}]{0,2000}))?\}/gu;

/** The `contributor` column often holds an e-mail address, and is not imported. */
export const promptsCsv: Format = {
  id: 'prompts-csv',
  label: 'Prompts CSV',
  extensions: tableExtensions,
  recognises: (source) => hasHeadings(source, 'act', 'prompt'),
  read(source, reading) {
    readTable(source, reading, ({ act, prompt = '' }) => {
      const conversion = new Conversion(reading);
      const tokens = conversion.scan(prompt, fields, ([, name = '', preset]) =>
        conversion.field(name.trim(), { name, default: preset?.trim() }),
      );
      reading.addSnippet({ title: act, folder: promptsFolder, ...snippetText(tokens) });
    });
  },
};
