import type { RunCompleted } from '../engine/events.js';
import { nameOfParent, type ParentName } from '../engine/journal.js';
import { openQuestions } from '../engine/outside.js';
import type { Overview } from '../engine/overview.js';
import { phaseOf } from '../engine/protocol.js';
import type { RunState } from '../engine/run-state.js';
import type { QuestionTask, TurnTask } from '../engine/task.js';
import type { UsageTotals } from '../engine/usage.js';
import type { RunPlace } from './host.js';
import { commandFor, stepForQuestion } from './next-step.js';

export interface RunStatus {
  protocol: string;
  reference: string | null;
  runDir: string | null;
  /** The run that it follows on from, if it does. */
  parent?: ParentName;
  phase: string;
  round: number;
  finished: boolean;
  /** The pid of the process that is driving the run now. */
  runner: number | null;
  /** The turns that the run waits for. Those of a manual agent must be handed in. */
  owed: (Pick<TurnTask, 'id' | 'agent' | 'kind' | 'round'> & { manual: boolean })[];
  questions: QuestionTask[];
  usage: UsageTotals;
  /** What the user can do now. */
  next: string | null;
  /** From `status()`, while the run waits: what is being decided, and what the rest may cost. */
  overview?: Overview;
  /** How the run ended, if it has: the event that ended its call. */
  outcome?: RunCompleted;
  /** Why a step that followed this operation, such as a merge, was refused. The run is paused. */
  refused?: string;
}

export async function statusOf(state: RunState, place: RunPlace): Promise<RunStatus> {
  const { protocol, agents } = state.run;
  const manual = agents.filter(({ launcher }) => launcher.delivery === 'outside');
  const status = {
    protocol: protocol.name,
    reference: place.reference,
    runDir: place.dir,
    parent: nameOfParent(state.run.parent),
    ...phaseOf(protocol, state.snapshot),
    finished: state.snapshot.status === 'done',
    runner: (await place.runner?.()) ?? null,
    owed: state.pending
      .filter((task) => task.type === 'turn')
      .map(({ id, agent, kind, round }) => {
        return { id, agent, kind, round, manual: manual.some((one) => one.id === agent) };
      }),
    questions: openQuestions(state),
    usage: state.usage,
  };
  return { ...status, next: stepFor(status) };
}

function stepFor(status: Omit<RunStatus, 'next'>): string | null {
  const { reference, finished, questions, owed, runner } = status;
  if (reference === null || finished) return null;
  if (questions[0]) return stepForQuestion(questions[0], reference);
  if (owed.some(({ manual }) => manual)) {
    return `Run ${commandFor('next', reference)} for the turns to hand in.`;
  }
  if (runner !== null) return `Process ${runner} is carrying the run on.`;
  return `Run ${commandFor('resume', reference)} to go on.`;
}
