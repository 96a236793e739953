import { mkdirSync } from 'node:fs';
import type { Access, Agent, Failure, LaunchRequest, LaunchResult } from '@plenum/core';
import type { Env } from '../../system/process.js';
import { bindArguments, chosen, type ChoiceFlags, type PromptMode } from '../command/arguments.js';
import { hidingSecrets } from '../command/hide-secrets.js';
import { programAgent, type ProgramOptions, type Start } from '../command/program.js';
import { runCommand } from '../command/run-command.js';
import { moveOverflowToFile } from './long-prompt.js';
import { wantsShell, type Invocation, type Preset, type TurnSetup } from './preset.js';
import { shellLimits, withShellNote } from './shell-note.js';

/** A longer prompt does not go to the fast model, whose context window is smaller. */
const LONGEST_FAST_PROMPT = 300_000;
/** These tools fail if they cannot write their cache, and a sandbox keeps the home read-only. */
const CACHES = ['npm_config_cache', 'BUN_INSTALL_CACHE_DIR', 'UV_CACHE_DIR', 'GOCACHE'];
const SCHEMA_REFUSED = /json_schema|invalid schema|response_format|text\.format/i;

/** The options of `claude()`, `codex()` and the other agent CLIs. */
export interface PresetOptions extends ProgramOptions, ChoiceFlags {
  /** Replaces the preset's arguments whole, its permissions included. */
  args?: readonly string[];
  promptMode?: PromptMode;
  /** Lets a CLI run that can only work with its permission checks switched off. */
  allowBypass?: boolean;
  /**
   * Lets its sandboxed shell use the network, ports and unix sockets. Only Claude Code and Codex
   * have such a shell.
   */
  allowNetwork?: boolean;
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
  const ownSettingsIn = (env: Env) =>
    options.args ? undefined : preset.ownSettings?.(env, options.extraEnv ?? {});

  const agent = programAgent({ adapter, commands, reports }, options, async (request, start) => {
    const { access, turn } = request;
    if (needsOptIn(preset, options, access)) return { text: '', failure: bypassFailure(adapter) };
    const { env, folder } = start;
    const shell = wantsShell(access) && (await (sandbox ??= preset.canSandbox?.(env))) === true;
    const isOpen = shell && (options.allowNetwork === true || request.allowNetwork === true);
    const tempdir = folder.fill('{tempdir}');
    const network = isOpen ? { cacheDir: `${tempdir}/cache` } : undefined;
    if (network) mkdirSync(network.cacheDir);
    const own = ownSettingsIn(env);
    const setup = { access, schema: turn.schema, shell, network, env, tempdir, own };

    return hidingSecrets(own?.secrets ?? [], request, async (hiding) => {
      const result = await runPreset(preset, options, hiding, start, setup);
      if (!turn.schema || !preset.restoreReply || options.args) return result;
      // Some gateways refuse a strict schema. Try again without it: the prompt describes it too.
      return SCHEMA_REFUSED.test(result.failure?.message ?? '')
        ? runPreset(preset, options, hiding, start, { ...setup, schema: null })
        : { ...result, text: preset.restoreReply(result.text, turn.schema) };
    });
  });
  // The user's own arguments may have no place for a model.
  const fastModel = agent.launcher.model ? undefined : preset.fastModel;
  const isPassed =
    fastModel && effectiveArguments(preset, { ...options, model: fastModel }).includes(fastModel);
  if (!isPassed) return agent;
  const launcher = {
    ...agent.launcher,
    // A getter, so that the settings file is not read when the agent is created.
    get fastModel() {
      const own = ownSettingsIn({ ...(options.env ?? process.env), ...options.extraEnv });
      return own?.model ? undefined : fastModel;
    },
  };
  return { ...agent, launcher };
}

async function runPreset(
  preset: Preset,
  options: PresetOptions,
  whole: LaunchRequest,
  start: Start,
  setup: TurnSetup,
): Promise<LaunchResult> {
  const prompt = withShellNote(whole.prompt, options.args ? undefined : shellLimits(preset, setup));
  const request = moveOverflowToFile({ ...whole, prompt }, preset.longestPrompt, start.folder);
  const fast = request.preferFast && !setup.own?.model && prompt.length <= LONGEST_FAST_PROMPT;
  const model = chosen(options.model) ?? (fast ? preset.fastModel : undefined);
  const plain = invocationOf(preset, { ...options, model }, { ...setup, access: request.access });
  // The user's own arguments are run as they are.
  if (options.args) return runCommand(request, start, plain, preset);

  const { access, network, env } = setup;
  const invocation = (access === 'none' && (await preset.withoutMcp?.(plain, env))) || plain;
  const partial = request.live ? (preset.partial?.args ?? []) : [];
  const caches = network
    ? CACHES.map((name) => [name, `${network.cacheDir}/${name}`] as const)
    : [];
  const added = { ...invocation.env, ...Object.fromEntries(caches) };
  const args = [...partial, ...invocation.args];
  return runCommand(request, start, { ...invocation, args, env: added }, preset);
}

/** The arguments of a turn with this access, on a machine where the CLI's sandbox works. */
export function effectiveArguments(
  preset: Preset,
  options: PresetOptions = {},
  access: Access = 'write',
): readonly string[] {
  const shell = wantsShell(access) && preset.canSandbox !== undefined;
  const network = shell && options.allowNetwork ? { cacheDir: '' } : undefined;
  return invocationOf(preset, options, { access, schema: null, shell, network, env: {} }).args;
}

/** Whether such a turn is refused until the user sets `allowBypass` or gives the arguments. */
export function needsOptIn(
  preset: Preset,
  options: PresetOptions,
  access: Access = 'write',
): boolean {
  return !options.allowBypass && !options.args && preset.bypassFor?.includes(access) === true;
}

function invocationOf(preset: Preset, options: PresetOptions, setup: TurnSetup): Invocation {
  const invocation = options.args ? { args: options.args } : preset.invoke(setup);
  const promptMode = options.promptMode ?? preset.promptMode;
  const args = bindArguments(invocation.args, { ...options, promptMode });
  return { ...invocation, args, promptMode };
}

function bypassFailure(adapter: string): Failure {
  return {
    code: 'PROVIDER_UNSUPPORTED',
    message: `${adapter} can take this turn only with all of its permission checks switched off`,
    remedy: `To accept that, set \`allow_bypass = true\` under [agents.${adapter}] in agents.toml`,
  };
}
