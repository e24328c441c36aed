import { existsSync } from 'node:fs';
import path from 'node:path';

/** The folder of public sample files that `SNIPWELL_SAMPLES` names, if it is set. */
export function samplesFolder(): string | undefined {
  const named = process.env.SNIPWELL_SAMPLES;
  if (!named) return undefined;
  const folder = path.resolve(process.env.INIT_CWD ?? '', named);
  if (existsSync(path.join(folder, 'expected.json'))) return folder;
  throw new Error(`SNIPWELL_SAMPLES names ${folder}, but there is no expected.json there.`);
}

/** The `cases` folder beside that one, if there is one. */
export function casesFolder(): string | undefined {
  const samples = samplesFolder();
  const folder = samples && path.join(samples, '../cases');
  return folder && existsSync(folder) ? folder : undefined;
}
