import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { commandLine } from '../cli/support';
import { scratchFolder } from '../support/scratch';
import { eventually, until } from '../support/until';
import { Terminal } from './terminal';

// In each shell, Ctrl+T writes the command line to the file `line`, so that it is compared exactly.
const posixKeys = { pick: ['C-x', 'j'], save: ['C-x', 'k'] };
const shells = {
  bash: {
    ...posixKeys,
    start: ['bash', '--norc'],
    setUp: `eval "$(snipwell init bash)"; bind -x '"\\C-t": printf %s "$READLINE_LINE" >line'`,
  },
  zsh: {
    ...posixKeys,
    start: ['zsh', '-f'],
    setUp: `autoload compinit; compinit -u; eval "$(snipwell init zsh)"; t() { print -rn -- "$BUFFER" >line }; zle -N t; bindkey '^T' t`,
  },
  fish: {
    ...posixKeys,
    start: ['fish', '--no-config'],
    setUp: `snipwell init fish | source; bind \\ct 'printf %s (commandline | string collect) >line'`,
  },
  powershell: {
    pick: ['M-j'],
    save: ['M-k'],
    start: ['pwsh', '-NoLogo', '-NoProfile'],
    setUp:
      'snipwell init powershell | Out-String | Invoke-Expression; Set-PSReadLineKeyHandler Ctrl+t ' +
      '{ $l = $c = $null; [Microsoft.PowerShell.PSConsoleReadLine]::GetBufferState([ref]$l, [ref]$c); ' +
      'Set-Content line $l -NoNewline }',
  },
};

const template = `touch ran; echo "$(touch ran)" '!!' !$ \\n é👩 {{input:Name}}\n  {{choose:Flag=-a|-b}} \`touch ran\`\n`;
const filled = `touch ran; echo "$(touch ran)" '!!' !$ \\n é👩 Zoë\n  -b \`touch ran\``;

/** A folder with a `snipwell` that runs the real one, and then waits while the file `hold` exists. */
function holdableCommand(folder) {
  const script = `#!/bin/sh
'${folder}/snipwell' "$@"
code=$?
while [ -e hold ]; do sleep 0.02; done
exit $code
`;
  const holdable = scratchFolder();
  writeFileSync(path.join(holdable, 'snipwell'), script, { mode: 0o755 });
  return holdable;
}

function useCommandLine() {
  const cli = commandLine();
  const env = {
    PATH: holdableCommand(cli.folder) + path.delimiter + process.env.PATH,
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
    DOTNET_ROOT: process.env.DOTNET_ROOT,
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
  };
  const open = (command, options = {}) => new Terminal(command, { cwd: cli.cwd, env, ...options });
  return { ...cli, env, open, file: (name) => path.join(cli.cwd, name) };
}

for (const [name, { start, setUp, pick, save }] of Object.entries(shells)) {
  describe(`the keys in ${name}`, () => {
    let cli, terminal: Terminal;
    before(async () => {
      cli = useCommandLine();
      cli.create('Risky command', template, { syntax: 'template', hidden: true });
      cli.create('Another', 'echo other');
      cli.create('Windows lines', 'one\r\n\ttwo\r\n');
      cli.create('Escapes', 'echo \x1b[2J');
      terminal = cli.open(start);
      await terminal.shows(/[$#%>] *$/m);
      await run(`${setUp}; echo ready`, /^ready/m);
    });
    after(() => terminal.close());

    async function run(command, output) {
      terminal.type(command);
      terminal.press('Enter');
      await terminal.shows(new RegExp(`${output.source}\\n+.*[$#%>] *$`, 'm'));
    }

    async function choose(words) {
      terminal.press(...pick);
      await terminal.shows(/Snippet ›/);
      terminal.type(words);
      terminal.press('Enter');
    }

    /** The picker reads the keys until it has ended, so the key is pressed until the shell has it. */
    async function assertLine(expected) {
      rmSync(cli.file('line'), { force: true });
      await until(() => {
        terminal.press('C-t');
        assert.equal(readFileSync(cli.file('line'), 'utf8'), expected);
      });
    }

    it('save the previous command', async () => {
      const command = `echo "it's é"`;
      await run(command, /^it's é/m);
      terminal.press(...save);
      await terminal.shows(/Saved "echo/);
      assert.equal(cli.library.snippets.withText(command).length, 1);
    });

    it('complete commands and flags', async () => {
      terminal.type('snipwell sea');
      terminal.press('Tab');
      await terminal.shows(/snipwell search/);
      terminal.type(' --js');
      terminal.press('Tab');
      await terminal.shows(/search +--json/);
      terminal.press('C-u');
      await assertLine('');
    });

    it('leave the line as it was on Cancel', async () => {
      terminal.type('sudo ');
      terminal.press(...pick);
      await terminal.shows(/Another/);
      terminal.press('Escape');
      await terminal.shows(/sudo/);
      await assertLine('sudo ');
    });

    it('refuse a text with a control character, and a key typed ahead hides no message', async () => {
      writeFileSync(cli.file('hold'), '');
      await choose('escapes');
      // The message follows the prompt, so it can wrap anywhere.
      const isTold = () => terminal.screen().replace(/\s/g, '').includes('acontrolcharacter');
      await eventually(isTold, true);
      terminal.press('C-t');
      rmSync(cli.file('hold'));
      await assertLine('sudo ');
      assert.ok(isTold(), terminal.screen());
    });

    it('find a snippet, ask its fields, and leave the exact text unrun', async () => {
      await choose('risky');
      await terminal.shows(/Name \(1\/2\)/);
      terminal.type('Zoë');
      terminal.press('Enter');
      await terminal.shows(/Flag \(2\/2\)[^]*-b/);
      terminal.press('Down', 'Enter');
      await terminal.shows(/sudo touch/);
      await assertLine(`sudo ${filled}`);
      assert.equal(existsSync(cli.file('ran')), false);
    });

    it('put no carriage return on the line', async () => {
      await choose('windows');
      await terminal.shows(/ran`one/);
      await assertLine(`sudo ${filled}one\n\ttwo`);
    });
  });
}

describe('the command on a terminal', () => {
  let cli, terminal: Terminal;
  beforeEach(() => (cli = useCommandLine()));
  afterEach(() => terminal.close());

  function start(command, options?) {
    terminal = cli.open(['sh', '-c', `${command}; echo "exit $?"; read end`], options);
  }
  const printed = () => readFileSync(cli.file('out'), 'utf8');

  it('asks only for missing answers, and keeps the lines of a paste', async () => {
    cli.create('T', '{{input:A=a}}|{{input:B}}|{{input:C…}}', { syntax: 'template' });
    start('snipwell get T >out');
    await terminal.shows(/B \(1\/2\)/);
    terminal.paste('one\n\n\ttwo');
    terminal.press('Enter');
    await terminal.shows(/Empty line ends it/);
    terminal.press('x', 'Enter', 'y', 'Enter', 'Enter');
    await terminal.shows(/exit 0/);
    await eventually(printed, 'a|one\n\n\ttwo|x\ny');
  });

  it('takes Ctrl+Z as Cancel', async () => {
    start('snipwell pick');
    await terminal.shows(/Snippet ›/);
    terminal.press('C-z');
    await terminal.shows(/^exit 130/);
  });

  it('shows control characters as symbols, fits a narrow screen, and exits with 130', async () => {
    cli.create(`A long title ${'订单'.repeat(20)}`, 'a\x1b[2Jb\x07 '.repeat(200));
    cli.create('Second', 'x', { tags: ['é'.repeat(40)] });
    const env = { ...cli.env, NO_COLOR: '1' };
    start('snipwell pick >out', { columns: 30, rows: 10, env });
    await terminal.shows(
      /^Snippet ›\n› A long title (订单)+订?…\n {2}Second {2}#é+…\n[^]*a␛\[2Jb␇/,
    );
    assert.ok(!terminal.screen({ colors: true }).includes('\x1b'));
    terminal.press('C-c');
    await terminal.shows(/^exit 130/);
    assert.equal(printed(), '');
  });
});
