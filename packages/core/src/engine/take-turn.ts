import { firstFew } from '../documents/text.js';
import { attemptTurn, type Attempt } from './attempt.js';
import { brief, sentBack, type Briefing, type Repair } from './briefing.js';
import { systemClock } from './clock.js';
import type { Call } from './fact.js';
import { judge, keptReply } from './judge-reply.js';
import { RETRY_BY_FAILURE, type Failure } from './launcher.js';
import type { Hold } from './pause.js';
import type { Runner } from './runner.js';
import type { TurnTask } from './task.js';
import type { Checked, TurnSpec } from './turn-definition.js';

const RETRIES = { 'as-repair': 2, 'after-backoff': 3, never: 0 } as const;
/** The most calls that one turn can take before the run pauses. */
export const MOST_ATTEMPTS = 1 + RETRIES['as-repair'] + RETRIES['after-backoff'];
const FIRST_BACKOFF_MS = 1000;
/** A provider that asks for a longer wait gets a pause, which the user can see. */
const LONGEST_BACKOFF_MS = 5 * 60_000;

interface Setback {
  failure: Failure;
  problems?: string[];
  quote?: string;
}

/** Gets one turn accepted, with repairs and retries, or says why it could not. */
export async function takeTurn(runner: Runner, task: TurnTask): Promise<Hold | undefined> {
  const { run } = runner.state;
  const briefing = await brief(run, runner.state.scope(), task);
  const retriesLeft = { ...RETRIES } as Record<keyof typeof RETRIES, number>;
  let repair: Repair = { attempt: 1, problems: [] };

  const waitAfter = ({ retryAfterMs }: Failure): number =>
    retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** (repair.attempt - 1);
  const isLast = (failure: Failure): boolean =>
    retriesLeft[RETRY_BY_FAILURE[failure.code]] === 0 || waitAfter(failure) > LONGEST_BACKOFF_MS;

  for (;;) {
    const call = await runner.call(task, () => tryOnce(runner, briefing, repair, isLast));
    if ('hold' in call) return call.hold;
    if (!call.result) return undefined;

    const { failure, problems, quote } = call.result;
    if (isLast(failure)) return { reason: 'failed', task, failure };
    const retry = RETRY_BY_FAILURE[failure.code];
    retriesLeft[retry]--;
    if (retry === 'after-backoff')
      await (run.clock ?? systemClock).sleep(waitAfter(failure), run.signal);
    repair = { ...(problems ? { problems, quote } : repair), attempt: repair.attempt + 1 };
  }
}

/** One call, journaled whatever comes of it. Resolves to nothing if the reply was accepted. */
async function tryOnce(
  runner: Runner,
  briefing: Briefing,
  repair: Repair,
  isLast: (failure: Failure) => boolean,
): Promise<Setback | undefined> {
  const { state } = runner;
  const { task, agent, spec } = briefing;
  const who = { agent: agent.id, kind: task.kind, round: task.round, attempt: repair.attempt };
  const shown = { turn: task.id, ...who, ...(task.role ? { role: task.role } : {}) };
  const startedAt = state.now();
  state.emit({ event: 'turn_started', ...shown });

  const attempt = await attemptTurn(state.run, briefing, repair);
  const { failure, usage, model = agent.launcher.model } = attempt.result;
  const call: Call = { ...who, model, usage, startedAt };
  const checked = mayBeWhole(failure, spec)
    ? await judge(briefing, attempt.delivery, sentBack(state.failures, task))
    : undefined;
  for (const message of warningsOf(agent.id, attempt, checked)) runner.warn(message);

  if (checked?.ok) {
    const reply = await state.run.journal.texts.put(checked.answer);
    const fact = { task: task.id, at: state.now(), ...call, reply, value: checked.value };
    // This turn may end the run, so what the user said during it must be heard first.
    await runner.takeOffers().finally(() => runner.accept({ type: 'turn.accepted', ...fact }));
    const text = checked.shown === undefined ? {} : { text: checked.shown };
    state.emit({ event: 'turn_completed', ...shown, usage, ...text });
    return undefined;
  }
  const { quote, ...setback } = setbackOf(failure, checked);
  // An agent that was interrupted has not had its chance.
  const final = task.optional && isLast(setback.failure) && !state.run.signal?.aborted;
  await runner.accept({
    type: 'turn.failed',
    task: task.id,
    at: state.now(),
    ...call,
    ...setback,
    ...(final && { final }),
    ...(await keptReply(checked, state.run.journal.texts)),
  });
  const { code, message } = setback.failure;
  state.emit({ event: 'turn_failed', ...shown, code, message, usage });
  return { ...setback, quote };
}

/** The artifact decides, not the exit code, unless the failure means that it may be cut short. */
function mayBeWhole(failure: Failure | undefined, spec: TurnSpec): boolean {
  if (!failure || failure.code === 'PROVIDER_EXIT') return true;
  if (failure.code === 'PROVIDER_TRUNCATED') return false;
  if (failure.code === 'PROVIDER_OUTPUT_CAP_EXCEEDED') return false;
  // A valid report says nothing of whether the code was finished.
  return spec.access !== 'code';
}

function setbackOf(failure: Failure | undefined, checked: Checked<unknown> | undefined): Setback {
  if (failure && RETRY_BY_FAILURE[failure.code] !== 'as-repair') return { failure };
  const { problems, quote } =
    checked?.ok === false
      ? checked
      : { problems: ['The reply was cut off before its end. Make it shorter.'], quote: undefined };
  const invalid: Failure = { code: 'INVALID_REPLY', message: problems.join(' ') };
  return { failure: failure ?? invalid, problems, quote };
}

function warningsOf(agent: string, attempt: Attempt, checked?: Checked<unknown>): string[] {
  const warnings = [...attempt.warnings];
  const { dropped } = attempt.delivery;
  if (dropped.length > 0) {
    const paths = firstFew(dropped, 5);
    warnings.push(`${agent} changed files that its turn does not own. Dropped: ${paths}.`);
  }
  if (!checked?.ok) return warnings;
  const { failure } = attempt.result;
  if (failure) {
    warnings.push(`${agent} delivered a valid reply, but ended badly: ${failure.message}`);
  }
  return [...warnings, ...(checked.warnings ?? [])];
}
