import { and, not } from 'xstate';
import { escalations, gates } from './questions.js';
import { asks, awaits, collects, parleySetup } from './setup.js';
import { consensusTurn, finalTurn, observationTurns, roundTurns, signoffTurns } from './work.js';

/** Phases 1 and 2: a sealed analysis, then cross-review until no objection is open. */
export const round = parleySetup.createStateConfig({
  id: 'round',
  tags: ['round'],
  initial: 'opening',
  states: {
    opening: {
      always: [
        { guard: 'roundNeedsApproval', target: 'gate' },
        { guard: 'isFirstRound', target: 'analysis' },
        { target: 'crossReview' },
      ],
    },
    gate: asks(gates.round, 'opening'),
    analysis: { ...collects(roundTurns), always: { guard: 'allFiled', target: 'observing' } },
    crossReview: { ...collects(roundTurns), always: { guard: 'allFiled', target: 'observing' } },
    observing: {
      ...collects(observationTurns),
      always: { guard: 'allObserved', target: 'weighing' },
    },
    weighing: {
      always: [
        { guard: 'trackTooLow', actions: 'meetTrackFloor' },
        { guard: 'converged', target: '#consensus' },
        { guard: 'sentToSignoff', target: '#consensus' },
        { guard: 'mayOpenRound', actions: 'openNextRound', target: 'opening' },
        { target: 'atCap' },
      ],
    },
    atCap: asks(escalations.roundCap, 'weighing'),
  },
});

/** Phase 3: one drafts, and everyone signs those very bytes. */
export const consensus = parleySetup.createStateConfig({
  id: 'consensus',
  tags: ['consensus'],
  initial: 'opening',
  states: {
    opening: {
      always: [
        { guard: 'hasDraft', target: 'signing' },
        { guard: 'changesBeforeConsensus', actions: 'reopenForUser', target: '#round' },
        { guard: 'consensusNeedsApproval', target: 'gate' },
        { target: 'drafting' },
      ],
    },
    gate: asks(gates.consensus, 'opening'),
    drafting: { ...collects(consensusTurn), always: { guard: 'hasDraft', target: 'signing' } },
    signing: {
      ...collects(signoffTurns),
      always: [
        { guard: and(['allSigned', 'anyoneBlocked']), target: 'reopening' },
        { guard: 'allSigned', target: '#finalization' },
      ],
    },
    reopening: {
      always: [
        { guard: 'onFastTrack', actions: 'leaveFastTrack' },
        { guard: 'mayOpenRound', actions: 'reopenAfterBlock', target: '#round' },
        { target: 'atCap' },
      ],
    },
    atCap: asks(escalations.roundCap, 'reopening'),
  },
});

/** Phase 4: the signed consensus becomes FINAL.md. */
export const finalization = parleySetup.createStateConfig({
  id: 'finalization',
  tags: ['finalization'],
  initial: 'opening',
  states: {
    opening: {
      always: [
        { guard: 'questionOpen', target: 'listening' },
        { guard: 'changesBeforeFinal', actions: 'reopenForUser', target: '#round' },
        { guard: 'draftIsThePlan', actions: 'publishDraftAsFinal', target: '#final' },
        { guard: 'finalizationNeedsApproval', target: 'gate' },
        { target: 'writing' },
      ],
    },
    listening: { ...awaits(), always: { guard: not('questionOpen'), target: 'opening' } },
    gate: asks(gates.finalization, 'opening'),
    writing: {
      ...collects(finalTurn),
      always: [
        { guard: 'hasFinal', target: '#final' },
        { guard: 'questionOpen', target: 'listening' },
      ],
    },
  },
});

/** The design stands. The idea ends here, or goes on to be built. */
export const final = parleySetup.createStateConfig({
  id: 'final',
  tags: ['final'],
  initial: 'opening',
  states: {
    opening: {
      always: [
        { guard: 'questionOpen', target: 'listening' },
        { guard: 'endsAtFinal', actions: 'concludeDesign', target: 'concluding' },
        { guard: and(['isUnmerged', 'mergesAhead']), actions: 'mergeDesign' },
        { guard: 'implementationNeedsApproval', target: 'gate' },
        { actions: 'beginImplementation', target: 'branching' },
      ],
    },
    listening: { ...awaits(), always: { guard: not('questionOpen'), target: 'opening' } },
    gate: asks(gates.implementation, 'opening'),
    branching: { ...awaits(), always: { guard: 'allPublished', target: '#implementation' } },
    concluding: { ...awaits(), always: { guard: 'allPublished', target: '#landingDesign' } },
  },
});
