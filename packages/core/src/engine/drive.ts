import { answerFact } from './answer.js';
import { blindSpots } from './budget.js';
import { systemClock } from './clock.js';
import { InterruptedError, PlenumError } from './errors.js';
import { unseenImages } from './images.js';
import { pauseFor, type Hold, type Pause } from './pause.js';
import { perform } from './perform.js';
import { isNewPhase, phaseOf, type Phase, type Scope } from './protocol.js';
import type { Run } from './run.js';
import { Runner } from './runner.js';
import type { Task } from './task.js';
import type { UsageTotals } from './usage.js';

const OFFER_POLL_MS = 250;

export interface Outcome extends Scope {
  usage: UsageTotals;
  /** Absent when the machine has reached a final state. */
  pause?: Pause;
}

export interface DriveOptions {
  /** Performs only these types of task. Leave out `turn`, and no agent is called. */
  only?: readonly Task['type'][];
  /**
   * Whether the user resumed the run. That alone answers a question that has `onResume`. Defaults
   * to true unless `only` is set.
   */
  resumes?: boolean;
}

/**
 * The engine's loop. It starts each task as soon as it is pending, until the machine finishes or
 * every task is blocked. The caller holds the journal's lock.
 */
export async function drive(
  run: Run,
  { only, resumes = !only }: DriveOptions = {},
): Promise<Outcome> {
  const runner = await Runner.open(run);
  const { state } = runner;
  const inFlight = new Map<string, Promise<unknown>>();
  const holds = new Map<string, Hold | undefined>();
  const errors: unknown[] = [];
  let shown: Phase | undefined;

  const start = (task: Task): void => {
    if (only && !only.includes(task.type)) return void holds.set(task.id, skipped(task));
    const work = perform(runner, task)
      .then((hold) => hold && holds.set(task.id, hold))
      .catch((error: unknown) => errors.push(error))
      .finally(() => inFlight.delete(task.id));
    inFlight.set(task.id, work);
  };

  if (resumes && state.pending.length > 0) {
    runner.warnOf(await blindSpots(run.budget, run.agents));
    for (const message of unseenImages(run.images, run.agents)) runner.warn(message);
  }
  if (resumes && !run.keepPause) await answerByResuming(runner);
  for (;;) {
    // After an error nothing new starts, but turns in flight are paid for and get to finish.
    const stopping = errors.length > 0 || run.signal?.aborted === true;
    runner.withdrawQuestionsExcept(stopping ? [] : state.pending);
    try {
      if (!stopping) {
        const now = phaseOf(run.protocol, state.snapshot);
        if (isNewPhase(now, shown)) state.emit({ event: 'phase_changed', ...now });
        shown = now;
        for (const task of state.pending) {
          if (!inFlight.has(task.id) && !holds.has(task.id)) start(task);
        }
      }
      const listening = !stopping && (holds.size > 0 || runner.isAsking);
      if (inFlight.size > 0) await nextChange(runner, inFlight, listening);
      else if (stopping || !(await changedFromOutside(runner))) break;
    } catch (error) {
      errors.push(error);
    }
  }

  await runner.save().catch((error: unknown) => errors.push(error));
  if (errors.length === 0) await runner.confirmLock();
  const { snapshot } = state;
  if (snapshot.status === 'done' && errors.length === 0) {
    const late = (await run.journal.offers()).some(({ fact }) => fact.type === 'user.directed');
    if (late) runner.warn('Your direction came after the last turn, so no agent has heard it.');
    return { ...state.scope(), usage: state.usage };
  }
  if (run.signal?.aborted) throw new InterruptedError({ cause: errors[0] });
  if (errors.length > 0) throw errors[0];
  if (state.pending.length === 0) {
    const where = JSON.stringify(snapshot.value);
    throw new PlenumError('PROTOCOL_STUCK', `${run.protocol.name} is owed nothing in ${where}.`);
  }
  const pause = pauseFor(state.pending.flatMap((task) => holds.get(task.id) ?? []));
  // A question needs a person, who must hear of it even if every turn was handed in.
  if (!only || pause.questions.length > 0) {
    await run.protocol.onPause?.(pause, state.scope());
    await run.saveDocuments?.(state.scope(), pause);
  }
  return { ...state.scope(), usage: state.usage, pause };
}

function skipped(task: Task): Hold | undefined {
  if (task.type === 'turn') return { reason: 'outside', task };
  return task.type === 'question' ? { reason: 'question', task } : undefined;
}

async function answerByResuming(runner: Runner): Promise<void> {
  for (const task of runner.state.pending) {
    if (task.type !== 'question' || task.onResume === undefined) continue;
    const answer = { choice: task.onResume, by: 'resume' };
    await runner.accept(answerFact(task, answer, runner.state.now()));
  }
}

/** Waits for a task to end. With `listening`, it also polls for answers from other processes. */
async function nextChange(
  runner: Runner,
  inFlight: ReadonlyMap<string, Promise<unknown>>,
  listening: boolean,
): Promise<void> {
  if (!listening) {
    await Promise.race(inFlight.values());
    return;
  }
  const poll = new AbortController();
  const clock = runner.state.run.clock ?? systemClock;
  await Promise.race([...inFlight.values(), clock.sleep(OFFER_POLL_MS, poll.signal)]);
  poll.abort();
  await runner.takeOffers();
}

/** A last look before pausing: someone may have answered, or written into the record. */
async function changedFromOutside(runner: Runner): Promise<boolean> {
  const before = runner.state.snapshot;
  if (before.status !== 'active') return false;
  await runner.takeOffers();
  await runner.refresh();
  return runner.state.snapshot !== before;
}
