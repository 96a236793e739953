import type { PublishTask, QuestionTask, TurnTask } from '../../engine/task.js';
import { objectionCount, type CouncilContext } from './context.js';
import type { Seat } from './seats.js';

export interface SeatTask<TKind extends string = 'position' | 'vote'> extends TurnTask<TKind> {
  seat: Seat;
}

export interface ReportTask extends PublishTask {
  report: 'round' | 'outcome';
}

/** A task's id holds the hash of the last document, or of the topic before there is one. */
function taskId(name: string, { round, document, topic }: CouncilContext): string {
  return `${name}:${round}:${(document?.hash ?? topic).slice(0, 16)}`;
}

function facilitatorTurn(kind: 'brief' | 'merge', context: CouncilContext): TurnTask[] {
  const { facilitator: agent, round } = context;
  return [{ type: 'turn', id: taskId(kind, context), kind, agent, round }];
}

export const research = (context: CouncilContext) => facilitatorTurn('brief', context);

export const merge = (context: CouncilContext) => facilitatorTurn('merge', context);

/** A turn from each seat that has not spoken in this round. */
export function statements(context: CouncilContext): SeatTask[] {
  const { seats, spoken, round, document } = context;
  const kind = document ? 'vote' : 'position';
  return seats
    .filter(({ id }) => !spoken.some(({ seat }) => seat === id))
    .map((seat) => {
      const id = taskId(`${kind}:${seat.id}`, context);
      return { type: 'turn', id, kind, agent: seat.agent, round, role: seat.title, seat };
    });
}

export function roundSummary(context: CouncilContext): ReportTask[] {
  return [{ type: 'publish', id: taskId('summary', context), report: 'round' }];
}

export function minutes(context: CouncilContext): ReportTask[] {
  return [{ type: 'publish', id: taskId('minutes', context), report: 'outcome' }];
}

export function stallQuestion(context: CouncilContext): QuestionTask[] {
  const { round, roundsWithoutProgress: rounds } = context;
  const cause = `The council has stalled in round ${round}: the count of objections (${objectionCount(context)}) has made no new low for ${rounds} ${rounds === 1 ? 'round' : 'rounds'}.`;
  return askToContinue('stall', cause, context);
}

export function roundLimitQuestion(context: CouncilContext): QuestionTask[] {
  const cause = `The council has reached its limit at round ${context.round}.`;
  return askToContinue('max-rounds', cause, context);
}

function askToContinue(topic: string, cause: string, context: CouncilContext): QuestionTask[] {
  return [
    {
      type: 'question',
      id: taskId(topic, context),
      kind: 'escalation',
      topic,
      text: `${cause} There is no consensus.`,
      choices: [{ id: 'continue', meaning: 'go on, with your direction if you give one' }],
      onResume: 'continue',
    },
  ];
}
