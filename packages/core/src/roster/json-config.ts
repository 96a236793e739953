import { isObject } from '../engine/json.js';
import { checkConfig } from './check-config.js';
import { headless, mapTable, positive, type PromptMode } from './config.js';
import schema, { type Shape as JsonFile } from './json-config.generated.js';
import { holdsSequence } from './launch-arguments.js';
import type { AdapterConfig, Config } from './toml-config.js';

type JsonAgent = Required<JsonFile>['agents'][string];

/** Reads a parsed `headless-agents.local.json`. `file` names it in errors. */
export function jsonConfig(parsed: unknown, file: string): Config {
  const value = withoutNulls(parsed);
  const notes = checkConfig(schema, value, file);
  const { agents = {}, defaults: { timeouts = {} } = {} } = value as JsonFile;
  if (withoutWriteModeArgs(value)) {
    notes.push(`${file}: writeModeArgs is outdated, and is read as part of headlessArgs.`);
  }
  const adapters = mapTable(agents, (agent) => adapterOf(migrated(agent)));
  return {
    agents: adapters,
    // This file's keys are agent ids, so it must also override `[roster.<id>]` of a lower layer.
    roster: new Map(
      [...adapters].map(([id, { model, effort, speed }]) => [id, { model, effort, speed }]),
    ),
    rosters: new Map(),
    defaults: {
      signoffMs: positive(timeouts.signoffMs),
      roundMs: positive(timeouts.roundMs),
      reviewMs: positive(timeouts.reviewMs),
      implementMs: positive(timeouts.implementMs),
      deepReasoningMs: positive(timeouts.deepReasoningMs),
    },
    notes,
  };
}

/** A valid file with each `writeModeArgs` merged into `headlessArgs`; `undefined` if it has none. */
export function withoutWriteModeArgs(value: unknown): object | undefined {
  const file = withoutNulls(value) as JsonFile;
  if (!Object.values(file.agents ?? {}).some((agent) => agent.writeModeArgs)) return undefined;
  return { ...file, agents: Object.fromEntries(mapTable(file.agents, migrated)) };
}

/**
 * Drops `null` values, which set nothing. It stops at the depth of the deepest setting, since a
 * file may nest deeply enough to overflow the stack.
 */
function withoutNulls(value: unknown, depth = 3): unknown {
  if (!isObject(value) || depth === 0) return value;
  const set = Object.entries(value).filter(([, entry]) => entry !== null);
  return Object.fromEntries(set.map(([key, entry]) => [key, withoutNulls(entry, depth - 1)]));
}

function migrated({ writeModeArgs = [], ...agent }: JsonAgent): JsonAgent {
  const { headlessArgs = [] } = agent;
  if (holdsSequence(headlessArgs, writeModeArgs)) return agent;
  return { ...agent, headlessArgs: [...headlessArgs, ...writeModeArgs] };
}

function adapterOf(agent: JsonAgent): AdapterConfig {
  return {
    commands: agent.cli ? [agent.cli.trim()] : undefined,
    headless: headless('assembled', agent.headlessArgs),
    promptMode: agent.promptMode as PromptMode | undefined,
    modelFlag: agent.modelFlag,
    effortFlag: agent.thinkingFlag,
    profileFlag: agent.profileFlag,
    profile: agent.profile,
    model: agent.model,
    effort: agent.thinking,
    speed: agent.speed || undefined,
    timeoutMs: positive(agent.timeoutMs),
  };
}
