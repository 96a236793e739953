import type { AgentRecord } from '@plenum/adapters';
import { billingWarnings, buildAgent, chooseSpecs, commandsOf } from '@plenum/adapters/internal';
import { disclosuresOf, familyWarnings, findSpecs, loadRoster } from '@plenum/adapters/internal';
import { restoreSpec, type Choosing, type Disclosure } from '@plenum/adapters/internal';
import type { FoundSpec, ProjectRoster } from '@plenum/adapters/internal';
import type { Agent } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';
import { trustCommands } from './trust.js';

export interface Launching {
  /** Nothing will be launched, so nothing needs to be trusted. */
  dryRun?: boolean;
  search?: Search;
}

/** State that is kept while a new run's agents are chosen, and chosen again if one cannot start. */
export interface Search {
  /** The agents of the latest choice. */
  picked: { spec: FoundSpec; agent: Agent }[];
  leftOut: NonNullable<Choosing['leftOut']>[number][];
  /** The warnings shown so far, so that none is repeated. */
  told: Disclosure[];
}

/** The agents that the user named, or the default ones: installed, and trusted to run. */
export async function chooseAgents(
  context: Context,
  names: readonly string[] | undefined,
  options: Choosing & Launching,
): Promise<Agent[]> {
  const roster = await loadRoster(context);
  return buildAgents(context, roster, await specsFor(context, roster, names, options), options);
}

export async function specsFor(
  { signal }: Context,
  roster: ProjectRoster,
  names: readonly string[] | undefined,
  { search, ...choosing }: Choosing & Launching,
): Promise<FoundSpec[]> {
  if (names) return chooseSpecs(roster, names, choosing);
  return findSpecs(roster, { ...choosing, leftOut: search?.leftOut, signal });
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
  specs: readonly FoundSpec[],
  { dryRun, search = { picked: [], leftOut: [], told: [] } }: Launching,
): Promise<Agent[]> {
  const picked = specs.map((spec) => ({ spec, agent: buildAgent(spec, roster) }));
  const commands = specs.flatMap((spec) => commandsOf(spec, roster.root, context.args));
  if (!dryRun) await trustCommands(context, commands);
  const warnings = [...billingWarnings(specs, roster), ...familyWarnings(specs)];
  const disclosures = await disclosuresOf(specs, roster, context.signal);
  for (const disclosure of [...warnings.map((text) => ({ text })), ...disclosures]) {
    if (search.told.some(({ text }) => text === disclosure.text)) continue;
    search.told.push(disclosure);
    context.note(`Warning: ${disclosure.text}`);
  }
  search.picked.push(...picked);
  return picked.map(({ agent }) => agent);
}

/** Finds an agent by its id, or else by the name under which the user asked for it in `names`. */
export function agentNamed(name: string, agents: readonly Agent[], names: readonly string[] = []) {
  return agents.find(({ id }) => id === name) ?? agents[names.indexOf(name)];
}
