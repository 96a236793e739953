import { excludeAgent, isObject, RunState, statusOf } from '@plenum/core';
import { takeAnswer as answerRun, UsageError } from '@plenum/core';
import type { AnswerTo, PreparedRun } from '@plenum/core';
import type { SignalledAnswer } from './contract.js';
import { excerpt } from './excerpt.js';
import { onceUnlocked } from './heartbeating.js';
import type { DeliberationState } from './messages.js';

/** Records a signalled answer. A bad one is reported, and the run goes on waiting. */
export async function takeAnswer(
  run: PreparedRun,
  { answer, open }: SignalledAnswer,
): Promise<DeliberationState['refusal']> {
  try {
    if (isObject(answer) && 'exclude' in answer) await exclude(run, answer.exclude);
    else await record(run, checked(answer), open);
    return null;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { code: error.code, message: excerpt(`${error.message} ${error.next ?? ''}`.trim()) };
  }
}

async function record(run: PreparedRun, answer: AnswerTo, open: string[]): Promise<void> {
  const state = await RunState.restore(run);
  const status = await statusOf(state, run.place);
  const questions = status.questions.filter(({ id }) => open.includes(id));
  if (open.length > 0 && questions.length === 0) {
    throw new UsageError('NO_OPEN_QUESTION', 'The question has been answered already.');
  }
  await onceUnlocked(() => answerRun(state, { ...status, questions, next: null }, answer));
}

async function exclude(run: PreparedRun, given: unknown): Promise<void> {
  const { protocol, agents } = run;
  if (!protocol.amendments?.exclude) {
    throw new UsageError('UNSUPPORTED_CHANGE', `No signal excludes an agent of ${protocol.name}.`, {
      next: 'Resume without it.',
    });
  }
  const agent = agents.find(({ id }) => id === given);
  if (!agent) {
    throw new UsageError('UNKNOWN_AGENT', `${JSON.stringify(given)} takes no part in this run.`, {
      next: `Its agents are: ${agents.map(({ id }) => id).join(', ')}.`,
    });
  }
  await excludeAgent(await RunState.restore(run), agent.id);
}

function checked(given: unknown): AnswerTo {
  if (typeof given === 'string') return { text: given };
  if (isObject(given) && Object.values(given).every((value) => typeof value === 'string')) {
    return given;
  }
  throw new UsageError(
    'INVALID_ANSWER',
    'An answer is a text, or { choice, text, question, dismiss }.',
  );
}
