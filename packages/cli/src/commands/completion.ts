import { Argument, type Command } from 'commander';
import type { Context } from '../shell/context.js';

// Each script asks `plenum complete` about the words so far, so it never goes out of date. The
// answer has a line for each candidate, with its help after a tab. With none, files are offered.

const SCRIPTS = {
  bash: `_plenum() {
  local line
  COMPREPLY=()
  while IFS= read -r line; do COMPREPLY+=("\${line%%$'\\t'*}"); done \\
    < <(command plenum complete -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _plenum plenum`,

  zsh: `#compdef plenum
_plenum() {
  local -a found
  found=(\${(f)"$(command plenum complete -- "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  found=(\${\${found//:/\\\\:}/$'\\t'/:})
  if (( $#found )); then _describe plenum found; else _files; fi
}
if [[ $funcstack[1] == _plenum ]]; then _plenum; else compdef _plenum plenum; fi`,

  fish: `function __plenum_complete
  set -l word (commandline -ct)
  set -l found (command plenum complete -- (commandline -opc)[2..] "$word" 2>/dev/null)
  if set -q found[1]; printf '%s\\n' $found; else; __fish_complete_path "$word"; end
end
complete -c plenum -f -a '(__plenum_complete)'`,
};

const HOW = `
Add one line to your shell's start-up file:
  ~/.bashrc                   source <(plenum completion bash)
  ~/.zshrc, after compinit    source <(plenum completion zsh)
  ~/.config/fish/config.fish  plenum completion fish | source`;

export function register(command: Command, context: Context): void {
  command
    .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
    .addHelpText('after', HOW)
    .action((shell: keyof typeof SCRIPTS) => context.print(SCRIPTS[shell]));
}
