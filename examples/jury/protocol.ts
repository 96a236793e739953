// A protocol of your own: a jury votes in secret, reads the reasons without their authors, and
// votes again until it is unanimous or hung. The engine adds the journal, repairs and budgets.
// This module only defines it, so `plenum status --protocol` can load it too.
import { accepted, defineProtocol, frame, FRAMING_RULE, rejected } from 'plenum';
import { owes, type Fact, type Task, type TurnAccepted } from 'plenum/machines';
import { assign, not, or, setup } from 'xstate';

interface Ballot {
  holds: boolean;
  reason: string;
}

interface Trial {
  claim: string;
  jurors: string[];
  round: number;
  ballots: (Ballot & { juror: string })[];
  lastReasons: string[];
}

const MOST_ROUNDS = 3;

const ballotsOwed = ({ jurors, ballots, round }: Trial): Task[] =>
  jurors
    .filter((agent) => !ballots.some(({ juror }) => juror === agent))
    .map((agent) => ({ type: 'turn', id: `${round}:${agent}`, kind: 'ballot', agent, round }));

const allSay = (holds: boolean, { jurors, ballots }: Trial): boolean =>
  ballots.filter((ballot) => ballot.holds === holds).length === jurors.length;

const machine = setup({
  types: {} as {
    context: Trial;
    events: Fact<TurnAccepted<'ballot', Ballot>>;
    input: Pick<Trial, 'claim' | 'jurors'>;
    output: { verdict: 'upheld' | 'dismissed' | 'hung'; rounds: number };
  },
  guards: {
    ballotsAreOwed: ({ context }) => ballotsOwed(context).length > 0,
    unanimous: ({ context }) => allSay(true, context) || allSay(false, context),
    outOfRounds: ({ context }) => context.round === MOST_ROUNDS,
  },
  actions: {
    // `owes` runs this for a fact that answers an owed task, and for no other.
    record: assign(({ context, event }) =>
      event.type === 'turn.accepted'
        ? { ballots: [...context.ballots, { ...event.value, juror: event.agent }] }
        : {},
    ),
    openRound: assign(({ context: { round, ballots } }) => ({
      round: round + 1,
      ballots: [],
      lastReasons: ballots.map(({ reason }) => reason).sort(),
    })),
  },
}).createMachine({
  context: ({ input }) => ({ ...input, round: 1, ballots: [], lastReasons: [] }),
  initial: 'voting',
  states: {
    voting: { ...owes(ballotsOwed), always: { guard: not('ballotsAreOwed'), target: 'counting' } },
    counting: {
      always: [
        { guard: or(['unanimous', 'outOfRounds']), target: 'discharged' },
        { actions: 'openRound', target: 'voting' },
      ],
    },
    discharged: { type: 'final' },
  },
  output: ({ context }) => ({
    verdict: allSay(true, context) ? 'upheld' : allSay(false, context) ? 'dismissed' : 'hung',
    rounds: context.round,
  }),
});

export const jury = defineProtocol({
  name: 'jury',
  machine,
  turns: {
    ballot: (_task, { context: { claim, lastReasons } }) => ({
      prompt: [
        FRAMING_RULE,
        frame('claim', claim),
        ...lastReasons.map((reason) => frame('a reason from the last round', reason)),
        'Does the claim hold? Give your reason in a sentence.',
      ].join('\n\n'),
      schema: {
        type: 'object',
        required: ['holds', 'reason'],
        properties: { holds: { type: 'boolean' }, reason: { type: 'string' } },
      },
      accept({ json }) {
        const { holds, reason } = json as Ballot;
        return reason.trim() ? accepted({ holds, reason }) : rejected('Give a reason.');
      },
    }),
  },
});
