import { and, not, or } from 'xstate';
import { escalations, gates } from './questions.js';
import { asks, awaits, collects, parleySetup } from './setup.js';
import {
  checksTask,
  codeTurn,
  fixUpTurn,
  goalCheckTurn,
  reviewConsensusTurn,
  reviewSignoffTurns,
  reviewTurns,
} from './work.js';

/** Phase 5. */
export const implementation = parleySetup.createStateConfig({
  id: 'implementation',
  tags: ['implementation'],
  ...collects(codeTurn),
  always: { guard: 'hasCode', target: '#checking' },
});

/** After Phases 5 and 8: no commit goes to review while a check fails. */
export const checking = parleySetup.createStateConfig({
  id: 'checking',
  initial: 'weighing',
  states: {
    weighing: {
      always: [
        { guard: and(['branchMoved', 'implementsByHand']), actions: 'adoptBranch' },
        // A repair that is owed comes before adopting: the newer commit may be its own.
        { guard: and(['checksFailed', 'mayRepair']), target: 'repairing' },
        { guard: 'retryGranted', target: 'repairing' },
        { guard: 'branchMoved', actions: 'adoptBranch' },
        { guard: 'hasStalled', target: 'stalled' },
        { guard: 'checksFailed', target: 'failing' },
        { guard: 'checksOwed', target: 'running' },
        { target: '#review' },
      ],
    },
    running: {
      ...awaits((idea) => [checksTask(idea)]),
      always: { guard: not('checksOwed'), target: 'weighing' },
    },
    repairing: { ...collects(codeTurn), always: { guard: 'turnAccepted', target: 'weighing' } },
    failing: asks(escalations.failingChecks, 'weighing'),
    stalled: asks(escalations.stalled, 'weighing'),
  },
});

/** Phase 6: sealed attempts to refute one commit. */
export const review = parleySetup.createStateConfig({
  id: 'review',
  tags: ['review'],
  initial: 'opening',
  states: {
    opening: {
      always: [
        { guard: and(['reviewsOutdated', 'mayOpenReview']), actions: 'reviewNewCommit' },
        { guard: 'reviewsOutdated', target: 'atCap' },
        { guard: 'hasReviewConsensus', target: '#reviewConsensus' },
        { guard: 'lacksDiversity', target: 'sameFamily' },
        { guard: 'reviewNeedsApproval', target: 'gate' },
        { target: 'reviewing' },
      ],
    },
    atCap: asks(escalations.reviewCap, 'opening'),
    sameFamily: asks(escalations.sameFamily, 'opening'),
    gate: asks(gates.review, 'opening'),
    reviewing: { ...collects(reviewTurns), always: { guard: 'allReviewed', target: 'weighing' } },
    weighing: {
      always: [
        { guard: 'trackTooLow', actions: 'meetTrackFloor', target: 'reviewing' },
        { target: '#reviewConsensus' },
      ],
    },
  },
});

/** Phase 7: every finding is agreed, deferred or dismissed, over the reviewers' signatures. */
export const reviewConsensus = parleySetup.createStateConfig({
  id: 'reviewConsensus',
  tags: ['review-consensus'],
  initial: 'opening',
  states: {
    opening: {
      always: [
        { guard: 'hasReviewConsensus', target: 'signing' },
        { guard: 'reviewConsensusNeedsApproval', target: 'gate' },
        { target: 'drafting' },
      ],
    },
    gate: asks(gates.reviewConsensus, 'opening'),
    drafting: {
      ...collects(reviewConsensusTurn),
      always: { guard: 'hasReviewConsensus', target: 'signing' },
    },
    signing: {
      ...collects(reviewSignoffTurns),
      always: { guard: 'allSignedReview', target: 'weighing' },
    },
    weighing: {
      always: [
        {
          guard: and(['overrulesAbsentReviewer', not('anyoneBlockedReview')]),
          target: 'absentReviewer',
        },
        { guard: not(or(['anyoneBlockedReview', 'hasAgreedFixes'])), target: '#closing' },
        { guard: not('mayOpenReview'), target: 'atCap' },
        { guard: 'anyoneBlockedReview', actions: 'reviewAfterBlock', target: '#checking' },
        { target: '#fixUp' },
      ],
    },
    absentReviewer: asks(escalations.absentReviewer, 'weighing'),
    atCap: asks(escalations.reviewCap, 'weighing'),
  },
});

/** Phase 8. */
export const fixUp = parleySetup.createStateConfig({
  id: 'fixUp',
  tags: ['fix-up'],
  initial: 'opening',
  states: {
    opening: { always: [{ guard: 'fixUpNeedsApproval', target: 'gate' }, { target: 'fixing' }] },
    gate: asks(gates.fixUp, 'opening'),
    fixing: { ...collects(fixUpTurn), always: { guard: 'turnAccepted', target: '#checking' } },
  },
});

/** A signed consensus lists no fix. Every other condition of completion is tried here. */
export const closing = parleySetup.createStateConfig({
  id: 'closing',
  tags: ['review-consensus'],
  initial: 'weighing',
  states: {
    weighing: {
      always: [
        { guard: 'questionOpen', target: 'listening' },
        { guard: or(['branchMoved', 'checksOwed', 'checksFailed']), target: '#checking' },
        { guard: 'userWantsReview', actions: 'reviewForUser', target: '#checking' },
        { guard: 'strictGateOpen', target: 'strictGate' },
        { guard: 'goalCheckOwed', target: 'goalCheck' },
        { guard: 'goalFailed', target: 'goalFailed' },
        { guard: 'needsAPerson', target: 'needsAPerson' },
        { guard: 'completionNeedsApproval', target: 'gate' },
        { actions: 'complete', target: 'completing' },
      ],
    },
    listening: { ...awaits(), always: { guard: not('questionOpen'), target: 'weighing' } },
    strictGate: {
      always: [
        {
          guard: or([not('hadClosingReview'), 'mayOpenReview']),
          actions: 'reviewForStrictGate',
          target: '#checking',
        },
        { target: 'atCap' },
      ],
    },
    atCap: asks(escalations.reviewCap, 'weighing'),
    goalCheck: {
      ...collects(goalCheckTurn),
      always: { guard: not('goalCheckOwed'), target: 'weighing' },
    },
    goalFailed: asks(escalations.goalFailed, 'weighing'),
    needsAPerson: asks(escalations.unattendedClose, 'weighing'),
    gate: asks(gates.completion, 'weighing'),
    completing: { ...awaits(), always: { guard: 'allPublished', target: '#landing' } },
  },
});
