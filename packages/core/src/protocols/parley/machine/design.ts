import { and, or } from 'xstate';
import { escalations, gates } from './questions.js';
import { asks, collects, listens, parleySetup, publishes } from './setup.js';
import { consensusTurn, finalTurn, observationTurns, roundTurns, signoffTurns } from './tasks.js';

export const round = parleySetup.createStateConfig({
  description: 'Phases 1 and 2: a sealed analysis, then cross-review until no objection is open.',
  id: 'round',
  tags: ['round'],
  initial: 'opening',
  states: {
    opening: {
      description: 'Picks the kind of round.',
      always: [
        { guard: 'roundNeedsApproval', target: 'gate' },
        { guard: 'isFirstRound', target: 'analysis' },
        { target: 'crossReview' },
      ],
    },
    gate: asks(gates.round, 'opening', 'to approve the round'),
    analysis: {
      description: 'Everyone writes a proposal, unseen by the others.',
      ...collects(roundTurns),
      always: { guard: 'allFiled', target: 'observing' },
    },
    crossReview: {
      description: "Everyone answers the others' last round.",
      ...collects(roundTurns),
      always: { guard: 'allFiled', target: 'observing' },
    },
    observing: {
      description: 'Observers write their notes on the round.',
      ...collects(observationTurns),
      always: { guard: 'allObserved', target: 'weighing' },
    },
    weighing: {
      description: 'Goes to consensus, or opens another round.',
      always: [
        { guard: 'trackTooLow', actions: 'meetTrackFloor' },
        { guard: 'converged', target: '#consensus' },
        { guard: 'sentToSignoff', target: '#consensus' },
        { guard: 'mayOpenRound', actions: 'openNextRound', target: 'opening' },
        { target: 'atCap' },
      ],
    },
    atCap: asks(escalations.roundCap, 'weighing', 'what to do at the cap on rounds'),
  },
});

export const consensus = parleySetup.createStateConfig({
  description: 'Phase 3: one drafts, and everyone signs those very bytes.',
  id: 'consensus',
  tags: ['consensus'],
  initial: 'opening',
  states: {
    opening: {
      description: 'Picks the next step towards a signed draft.',
      always: [
        { guard: 'hasDraft', target: 'signing' },
        { guard: 'changesBeforeConsensus', actions: 'reopenForUser', target: '#round' },
        { guard: 'consensusNeedsApproval', target: 'gate' },
        { target: 'drafting' },
      ],
    },
    gate: asks(gates.consensus, 'opening', 'to approve drafting the consensus'),
    drafting: {
      description: 'The drafter writes the consensus.',
      ...collects(consensusTurn),
      always: { guard: 'hasDraft', target: 'signing' },
    },
    signing: {
      description: 'Everyone accepts, reserves or blocks.',
      ...collects(signoffTurns),
      always: [
        { guard: and(['allSigned', 'anyoneBlocked']), target: 'reopening' },
        { guard: 'allSigned', target: '#finalization' },
      ],
    },
    signingUserPlan: {
      description: "The user's own plan is the draft. Everyone checks it, and signs or blocks it.",
      ...collects(signoffTurns),
      always: [
        { guard: and(['allSigned', 'anyoneBlocked']), target: 'reopening' },
        { guard: 'allSigned', target: '#finalization' },
      ],
    },
    reopening: {
      description: 'A block opens another round.',
      always: [
        { guard: 'onFastTrack', actions: 'leaveFastTrack' },
        { guard: 'mayOpenRound', actions: 'reopenAfterBlock', target: '#round' },
        { target: 'atCap' },
      ],
    },
    atCap: asks(escalations.roundCap, 'reopening', 'what to do at the cap on rounds'),
  },
});

export const finalization = parleySetup.createStateConfig({
  description: 'Phase 4: the signed consensus becomes FINAL.md.',
  id: 'finalization',
  tags: ['finalization'],
  initial: 'opening',
  states: {
    opening: {
      description: 'Picks how FINAL.md comes about.',
      always: [
        { guard: 'questionOpen', target: 'listening' },
        { guard: 'changesBeforeFinal', actions: 'reopenForUser', target: '#round' },
        { guard: 'finalizationNeedsApproval', target: 'gate' },
        {
          guard: or(['onUserPlan', 'draftIsThePlan']),
          actions: 'publishDraftAsFinal',
          target: '#final',
        },
        { target: 'writing' },
      ],
    },
    listening: listens('opening'),
    gate: asks(gates.finalization, 'opening', 'to approve writing FINAL.md'),
    writing: {
      description: 'The drafter writes FINAL.md.',
      ...collects(finalTurn),
      always: [
        { guard: 'hasFinal', target: '#final' },
        { guard: 'questionOpen', target: 'listening' },
      ],
    },
  },
});

export const final = parleySetup.createStateConfig({
  description: 'The design stands. The idea ends here, or goes on to be built.',
  id: 'final',
  tags: ['final'],
  initial: 'opening',
  states: {
    opening: {
      description: 'Ends the idea, or begins to build it.',
      always: [
        { guard: 'questionOpen', target: 'listening' },
        { guard: 'endsAtFinal', actions: 'concludeDesign', target: 'concluding' },
        { guard: and(['isUnmerged', 'mergesAhead']), actions: 'mergeDesign' },
        { guard: 'implementationNeedsApproval', target: 'gate' },
        { actions: 'beginImplementation', target: 'branching' },
      ],
    },
    listening: listens('opening'),
    gate: asks(gates.implementation, 'opening', 'to approve the implementation'),
    branching: publishes('the start of the implementation', '#implementation'),
    concluding: publishes('the end of a design-only idea', '#landingDesign'),
  },
});
