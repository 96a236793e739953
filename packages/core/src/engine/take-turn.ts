import { firstFew } from '../documents/text.js';
import { attemptTurn, nameOfTurn } from './attempt.js';
import { brief, sentBack, type Briefing, type Repair } from './briefing.js';
import { systemClock } from './clock.js';
import { factOfCall, judge } from './judge-reply.js';
import { RETRY_BY_FAILURE, type Failure } from './launcher.js';
import type { Hold } from './pause.js';
import type { Runner } from './runner.js';
import type { TurnTask } from './task.js';
import type { TurnSpec } from './turn-definition.js';
import { priced } from './usage.js';

const RETRIES = { 'as-repair': 2, 'after-backoff': 3, never: 0 } as const;
/** The most calls that one turn can take before the run pauses. */
export const MOST_ATTEMPTS = 1 + RETRIES['as-repair'] + RETRIES['after-backoff'];
const FIRST_BACKOFF_MS = 1000;
/** If a provider asks for a longer wait, the run pauses, so that it does not seem to hang. */
const LONGEST_BACKOFF_MS = 5 * 60_000;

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
    if (!call || 'reason' in call) return call;

    const { failure, problems, quote } = call;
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
) {
  const { state } = runner;
  const { task, agent, spec } = briefing;
  const who = { agent: agent.id, kind: task.kind, round: task.round, attempt: repair.attempt };
  const shown = nameOfTurn(task, repair.attempt);
  const startedAt = state.now();
  state.emit({ event: 'turn_started', ...shown });

  const { result, delivery, warnings } = await attemptTurn(state.run, briefing, repair);
  const { failure, refused, model = agent.launcher.model } = result;
  const usage = priced(result.usage, agent.pricing);
  const checked = mayBeWhole(failure, spec)
    ? await judge(briefing, delivery, sentBack(state.failures, task))
    : undefined;
  if (delivery.dropped.length > 0) {
    const paths = firstFew(delivery.dropped, 5);
    warnings.push(`${agent.id} changed files that its turn does not own. Dropped: ${paths}.`);
  }
  if (checked?.ok && failure)
    warnings.push(`${agent.id} delivered a valid reply, but ended badly: ${failure.message}`);
  if (checked?.ok) warnings.push(...(checked.warnings ?? []));
  for (const message of warnings) runner.warn(message);

  const call = {
    task: task.id,
    at: state.now(),
    ...who,
    model,
    ...(refused && { refused }),
    usage,
    startedAt,
  };
  const fact = await factOfCall(call, checked, state.run.journal.texts, failure);
  if (fact.type === 'turn.accepted') {
    await runner.acceptTurn(fact);
    const text = checked?.ok && checked.shown !== undefined ? { text: checked.shown } : {};
    state.emit({ event: 'turn_completed', ...shown, usage, ...text });
    return undefined;
  }
  // An interrupted attempt is never final: the agent gets its turn again on resume.
  const final = task.optional && isLast(fact.failure) && !state.run.signal?.aborted;
  await runner.accept(final ? { ...fact, final } : fact);
  const { code, message } = fact.failure;
  state.emit({ event: 'turn_failed', ...shown, code, message, usage });
  return { ...fact, quote: checked?.ok ? undefined : checked?.quote };
}

/**
 * Whether a reply is worth judging. A valid one counts despite a failure, unless it may be cut
 * short.
 */
function mayBeWhole(failure: Failure | undefined, spec: TurnSpec): boolean {
  if (!failure || failure.code === 'PROVIDER_EXIT') return true;
  if (failure.code === 'PROVIDER_TRUNCATED') return false;
  if (failure.code === 'PROVIDER_OUTPUT_CAP_EXCEEDED') return false;
  // After a timeout, say, an implementer's report may be valid while its code is half written.
  return spec.access !== 'code';
}
