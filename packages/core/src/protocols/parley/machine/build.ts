import { and, not, or } from 'xstate';
import { escalations, gates } from './questions.js';
import { asks, awaits, collects, listens, parleySetup, publishes } from './setup.js';
import {
  checksTask,
  codeTurn,
  fixUpTurn,
  goalCheckTurn,
  reviewConsensusTurn,
  reviewSignoffTurns,
  reviewTurns,
} from './tasks.js';

export const implementation = parleySetup.createStateConfig({
  description: 'Phase 5: the implementer builds the plan.',
  id: 'implementation',
  tags: ['implementation'],
  ...collects(codeTurn),
  always: { guard: 'hasCode', target: '#checking' },
});

export const checking = parleySetup.createStateConfig({
  description: 'After Phases 5 and 8: no commit goes to review while a check fails.',
  id: 'checking',
  initial: 'weighing',
  states: {
    weighing: {
      description: 'Picks what the latest commit still needs.',
      always: [
        { guard: and(['branchMoved', 'implementsByHand']), actions: 'adoptBranch' },
        // Repair before adopting a moved branch: the newer commit may be from that same repair.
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
      description: 'Runs the checks on the commit.',
      ...awaits((idea) => [checksTask(idea)]),
      always: { guard: not('checksOwed'), target: 'weighing' },
    },
    repairing: {
      description: 'The implementer mends its last delivery.',
      ...collects(codeTurn),
      always: { guard: 'turnAccepted', target: 'weighing' },
    },
    failing: asks(escalations.failingChecks, 'weighing', 'what to do about failing checks'),
    stalled: asks(escalations.stalled, 'weighing', 'about work that changed nothing'),
  },
});

export const review = parleySetup.createStateConfig({
  description: 'Phase 6: sealed attempts to refute one commit.',
  id: 'review',
  tags: ['review'],
  initial: 'opening',
  states: {
    opening: {
      description: 'Makes sure that the round is about the latest commit.',
      always: [
        { guard: and(['reviewsOutdated', 'mayOpenReview']), actions: 'reviewNewCommit' },
        { guard: 'reviewsOutdated', target: 'atCap' },
        { guard: 'hasReviewConsensus', target: '#reviewConsensus' },
        { guard: 'lacksDiversity', target: 'sameFamily' },
        { guard: 'reviewNeedsApproval', target: 'gate' },
        { target: 'reviewing' },
      ],
    },
    atCap: asks(escalations.reviewCap, 'opening', 'what to do at the cap on fix-ups'),
    sameFamily: asks(escalations.sameFamily, 'opening', 'to accept reviewers of one family'),
    gate: asks(gates.review, 'opening', 'to approve the review'),
    reviewing: {
      description: 'Each reviewer writes, unseen by the others.',
      ...collects(reviewTurns),
      always: { guard: 'allReviewed', target: 'weighing' },
    },
    weighing: {
      description: 'Raises the track if a review asks for that.',
      always: [
        { guard: 'trackTooLow', actions: 'meetTrackFloor', target: 'reviewing' },
        { target: '#reviewConsensus' },
      ],
    },
  },
});

export const reviewConsensus = parleySetup.createStateConfig({
  description:
    "Phase 7: every finding is agreed, deferred or dismissed, over the reviewers' signatures.",
  id: 'reviewConsensus',
  tags: ['review-consensus'],
  initial: 'opening',
  states: {
    opening: {
      description: 'Picks the next step towards a signed draft.',
      always: [
        { guard: 'hasReviewConsensus', target: 'signing' },
        { guard: 'reviewConsensusNeedsApproval', target: 'gate' },
        { target: 'drafting' },
      ],
    },
    gate: asks(gates.reviewConsensus, 'opening', 'to approve drafting the consensus'),
    drafting: {
      description: 'The implementer accounts for every finding.',
      ...collects(reviewConsensusTurn),
      always: { guard: 'hasReviewConsensus', target: 'signing' },
    },
    signing: {
      description: 'The signers accept, reserve or block.',
      ...collects(reviewSignoffTurns),
      always: { guard: 'allSignedReview', target: 'weighing' },
    },
    weighing: {
      description: 'Goes to a fix-up, to another review, or to closing.',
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
    absentReviewer: asks(
      escalations.absentReviewer,
      'weighing',
      "about an absent reviewer's findings",
    ),
    atCap: asks(escalations.reviewCap, 'weighing', 'what to do at the cap on fix-ups'),
  },
});

export const fixUp = parleySetup.createStateConfig({
  description: 'Phase 8: the agreed fixes are made.',
  id: 'fixUp',
  tags: ['fix-up'],
  initial: 'opening',
  states: {
    opening: {
      description: 'Checks whether the fix-up needs approval.',
      always: [{ guard: 'fixUpNeedsApproval', target: 'gate' }, { target: 'fixing' }],
    },
    gate: asks(gates.fixUp, 'opening', 'to approve the fix-up'),
    fixing: {
      description: 'The implementer applies the agreed fixes.',
      ...collects(fixUpTurn),
      always: { guard: 'turnAccepted', target: '#checking' },
    },
  },
});

export const closing = parleySetup.createStateConfig({
  description:
    'A signed consensus lists no fix. Every other condition of completion is tried here.',
  id: 'closing',
  tags: ['review-consensus'],
  initial: 'weighing',
  states: {
    weighing: {
      description: 'Tries each condition of completion in turn.',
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
    listening: listens('weighing'),
    strictGate: {
      description: 'The strict gate wants a review with no finding.',
      always: [
        {
          guard: or([not('hadClosingReview'), 'mayOpenReview']),
          actions: 'reviewForStrictGate',
          target: '#checking',
        },
        { target: 'atCap' },
      ],
    },
    atCap: asks(escalations.reviewCap, 'weighing', 'what to do at the cap on fix-ups'),
    goalCheck: {
      description: 'A reviewer tries the acceptance criteria.',
      ...collects(goalCheckTurn),
      always: { guard: not('goalCheckOwed'), target: 'weighing' },
    },
    goalFailed: asks(escalations.goalFailed, 'weighing', 'about a failed goal check'),
    needsAPerson: asks(escalations.unattendedClose, 'weighing', 'to accept a weak review'),
    gate: asks(gates.completion, 'weighing', 'to approve completing the idea'),
    completing: publishes('the completion', '#landing'),
  },
});
