// Imports files into a library folder, with the same worker that the editor uses.
import path from 'node:path';
import { messageOf } from '../src/library/errors';
import { runJob } from '../src/library/worker/run-job';

const workerFile = path.join(__dirname, '../src/library/worker/from-source.cjs');

async function main(): Promise<number> {
  // npm runs scripts from the project's root, and says here where it was called from.
  const calledFrom = process.env.INIT_CWD ?? '.';
  const [directory, ...paths] = process.argv.slice(2).map((arg) => path.resolve(calledFrom, arg));
  if (!directory || paths.length === 0) {
    console.error('Usage: npm run -s import -- LIBRARY_FOLDER FILE_OR_FOLDER...');
    return 1;
  }

  const { files } = await runJob(workerFile, 'import', { directory, paths }).catch((error) => {
    const nothing = { format: 'unknown', added: 0, duplicates: 0, warnings: [] };
    return { files: paths.map((file) => ({ file, ...nothing, error: messageOf(error) })) };
  });
  console.log(JSON.stringify({ files }, undefined, 2));
  return files.some(({ error }) => error) ? 1 : 0;
}

void main().then((code) => (process.exitCode = code));
