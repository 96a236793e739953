import type { AgentRecord } from '@plenum/adapters';
import { billingWarnings, buildAgent, chooseSpecs, commandsOf } from '@plenum/adapters/internal';
import { loadRoster, restoreSpec, type AgentSpec, type Choosing } from '@plenum/adapters/internal';
import type { ProjectRoster } from '@plenum/adapters/internal';
import type { Agent } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';
import { trustCommands } from './trust.js';

export interface Launching {
  /** Nothing will be launched, so nothing needs to be trusted. */
  dryRun?: boolean;
}

/** The agents that the user named, or the default ones: installed, and trusted to run. */
export async function chooseAgents(
  context: Context,
  names: readonly string[] | undefined,
  options: Choosing & Launching,
): Promise<Agent[]> {
  const roster = await loadRoster(context);
  return buildAgents(context, roster, chooseSpecs(roster, names, options), options);
}

/** The agents of a stored run, each with the model and effort that it began with. */
export async function reviveAgents(
  context: Context,
  records: readonly AgentRecord[],
  options: Launching = {},
): Promise<Agent[]> {
  const roster = await loadRoster(context);
  const specs = records.map((record) => restoreSpec(roster, record));
  return buildAgents(context, roster, specs, options);
}

export async function buildAgents(
  context: Context,
  roster: ProjectRoster,
  specs: readonly AgentSpec[],
  { dryRun }: Launching,
): Promise<Agent[]> {
  const agents = specs.map((spec) => buildAgent(spec, roster));
  const commands = specs.flatMap((spec) => commandsOf(spec, roster.root, context.args));
  if (!dryRun) await trustCommands(context, commands);
  for (const warning of billingWarnings(specs, roster)) context.note(`Warning: ${warning}`);
  return agents;
}

/** The agent with this id, or else the one that `names` asked for by this name, whatever its id. */
export function agentNamed(name: string, agents: readonly Agent[], names: readonly string[] = []) {
  return agents.find(({ id }) => id === name) ?? agents[names.indexOf(name)];
}
