import { ApplicationFailure, condition, continueAsNew } from '@temporalio/workflow';
import { proxyActivities, setHandler, workflowInfo } from '@temporalio/workflow';
import type { Activities, RunKey, SignalledAnswer } from './contract.js';
import { answerSignal, approveSignal, resumeSignal, stateQuery } from './messages.js';
import type { Deliberation, DeliberationResult, DeliberationState } from './messages.js';

const HEARTBEAT_TIMEOUT_MS = 60_000;
const MAX_HISTORY_EVENTS = 2000;

/** All that the workflow remembers. The run itself is in the journal. */
interface Memory {
  key: RunKey;
  state: DeliberationState;
  answers: SignalledAnswer[];
  resumes: boolean;
}

type Start = Deliberation & { memory?: Memory };

// Running workflows replay this code after an upgrade. Change which activities it starts, or their
// order, only behind `patched`.

/** Runs any protocol to its end: asks the engine what is owed, and has workers take those turns. */
export async function deliberate(deliberation: Deliberation): Promise<DeliberationResult> {
  const { input, memory: carried, ...settings } = checked(deliberation);
  const activities = activitiesFor(settings);
  const memory = carried ?? firstMemory(settings);
  const { key, state } = memory;
  const signals = listen(memory);
  if (!carried) key.input = await activities.plenumStoreInput(input ?? null, key.runId);

  for (;;) {
    const heard = signals.count;
    for (const answer of memory.answers.splice(0)) {
      state.refusal = await activities.plenumAnswer(key, answer);
    }
    const { resumes } = memory;
    memory.resumes = false;
    const { result, callsLeft, waitsFor, ...standing } = await activities.plenumAdvance(
      key,
      resumes,
    );
    const isOwed = (turn: string): boolean => standing.owed.some(({ id }) => id === turn);
    const held = resumes ? [] : state.held.filter(({ turn }) => isOwed(turn));
    const turns = standing.owed
      .filter(({ id, manual }) => !manual && !held.some(({ turn }) => turn === id))
      // Start no more turns than the budget has calls. With none left, start all, so that each
      // reports it.
      .slice(0, callsLeft || undefined);
    Object.assign(state, standing, { held });

    state.status = result ? 'finished' : 'running';
    if (result) return result;
    if (turns.length > 0) await takeTurns(activities, memory, turns);
    else await pauseUntil(() => signals.count > heard, state, waitsFor);

    const { continueAsNewSuggested, historyLength } = workflowInfo();
    const isLong = historyLength >= (settings.maxHistoryEvents ?? MAX_HISTORY_EVENTS);
    if (continueAsNewSuggested || isLong) await continueAsNew({ ...settings, memory });
  }
}

async function takeTurns(
  activities: Activities,
  { key, state }: Memory,
  turns: readonly { id: string }[],
): Promise<void> {
  const taken = turns.map(async ({ id }) => {
    const held = await activities.plenumTurn(key, id);
    if (held) state.held.push(held);
    else state.owed = state.owed.filter((turn) => turn.id !== id);
  });
  // Turns in flight are paid for, so they get to finish although a sibling has failed.
  await Promise.allSettled(taken);
  await Promise.all(taken);
}

async function pauseUntil(
  isSignalled: () => boolean,
  state: DeliberationState,
  waitsFor: DeliberationState['pause'],
): Promise<void> {
  const held = state.held.find(({ reason }) => reason === 'failed') ?? state.held[0];
  state.status = 'paused';
  state.pause = held ? { reason: held.reason, message: held.message } : waitsFor;
  await condition(isSignalled);
  state.status = 'running';
  state.pause = null;
}

function listen(memory: Memory): { count: number } {
  const signals = { count: 0 };
  const take = (answer: unknown): void => {
    memory.answers.push({ answer, open: memory.state.questions.map(({ id }) => id) });
    signals.count++;
  };
  setHandler(stateQuery, () => memory.state);
  setHandler(answerSignal, take);
  setHandler(approveSignal, () => take({ choice: 'approve' }));
  setHandler(resumeSignal, (options) => {
    for (const exclude of [options?.exclude ?? []].flat()) take({ exclude });
    memory.key.budget = options?.budget ?? memory.key.budget;
    // Only a paused run resumes. Resuming can answer a question, and the sender must have seen it.
    memory.resumes ||= memory.state.status === 'paused';
    signals.count++;
  });
  return signals;
}

function firstMemory({ recipe, runId = workflowInfo().workflowId, budget }: Deliberation): Memory {
  return {
    key: { recipe, runId, input: '', budget },
    state: {
      status: 'starting',
      pause: null,
      runId: null,
      phase: null,
      round: null,
      owed: [],
      questions: [],
      held: [],
      refusal: null,
      usage: null,
    },
    answers: [],
    resumes: true,
  };
}

function activitiesFor({ heartbeatTimeoutMs = HEARTBEAT_TIMEOUT_MS }: Deliberation): Activities {
  return proxyActivities<Activities>({
    heartbeatTimeout: heartbeatTimeoutMs,
    // Turns and checks have timeouts of their own.
    startToCloseTimeout: '7 days',
    // The engine retries agents. These tries are for lost workers, and each may cost a call.
    retry: { maximumAttempts: 5 },
    cancellationType: 'WAIT_CANCELLATION_COMPLETED',
  });
}

/**
 * Checks the workflow's input. Only an `ApplicationFailure` fails a workflow; others are retried
 * forever.
 */
function checked(start: Partial<Start> | null | undefined): Start {
  const refuse = (message: string) => ApplicationFailure.nonRetryable(message, 'INVALID_OPTION');
  if (typeof start?.recipe !== 'string') throw refuse('Start the workflow with { recipe, input }.');
  for (const name of ['heartbeatTimeoutMs', 'maxHistoryEvents'] as const) {
    const value = start[name];
    if (value === undefined || (Number.isSafeInteger(value) && value > 0)) continue;
    throw refuse(`${name} cannot be ${value}. Give a whole number above zero.`);
  }
  return { ...start, recipe: start.recipe };
}
