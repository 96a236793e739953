import type { SpentBudget } from './budget.js';
import type { Failure } from './launcher.js';
import type { QuestionTask, TurnTask } from './task.js';

export type PauseReason = 'failed' | 'budget' | 'escalation' | 'gate' | 'refused' | 'outside';

/** Why a run can go no further for now. A pause is never an outcome. */
export interface Pause {
  /** The most pressing of the causes below. */
  reason: PauseReason;
  message: string;
  failures: { task: TurnTask; failure: Failure }[];
  budget?: SpentBudget;
  questions: QuestionTask[];
  /** Turns that someone must hand in. */
  outside: TurnTask[];
}

/** Why one task was left undone. */
export type Hold =
  | { reason: 'failed'; task: TurnTask; failure: Failure }
  | { reason: 'budget'; budget: SpentBudget }
  | { reason: 'question'; task: QuestionTask }
  | { reason: 'refused'; message: string }
  | { reason: 'outside'; task: TurnTask };

/** Sums up why each task is blocked as one pause. */
export function pauseFor(holds: readonly Hold[]): Pause {
  const failures = holds
    .filter((hold) => hold.reason === 'failed')
    .map(({ task, failure }) => ({ task, failure }));
  const budget = holds.find((hold) => hold.reason === 'budget')?.budget;
  const questions = holds.filter((hold) => hold.reason === 'question').map(({ task }) => task);
  const outside = holds.filter((hold) => hold.reason === 'outside').map(({ task }) => task);
  const refusals = holds.filter((hold) => hold.reason === 'refused').map(({ message }) => message);
  const lines = [
    ...failures.map(({ task, failure }) => describeFailure(task, failure)),
    ...(budget ? [budget.message] : []),
    ...questions.map(({ text }) => text),
    ...refusals,
    ...outside.map(({ agent, kind, problems = [] }) =>
      [`Waiting for ${agent} to hand in its ${kind}.`, ...problems].join('\n- '),
    ),
  ];
  const waiting = refusals.length > 0 ? 'refused' : 'outside';
  const reason =
    failures.length > 0 ? 'failed' : budget ? 'budget' : (questions[0]?.kind ?? waiting);
  return { reason, message: [...new Set(lines)].join('\n'), failures, budget, questions, outside };
}

export function describeFailure({ agent, kind, role }: TurnTask, failure: Failure): string {
  const cause = `${agent} failed its ${kind} turn${role ? ` as ${role}` : ''}: ${failure.message.replace(/\.$/, '')}`;
  const remedy = failure.remedy ? ` ${failure.remedy.replace(/\.?$/, '.')}` : '';
  return `${cause} (${failure.code}).${remedy}`;
}
