import {
  positionsOfRound,
  type DecideContext,
  type DecideEvent,
  type Position,
} from './context.js';

// How facts and the passing of rounds change the context. The chart says when each applies.

/** One round in which to act on direction, and one in which to endorse the result. */
const ROUNDS_FOR_DIRECTION = 2;
const NO_TRAIL = { drafts: [], disagreements: [] };

export function record(context: DecideContext, fact: DecideEvent): DecideContext {
  switch (fact.type) {
    case 'turn.accepted': {
      const { round } = context;
      const { agent: peer, reply } = fact;
      if (fact.kind === 'draft')
        return takePosition(context, { ...fact.value, peer, round, reply });
      const disagreements = [...context.trail.disagreements, fact.value.disagreements].slice(-3);
      return {
        ...putUnderReview(context, fact.value.draft),
        synthesis: { ...fact.value, round, reply },
        trail: { ...context.trail, disagreements },
      };
    }
    case 'user.directed':
      return direct(context, fact);
    case 'user.answered': {
      const directs = fact.choice === 'direct' || fact.choice === 'blend';
      return { ...(directs ? direct(context, fact) : context), answer: fact.choice };
    }
    case 'published':
      return { ...context, published: fact.task };
    default:
      return context;
  }
}

export function openRound(context: DecideContext): DecideContext {
  const { round, positions } = context;
  const opened = { ...context, round: round + 1, unsealed: positions, stop: null, answer: null };
  if (context.unheard.length === 0) return opened;
  // What was endorsed or disputed before the user spoke says nothing about what holds now.
  return {
    ...opened,
    directions: [...context.directions, ...context.unheard],
    unheard: [],
    endorsers: [],
    trail: NO_TRAIL,
    lastRound: Math.max(context.lastRound, round + ROUNDS_FOR_DIRECTION),
  };
}

export function extendBudget(context: DecideContext): DecideContext {
  return { ...context, trail: NO_TRAIL, lastRound: context.lastRound + context.maxRounds };
}

/** Remembers which texts the peers stood behind in a parallel round, whoever held which. */
export function noteDrafts(context: DecideContext): DecideContext {
  const drafts = context.positions.map(({ draft }) => draft ?? '').sort();
  return extendTrail(context, drafts.join());
}

/**
 * Puts the text with the most backers under review. A tie goes to a text that was not just
 * reviewed, and among those the winner rotates by round.
 */
export function reviewMostEndorsed(context: DecideContext): DecideContext {
  const backed = positionsOfRound(context).flatMap(({ verdict, draft }) =>
    verdict === 'IMPASSE' || draft === null ? [] : [draft],
  );
  const backers = (draft: string): number => backed.filter((other) => other === draft).length;
  const most = Math.max(...backed.map(backers));
  const tied = [...new Set(backed)].filter(
    (draft) => backers(draft) === most && draft !== context.current,
  );
  return putUnderReview(context, tied[(context.round - 1) % tied.length] ?? context.current);
}

/** A change of text clears its endorsements. */
export function putUnderReview(context: DecideContext, draft: string | null): DecideContext {
  return draft === context.current ? context : { ...context, current: draft, endorsers: [] };
}

function takePosition(context: DecideContext, taken: Position): DecideContext {
  const { peer, draft } = taken;
  const earlier = (id: string) => context.positions.find((position) => position.peer === id);
  const position = { ...taken, draft: draft ?? earlier(peer)?.draft ?? null };
  const endorses = draft !== null && draft === context.current;
  const next = {
    ...context,
    positions: context.peers.flatMap((id) => (id === peer ? position : (earlier(id) ?? []))),
    endorsers: context.peers.filter((id) =>
      id === peer ? endorses : context.endorsers.includes(id),
    ),
  };
  if (context.iteration !== 'alternating') return next;
  const shown = { ...next, unsealed: next.positions };
  return draft === null || endorses ? shown : extendTrail(putUnderReview(shown, draft), draft);
}

function extendTrail(context: DecideContext, state: string): DecideContext {
  const drafts = [...context.trail.drafts, state].slice(-4);
  return { ...context, trail: { ...context.trail, drafts } };
}

function direct(context: DecideContext, { task, at }: DecideEvent): DecideContext {
  return { ...context, unheard: [...context.unheard, { task, at }] };
}
