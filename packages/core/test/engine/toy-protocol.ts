import { assign, setup } from 'xstate';
import { accepted, owes, rejected } from '@plenum/core';
import type { Fact, Task, TurnAccepted, TurnTask } from '@plenum/core';

// A fourth protocol: voters vote on a motion until none says no, the user approves, it is posted.

interface Motion {
  voters: string[];
  round: number;
  votes: Record<string, string>;
  decision: string | null;
  directions: string[];
  posted: boolean;
}

const ballots = ({ voters, votes, round }: Motion): Task[] =>
  voters
    .filter((agent) => !(agent in votes))
    .map((agent) => ({ type: 'turn', id: `vote:${round}:${agent}`, kind: 'vote', agent, round }));

const approval = ({ round }: Motion): Task[] => [
  {
    type: 'question',
    id: `gate:${round}`,
    kind: 'gate',
    topic: 'posting',
    text: 'Post the motion?',
    choices: [
      { id: 'changes', meaning: 'vote again', needsText: true },
      { id: 'approve', meaning: 'post it' },
    ],
  },
];

const posting = (): Task[] => [{ type: 'publish', id: 'post' }];

function record(motion: Motion, fact: Fact<TurnAccepted<'vote', string>>): Partial<Motion> {
  if (fact.type === 'turn.accepted')
    return { votes: { ...motion.votes, [fact.agent]: fact.value } };
  if (fact.type === 'user.answered') return { decision: fact.choice };
  if (fact.type === 'user.directed') return { directions: [...motion.directions, fact.text] };
  return { posted: true };
}

const machine = setup({
  types: {
    context: {} as Motion,
    events: {} as Fact<TurnAccepted<'vote', string>>,
    input: {} as { voters: string[] } | undefined,
  },
  guards: {
    allVoted: ({ context }) => ballots(context).length === 0,
    allSaidYes: ({ context }) => context.voters.every((voter) => context.votes[voter] === 'yes'),
    approved: ({ context }) => context.decision === 'approve',
    changesAsked: ({ context }) => context.decision === 'changes',
    posted: ({ context }) => context.posted,
  },
  actions: {
    record: assign(({ context, event }) => record(context, event)),
    nextRound: assign(({ context }) => ({ round: context.round + 1, votes: {}, decision: null })),
  },
}).createMachine({
  id: 'motion',
  context: ({ input }) => ({
    voters: input?.voters ?? [],
    round: 1,
    votes: {},
    decision: null,
    directions: [],
    posted: false,
  }),
  on: { 'user.directed': { actions: 'record' } },
  initial: 'voting',
  states: {
    voting: {
      ...owes(ballots),
      always: [
        { guard: 'allSaidYes', target: 'approving' },
        { guard: 'allVoted', actions: 'nextRound' },
      ],
    },
    approving: {
      ...owes(approval),
      always: [
        { guard: 'approved', target: 'posting' },
        { guard: 'changesAsked', actions: 'nextRound', target: 'voting' },
      ],
    },
    posting: { ...owes(posting), always: { guard: 'posted', target: 'carried' } },
    carried: { type: 'final' },
  },
});

export const motionProtocol = {
  name: 'motion',
  machine,
  load: ({ voters }) => ({ voters }),
  turns: {
    vote: (task: TurnTask, { context }) => ({
      prompt: [`Round ${task.round}: yes or no?`, ...context.directions].join('\n'),
      data: {},
      access: 'none',
      accept: ({ text }) =>
        ['yes', 'no'].includes(text) ? accepted(text) : rejected('Say yes or no.'),
    }),
  },
  publish(_task, { context, ports }) {
    ports.posts.push(`carried in round ${context.round}`);
    return Promise.resolve();
  },
};
