import type { IdeaInput, IdeaRecord } from '../record.js';
import { implementerOf } from '../roles.js';
import type { Track } from '../tracks.js';
import type { Change, ReviewCause } from './context.js';
import { demandedTrack, reopenedByHand } from './guards.js';
import type { Question } from './questions.js';
import { afterCode, nextReviewRound } from './record-fact.js';

/** An update to the record, and the change to publish so that the deck shows it. */
export type Step = readonly [to: IdeaInput, change?: Change];

/** The steps that the machine takes by itself, with no fact behind them. */
export const steps = {
  openCandidate: () => [{ status: 'open' }, { type: 'promote-candidate' }],
  meetTrackFloor: (idea) => {
    const demand = demandedTrack(idea);
    return demand ? raiseTrack(demand.track, `${demand.by} set a track floor`) : [{}];
  },
  leaveFastTrack: () => raiseTrack('standard', 'the draft was blocked'),
  openNextRound: ({ design }) => [
    { design: { round: design.round + 1, filed: {}, openedBy: undefined } },
  ],
  reopenAfterBlock: (idea) => reopen(idea, 'block'),
  reopenForUser: (idea) => reopen(idea, 'user'),
  publishDraftAsFinal: ({ design }) => [
    { design: { final: design.draft?.hash } },
    { type: 'promote-draft' },
  ],
  concludeDesign: (idea) =>
    idea.design.concluded
      ? [{}]
      : close('final', { design: { concluded: true }, ...unmerged(idea) }),
  beginImplementation: (idea) => {
    const implementer = implementerOf(idea);
    return [{ build: { implementer } }, { type: 'begin', implementer }];
  },
  adoptBranch: (idea) => {
    const { movedTo: commit = '', movedToEmpty: empty } = idea.build;
    return [{ build: { ...afterCode(idea, commit), empty } }, { type: 'adopt', commit, empty }];
  },
  reviewAfterBlock: (idea) => reopenReview(idea, 'block'),
  reviewForUser: (idea) => reopenReview(idea, 'user'),
  reviewNewCommit: (idea) => reopenReview(idea, 'new-commit'),
  reviewForStrictGate: (idea) => reopenReview(idea, 'strict-gate'),
  complete: (idea) => close('complete', { status: 'complete', ...unmerged(idea) }),
  mergeDesign: (idea) => merge(idea, true),
  merge: (idea) => merge(idea, false),
  reopenIdea: () => [{ status: 'open' }, { type: 'reopen-idea' }],
  supersede: () => close('final', { design: { superseded: true } }),
  abandon: () => close('abandoned', { status: 'abandoned' }),
} satisfies Record<string, (idea: IdeaRecord) => Step>;

/** Puts an escalation in the inbox, unless it is there already. A gate gets no note. */
export function escalate(idea: IdeaRecord, ask: Question): Step {
  const question = ask(idea);
  if (question.kind === 'gate' || idea.raised.includes(question.topic)) return [{}];
  return [{ raised: [...idea.raised, question.topic].sort() }, { type: 'escalate', question }];
}

function merge({ build }: IdeaRecord, early: boolean): Step {
  return [{ merged: true }, { type: 'merge', early, round: build.round }];
}

function close(status: 'final' | 'complete' | 'abandoned', to: IdeaInput): Step {
  return [to, { type: 'close', status }];
}

/** Closing an idea adds a commit, so even a merged idea becomes unmerged again. */
function unmerged({ merged }: IdeaRecord): IdeaInput {
  return merged === undefined ? {} : { merged: false };
}

function raiseTrack(track: Track, reason: string): Step {
  return [{ policy: { track } }, { type: 'raise-track', track, reason }];
}

function reopen(idea: IdeaRecord, cause: 'block' | 'user'): Step {
  const next = { round: idea.design.round + 1, filed: {} };
  const { round, filed } = reopenedByHand(idea) ? idea.design : next;
  const design = { round, filed, draft: undefined, drafter: undefined, openedBy: cause };
  return [{ design }, { type: 'reopen', round, cause }];
}

function reopenReview(idea: IdeaRecord, cause: ReviewCause): Step {
  const closingReview = idea.build.closingReview || cause === 'strict-gate';
  const build = { ...nextReviewRound(idea), closingReview };
  return [{ build }, { type: 'reopen-review', round: idea.build.round + 1, cause }];
}
