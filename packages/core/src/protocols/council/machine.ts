import { and, assign, setup, type SnapshotFrom } from 'xstate';
import { owes } from '../../engine/owing.js';
import { allAgreeWith, initialContext, objectionCount } from './context.js';
import type { CouncilContext, CouncilEvent, CouncilInput } from './context.js';
import * as tasks from './tasks.js';

const types = {} as {
  context: CouncilContext;
  events: CouncilEvent;
  input: Partial<CouncilInput> | undefined;
  tags: 'brief' | 'position' | 'merge' | 'vote' | 'paused' | 'consensus';
};

/** The Delphi council: seats speak apart, read one anonymous document, and vote until all agree. */
export const councilMachine = setup({
  types,
  guards: {
    briefIsReady: ({ context }) => !context.research || context.findings !== null,
    everySeatSpoke: ({ context }) => context.spoken.length === context.seats.length,
    everySeatAgreesWithEveryItem: ({ context }) => {
      const { items = [] } = context.document ?? {};
      return items.length > 0 && items.every((item) => allAgreeWith(context, item));
    },
    noConcernRaised: ({ context }) => objectionCount(context) === 0,
    everyDirectionHeard: ({ context: { spoken, directions } }) =>
      spoken.every(({ heard }) => heard === directions.length),
    roundIsMerged: ({ context }) => context.document?.round === context.round,
    roundIsReported: ({ context }) => context.reportedRound === context.round,
    objectionsStoppedFalling: ({ context: { stallRounds, roundsWithoutProgress } }) =>
      stallRounds > 0 && roundsWithoutProgress >= stallRounds,
    roundLimitReached: ({ context: { round, lastRound } }) =>
      lastRound !== null && round >= lastRound,
    userGoesOn: ({ context }) => context.continuedRound === context.round,
  },
  actions: {
    record: assign(({ context, event }) => record(context, event)),
    countObjections: assign(({ context }) => {
      const count = objectionCount(context);
      return count < (context.fewestObjections ?? Infinity)
        ? { fewestObjections: count, roundsWithoutProgress: 0 }
        : { roundsWithoutProgress: context.roundsWithoutProgress + 1 };
    }),
    startCountsAfresh: assign(({ context: { round, lastRound, maxRounds } }) => ({
      roundsWithoutProgress: 0,
      lastRound: round === lastRound && maxRounds !== null ? round + maxRounds : lastRound,
    })),
    openRound: assign(({ context }) => ({ round: context.round + 1, spoken: [] })),
  },
}).createMachine({
  id: 'council',
  description: 'Seats speak apart, read one anonymous document, and vote until all agree.',
  context: ({ input }) => initialContext(input),
  initial: 'inSession',
  states: {
    inSession: {
      description: 'The seats deliberate. The user may give direction at any time.',
      on: { 'user.directed': { actions: 'record' } },
      initial: 'briefing',
      states: {
        briefing: {
          description: 'The facilitator reads the project for the seats, if it can.',
          tags: 'brief',
          ...owes(tasks.research),
          always: { guard: 'briefIsReady', target: 'statingPositions' },
        },
        statingPositions: {
          description: "Each seat answers the topic without seeing another's answer.",
          tags: 'position',
          ...owes(tasks.statements),
          always: { guard: 'everySeatSpoke', target: 'merging' },
        },
        merging: {
          description: "The facilitator merges the round's points into one anonymous document.",
          tags: 'merge',
          ...owes(tasks.merge),
          always: { guard: 'roundIsMerged', target: 'summarizing' },
        },
        summarizing: {
          description: "The round's summary is published.",
          tags: 'merge',
          ...owes(tasks.roundSummary),
          always: [
            { guard: and(['roundIsReported', 'objectionsStoppedFalling']), target: 'stalled' },
            { guard: and(['roundIsReported', 'roundLimitReached']), target: 'outOfRounds' },
            { guard: 'roundIsReported', target: 'voting' },
          ],
        },
        voting: {
          description: 'Each seat votes on every item of the document.',
          tags: 'vote',
          entry: 'openRound',
          ...owes(tasks.statements),
          always: [
            {
              guard: and([
                'everySeatSpoke',
                'everySeatAgreesWithEveryItem',
                'noConcernRaised',
                'everyDirectionHeard',
              ]),
              target: '#council.concluding',
            },
            { guard: 'everySeatSpoke', actions: 'countObjections', target: 'merging' },
          ],
        },
        stalled: {
          description: 'Objections have stopped falling. The user says whether to go on.',
          tags: 'paused',
          ...owes(tasks.stallQuestion),
          always: { guard: 'userGoesOn', actions: 'startCountsAfresh', target: 'voting' },
        },
        outOfRounds: {
          description: 'The round limit is reached. The user says whether to go on.',
          tags: 'paused',
          ...owes(tasks.roundLimitQuestion),
          always: { guard: 'userGoesOn', actions: 'startCountsAfresh', target: 'voting' },
        },
      },
    },
    concluding: {
      description: 'The vote has passed, and the minutes are written.',
      tags: 'consensus',
      ...owes(tasks.minutes),
      always: { guard: 'roundIsReported', target: 'consensus' },
    },
    consensus: {
      description: 'The last document is the outcome.',
      tags: 'consensus',
      type: 'final',
    },
  },
});

export type CouncilSnapshot = SnapshotFrom<typeof councilMachine>;

export function phaseOf({ tags, context }: CouncilSnapshot) {
  return { phase: [...tags].join(), round: context.round };
}

function record(context: CouncilContext, fact: CouncilEvent): Partial<CouncilContext> {
  const directions = [...context.directions, fact.task];
  switch (fact.type) {
    case 'user.directed':
      return { directions };
    case 'user.answered':
      return { continuedRound: context.round, ...(fact.text ? { directions } : {}) };
    case 'published':
      return { reportedRound: context.round };
    case 'turn.accepted': {
      if (fact.kind === 'brief') return { findings: fact.value.findings };
      if (fact.kind === 'merge') return { document: fact.value };
      const task = tasks.statements(context).find(({ id }) => id === fact.task);
      return task ? { spoken: [...context.spoken, { ...fact.value, seat: task.seat.id }] } : {};
    }
    default:
      return {};
  }
}
