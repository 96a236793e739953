import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isFromRepository, sha256, type AgentSpec } from '@plenum/core';
import { followLinks } from '../system/files.js';
import { parleyHome, type Project } from './places.js';

/** Something that Plenum would run. */
export interface ProjectCommand {
  /** Where it comes from, for the user: `checks`, or a file. */
  source: string;
  command: string;
  /** The user typed it, so it needs no confirming, now or on a later `resume`. */
  typed?: boolean;
}

/** The settings that decide what runs, with which permissions, where a key is sent, or what a cap counts. */
const LAUNCH_SETTINGS = {
  commands: 'command',
  headless: 'headless_args',
  acpArgs: 'acp_args',
  versionArgs: 'version_args',
  promptMode: 'prompt_mode',
  modelFlag: 'modelFlag',
  effortFlag: 'thinkingFlag',
  profileFlag: 'profileFlag',
  profile: 'profile',
  env: 'env',
  allowBypass: 'allow_bypass',
  allowNetwork: 'allow_network',
  baseUrl: 'base_url',
  api: 'api',
  apiKeyEnv: 'api_key_env',
  pricing: 'pricing',
} as const;

/** A value that no program takes for a flag, and no shell for code. */
const PLAIN_VALUE = /^\w[\w.:/@+[\]-]*$/;

/**
 * The launch settings that the repository's files give this agent, which the user must trust first.
 * A model or effort given with the agent's name counts as typed by the user only if it is in
 * `args`, the command line: presets, `.consensus/config.json` and stored runs name agents too.
 */
export function commandsOf(
  spec: AgentSpec,
  root: string,
  args: readonly string[] = [],
): ProjectCommand[] {
  if (spec.launch === 'manual') return [];
  const { values, sources } = spec;
  const keys = Object.keys(LAUNCH_SETTINGS) as (keyof typeof LAUNCH_SETTINGS)[];
  const repositoryFile = (key: keyof typeof sources) => {
    const source = sources[key];
    return source?.file && isFromRepository(source) ? path.relative(root, source.file) : undefined;
  };
  const set = keys.filter((key) => values[key] !== undefined);
  const files = new Set(set.flatMap((key) => repositoryFile(key) ?? []));
  const settings = set.map((key) => {
    const value = key === 'headless' ? values.headless?.args : values[key];
    const only = key === 'commands' && values.commands?.length === 1 && values.commands[0];
    return `${LAUNCH_SETTINGS[key]} = ${JSON.stringify(only || value)}`;
  });
  const launch = {
    source: [...files].join(', '),
    command: `${spec.adapter}: ${settings.join(', ')}`,
  };

  const unusual = (['model', 'effort'] as const).flatMap((key) => {
    const value = values[key];
    if (value === undefined || PLAIN_VALUE.test(value)) return [];
    const isNamed = sources[key]?.layer === 'flag' && !args.some((word) => word.includes(value));
    const source = isNamed ? `the name or record of ${spec.id}` : repositoryFile(key);
    const command = `${spec.adapter}: ${key} = ${JSON.stringify(value)}`;
    return { source: source ?? 'you', command, typed: source === undefined };
  });
  return files.size > 0 ? [launch, ...unusual] : unusual;
}

/** Those of the commands that the user has not yet accepted in this project, each once. */
export function untrusted(project: Project, commands: readonly ProjectCommand[]): ProjectCommand[] {
  const typed = new Set(commands.flatMap(({ command, typed }) => (typed ? command : [])));
  return [...new Map(commands.map((entry) => [entry.command, entry])).values()].filter(
    ({ command }) => !typed.has(command) && !existsSync(markerOf(project, command)),
  );
}

/** Records that the user accepts these commands in this project. */
export function rememberTrust(project: Project, commands: readonly ProjectCommand[]): void {
  for (const { command } of commands) {
    const marker = markerOf(project, command);
    mkdirSync(path.dirname(marker), { recursive: true });
    writeFileSync(marker, `${project.root}\n`);
  }
}

export function forgetTrust(project: Project, { command }: ProjectCommand): void {
  rmSync(markerOf(project, command), { force: true });
}

/** One file for each command, outside the repository: runs at the same time need no lock. */
function markerOf({ root, env }: Project, command: string): string {
  const name = sha256(JSON.stringify([followLinks(root), command]));
  return path.join(parleyHome(env), 'trusted', name);
}

/** Whether the agent may be started, or its address called, without asking the user. */
export function isTrusted(spec: AgentSpec, project: Project): boolean {
  return untrusted(project, commandsOf(spec, project.root)).length === 0;
}
