import { and, not, type SnapshotFrom } from 'xstate';
import { ideaRecord } from '../record.js';
import { checking, closing, fixUp, implementation, review, reviewConsensus } from './build.js';
import { consensus, final, finalization, round } from './design.js';
import { landing, landingDesign } from './merge.js';
import { escalations } from './questions.js';
import { asks, collects, parleySetup, PHASES, publishes, type Phase } from './setup.js';
import { translationTurn } from './tasks.js';

/**
 * Parley Deck, Phases 0 to 8. Its input is an idea as it stands, new or half done: `resuming`
 * picks the furthest artifact, and nothing before that is owed.
 */
export const parleyMachine = parleySetup.createMachine({
  id: 'parley',
  description: 'Parley Deck: several agents design, sign, build and review a change.',
  // A record edited by hand may fit no rule. It must then throw, and not loop forever.
  options: { maxIterations: 1000 },
  context: ({ input }) => ({ idea: ideaRecord(input), held: [], outbox: [] }),
  always: { guard: 'userAbandons', actions: 'abandon', target: '.abandoning' },
  initial: 'resuming',
  states: {
    resuming: {
      description: 'Goes to the furthest step that the record has reached.',
      always: [
        { guard: 'isAbandoned', target: 'abandoned' },
        { guard: 'isComplete', target: 'landing' },
        { guard: 'userAbandons', actions: 'abandon', target: 'abandoning' },
        { guard: and(['isCandidate', not('isPromoted')]), target: 'candidate' },
        { guard: 'isUnstaffed', target: 'staffing' },
        { guard: 'isCandidate', actions: 'openCandidate' },
        { guard: 'isSolo', target: 'solo' },
        { guard: 'underReview', target: 'review' },
        { guard: 'hasCode', target: 'checking' },
        { guard: 'hasBegun', target: 'implementation' },
        { guard: 'hasFinal', target: 'final' },
        { guard: 'translationOwed', target: 'translating' },
        { guard: 'onUserPlan', target: 'consensus.signingUserPlan' },
        { guard: 'hasDraft', target: 'consensus' },
        { target: 'round' },
      ],
    },
    candidate: {
      tags: ['candidate'],
      ...asks(escalations.candidate, 'resuming', 'to open the candidate'),
    },
    staffing: {
      tags: ['candidate'],
      ...asks(escalations.staffing, 'resuming', 'for participants'),
    },
    solo: asks(escalations.solo, 'resuming', 'for a solo exception'),
    translating: {
      description: "A participant puts the task into the deck's language.",
      ...collects(translationTurn),
      always: { guard: not('translationOwed'), target: 'resuming' },
    },
    round,
    consensus,
    finalization,
    final,
    implementation,
    checking,
    review,
    reviewConsensus,
    fixUp,
    closing,
    landing,
    landingDesign,
    abandoning: { tags: ['abandoned'], ...publishes('that the idea is abandoned', 'abandoned') },
    designed: { id: 'designed', type: 'final', tags: ['final'], description: 'Ended as a design.' },
    complete: {
      id: 'complete',
      type: 'final',
      tags: ['complete'],
      description: 'Built and signed.',
    },
    abandoned: { type: 'final', tags: ['abandoned'], description: 'Closed unfinished.' },
  },
});

export type ParleySnapshot = SnapshotFrom<typeof parleyMachine>;

/** The phase that users see, with the design round, or the review round from the review on. */
export function phaseOf(snapshot: ParleySnapshot): { phase: Phase; round: number } {
  const { design, build } = snapshot.context.idea;
  const phase = PHASES.find((tag) => snapshot.hasTag(tag)) ?? phaseOfLastArtifact(snapshot);
  const reviewed = ['review', 'review-consensus', 'fix-up', 'complete'].includes(phase);
  if (!reviewed) return { phase, round: design.round };
  const fixedUp = phase === 'fix-up' && build.consensus === undefined;
  return { phase, round: build.round - Number(fixedUp) };
}

/**
 * The phase for states with no tag, such as `checking` and `solo`, which occur in several phases.
 */
function phaseOfLastArtifact({ context }: ParleySnapshot): Phase {
  const { design, build } = context.idea;
  if (build.fixUps > 0) return 'fix-up';
  if (build.implementer !== undefined) return 'implementation';
  if (design.final !== undefined) return 'final';
  return design.draft ? 'consensus' : 'round';
}
