import {
  billingWarnings,
  buildAgent,
  chooseSpecs,
  commandsOf,
  loadRoster,
} from '@plenum/adapters/roster';
import { restoreSpec, type Choosing, type ProjectRoster } from '@plenum/adapters/roster';
import type { Agent, AgentRecord, AgentSpec } from '@plenum/core';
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
  return seat(context, roster, chooseSpecs(roster, names, options), options);
}

/** The agents of a stored run, each with the model and effort that it began with. */
export async function reviveAgents(
  context: Context,
  records: readonly AgentRecord[],
  options: Launching = {},
): Promise<Agent[]> {
  const roster = await loadRoster(context);
  const specs = records.map((record) => restoreSpec(roster, record));
  return seat(context, roster, specs, options);
}

export async function seat(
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
