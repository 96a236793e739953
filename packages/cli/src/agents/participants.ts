import { chooseSpecs, deckTransport, defaultsOf } from '@plenum/adapters/internal';
import { forcedDeliberation, presetNames } from '@plenum/adapters/internal';
import { TRACKS, type FoundSpec, type Ping, type ProjectRoster } from '@plenum/adapters/internal';
import { PlenumError, type Agent } from '@plenum/adapters/library';
import type { ParleyOptions } from '@plenum/adapters/library';
import type { ParleyFlags } from '../parley/flags.js';
import type { Context } from '../shell/context.js';
import type { RunFlags } from '../shell/run-flags.js';
import { agentNamed, buildAgents, specsFor, type Search } from './choose.js';
import { showLineup } from './lineup.js';
import { isPingOff } from './policies.js';
import { confirmed } from './prompts.js';
import { causeOf, remediesOf, selectAgents, type Pinging } from './selection.js';

export interface ToolFlags {
  /** Checks only the agents that nobody named, and does not wait long. */
  quickPing?: boolean;
}

interface Team extends Pick<ParleyOptions, 'author' | 'drafter' | 'implementer' | 'roles'> {
  participants: readonly Agent[];
  observers: readonly Agent[];
}

/**
 * Chooses an idea's team without calling any agent. The returned `settle` pings them if `pings` is
 * set, and resolves to those that can start.
 */
export async function chooseParticipants(
  context: Context,
  flags: ParleyFlags & RunFlags & ToolFlags,
  confirmedRoster: { roster: ProjectRoster; ids?: readonly string[] },
) {
  const { ids } = confirmedRoster;
  const roster = { ...confirmedRoster.roster, speed: flags.speed };
  const track = trackFor(flags);
  const names = flags.participants ?? flags.agents;
  const preset = ids ?? (names ? undefined : presetNames(roster, track));
  const selection = await selectAgents(context, (search) =>
    chooseTeam(context, roster, { ...flags, names, preset }, search),
  );
  const { chosen } = selection;
  const isPinged = flags.ping && TRACKS[track].pingsFirst && !isPingOff(roster);
  const pings = isPinged && (!flags.quickPing || chosen.specs.some(({ found }) => found));
  const pinging: Pinging = pings ? (flags.quickPing ? 'found' : 'all') : 'none';

  const settle = async (validate: (team: Team) => Promise<unknown>) => {
    const settled = await selection.settle(pinging, async (next) => {
      if (next === chosen) return;
      await validate(next.team);
      showLineup(context, roster, next.specs);
    });
    const { team } = settled.chosen;
    if (!pings) return team;
    const alive = await withoutDead(context, team, pinging === 'all' ? settled.pings : []);
    const absent = settled.leftOut.map(
      ({ agent, failure }) => [agent, `left out: ${failure?.code ?? ''}`] as const,
    );
    return { ...alive, liveness: { ...Object.fromEntries(absent), ...alive.liveness } };
  };
  return { ...chosen, roster, defaults: defaultsOf(roster), pings, settle };
}

export function trackFor(flags: ParleyFlags) {
  return forcedDeliberation(flags.slug ?? '', flags) ? 'deliberation' : (flags.track ?? 'standard');
}

export function headcountOf({ solo }: ParleyFlags) {
  return { least: solo === undefined ? 2 : 1, most: 4 };
}

/**
 * The participants: those confirmed or named, else the track's preset, else the default agents
 * without the observers.
 */
async function chooseTeam(
  context: Context,
  roster: ProjectRoster,
  flags: ParleyFlags & RunFlags & Partial<Record<'names' | 'preset', readonly string[]>>,
  search: Search,
) {
  const { names, preset, observer = [], timeout, role = {}, dryRun } = flags;
  const headcount = { ...headcountOf(flags), search };
  const wanted = preset?.filter((id) => !observer.includes(id)) ?? names;
  const usual = await specsFor(context, roster, wanted, headcount);
  const quorum = wanted ? usual : usual.filter(({ id }) => !observer.includes(id));
  // Without the observers there may be too few. `chooseSpecs` is called only to throw that error.
  if (quorum.length < headcount.least)
    chooseSpecs(
      roster,
      quorum.map(({ id }) => id),
      headcount,
    );
  const taken = quorum.map(({ id }) => id);
  const specs: FoundSpec[] = [
    ...quorum,
    ...chooseSpecs(roster, observer, { least: 0, most: 0, taken }),
  ].map((spec) => (timeout ? { ...spec, timeouts: { default: timeout } } : spec));
  const agents = await buildAgents(context, roster, specs, { dryRun, search });
  const participants = agents.slice(0, quorum.length);

  const defaults = defaultsOf(roster);
  const usualImplementer = participants.find(
    ({ id, launcher }) => id === defaults.implementer && launcher.delivery !== 'reply',
  );
  const adapters = quorum.map(({ adapter, found }) => (found ? adapter : ''));
  const idOf = (name: string): string =>
    agentNamed(name, participants, names ?? adapters)?.id ?? name;
  const team: Team = {
    participants,
    observers: agents.slice(quorum.length),
    author: flags.author && idOf(flags.author),
    drafter: flags.drafter && idOf(flags.drafter),
    implementer: flags.implementer ? idOf(flags.implementer) : usualImplementer?.id,
    roles: Object.fromEntries(Object.entries(role).map(([name, lens]) => [idOf(name), lens])),
  };
  return { team, specs };
}

/** The `host_handle` of each participant that has one, if the deck is on a forge. */
export function hostHandles(roster: ProjectRoster, agents: readonly Agent[]) {
  if ((deckTransport(roster) ?? 'local-dir') === 'local-dir') return {};
  const handles = roster.layers.flatMap(({ config }) =>
    agents.map(({ id }) => [id, config.roster.get(id)?.handle ?? ''] as const),
  );
  return Object.fromEntries(handles.filter(([, handle]) => handle));
}

/** Resolves to those who answered. The idea opens without a named agent only if the user says so. */
async function withoutDead(context: Context, team: Team, pings: readonly Ping[]) {
  const dead = pings.filter(({ status }) => status === 'dead');
  const isAlive = ({ id }: Agent) => !dead.some(({ agent }) => agent === id);
  const left = team.participants.filter(isAlive);
  const canGoOn = left.length >= Math.min(2, team.participants.length);
  if (dead.length > 0 && !(canGoOn && (await confirmExclusion(context, dead)))) {
    const others = canGoOn
      ? `, or go on without it: --participants ${left.map(({ id }) => id).join()}`
      : '';
    throw new PlenumError(dead[0]?.failure?.code ?? 'PROVIDER_UNAVAILABLE', causes(dead), {
      next: [
        ...remediesOf(dead),
        `No idea was opened. Mend that and run this again${others}.`,
      ].join(' '),
    });
  }
  const liveness = pings.map(
    ({ agent, status, failure }) =>
      [agent, failure ? `excluded by the user: ${failure.code}` : status] as const,
  );
  // A participant that the user left out loses its duties and its lens too.
  const kept = (name?: string) => left.find(({ id }) => id === name)?.id;
  return {
    ...{ participants: left, observers: team.observers.filter(isAlive) },
    ...{
      author: kept(team.author),
      drafter: kept(team.drafter),
      implementer: kept(team.implementer),
    },
    roles: Object.fromEntries(Object.entries(team.roles ?? {}).filter(([id]) => kept(id))),
    liveness: Object.fromEntries(liveness),
  };
}

/** Asks whether to go on without the agents that failed the ping. `--yes` never agrees to that. */
async function confirmExclusion(context: Context, dead: readonly Ping[]): Promise<boolean> {
  if (!context.interactive || context.yes) return false;
  context.note(causes(dead));
  return confirmed(context, `Go on without ${dead.map(({ agent }) => agent).join(' and ')}?`);
}

function causes(dead: readonly Ping[]): string {
  return dead.map(causeOf).join('\n');
}
