import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { findProgram } from '../../scripts/toolchain/commands.mjs';
import { scratchFolder } from '../support/scratch';

const windows = process.platform === 'win32';
const powershell = { shell: 'powershell', flags: ['-NoProfile', '-ExecutionPolicy', 'Bypass'] };
const posix = { shell: 'posix', flags: [] };
const known = windows
  ? { powershell, pwsh: powershell }
  : { sh: posix, bash: posix, zsh: posix, fish: posix, pwsh: powershell };

/** The shells on this machine. Each system has at least one, and test names say which ran. */
export const installedShells = Object.entries(known)
  .map(([name, kind]) => ({ name, file: findProgram(name), ...kind }))
  .filter(({ file }) => file);

/** Runs lines in a real shell, and gives the arguments that each passed to one of `programs`. */
export function argumentsPassed({ file, shell, flags }, programs: string[], lines: string[]) {
  const folder = scratchFolder();
  const printer = path.join(folder, 'print.js');
  // Hex, because a console's code page would otherwise decide what accents come back as.
  const printing = "Buffer.from(JSON.stringify(process.argv.slice(2))).toString('hex')";
  writeFileSync(printer, `console.log(${printing});`);

  // Stand-ins of the kind that npm installs: a shell script, and a .ps1 for PowerShell.
  const start = `"${process.execPath}" "${printer}"`;
  for (const program of programs) {
    const [name, text] =
      shell === 'powershell'
        ? [`${program}.ps1`, `& ${start} $args`]
        : [program, `#!/bin/sh\nexec ${start} "$@"`];
    writeFileSync(path.join(folder, name), text, { mode: 0o755 });
  }

  const script = path.join(folder, 'lines.ps1');
  const byteOrderMark = shell === 'powershell' ? '\uFEFF' : '';
  writeFileSync(script, `${byteOrderMark}${lines.join('\n')}\n`);
  const env = {
    ...process.env,
    HOME: folder,
    PATH: folder + path.delimiter + process.env.PATH,
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  };
  const args = shell === 'powershell' ? [...flags, '-File', script] : [script];
  return execFileSync(file, args, { cwd: folder, env, encoding: 'utf8' })
    .trim()
    .split(/\r?\n/)
    .map((line) => JSON.parse(Buffer.from(line, 'hex').toString()));
}
