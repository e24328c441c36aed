import { context, Conversion, type Meaning, snippetText } from '../conversion';
import type { Format } from '../format';
import { promptsFolder, readPromptFile } from './prompt-file';

const suffix = /\.prompt\.md$/i;

const variables =
  /\$\{(?:input:([^:|{}\n]+)(?:([:|])([^{}]*))?|(selection|selectedText|file\w*|relativeFile\w*|workspaceFolder\w*))\}|#(?:tool|file):[\w./-]*\w/g;

export const copilotPrompt: Format = {
  id: 'copilot-prompt',
  label: 'Copilot prompt file',
  extensions: ['.md'],
  recognises: ({ name }) => suffix.test(name),
  read(source, reading) {
    const { name, description, body } = readPromptFile(source, reading);
    const conversion = new Conversion(reading);
    const tokens = conversion.scan(body, variables, (match) => convert(match, conversion));
    const title = name ?? source.name.replace(suffix, '');
    reading.addSnippet({ title, description, folder: promptsFolder, ...snippetText(tokens) });
  },
};

/** What follows a colon is a hint and is not pasted. What follows a bar is meant as a default. */
function convert(match: RegExpExecArray, conversion: Conversion): Meaning {
  const [typed, name, separator, extra, variable] = match;
  if (name) return conversion.field(name, { name, default: separator === '|' ? extra : undefined });
  if (variable === 'selection' || variable === 'selectedText') return context('selection');
  if (variable === 'file' || variable === 'relativeFile') return context('file');
  return conversion.keep(typed);
}
