import { UsageError } from '../engine/errors.js';
import type { AgentRecord } from '../engine/journal.js';
import { isObject } from '../engine/json.js';
import type { Agent } from '../engine/launcher.js';
import { isAmount } from '../engine/usage.js';
import { functionAgent, type AgentFunction } from './function-agent.js';
import { hostOf, need, type Host } from './host.js';
import { invalidOption, type RunOptions } from './options.js';

/** A language model of any AI SDK provider, such as `google('gemini-2.5-pro')`. */
export interface LanguageModelLike {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
  doGenerate(options: never): PromiseLike<unknown>;
  doStream(options: never): PromiseLike<unknown>;
}

/**
 * An agent such as `claude()`, any AI SDK language model, or a function that returns the reply.
 * A model gets its id from its `modelId` and a function from its name, with `-2`, `-3` and so on
 * where that is taken. `modelAgent` and `functionAgent` let you choose the id.
 */
export type AgentLike = Agent | AgentFunction | LanguageModelLike;

const LONGEST_NAME = 56;

/**
 * Turns the caller's models and functions into agents with unique ids. `other` is an agent with a
 * special role, such as a facilitator. If the list holds the same value, both become one agent.
 */
export function agentsOf(
  options: Pick<RunOptions, 'host'>,
  option: string,
  given: readonly AgentLike[],
  other?: AgentLike,
): [list: Agent[], other: Agent | undefined] {
  const list: unknown = given;
  if (!Array.isArray(list)) {
    const next = `Pass one, as in ${option}: [claude(), codex()].`;
    throw invalidOption(`\`${option}\` is not a list of agents.`, next);
  }
  const all = other === undefined || given.includes(other) ? given : [...given, other];
  const values = all.map((value) => (isPreset(value) ? value() : value));
  const taken = new Set(values.filter(isAgent).map(({ id }) => id));
  const agents = values.map((value) =>
    isAgent(value) ? value : wrap(hostOf(options), value, taken),
  );
  return [agents.slice(0, given.length), other && agents[all.indexOf(other)]];
}

/** Refuses duplicate ids and invalid prices. */
export function checkAgents(agents: readonly Agent[]): void {
  agents.forEach(checkPricing);
  const twice = agents.find(({ id }, index) => agents.findIndex((it) => it.id === id) !== index);
  if (!twice) return;
  throw new UsageError('DUPLICATE_AGENT', `Two agents have the id "${twice.id}".`, {
    next: 'Give each agent an id of its own.',
  });
}

/** What a run stores of an agent. */
export function recordOf({ id, launcher: { adapter, model, effort } }: Agent): AgentRecord {
  return { id, adapter, model, effort };
}

/** A price that is misspelt or `NaN` would let the agent past a cost cap. */
function checkPricing({ id, pricing }: Agent): void {
  const given: unknown = pricing;
  if (given === undefined) return;
  const {
    inputPerMTok,
    outputPerMTok,
    cacheReadPerMTok = 0,
    cacheWritePerMTok = 0,
    ...stray
  } = isObject(given) ? given : {};
  const prices = [inputPerMTok, outputPerMTok, cacheReadPerMTok, cacheWritePerMTok];
  if (prices.every(isAmount) && Object.keys(stray).length === 0) return;
  throw invalidOption(
    `The pricing of ${id} is not valid.`,
    'Give inputPerMTok and outputPerMTok in dollars, from zero. cacheReadPerMTok and cacheWritePerMTok are optional.',
  );
}

function wrap(host: Host, value: unknown, taken: Set<string>): Agent {
  if (typeof value === 'function') {
    return functionAgent(freeId(value.name, taken), value as AgentFunction);
  }
  if (isObject(value) && typeof value.modelId === 'string') {
    const agentOfModel = need(host, 'models', 'A language model');
    return agentOfModel(freeId(value.modelId, taken), value as unknown as LanguageModelLike);
  }
  const shown = typeof value === 'string' ? `The text "${value}"` : 'One of the values given';
  throw new UsageError('INVALID_AGENT', `${shown} is not an agent.`, {
    next: "Pass a preset such as claude() from 'plenum/adapters', a language model or a function.",
  });
}

/** An id may name a file, so it keeps only what is safe there. */
function freeId(name: string, taken: Set<string>): string {
  const words = name.slice(name.lastIndexOf('/') + 1).match(/[a-z\d][\w.-]*/gi) ?? ['agent'];
  const stem = words.join('-').slice(0, LONGEST_NAME);
  let id = stem;
  for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
  taken.add(id);
  return id;
}

function isAgent(value: unknown): value is Agent {
  if (!isObject(value) || !isObject(value.launcher)) return false;
  return typeof value.id === 'string' && typeof value.launcher.launch === 'function';
}

/** `claude` without its parentheses has the type of a function agent, and means `claude()`. */
function isPreset(value: unknown): value is () => Agent {
  return typeof value === 'function' && 'isPreset' in value;
}
