import { adapterNames, adapterOfMember, agentsNamed, CLI_DEFAULT, defaultsOf } from '@plenum/core';
import { membershipOf, modelFamily, plural, presetsOf, resolveAgent } from '@plenum/core';
import { SPEEDS, UsageError, type AgentRecord, type AgentSpec } from '@plenum/core';
import { isInstalled } from './build-agent.js';
import type { ProjectRoster } from './load-roster.js';
import { awaitsOptIn } from './program-settings.js';

export const BEST_KNOWN = ['claude', 'codex', 'gemini'];

export interface Choosing {
  /** Fewer agents than this cannot do the job. */
  least: number;
  /** How many to take when nobody has said who takes part. */
  most: number;
  /** Ids that are in use already, and that no adapter may be given. */
  taken?: readonly string[];
  /** Adapters, or single models of them, that were found and could not start. */
  leftOut?: readonly { adapter: string; model?: string }[];
}

/** The agents with these names. */
export function chooseSpecs(
  roster: ProjectRoster,
  names: readonly string[],
  choosing: Choosing,
): AgentSpec[] {
  // A single `manual` fills every place, since one person can hand in all the turns.
  const filled =
    names.join() === 'manual' ? Array<string>(Math.max(1, choosing.least)).fill('manual') : names;
  const choices = agentsNamed(roster, filled, choosing.taken);
  if (choices.length < choosing.least) {
    const had = choices.map(({ id }) => id).join(', ');
    const named = had ? `only ${had} was named` : 'none was named';
    const needed = `This needs at least ${plural(choosing.least, 'agent')}, and ${named}.`;
    throw new UsageError('TOO_FEW_AGENTS', needed, {
      next: 'Name more, with --agents or in the roster: two models of one CLI (claude:opus,claude:sonnet), a model API (anthropic:MODEL, ollama:MODEL) or manual. `plenum agents list` shows what is installed.',
    });
  }
  return choices.map((choice) => resolveAgent(roster, choice));
}

/** The participants of the preset that `[defaults.track_rosters]` gives this track. */
export function presetNames(roster: ProjectRoster, track: string): readonly string[] | undefined {
  const name = defaultsOf(roster).trackRosters?.[track];
  const names = name === undefined ? undefined : presetsOf(roster).get(name);
  if (name === undefined || names) return names;
  throw new UsageError('INVALID_CONFIG', `The ${track} track has the unknown preset "${name}".`, {
    next: `Add [rosters.${name}] to agents.toml, or correct [defaults.track_rosters].`,
  });
}

/** The members or the installed CLIs that take part by default, however few they are. */
export function defaultSpecs(roster: ProjectRoster, choosing: Choosing): AgentSpec[] {
  const { source, members } = membershipOf(roster);
  const active = members.flatMap(({ id, active }) => (active ? id : []));
  if (source === 'deck' || source === 'table') return active.map((id) => specOf(roster, id));

  const inherited = readyAmong(roster, active);
  if (inherited.length >= choosing.least) return mostDiverse(inherited, choosing);

  const others = readyAmong(roster, unclaimedAdapters(roster));
  const alive = others.filter((spec) => !isLeftOut(spec, choosing));
  return mostDiverse([...inherited, ...alive], choosing);
}

/**
 * The adapters that no member uses. Inactive members count, so a retired CLI is not picked again.
 */
export function unclaimedAdapters(roster: ProjectRoster): string[] {
  const claimed = membershipOf(roster).members.map(({ id }) => adapterOfMember(roster, id));
  return adapterNames(roster).filter((name) => !claimed.includes(name));
}

export function isLeftOut({ adapter, values }: AgentSpec, { leftOut = [] }: Choosing): boolean {
  return leftOut.some(
    (it) => it.adapter === adapter && (it.model === undefined || it.model === values.model),
  );
}

export function familyOf({ values, adapter }: AgentSpec): string | undefined {
  return modelFamily(values.model, adapter);
}

/** One agent of each family, and a second of any family only to make up the number. */
export function mostDiverse<TSpec extends AgentSpec>(
  specs: readonly TSpec[],
  { least, most }: Choosing,
): TSpec[] {
  const families = specs.map(familyOf);
  const firsts = specs.filter((_, index) => {
    const family = families[index];
    return family === undefined || families.indexOf(family) === index;
  });
  const seconds = specs.filter((spec) => !firsts.includes(spec));
  return [...firsts, ...seconds].slice(0, Math.min(most, Math.max(least, firsts.length)));
}

/** The members, and then each installed adapter that none of them uses. */
export function availableSpecs(roster: ProjectRoster): AgentSpec[] {
  const adapters = adapterNames(roster);
  const members = membershipOf(roster).members.map(({ id }) => specOf(roster, id));
  const isUnused = (name: string) => !members.some((it) => it.id === name || it.adapter === name);
  const others = readyAmong(roster, adapters.filter(isUnused));
  return [...members.filter(({ adapter }) => adapters.includes(adapter)), ...others];
}

/** An id with no adapter is used as the adapter's name, so it is later reported as unknown. */
export function specOf(roster: ProjectRoster, id: string): AgentSpec {
  return resolveAgent(roster, { id, adapter: adapterOfMember(roster, id) ?? id });
}

/** Those of the ids whose agents Plenum could call now. */
function readyAmong(roster: ProjectRoster, ids: readonly string[]): AgentSpec[] {
  return ids.flatMap((id) => {
    const spec = specOf(roster, id);
    if (spec.launch === 'manual' || adapterOfMember(roster, id) === undefined) return [];
    const hasModel = spec.launch !== 'api' || spec.values.model !== undefined;
    return hasModel && isInstalled(spec, roster) && !awaitsOptIn(spec) ? spec : [];
  });
}

/** A run's agent, with the model, effort and speed that it began with, whatever is configured now. */
export function restoreSpec(roster: ProjectRoster, record: AgentRecord): AgentSpec {
  const { id, adapter, model = CLI_DEFAULT, effort = CLI_DEFAULT } = record;
  // An idea that was opened by another tool or by hand records only its participants' ids.
  if (adapter === '') {
    const [choice] = agentsNamed(roster, [id]);
    return resolveAgent(roster, { adapter: id, ...choice, id, ...(record.model && { model }) });
  }
  const speed = SPEEDS.find((name) => name === record.speed);
  if (adapterNames(roster).includes(adapter))
    return resolveAgent({ ...roster, speed }, { id, adapter, model, effort });
  if (adapter === 'function' || adapter === 'model') {
    const message = `${id} is a ${adapter} in the program that started this run. The command line can only call agents from the roster.`;
    throw new UsageError('UNKNOWN_AGENT', message, {
      next: `Resume the run from that program, or give its turns to another agent with --replace ${id}=AGENT.`,
    });
  }
  throw new UsageError(
    'UNKNOWN_AGENT',
    `${id} ran on "${adapter}", which is not configured here.`,
    {
      next: `Describe it under [agents.${adapter}] in agents.toml, or resume with --replace ${id}=AGENT.`,
    },
  );
}
