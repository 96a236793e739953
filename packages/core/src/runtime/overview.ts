import { normalizeText } from '../documents/text.js';
import { messageOf } from '../engine/errors.js';
import type { AtStake, Overview, OverviewSection } from '../engine/overview.js';
import { pauseFor, type Hold, type Pause } from '../engine/pause.js';
import type { Run } from '../engine/run.js';
import type { Scope } from '../engine/protocol.js';
import type { RunState } from '../engine/run-state.js';
import { pending } from '../engine/owing.js';
import type { Awaitable } from '../engine/turn-definition.js';
import type { UsageTotals } from '../engine/usage.js';
import { commandsFor } from './next-step.js';
import type { RunPlace } from './host.js';

interface PlacedRun extends Pick<Run, 'agents'> {
  protocol: { name: string; atStake?(scope: Scope): Awaitable<AtStake> };
  place: Pick<RunPlace, 'reference'>;
}

const MOST_LINES = 12;
const MOST_CHARACTERS = 1200;
const LONGEST_ITEM = 300;

/** What is being decided at a pause, what the rest may cost, and the commands. It only reads. */
export async function overviewOf(
  { protocol, place }: PlacedRun,
  scope: Scope,
  usage: UsageTotals,
  pause: Pause,
): Promise<Overview> {
  let atStake: AtStake | undefined;
  try {
    atStake = await protocol.atStake?.(scope);
  } catch (error) {
    // The run must still pause, and its question must still be asked.
    atStake = { sections: [{ title: 'The details could not be read', text: messageOf(error) }] };
  }
  const owed = pending(scope.snapshot).filter(({ type }) => type === 'turn').length;
  return {
    sections: (atStake?.sections ?? []).flatMap(shortened),
    usage,
    estimate: estimate(usage, atStake?.callsLeft ?? (owed || null)),
    commands: place.reference === null ? [] : commandsFor(pause, place.reference),
  };
}

/** The overview of a run that is read from its record. */
export function overviewOfState(run: PlacedRun, state: RunState): Promise<Overview> {
  const holds = state.pending.flatMap((task): Hold | [] => {
    if (task.type === 'question') return { reason: 'question', task };
    if (task.type !== 'turn') return [];
    const agent = run.agents.find(({ id }) => id === task.agent);
    if (agent?.launcher.delivery === 'outside') return { reason: 'outside', task };
    const last = state.failures.findLast((fact) => fact.task === task.id);
    return last?.type === 'turn.failed' ? { reason: 'failed', task, failure: last.failure } : [];
  });
  return overviewOf(run, state.scope(), state.usage, pauseFor(holds));
}

function estimate(usage: UsageTotals, calls: number | null): Overview['estimate'] {
  const priced = usage.calls - usage.calls_without_cost + (usage.estimated_calls ?? 0);
  const spent = (usage.cost_usd ?? 0) + (usage.estimated_cost_usd ?? 0);
  // Calls that were free, such as those that failed, say nothing of the others.
  const each = priced > 0 && spent > 0 ? spent / priced : null;
  const cost = calls === null || each === null ? null : calls * each;
  return { calls, cost_per_call_usd: each, cost_usd: calls === 0 ? 0 : cost };
}

function shortened({
  text = '',
  isList,
  ...section
}: NonNullable<AtStake['sections']>[number]): OverviewSection[] {
  const all = normalizeText(text)
    .split('\n')
    .map((line) => line.trimEnd())
    .filter(Boolean);
  if (all.length === 0) return [];
  const lines = isList
    ? all.map((line) => cut(line, LONGEST_ITEM))
    : cut(all.slice(0, MOST_LINES).join('\n'), MOST_CHARACTERS).split('\n');
  return [{ ...section, lines, shortened: lines.join('\n') !== all.join('\n') }];
}

function cut(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most).replace(/\p{Surrogate}$/u, '')}…` : text;
}
