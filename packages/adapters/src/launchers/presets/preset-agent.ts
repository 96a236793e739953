import type { Access, Agent, Failure } from '@plenum/core';
import { bindArguments, chosen, type ChoiceFlags, type PromptMode } from '../command/arguments.js';
import { programAgent, type ProgramOptions } from '../command/program.js';
import { runCommand } from '../command/run-command.js';
import { withinLimit } from './long-prompt.js';
import type { Invocation, Preset, Setting } from './preset.js';

/** Fast models have the smaller context windows. */
const LONGEST_FAST_PROMPT = 300_000;

export interface PresetOptions extends ProgramOptions, ChoiceFlags {
  /** Replaces the preset's arguments whole, its permissions included. */
  args?: readonly string[];
  promptMode?: PromptMode;
  /** Lets a CLI run that can only work with its permission checks switched off. */
  allowBypass?: boolean;
}

/** A vendor's CLI as an agent, with no more permissions than each turn needs. */
export function presetAgent(preset: Preset, options: PresetOptions = {}): Agent {
  const { name: adapter, commands } = preset;
  let sandbox: Promise<boolean> | undefined;
  // With the user's own arguments, a CLI may not print its report.
  const reports =
    preset.read && options.args
      ? {}
      : { tokens: preset.read !== undefined, cost: preset.reportsCost === true };

  const agent = programAgent({ adapter, commands, reports }, options, async (whole, start) => {
    const request = withinLimit(whole, preset.longestPrompt, start.folder);
    const { access, turn, prompt } = request;
    if (needsOptIn(preset, options, access)) return { text: '', failure: bypassFailure(adapter) };
    const { env } = start;
    const shell = wantsShell(access) && (await (sandbox ??= preset.canSandbox?.(env))) === true;
    const fast = request.preferFast && prompt.length <= LONGEST_FAST_PROMPT;
    const model = chosen(options.model) ?? (fast ? preset.fastModel : undefined);
    const setting = { access, schema: turn.schema, shell, env };
    const invocation = invocationOf(preset, { ...options, model }, setting);
    // The user's own arguments are run as they are.
    const partial = request.live && !options.args ? (preset.partial?.args ?? []) : [];
    return runCommand(
      request,
      start,
      { ...invocation, args: [...partial, ...invocation.args] },
      preset,
    );
  });
  // The user's own arguments may have no place for a model.
  const fastModel = agent.launcher.model ? undefined : preset.fastModel;
  const isPassed =
    fastModel && effectiveArguments(preset, { ...options, model: fastModel }).includes(fastModel);
  return isPassed ? { ...agent, launcher: { ...agent.launcher, fastModel } } : agent;
}

/** The arguments of a turn with this access, on a machine where the CLI's sandbox works. */
export function effectiveArguments(
  preset: Preset,
  options: PresetOptions = {},
  access: Access = 'write',
): readonly string[] {
  const shell = wantsShell(access) && preset.canSandbox !== undefined;
  return invocationOf(preset, options, { access, schema: null, shell, env: {} }).args;
}

/** Whether such a turn is refused until the user sets `allowBypass` or gives the arguments. */
export function needsOptIn(
  preset: Preset,
  options: PresetOptions,
  access: Access = 'write',
): boolean {
  return !options.allowBypass && !options.args && preset.bypassFor?.includes(access) === true;
}

function invocationOf(preset: Preset, options: PresetOptions, setting: Setting): Invocation {
  const invocation = options.args ? { args: options.args } : preset.invoke(setting);
  const promptMode = options.promptMode ?? preset.promptMode;
  const args = bindArguments(invocation.args, { ...options, promptMode });
  return { ...invocation, args, promptMode };
}

function wantsShell(access: Access): boolean {
  return access === 'probe' || access === 'code';
}

function bypassFailure(adapter: string): Failure {
  return {
    code: 'PROVIDER_UNSUPPORTED',
    message: `${adapter} can take this turn only with all of its permission checks switched off`,
    remedy: `To accept that, set \`allow_bypass = true\` under [agents.${adapter}] in agents.toml`,
  };
}
