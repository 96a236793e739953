import { secretsIn } from '@plenum/core';
import type { Agent, Failure, LaunchRequest, LaunchResult, Reports } from '@plenum/core';
import { findExecutable } from '../../system/executable.js';
import {
  runProcess,
  type Env,
  type ProcessOptions,
  type ProcessResult,
} from '../../system/process.js';
import type { Invocation } from '../presets/preset.js';
import { chosen, type Choices } from './arguments.js';
import { agentEnvironment, recursionGuard } from './environment.js';
import { preferSubmission, submitVariables } from './submission.js';
import { withTurnFolder, type TurnFolder } from './turn-folder.js';

/** What every agent that is a local program can be given. */
export interface ProgramOptions extends Choices {
  id?: string;
  /** A name on PATH, or a path. */
  command?: string;
  /** The environment to inherit, less forge tokens and agent markers. Default: `process.env`. */
  env?: Env;
  /** Variables to add. `{tempdir}` and `{root}` are filled in. */
  extraEnv?: Readonly<Record<string, string>>;
  timeouts?: Agent['timeouts'];
  /** For a program that reports tokens and no cost. Without it, nothing is estimated. */
  pricing?: Agent['pricing'];
  /** How deeply it may be nested inside other agents. Default: 1. */
  maxDepth?: number;
}

/** A program that was found and may run. */
export interface Start {
  command: string;
  env: Env;
  folder: TurnFolder;
  /** Runs it in the turn's folder. A `signal` ends it early, as does the turn's own. */
  run: (invocation: Invocation, more: Partial<ProcessOptions>) => Promise<ProcessResult>;
}

/** Makes an agent of a local program. `commands` are the names to look for, best first. */
export function programAgent(
  {
    adapter,
    commands,
    reports,
  }: { adapter: string; commands: readonly string[]; reports: Reports },
  options: ProgramOptions,
  takeTurn: (request: LaunchRequest, start: Start) => Promise<LaunchResult>,
): Agent {
  const names = options.command ? [options.command] : commands;
  const source = options.env ?? process.env;
  let inherited: Env | undefined;

  async function launch(request: LaunchRequest): Promise<LaunchResult> {
    const { guard, host, childEnv } = recursionGuard(source, adapter, options.maxDepth);
    if (guard === 'blocked') return { text: '', failure: recursionFailure(host) };
    const command = names.map((name) => findExecutable(name, source)).find(Boolean);
    if (command === undefined) return { text: '', failure: missingFailure(names) };

    const { turn, timeoutMs, signal, onOutput } = request;
    return withTurnFolder(request, async (folder) => {
      const env = {
        ...(inherited ??= agentEnvironment(source)),
        ...childEnv,
        ...fillValues(options.extraEnv, folder),
        ...submitVariables(turn, folder, source),
        PWD: folder.cwd,
        PLENUM_TURN: folder.write('turn.json', JSON.stringify(turn)),
      };
      request.live?.hide(secretsIn(env));
      const run: Start['run'] = ({ args, files = {}, env: added }, more) => {
        for (const [name, text] of Object.entries(files)) folder.write(name, text);
        return runProcess({
          command,
          args: args.map(folder.fill),
          cwd: folder.cwd,
          env: { ...env, ...fillValues(added, folder) },
          timeoutMs,
          onOutput,
          ...more,
          signal: AbortSignal.any([signal, more.signal].filter((it) => it !== undefined)),
        });
      };
      return preferSubmission(await takeTurn(request, { command, env, folder, run }), turn, folder);
    });
  }

  const [model, effort] = [chosen(options.model), chosen(options.effort)];
  return {
    id: options.id ?? adapter,
    timeouts: options.timeouts,
    pricing: options.pricing,
    launcher: { adapter, model, effort, delivery: 'workspace', reports: () => reports, launch },
  };
}

function fillValues(variables: Invocation['env'] = {}, { fill }: TurnFolder): Env {
  return Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, fill(value)]));
}

function recursionFailure(host = 'an agent'): Failure {
  return {
    code: 'HOST_RECURSION_BLOCKED',
    message: `an agent that was launched from ${host} may not launch further agents`,
    remedy: 'Run the command from your own terminal',
  };
}

function missingFailure(names: readonly string[]): Failure {
  const where = names.some((name) => name.includes('/')) ? 'an executable file' : 'on PATH';
  return {
    code: 'PROVIDER_MISSING',
    message: `${names.join(' or ')} is not ${where}`,
    remedy: 'Install it, or give its path as `command` in agents.toml',
  };
}
