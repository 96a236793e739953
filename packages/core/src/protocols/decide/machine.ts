import { and, assign, not, or, setup, type SnapshotFrom } from 'xstate';
import { owes } from '../../engine/owing.js';
import {
  initialContext,
  positionsOfRound,
  type DecideContext,
  type DecideEvent,
  type Trigger,
} from './context.js';
import { decisionDocument, drafts, nextDraft, ruling, synthesis } from './tasks.js';
import { picked, promote, stopFor } from './escalation.js';
import * as actions from './actions.js';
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
    record: assign(({ context, event }) => actions.record(context, event)),
    openRound: assign(({ context }) => actions.openRound(context)),
    noteDrafts: assign(({ context }) => actions.noteDrafts(context)),
    reviewMostEndorsed: assign(({ context }) => actions.reviewMostEndorsed(context)),
    extendBudget: assign(({ context }) => actions.extendBudget(context)),
    adoptPick: assign(({ context }) =>
      actions.putUnderReview(context, picked(context)?.draft ?? null),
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
  description: 'Peers choose among documented options, and their dissent stays visible.',
  context: ({ input }) => initialContext(input),
  initial: 'deliberating',
  states: {
    deliberating: {
      description: 'The peers draft and review. The user may give direction at any time.',
      tags: ['deliberating'],
      on: { 'user.directed': { actions: 'record' } },
      initial: 'opening',
      states: {
        opening: {
          description: 'A round opens, and takes in any new direction.',
          entry: 'openRound',
          always: [{ guard: 'alternates', target: 'takingTurns' }, { target: 'drafting' }],
        },
        takingTurns: {
          description: 'One peer after another endorses or revises the text.',
          ...owes(nextDraft),
          always: {
            guard: or(['allAnswered', 'allEndorsed', 'impasseDeclared', 'oscillates']),
            target: 'weighing',
          },
        },
        drafting: {
          description: 'All peers draft, or judge the text under review, at once.',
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
          description: "The synthesizer merges the round's drafts into the next text.",
          ...owes(synthesis),
          always: { guard: 'synthesized', target: 'weighing' },
        },
        weighing: {
          description: 'The round is counted: agreement, a reason to stop, or another round.',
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
    // The document is written first, because the user needs it to answer the question.
    unresolved: {
      description: 'The peers have stopped short of agreement.',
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
          description: 'The decision document is written with the open disagreement.',
          ...owes(decisionDocument),
          always: { guard: 'published', target: 'awaitingRuling' },
        },
        awaitingRuling: {
          description: 'The user or the host may pick a text, give direction or add rounds.',
          tags: ['waiting'],
          ...owes(ruling),
          always: { guard: 'deferredToUser', target: 'reporting', actions: 'promoteToUser' },
        },
      },
    },
    concluding: {
      description: 'The final decision document is written.',
      ...owes(decisionDocument),
      always: [
        { guard: and(['published', 'allEndorsed']), target: 'converged' },
        { guard: 'published', target: 'settled' },
      ],
    },
    converged: {
      description: 'Every peer endorsed the same text.',
      type: 'final',
      tags: ['concluded'],
    },
    settled: {
      description: 'A ruling ended the run without agreement.',
      type: 'final',
      tags: ['concluded'],
    },
  },
});

export type DecideSnapshot = SnapshotFrom<typeof decideMachine>;

export function phaseOf(snapshot: DecideSnapshot): string {
  if (snapshot.matches({ deliberating: 'synthesizing' })) return 'synthesis';
  if (snapshot.hasTag('deliberating')) return 'draft';
  if (snapshot.matches('unresolved')) return 'unresolved';
  return snapshot.context.stop ? 'settled' : 'converged';
}
