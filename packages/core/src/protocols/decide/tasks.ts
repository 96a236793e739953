import type { Task, TurnTask } from '../../engine/task.js';
import { positionsOfRound, type DecideContext } from './context.js';
import { questionOf } from './escalation.js';

// The tasks that each state waits for. An id holds the hash of the text that is judged, so a late
// reply never counts for a newer text.

const ID_HASH_LENGTH = 16;

export function drafts(context: DecideContext): TurnTask<'draft'>[] {
  const { peers, round, current, options } = context;
  const answered = positionsOfRound(context).map(({ peer }) => peer);
  const judged = (current ?? options).slice(0, ID_HASH_LENGTH);
  return peers
    .filter((peer) => !answered.includes(peer))
    .map((agent) => {
      const id = `draft:${round}:${agent}:${judged}`;
      return { type: 'turn', id, kind: 'draft', agent, round };
    });
}

export function nextDraft(context: DecideContext): TurnTask<'draft'>[] {
  return drafts(context).slice(0, 1);
}

export function synthesis(context: DecideContext): TurnTask<'synthesis'>[] {
  const { positions, round, synthesizer } = context;
  const charsPerReply = Math.ceil((2 * ID_HASH_LENGTH) / positions.length);
  const judged = positions.map(({ reply }) => reply.slice(0, charsPerReply)).join('');
  const id = `synthesis:${round}:${judged}`;
  return [{ type: 'turn', id, kind: 'synthesis', agent: synthesizer, round }];
}

export function decisionDocument({ round, stop, answer, published }: DecideContext): Task[] {
  const id = `document:${round}:${answer ?? stop?.via ?? 'converged'}`;
  return id === published ? [] : [{ type: 'publish', id }];
}

export function ruling(context: DecideContext): Task[] {
  return context.stop ? [questionOf(context, context.stop)] : [];
}
