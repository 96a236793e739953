import { readArguments, type AgentSpec } from '@plenum/core';
import { bindArguments } from '../launchers/command/arguments.js';
import { findPreset } from '../launchers/presets/index.js';
import { effectiveArguments, needsOptIn } from '../launchers/presets/preset-agent.js';
import type { PresetOptions } from '../launchers/presets/preset-agent.js';
import { findExecutable } from '../system/executable.js';
import { expandHome, type Project } from './places.js';

/** The path of the agent's program, if it is installed. A relative path starts at the project. */
export function executableOf({ values }: AgentSpec, { root, env }: Project): string | undefined {
  const found = values.commands?.map((name) => findExecutable(expandHome(name, env), env, root));
  return found?.find(Boolean);
}

/** An agent's configured arguments, as options for its launcher. */
export function argumentOptions({ values }: AgentSpec): PresetOptions {
  const { headless, model, effort, profile, promptMode, allowBypass } = values;
  const { modelFlag, effortFlag, profileFlag } = values;
  const holdsPrompt = headless?.args.some((arg) => arg.includes('{prompt}'));
  return {
    args: headless?.args,
    promptMode: promptMode ?? (holdsPrompt ? 'arg' : undefined),
    model,
    effort,
    profile,
    allowBypass,
    allowNetwork: values.allowNetwork,
    ...(headless?.contract === 'template' ? {} : { modelFlag, effortFlag, profileFlag }),
  };
}

/** The arguments of a writing turn. An agent that is no program has none. */
export function launchArguments(spec: AgentSpec): readonly string[] {
  const preset = findPreset(spec.adapter);
  const options = argumentOptions(spec);
  switch (spec.launch) {
    case 'acp': {
      const { model, effort, profile, acpArgs = preset?.acpArgs ?? [] } = spec.values;
      return bindArguments(acpArgs, { model, effort, profile });
    }
    case 'preset':
    case 'command':
      return preset
        ? effectiveArguments(preset, options)
        : bindArguments(options.args ?? [], options);
    default:
      return [];
  }
}

/** Whether the agent writes only with its permission checks off, and the user has not agreed. */
export function awaitsOptIn(spec: AgentSpec): boolean {
  const preset = spec.launch === 'preset' ? findPreset(spec.adapter) : undefined;
  return preset !== undefined && needsOptIn(preset, argumentOptions(spec));
}

/** What really reaches the agent, as opposed to what is configured. */
export function effectiveOf(spec: AgentSpec): ReturnType<typeof readArguments> {
  const { model, effort } = spec.values;
  if (spec.launch === 'manual') return { model, effort: undefined, autonomous: false };
  if (spec.launch === 'api') return { model, effort, autonomous: false };
  const read = readArguments(launchArguments(spec), spec);
  // Over ACP it is Plenum that grants each write.
  return { ...read, autonomous: spec.launch === 'acp' || (read.autonomous && !awaitsOptIn(spec)) };
}
