import type { Agent, Failure, LaunchRequest, LaunchResult } from '@plenum/core';
import { findExecutable } from '../../system/executable.js';
import type { Env } from '../../system/process.js';
import { chosen } from './arguments.js';
import { agentEnvironment, recursionGuard } from './environment.js';
import { preferSubmission, submitVariables } from './submission.js';
import { withTurnFolder, type TurnFolder } from './turn-folder.js';

/** What every agent that is a local program can be given. */
export interface ProgramOptions {
  id?: string;
  /** A name on PATH, or a path. */
  command?: string;
  /** `cli-default`, like no value, leaves the choice to the program. */
  model?: string;
  effort?: string;
  /** The environment to inherit, less forge tokens and agent markers. Default: `process.env`. */
  env?: Env;
  /** Variables to add. `{tempdir}` and `{root}` are filled in. */
  extraEnv?: Readonly<Record<string, string>>;
  timeouts?: Agent['timeouts'];
  /** How many agents deep this one may be launched. Default: 1. */
  maxDepth?: number;
}

export interface Program {
  adapter: string;
  /** The names to look for, best first. */
  commands: readonly string[];
}

/** A program that was found and may run. */
export interface Start {
  command: string;
  env: Env;
  folder: TurnFolder;
}

/** Makes an agent of a local program. `run` gets it found, with its environment and folder. */
export function programAgent(
  { adapter, commands }: Program,
  options: ProgramOptions,
  run: (request: LaunchRequest, start: Start) => Promise<LaunchResult>,
): Agent {
  const names = options.command ? [options.command] : commands;
  const source = options.env ?? process.env;
  let inherited: Env | undefined;

  async function launch(request: LaunchRequest): Promise<LaunchResult> {
    const { guard, host, childEnv } = recursionGuard(source, adapter, options.maxDepth);
    if (guard === 'blocked') return { text: '', failure: recursionFailure(host) };
    const command = names.map((name) => findExecutable(name, source)).find(Boolean);
    if (command === undefined) return { text: '', failure: missingFailure(names) };

    return withTurnFolder(request, async (folder) => {
      const env = {
        ...(inherited ??= agentEnvironment(source)),
        ...childEnv,
        ...fillValues(options.extraEnv, folder),
        ...submitVariables(request.turn, folder, source),
        PWD: folder.cwd,
        PLENUM_TURN: folder.turnFile,
      };
      return preferSubmission(await run(request, { command, env, folder }), request.turn, folder);
    });
  }

  const [model, effort] = [chosen(options.model), chosen(options.effort)];
  return {
    id: options.id ?? adapter,
    timeouts: options.timeouts,
    launcher: { adapter, model, effort, delivery: 'workspace', launch },
  };
}

export function fillValues(
  variables: Readonly<Record<string, string>> | undefined,
  { fill }: TurnFolder,
): Record<string, string> {
  return Object.fromEntries(
    Object.entries(variables ?? {}).map(([name, value]) => [name, fill(value)]),
  );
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
