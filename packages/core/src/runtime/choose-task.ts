import { UsageError } from '../engine/errors.js';
import type { QuestionTask } from '../engine/task.js';
import type { AnswerTo } from './run-handle.js';
import type { RunStatus } from './run-status.js';

// Which task the user means, when they name none.

export function onlyManualTurn(status: RunStatus): string {
  const ids = status.owed.filter(({ manual }) => manual).map(({ id }) => id);
  if (ids.length > 1) {
    throw new UsageError('AMBIGUOUS_TURN', `${ids.length} turns wait to be handed in.`, {
      next: `Name one with --turn: ${ids.join(', ')}.`,
    });
  }
  return ids[0] ?? refuse('TURN_NOT_OWED', 'No turn waits to be handed in.', status);
}

export function questionToApprove(status: RunStatus, note?: string): QuestionTask {
  const question = status.questions.find((open) => offers(open, 'approve'));
  if (!question) refuse('NOTHING_TO_APPROVE', 'Nothing waits for approval.', status);
  if (note?.trim() === '') refuse('INVALID_ANSWER', 'The note is empty.', status);
  if (note !== undefined && question.choices.some((it) => it.id === 'approve' && it.keepsNoText)) {
    refuse('INVALID_ANSWER', `Nobody would read a note now. ${question.text}`, status);
  }
  return question;
}

/** The open question that an answer is for. `undefined` means that it is direction instead. */
export function questionToAnswer(status: RunStatus, answer: AnswerTo): QuestionTask | undefined {
  const { questions, finished } = status;
  const { question: id, choice, text = '' } = answer;
  if (choice === undefined && text.trim() === '') {
    refuse('INVALID_ANSWER', 'The answer is empty.', status);
  }
  if (id !== undefined) {
    const named = questions.find((open) => open.id === id);
    return named ?? refuse('NO_OPEN_QUESTION', `The question "${id}" is not open.`, status);
  }
  const question = questions.find((open) => offers(open, choice)) ?? questions[0];
  if (question || (choice === undefined && !finished)) return question;
  return refuse('NO_OPEN_QUESTION', 'No question is open.', status);
}

function offers({ choices }: QuestionTask, choice: string | undefined): boolean {
  return choices.some(({ id }) => id === choice);
}

function refuse(code: string, message: string, { finished, next }: RunStatus): never {
  const step = finished ? 'The run is over; start another to go further.' : next;
  throw new UsageError(code, message, { next: step ?? undefined });
}
