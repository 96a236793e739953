import { adapterNames, agentsNamed, CLI_DEFAULT, defaultNames, plural } from '@plenum/core';
import {
  adapterOfMember,
  defaultsOf,
  membershipOf,
  presetsOf,
  resolveAgent,
  UsageError,
} from '@plenum/core';
import type { AgentRecord, AgentSpec, Headcount } from '@plenum/core';
import { isInstalled } from './build-agent.js';
import type { ProjectRoster } from './load-roster.js';
import { awaitsOptIn } from './program-settings.js';

const BEST_KNOWN = ['claude', 'codex', 'gemini'];

export interface Choosing extends Headcount {
  /** Ids that are in use already, and that no adapter may be given. */
  taken?: readonly string[];
}

/** The agents that the user named or, without names, those that take part by default. */
export function chooseSpecs(
  roster: ProjectRoster,
  names: readonly string[] | undefined,
  choosing: Choosing,
): AgentSpec[] {
  const wanted = names ?? defaultNames(roster, choosing, (spec) => isReady(spec, roster));
  // Whoever hands turns in from outside can play every part.
  const filled =
    wanted.join() === 'manual' ? Array<string>(Math.max(1, choosing.least)).fill('manual') : wanted;
  const choices = agentsNamed(roster, filled, choosing.taken);
  if (choices.length < choosing.least) {
    const had = choices.map(({ id }) => id).join(', ');
    const found = had ? `only ${had} ${names ? 'was named' : 'was found'}` : 'none was found';
    const needed = `This needs at least ${plural(choosing.least, 'agent')}, and ${found}.`;
    throw new UsageError('TOO_FEW_AGENTS', needed, {
      next: `Install an agent CLI (${BEST_KNOWN.join(', ')}), or name the agents: two models of one CLI (claude:opus,claude:sonnet), a model API (anthropic:MODEL, ollama:MODEL) or manual. \`plenum agents list\` shows what is installed.`,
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

/** Those who would take part by default, however few they are. */
export function defaultSpecs(roster: ProjectRoster, headcount: Headcount): AgentSpec[] {
  const names = defaultNames(roster, headcount, (spec) => isReady(spec, roster));
  return names.map((id) => specOf(roster, id));
}

/** The members, and then each installed adapter that none of them uses. */
export function availableSpecs(roster: ProjectRoster): AgentSpec[] {
  const adapters = adapterNames(roster);
  const members = membershipOf(roster).members.map(({ id }) => specOf(roster, id));
  const others = adapters
    .filter((name) => !members.some(({ id, adapter }) => id === name || adapter === name))
    .map((name) => specOf(roster, name))
    .filter((spec) => spec.launch !== 'manual' && isReady(spec, roster));
  return [...members.filter(({ adapter }) => adapters.includes(adapter)), ...others];
}

/** Whom `preflight` looks at: those named, or the active members, or what is installed. */
export function specsToCheck(roster: ProjectRoster, names: readonly string[]): AgentSpec[] {
  if (names.length > 0) return chooseSpecs(roster, names, { least: 1, most: names.length });
  const members = membershipOf(roster).members.filter(({ active }) => active);
  const found =
    members.length > 0 ? members.map(({ id }) => specOf(roster, id)) : availableSpecs(roster);
  return found.length > 0 ? found : BEST_KNOWN.map((name) => specOf(roster, name));
}

/** An id without an adapter stands for itself, and so shows up as unknown. */
function specOf(roster: ProjectRoster, id: string): AgentSpec {
  return resolveAgent(roster, { id, adapter: adapterOfMember(roster, id) ?? id });
}

function isReady(spec: AgentSpec, roster: ProjectRoster): boolean {
  const hasModel = spec.launch !== 'api' || spec.values.model !== undefined;
  return hasModel && isInstalled(spec, roster) && !awaitsOptIn(spec);
}

/** A run's agent, with the model and effort that it began with, whatever is configured now. */
export function restoreSpec(roster: ProjectRoster, record: AgentRecord): AgentSpec {
  const { id, adapter, model = CLI_DEFAULT, effort = CLI_DEFAULT } = record;
  // An idea that others opened records only its participants' ids.
  if (adapter === '') {
    const [choice] = agentsNamed(roster, [id]);
    return resolveAgent(roster, { adapter: id, ...choice, id, ...(record.model && { model }) });
  }
  if (adapterNames(roster).includes(adapter))
    return resolveAgent(roster, { id, adapter, model, effort });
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
