import { pingAgents, type Ping } from '@plenum/adapters/internal';
import {
  chooseSpecs,
  defaultSpecs,
  presetNames,
  type ProjectRoster,
} from '@plenum/adapters/roster';
import {
  InterruptedError,
  PlenumError,
  type Agent,
  type AgentSpec,
  type Track,
} from '@plenum/core';
import { seat } from '../agents/choose.js';
import { confirmed } from '../agents/prompts.js';
import type { Context } from '../shell/context.js';
import type { RunFlags } from '../shell/run-flags.js';

const USUAL = { least: 2, most: 4 };

export interface Staffing extends RunFlags {
  names?: readonly string[];
  observer?: readonly string[];
  solo?: string;
}

export interface Staff {
  participants: readonly Agent[];
  observers: readonly Agent[];
}

/** Those named, or else the track's preset, or else the default agents less the observers. */
export async function chooseStaff(
  context: Context,
  roster: ProjectRoster,
  track: Track,
  { names, observer = [], solo, dryRun, timeout }: Staffing,
): Promise<Staff & { specs: AgentSpec[] }> {
  const preset = names ? undefined : presetNames(roster, track);
  const usual = () => preset ?? defaultSpecs(roster, USUAL).map(({ id }) => id);
  const wanted = names ?? (observer[0] ? usual().filter((id) => !observer.includes(id)) : preset);
  const quorum = chooseSpecs(roster, wanted, { ...USUAL, least: solo === undefined ? 2 : 1 });
  const taken = quorum.map(({ id }) => id);
  const specs = [...quorum, ...chooseSpecs(roster, observer, { least: 0, most: 0, taken })].map(
    (spec) => (timeout ? { ...spec, timeouts: { default: timeout } } : spec),
  );
  const agents = await seat(context, roster, specs, { dryRun });
  return {
    specs,
    participants: agents.slice(0, quorum.length),
    observers: agents.slice(quorum.length),
  };
}

/** Pings everyone. The idea opens without a dead agent only if the user says so in person. */
export async function callRoll(
  context: Context,
  { participants, observers }: Staff,
): Promise<Staff & { liveness: Record<string, string> }> {
  const agents = [...participants, ...observers];
  const asked = agents.filter(({ launcher }) => launcher.delivery !== 'outside');
  if (asked.length > 0) {
    const names = asked.map(({ id }) => id).join(', ');
    context.note(`Checking logins, by asking for one word: ${names}.`);
  }
  const pings = await pingAgents(agents, { signal: context.signal });
  if (context.signal.aborted) throw new InterruptedError();
  const dead = pings.filter(({ status }) => status === 'dead');
  const isAlive = ({ id }: Agent) => !dead.some(({ agent }) => agent === id);
  const left = participants.filter(isAlive);
  const canGoOn = left.length >= Math.min(2, participants.length);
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
  return {
    participants: left,
    observers: observers.filter(isAlive),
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
