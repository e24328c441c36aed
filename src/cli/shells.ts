// What `snipwell init` prints: two keys, and completion. A key never runs the text that it inserts.
import type { Command } from 'commander';

export const shells = ['bash', 'zsh', 'fish', 'powershell'] as const;
export type Shell = (typeof shells)[number];

/** What can follow each command: the values of its first argument, and its flags. */
type Completions = [command: string, words: string[]][];

export function shellScript(shell: Shell, program: Command): string {
  const flagsOf = ({ options }: Command): string[] => options.flatMap(({ long }) => long ?? []);
  const common = [...flagsOf(program), '--help'];
  const completions: Completions = program.commands.map((command) => [
    command.name(),
    [...(command.registeredArguments[0]?.argChoices ?? []), ...flagsOf(command), ...common],
  ]);
  const first = [...completions.map(([name]) => name), ...common];
  return { bash, zsh, fish, powershell }[shell](first, completions);
}

function bash(first: string[], completions: Completions): string {
  return `# Snipwell. In ~/.bashrc:  eval "$(snipwell init bash)"
__snipwell_pick() {
  local text
  text=$(snipwell pick --for-shell </dev/tty) || return
  READLINE_LINE=\${READLINE_LINE:0:READLINE_POINT}$text\${READLINE_LINE:READLINE_POINT}
  READLINE_POINT=$((READLINE_POINT + \${#text}))
}

__snipwell_save() {
  local entry pattern='^ *[0-9]+[* ] (.*)$'
  entry=$(HISTTIMEFORMAT= builtin history 1)
  [[ $entry =~ $pattern ]]
  printf %s "\${BASH_REMATCH[1]}" | snipwell add --language shellscript >/dev/null
}

__snipwell_complete() {
  local words='${first.join(' ')}'
  ((COMP_CWORD > 1)) && case \${COMP_WORDS[1]} in
${completions.map(([name, words]) => `    ${name}) words='${words.join(' ')}' ;;`).join('\n')}
  esac
  [[ $COMP_CWORD -gt 1 && -z $2 && $words == -* ]] || COMPREPLY=($(compgen -W "$words" -- "$2"))
}

complete -o default -F __snipwell_complete snipwell
if ((BASH_VERSINFO[0] < 4)); then
  echo "snipwell: the keys need bash 4 or later, or zsh." >&2
elif [[ $- == *i* ]]; then
  for __snipwell_map in emacs vi-insert; do
    bind -m $__snipwell_map -x '"\\C-xj": __snipwell_pick'
    bind -m $__snipwell_map -x '"\\C-xk": __snipwell_save'
  done
fi
`;
}

function zsh(first: string[], completions: Completions): string {
  return `# Snipwell. In ~/.zshrc, after compinit:  eval "$(snipwell init zsh)"
snipwell-pick() {
  local text
  text=$(snipwell pick --for-shell </dev/tty 2>/dev/tty) && LBUFFER+=$text
  zle reset-prompt
}

snipwell-save() {
  zle -M "$(print -rn -- "$history[$((HISTCMD - 1))]" | snipwell add --language shellscript 2>&1 >/dev/null)"
}

_snipwell() {
  ((CURRENT == 2)) && compadd -- ${first.join(' ')} && return
  case $words[2] in
${completions.map(([name, words]) => `    ${name}) compadd -- ${words.join(' ')} ;;`).join('\n')}
  esac
  _files
}

(($+functions[compdef])) && compdef _snipwell snipwell
zle -N snipwell-pick
zle -N snipwell-save
for __snipwell_map in emacs viins; do
  bindkey -M $__snipwell_map '^Xj' snipwell-pick '^Xk' snipwell-save
done
`;
}

function fish(first: string[], completions: Completions): string {
  const complete = (condition: string, words: string[]): string =>
    `complete -c snipwell -n '${condition}' -a '${words.join(' ')}'`;
  return `# Snipwell. In ~/.config/fish/config.fish:  snipwell init fish | source
function snipwell-pick
    set -l text (snipwell pick --for-shell </dev/tty | string collect)
    and commandline --insert -- $text
    commandline -f repaint
end

function snipwell-save
    echo
    printf %s $history[1] | snipwell add --language shellscript >/dev/null
    commandline -f repaint
end

${complete('__fish_use_subcommand', first)} --no-files
${completions.map(([name, words]) => complete(`__fish_seen_subcommand_from ${name}`, words)).join('\n')}
for mode in default insert
    bind --mode $mode \\cxj snipwell-pick
    bind --mode $mode \\cxk snipwell-save
end
`;
}

/** Ctrl+X is Cut there, so the keys differ. PowerShell's own pipes would change the encoding. */
function powershell(first: string[], completions: Completions): string {
  const list = (words: string[]): string => words.map((word) => `'${word}'`).join(', ');
  return `# Snipwell. In $PROFILE:  snipwell init powershell | Out-String | Invoke-Expression
function global:Invoke-Snipwell([string]$Arguments, [string]$Text) {
  $start = [Diagnostics.ProcessStartInfo]::new((Get-Command snipwell -CommandType Application)[0].Source, $Arguments)
  $start.UseShellExecute = $false
  $start.WorkingDirectory = (Get-Location -PSProvider FileSystem).ProviderPath
  $start.RedirectStandardOutput = $true
  $start.StandardOutputEncoding = [Text.Encoding]::UTF8
  $start.RedirectStandardInput = [bool]$Text
  $process = [Diagnostics.Process]::Start($start)
  if ($Text) {
    $bytes = [Text.Encoding]::UTF8.GetBytes($Text)
    $process.StandardInput.BaseStream.Write($bytes, 0, $bytes.Length)
    $process.StandardInput.Close()
  }
  $process.StandardOutput.ReadToEnd()
  $process.WaitForExit()
}

Set-PSReadLineKeyHandler -Chord Alt+j -BriefDescription 'Pick a snippet' -ScriptBlock {
  $before = $Host.UI.RawUI.CursorPosition
  $text = Invoke-Snipwell 'pick --for-shell'
  # A message moves the cursor, and the prompt follows it so that the message stays in view.
  $after = $Host.UI.RawUI.CursorPosition
  $top = if ($after -ne $before) { $after.Y }
  [Microsoft.PowerShell.PSConsoleReadLine]::InvokePrompt($null, $top)
  [Microsoft.PowerShell.PSConsoleReadLine]::Insert($text)
}

Set-PSReadLineKeyHandler -Chord Alt+k -BriefDescription 'Save the last command' -ScriptBlock {
  $last = (Get-History -Count 1).CommandLine
  if (-not $last) { return }
  [Console]::WriteLine()
  $null = Invoke-Snipwell 'add --language powershell' $last
  [Microsoft.PowerShell.PSConsoleReadLine]::InvokePrompt($null, [Console]::CursorTop)
}

Register-ArgumentCompleter -Native -CommandName snipwell -ScriptBlock {
  param($word, $line)
  $words = switch ("$($line.CommandElements[1])") {
${completions.map(([name, words]) => `    ${name} { ${list(words)} }`).join('\n')}
    default { ${list(first)} }
  }
  $words | Where-Object { $_.StartsWith($word) }
}
`;
}
