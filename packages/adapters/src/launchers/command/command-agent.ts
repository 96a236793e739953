import type { Agent } from '@plenum/core';
import { bindArguments, type ChoiceFlags, type PromptMode } from './arguments.js';
import { programAgent, type ProgramOptions } from './program.js';
import { runCommand } from './run-command.js';

export interface CommandAgentOptions extends ProgramOptions, ChoiceFlags {
  id: string;
  command: string;
  /** Its name in the roster. Default: `id`. */
  adapter?: string;
  /**
   * May hold `{model}`, `{effort}`, `{profile}`, `{prompt}`, `{prompt_path}`, `{root}`, `{deck}`
   * and `{tempdir}`. No shell reads them.
   */
  args?: readonly string[];
  /** Default: `stdin`. */
  promptMode?: PromptMode;
  profile?: string;
}

/** Any program as an agent. It starts in its workspace, and `PLENUM_TURN` names its turn. */
export function commandAgent(options: CommandAgentOptions): Agent {
  const { id, command, adapter = id, promptMode } = options;
  const args = bindArguments(options.args ?? [], options);
  const login = `Log in to ${command}`;
  return programAgent({ adapter, commands: [command] }, options, (request, start) =>
    runCommand(request, start, { args, promptMode }, { login }),
  );
}
