import type { Agent } from '@plenum/core';
import { presetAgent } from '../presets/preset-agent.js';
import { definePreset } from '../presets/preset.js';
import type { ChoiceFlags, PromptMode } from './arguments.js';
import type { ProgramOptions } from './program.js';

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
}

/** Any program as an agent. It starts in its workspace, and `PLENUM_TURN` names its turn. */
export function commandAgent(options: CommandAgentOptions): Agent {
  const { id, command, adapter: name = id } = options;
  const plain = definePreset({ name, login: `Log in to ${command}`, invoke: () => ({ args: [] }) });
  return presetAgent({ ...plain, commands: [command] }, options);
}
