import { implementerOf } from '../roles.js';
import type { Track } from '../tracks.js';
import { update, type ParleyContext, type ReviewCause } from './context.js';
import { demandedTrack, reopenedByHand } from './guards.js';
import type { Question } from './questions.js';
import { afterCode, nextReviewRound, release } from './record-fact.js';

type Action = (context: ParleyContext) => ParleyContext;

/** The steps that the machine takes by itself, with no fact behind them. */
export const actions = {
  release,
  openCandidate: (context) => update(context, { status: 'open' }, { type: 'promote-candidate' }),
  meetTrackFloor: (context) => {
    const demand = demandedTrack(context.idea);
    return demand ? raiseTrack(context, demand.track, `${demand.by} set a track floor`) : context;
  },
  leaveFastTrack: (context) => raiseTrack(context, 'standard', 'the draft was blocked'),
  openNextRound: (context) => {
    const round = context.idea.design.round + 1;
    return update(context, { design: { round, filed: {}, openedBy: undefined } });
  },
  reopenAfterBlock: (context) => reopen(context, 'block'),
  reopenForUser: (context) => reopen(context, 'user'),
  publishDraftAsFinal: (context) =>
    update(
      context,
      { design: { final: context.idea.design.draft?.hash } },
      { type: 'promote-draft' },
    ),
  concludeDesign: (context) =>
    context.idea.design.concluded
      ? context
      : update(
          context,
          { design: { concluded: true }, ...unmerged(context) },
          { type: 'close', status: 'final' },
        ),
  beginImplementation: (context) => {
    const implementer = implementerOf(context.idea);
    return update(context, { build: { implementer } }, { type: 'begin', implementer });
  },
  adoptBranch: (context) => {
    const { movedTo: commit = '', movedToEmpty: empty } = context.idea.build;
    const build = { ...afterCode(context.idea, commit), empty };
    return update(context, { build }, { type: 'adopt', commit, empty });
  },
  reviewAfterBlock: (context) => reopenReview(context, 'block'),
  reviewForUser: (context) => reopenReview(context, 'user'),
  reviewNewCommit: (context) => reopenReview(context, 'new-commit'),
  reviewForStrictGate: (context) =>
    update(reopenReview(context, 'strict-gate'), { build: { closingReview: true } }),
  complete: (context) =>
    update(
      context,
      { status: 'complete', ...unmerged(context) },
      { type: 'close', status: 'complete' },
    ),
  mergeDesign: (context) => merge(context, true),
  merge: (context) => merge(context, false),
  reopenIdea: (context) => update(context, { status: 'open' }, { type: 'reopen-idea' }),
  supersede: (context) =>
    update(context, { design: { superseded: true } }, { type: 'close', status: 'final' }),
  abandon: (context) =>
    update(context, { status: 'abandoned' }, { type: 'close', status: 'abandoned' }),
} satisfies Record<string, Action>;

/** Puts an escalation in the inbox, unless it lies there. */
export function escalate(context: ParleyContext, ask: Question): ParleyContext {
  const question = ask(context.idea);
  const { raised } = context.idea;
  if (question.kind === 'gate' || raised.includes(question.topic)) return context;
  const sorted = [...raised, question.topic].sort();
  return update(context, { raised: sorted }, { type: 'escalate', question });
}

function merge(context: ParleyContext, early: boolean): ParleyContext {
  return update(
    context,
    { merged: true },
    { type: 'merge', early, round: context.idea.build.round },
  );
}

/** Closing an idea is a commit, so whatever was merged before, the base branch lacks that one. */
function unmerged({ idea }: ParleyContext): { merged?: false } {
  return idea.merged === undefined ? {} : { merged: false };
}

function raiseTrack(context: ParleyContext, track: Track, reason: string): ParleyContext {
  return update(context, { policy: { track } }, { type: 'raise-track', track, reason });
}

function reopen(context: ParleyContext, cause: 'block' | 'user'): ParleyContext {
  const { design: before } = context.idea;
  const { round, filed } = reopenedByHand(context.idea)
    ? before
    : { round: before.round + 1, filed: {} };
  const design = { round, filed, draft: undefined, drafter: undefined, openedBy: cause };
  return update(context, { design }, { type: 'reopen', round, cause });
}

function reopenReview(context: ParleyContext, cause: ReviewCause): ParleyContext {
  const change = { type: 'reopen-review', round: context.idea.build.round + 1, cause } as const;
  return update(context, { build: nextReviewRound(context.idea) }, change);
}
