import { and, assign, setup, type SnapshotFrom } from 'xstate';
import { owes } from '../../engine/owing.js';
import { record } from './actions.js';
import { initialContext, type PanelContext, type PanelEvent, type PanelInput } from './context.js';
import { answerTurns, compareTurns, report } from './tasks.js';

const types = {} as {
  context: PanelContext;
  events: PanelEvent;
  input: Partial<PanelInput> | undefined;
};

/** Every agent answers once, apart, and one call compares their claims. */
export const panelMachine = setup({
  types,
  guards: {
    nobodyIsAwaited: ({ context }) => answerTurns(context).length === 0,
    enoughAnswered: ({ context: { failed, answers, minAnswers } }) =>
      failed.length === 0 || answers.length >= minAnswers,
    nothingLeftToCompare: ({ context }) => compareTurns(context).length === 0,
    resultIsReported: ({ context }) => context.isReported,
  },
  actions: {
    record: assign(({ context, event }) => record(context, event)),
    awaitTheFailedAgain: assign({ failed: [] }),
  },
}).createMachine({
  id: 'panel',
  context: ({ input }) => initialContext(input),
  on: { 'user.directed': { actions: 'record' }, 'turn.failed': { actions: 'record' } },
  initial: 'answering',
  states: {
    answering: {
      description: 'Every agent answers, and sees nothing of the others.',
      ...owes(answerTurns),
      always: [
        { guard: and(['nobodyIsAwaited', 'enoughAnswered']), target: 'comparing' },
        { guard: 'nobodyIsAwaited', actions: 'awaitTheFailedAgain' },
      ],
    },
    comparing: {
      description: 'One agent groups the claims, which are shuffled and unnamed.',
      ...owes(compareTurns),
      always: { guard: 'nothingLeftToCompare', target: 'reporting' },
    },
    reporting: {
      description: 'The result is written.',
      ...owes(report),
      always: { guard: 'resultIsReported', target: 'answered' },
    },
    answered: { description: 'The answers and their comparison are on record.', type: 'final' },
  },
});

export type PanelSnapshot = SnapshotFrom<typeof panelMachine>;
