import { guards, owesFixes } from './machine/guards.js';
import { observationTurns, reviewSignoffTurns, reviewTurns } from './machine/tasks.js';
import { roundTurns, signoffTurns } from './machine/tasks.js';
import type { IdeaRecord } from './record.js';
import { reviewersOf, reviewSignersOf } from './roles.js';
import { rulesOf } from './tracks.js';

/** The calls that finish an idea if nobody objects, blocks or finds anything from here on. */
export function callsLeft(idea: IdeaRecord): number {
  if (idea.status === 'complete' || idea.status === 'abandoned') return 0;
  const translation = Number(guards.translationOwed(idea));
  return translation + designCalls(idea) + (guards.endsAtFinal(idea) ? 0 : buildCalls(idea));
}

function designCalls(idea: IdeaRecord): number {
  if (guards.hasFinal(idea)) return 0;
  const { participants, observers } = idea.policy;
  const round = participants.length + observers.length;
  const signing = 1 + participants.length;
  if (guards.anyoneBlocked(idea)) return signoffTurns(idea).length + round + signing + 1;

  const final = Number(!guards.onFastTrack(idea) && !guards.onUserPlan(idea));
  if (guards.hasDraft(idea)) return signoffTurns(idea).length + final;
  const crossReviews = participants.length > 1 ? rulesOf(idea.policy).crossReviews.least : 0;
  const laterRounds = Math.max(0, 1 + crossReviews - idea.design.round);
  const thisRound = roundTurns(idea).length + observationTurns(idea).length;
  return thisRound + laterRounds * round + signing + final;
}

function buildCalls(idea: IdeaRecord): number {
  const signing = 1 + reviewSignersOf(idea).length;
  const review = reviewersOf(idea).length + signing;
  const goalCheck = Number(guards.goalCheckOwed(idea));
  const owesCode = !guards.hasCode(idea) || guards.checksFailed(idea) || guards.hasStalled(idea);
  if (owesCode || guards.reviewsOutdated(idea)) return Number(owesCode) + review + goalCheck;
  if (!guards.hasReviewConsensus(idea)) return reviewTurns(idea).length + signing + goalCheck;

  const again = guards.anyoneBlockedReview(idea) ? review : owesFixes(idea) ? 1 + review : 0;
  return reviewSignoffTurns(idea).length + again + goalCheck;
}
