import { chooseSpecs, deckTransport, defaultsOf, defaultSpecs } from '@plenum/adapters/internal';
import { forcedDeliberation, loadRoster, pingAgents, presetNames } from '@plenum/adapters/internal';
import { TRACKS, type Ping, type ProjectRoster } from '@plenum/adapters/internal';
import { InterruptedError, PlenumError, type Agent } from '@plenum/adapters/library';
import type { ParleyOptions } from '@plenum/adapters/library';
import type { ParleyFlags } from '../parley/flags.js';
import type { Context } from '../shell/context.js';
import type { RunFlags } from '../shell/run-flags.js';
import { agentNamed, buildAgents } from './choose.js';
import { isPingOff } from './policies.js';
import { confirmed } from './prompts.js';

const USUAL = { least: 2, most: 4 };

interface Team extends Pick<ParleyOptions, 'drafter' | 'implementer' | 'roles'> {
  participants: readonly Agent[];
  observers: readonly Agent[];
}

/** Those named, or else the track's preset, or else the default agents less the observers. */
export async function chooseParticipants(context: Context, flags: ParleyFlags & RunFlags) {
  const { participants: names = flags.agents, observer = [], solo, timeout, role = {} } = flags;
  const roster = await loadRoster(context);
  const isForced = forcedDeliberation(flags.slug ?? '', flags);
  const track = isForced ? 'deliberation' : (flags.track ?? 'standard');
  const preset = names ? undefined : presetNames(roster, track);
  const usual = () => preset ?? defaultSpecs(roster, USUAL).map(({ id }) => id);
  const wanted = names ?? (observer[0] ? usual().filter((id) => !observer.includes(id)) : preset);
  const quorum = chooseSpecs(roster, wanted, { ...USUAL, least: solo === undefined ? 2 : 1 });
  const taken = quorum.map(({ id }) => id);
  const specs = [...quorum, ...chooseSpecs(roster, observer, { least: 0, most: 0, taken })].map(
    (spec) => (timeout ? { ...spec, timeouts: { default: timeout } } : spec),
  );
  const agents = await buildAgents(context, roster, specs, flags);
  const participants = agents.slice(0, quorum.length);

  const defaults = defaultsOf(roster);
  const usualImplementer = participants.find(
    ({ id, launcher }) => id === defaults.implementer && launcher.delivery !== 'reply',
  );
  const idOf = (name: string): string => agentNamed(name, participants, names)?.id ?? name;
  const team: Team = {
    participants,
    observers: agents.slice(quorum.length),
    drafter: flags.drafter && idOf(flags.drafter),
    implementer: flags.implementer ? idOf(flags.implementer) : usualImplementer?.id,
    roles: Object.fromEntries(Object.entries(role).map(([name, lens]) => [idOf(name), lens])),
  };
  const pings = flags.ping && TRACKS[track].pingsFirst && !isPingOff(roster);
  const ping = pings ? () => pingTeam(context, team) : undefined;
  return { team, roster, specs, defaults, ping };
}

/** The `host_handle` of each participant that has one, if the deck is on a forge. */
export function hostHandles(roster: ProjectRoster, agents: readonly Agent[]) {
  if ((deckTransport(roster) ?? 'local-dir') === 'local-dir') return {};
  const handles = roster.layers.flatMap(({ config }) =>
    agents.map(({ id }) => [id, config.roster.get(id)?.handle ?? ''] as const),
  );
  return Object.fromEntries(handles.filter(([, handle]) => handle));
}

/** Resolves to those who answer. The idea opens without a dead agent only if the user says so. */
async function pingTeam(context: Context, team: Team) {
  const agents = [...team.participants, ...team.observers];
  const asked = agents.filter(({ launcher }) => launcher.delivery !== 'outside');
  if (asked.length > 0) {
    const names = asked.map(({ id }) => id).join(', ');
    context.note(`Checking logins, by asking for one word: ${names}.`);
  }
  const pings = await pingAgents(agents, { signal: context.signal });
  if (context.signal.aborted) throw new InterruptedError();
  const dead = pings.filter(({ status }) => status === 'dead');
  const isAlive = ({ id }: Agent) => !dead.some(({ agent }) => agent === id);
  const left = team.participants.filter(isAlive);
  const canGoOn = left.length >= Math.min(2, team.participants.length);
  if (dead.length > 0 && !(canGoOn && (await excludes(context, dead)))) {
    const others = canGoOn
      ? `, or go on without it: --participants ${left.map(({ id }) => id).join()}`
      : '';
    throw new PlenumError(dead[0]?.failure?.code ?? 'PROVIDER_UNAVAILABLE', causes(dead), {
      next: [
        ...new Set(dead.flatMap(({ failure }) => (failure?.remedy ? `${failure.remedy}.` : []))),
        `No idea was opened. Mend that and run this again${others}.`,
      ].join(' '),
    });
  }
  const liveness = pings.map(
    ({ agent, status, failure }) =>
      [agent, failure ? `excluded by the user: ${failure.code}` : status] as const,
  );
  // The duties and lens of a participant that the user left out lapse with it.
  const kept = (name?: string) => left.find(({ id }) => id === name)?.id;
  return {
    ...{ participants: left, observers: team.observers.filter(isAlive) },
    ...{ drafter: kept(team.drafter), implementer: kept(team.implementer) },
    roles: Object.fromEntries(Object.entries(team.roles ?? {}).filter(([id]) => kept(id))),
    liveness: Object.fromEntries(liveness),
  };
}

/** `--yes` accepts defaults, and leaving someone out is never one. */
async function excludes(context: Context, dead: readonly Ping[]): Promise<boolean> {
  if (!context.interactive || context.yes) return false;
  context.note(causes(dead));
  return confirmed(context, `Go on without ${dead.map(({ agent }) => agent).join(' and ')}?`);
}

function causes(dead: readonly Ping[]): string {
  return dead
    .map(({ agent, failure }) => `${agent} could not start: ${failure?.message ?? ''}`)
    .join('\n');
}
