import { assign, setup, type SnapshotFrom } from 'xstate';
import { owes } from '../../engine/owing.js';
import { assignChecks, record } from './actions.js';
import {
  initialContext,
  type ReviewContext,
  type ReviewEvent,
  type ReviewInput,
} from './context.js';
import { anyStands, isIncomplete } from './status.js';
import { checkTurns, findTurns, report, reproductions } from './tasks.js';

const types = {} as {
  context: ReviewContext;
  events: ReviewEvent;
  input: Partial<ReviewInput> | undefined;
};

/** Reviewers find defects apart, Plenum runs their reproductions, and each checks the others' findings. */
export const reviewMachine = setup({
  types,
  guards: {
    everyReviewerReported: ({ context }) => findTurns(context).length === 0,
    everyReproductionRan: ({ context }) => reproductions(context).length === 0,
    everyFindingChecked: ({ context }) => checkTurns(context).length === 0,
    resultIsReported: ({ context }) => report(context).length === 0,
    aFindingStands: ({ context }) => anyStands(context),
    reviewerOrFileMissing: ({ context }) => isIncomplete(context),
  },
  actions: {
    record: assign(({ context, event }) => record(context, event)),
    assignChecks: assign(({ context }) => ({ assignments: assignChecks(context) })),
  },
}).createMachine({
  id: 'review',
  context: ({ input }) => initialContext(input),
  on: { 'user.directed': { actions: 'record' } },
  initial: 'finding',
  states: {
    finding: {
      description: 'Every reviewer reads the subject, and sees nothing of the others.',
      ...owes(findTurns),
      always: { guard: 'everyReviewerReported', target: 'reproducing' },
    },
    reproducing: {
      description: 'Plenum runs each reproduction on the head and on a control.',
      ...owes(reproductions),
      always: { guard: 'everyReproductionRan', target: 'checking' },
    },
    checking: {
      description: "Every reviewer confirms or refutes the others' findings.",
      entry: 'assignChecks',
      ...owes(checkTurns),
      always: { guard: 'everyFindingChecked', target: 'reporting' },
    },
    reporting: {
      description: 'The result is written, and posted if the user asked for that.',
      ...owes(report),
      always: { guard: 'resultIsReported', target: 'concluding' },
    },
    concluding: {
      description: 'The statuses of the findings decide the outcome.',
      always: [
        { guard: 'aFindingStands', target: 'findings' },
        { guard: 'reviewerOrFileMissing', target: 'incomplete' },
        { target: 'clean' },
      ],
    },
    findings: { description: 'At least one finding stands.', type: 'final' },
    incomplete: {
      description: 'None stands, but a reviewer is missing or no file was seen.',
      type: 'final',
    },
    clean: { description: 'Every reviewer saw the subject, and no finding stands.', type: 'final' },
  },
});

export type ReviewSnapshot = SnapshotFrom<typeof reviewMachine>;
