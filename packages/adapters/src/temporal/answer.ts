import { answerQuestion, isObject, RunState, UsageError } from '@plenum/core';
import { questionToAnswer } from '../library/choose-task.js';
import { runOf } from '../library/conduct.js';
import { direct } from '../library/direct.js';
import type { Prepared } from '../library/hand-over.js';
import type { AnswerTo } from '../library/run-handle.js';
import { RUN_KINDS } from '../library/run-kinds.js';
import { statusOf } from '../library/run-status.js';
import type { SignalledAnswer } from './contract.js';
import { excerpt } from './excerpt.js';
import { onceUnlocked } from './heartbeating.js';
import type { DeliberationState } from './messages.js';

/** Records a signalled answer. A bad one is reported, and the run goes on waiting. */
export async function takeAnswer(
  prepared: Prepared,
  { answer, open }: SignalledAnswer,
): Promise<DeliberationState['refusal']> {
  try {
    await record(prepared, checked(answer), open);
    return null;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { code: error.code, message: excerpt(`${error.message} ${error.next ?? ''}`.trim()) };
  }
}

async function record(
  { plan, options }: Prepared,
  answer: AnswerTo,
  open: string[],
): Promise<void> {
  const { place, agents, protocol } = plan;
  const state = await RunState.restore(runOf(plan, options));
  const status = await statusOf(state, place);
  const questions = status.questions.filter(({ id }) => open.includes(id));
  if (open.length > 0 && questions.length === 0) {
    throw new UsageError('NO_OPEN_QUESTION', 'The question has been answered already.');
  }
  const question = questionToAnswer({ ...status, questions, next: null }, answer);
  if (question) {
    await answerQuestion(state, question, answer);
    return;
  }

  const found = {
    kind: await RUN_KINDS[protocol.name]?.(),
    stored: { root: options.cwd ?? '.', place },
  };
  const text = answer.text?.trim() ?? '';
  await onceUnlocked(() => direct(found, state, text, { ...options, agents, changes: {} }));
}

function checked(given: unknown): AnswerTo {
  if (typeof given === 'string') return { text: given };
  if (isObject(given) && Object.values(given).every((value) => typeof value === 'string')) {
    return given;
  }
  throw new UsageError('INVALID_ANSWER', 'An answer is a text, or { choice, text, question }.');
}
