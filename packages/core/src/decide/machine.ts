import { and, assign, not, or, setup, type SnapshotFrom } from 'xstate';
import { owes } from '../engine/owing.js';
import {
  initialContext,
  positionsOfRound,
  type DecideContext,
  type DecideEvent,
  type Trigger,
} from './context.js';
import { decisionDocument, drafts, nextDraft, ruling, synthesis } from './duties.js';
import { picked, promote, stopFor } from './escalation.js';
import * as rules from './rules.js';
import type { DecideInput } from './settings.js';

const escalate = (trigger: Trigger) =>
  ({ target: '#decide.unresolved', actions: { type: 'escalate', params: trigger } }) as const;

/** Peers choose among documented options, and what they still dispute stays visible. */
export const decideMachine = setup({
  types: {
    context: {} as DecideContext,
    events: {} as DecideEvent,
    input: {} as DecideInput | undefined,
    tags: {} as 'deliberating' | 'waiting' | 'concluded',
  },
  guards: {
    alternates: ({ context }) => context.iteration === 'alternating',
    synthesizes: ({ context }) => context.iteration === 'parallel_synthesized',
    allAnswered: ({ context }) => context.peers.length > 0 && drafts(context).length === 0,
    allEndorsed: ({ context: { peers, endorsers } }) =>
      peers.length > 1 && peers.every((peer) => endorsers.includes(peer)),
    anyoneRevised: ({ context }) =>
      positionsOfRound(context).some(
        ({ verdict, draft }) => verdict === 'REVISE' && draft !== context.current,
      ),
    synthesized: ({ context }) => context.synthesis?.round === context.round,
    directionWaits: ({ context }) => context.unheard.length > 0,
    impasseDeclared: ({ context }) =>
      positionsOfRound(context).some(({ verdict }) => verdict === 'IMPASSE'),
    disagreementPersists: ({ context }) => {
      const [first, second, third] = context.trail.disagreements;
      return Boolean(first) && first === second && second === third;
    },
    oscillates: ({ context }) => {
      const [first, second, third, fourth] = context.trail.drafts;
      return first !== second && first === third && second === fourth;
    },
    roundsSpent: ({ context }) => context.round >= context.lastRound,
    published: ({ context }) => decisionDocument(context).length === 0,
    budgetExtended: ({ context }) => context.answer === 'extend_budget',
    deferredToUser: ({ context }) => context.answer === 'defer_to_user',
    impasseAccepted: ({ context }) => context.answer === 'accept_impasse',
    positionPicked: ({ context }) => picked(context) !== undefined,
  },
  actions: {
    record: assign(({ context, event }) => rules.record(context, event)),
    openRound: assign(({ context }) => rules.openRound(context)),
    noteDrafts: assign(({ context }) => rules.noteDrafts(context)),
    reviewMostEndorsed: assign(({ context }) => rules.reviewMostEndorsed(context)),
    extendBudget: assign(({ context }) => rules.extendBudget(context)),
    adoptPick: assign(({ context }) =>
      rules.putUnderReview(context, picked(context)?.draft ?? null),
    ),
    escalate: assign(({ context }, trigger: Trigger) => ({ stop: stopFor(context, trigger) })),
    promoteToUser: assign(({ context: { stop } }) => ({
      stop: stop && promote(stop),
      answer: null,
    })),
    noteHostRuling: assign(({ context: { stop, hostRuled } }) => ({
      hostRuled: stop?.via === 'host' ? [...hostRuled, stop.trigger] : hostRuled,
    })),
  },
}).createMachine({
  id: 'decide',
  context: ({ input }) => initialContext(input),
  initial: 'deliberating',
  states: {
    deliberating: {
      tags: ['deliberating'],
      on: { 'user.directed': { actions: 'record' } },
      initial: 'opening',
      states: {
        opening: {
          entry: 'openRound',
          always: [{ guard: 'alternates', target: 'takingTurns' }, { target: 'drafting' }],
        },
        takingTurns: {
          ...owes(nextDraft),
          always: {
            guard: or(['allAnswered', 'allEndorsed', 'impasseDeclared', 'oscillates']),
            target: 'weighing',
          },
        },
        drafting: {
          ...owes(drafts),
          exit: 'noteDrafts',
          always: [
            {
              guard: and(['allAnswered', not('synthesizes')]),
              target: 'weighing',
              actions: 'reviewMostEndorsed',
            },
            { guard: and(['allAnswered', 'anyoneRevised']), target: 'synthesizing' },
            { guard: 'allAnswered', target: 'weighing' },
          ],
        },
        synthesizing: {
          ...owes(synthesis),
          always: { guard: 'synthesized', target: 'weighing' },
        },
        weighing: {
          always: [
            { guard: 'directionWaits', target: 'opening' },
            { guard: 'impasseDeclared', ...escalate('impasse') },
            { guard: 'allEndorsed', target: '#decide.concluding' },
            { guard: 'disagreementPersists', ...escalate('persistent_disagreement') },
            { guard: 'oscillates', ...escalate('oscillation') },
            { guard: 'roundsSpent', ...escalate('budget_exhausted') },
            { target: 'opening' },
          ],
        },
      },
    },
    // The document is written before anyone is asked: it is what they answer from.
    unresolved: {
      on: { 'user.directed': { actions: 'record' } },
      exit: 'noteHostRuling',
      always: [
        { guard: 'directionWaits', target: 'deliberating' },
        { guard: 'budgetExtended', target: 'deliberating', actions: 'extendBudget' },
        { guard: 'positionPicked', target: 'concluding', actions: 'adoptPick' },
        { guard: 'impasseAccepted', target: 'concluding' },
      ],
      initial: 'reporting',
      states: {
        reporting: {
          ...owes(decisionDocument),
          always: { guard: 'published', target: 'awaitingRuling' },
        },
        awaitingRuling: {
          tags: ['waiting'],
          ...owes(ruling),
          always: { guard: 'deferredToUser', target: 'reporting', actions: 'promoteToUser' },
        },
      },
    },
    concluding: {
      ...owes(decisionDocument),
      always: [
        { guard: and(['published', 'allEndorsed']), target: 'converged' },
        { guard: 'published', target: 'settled' },
      ],
    },
    converged: { type: 'final', tags: ['concluded'] },
    settled: { type: 'final', tags: ['concluded'] },
  },
});

export type DecideSnapshot = SnapshotFrom<typeof decideMachine>;

export function phaseOf(snapshot: DecideSnapshot): string {
  if (snapshot.matches({ deliberating: 'synthesizing' })) return 'synthesis';
  if (snapshot.hasTag('deliberating')) return 'draft';
  if (snapshot.matches('unresolved')) return 'unresolved';
  return snapshot.context.stop ? 'settled' : 'converged';
}
