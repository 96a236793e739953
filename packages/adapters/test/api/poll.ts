import { accepted, defineProtocol, rejected, type ProtocolDefinition } from 'plenum';
import { owes, type Fact, type Task, type TurnAccepted } from 'plenum/machines';
import { assign, setup } from 'xstate';

// A protocol as a user writes one: each voter names a number, the user approves, the sum is posted.

interface Poll {
  voters: string[];
  numbers: Record<string, number>;
  approved: boolean;
  posted: boolean;
}

const guesses = ({ voters, numbers }: Poll): Task[] =>
  voters
    .filter((agent) => !(agent in numbers))
    .map((agent) => ({ type: 'turn', id: `guess:${agent}`, kind: 'guess', agent, round: 1 }));

const approval = (): Task[] => {
  const choices = [{ id: 'approve', meaning: 'post it' }];
  return [{ type: 'question', id: 'gate', kind: 'gate', topic: 'post', text: 'Post?', choices }];
};

const sum = ({ numbers }: Poll): number => Object.values(numbers).reduce((a, b) => a + b, 0);

export const machine = setup({
  types: {} as {
    context: Poll;
    events: Fact<TurnAccepted<'guess', number>>;
    input: { voters: string[] };
    output: number;
  },
  actions: {
    record: assign(({ context, event }) => {
      if (event.type === 'user.answered') return { approved: true };
      if (event.type !== 'turn.accepted') return { posted: true };
      return { numbers: { ...context.numbers, [event.agent]: event.value } };
    }),
  },
}).createMachine({
  context: ({ input }) => ({ voters: input.voters, numbers: {}, approved: false, posted: false }),
  initial: 'guessing',
  states: {
    guessing: {
      ...owes(guesses),
      always: { guard: ({ context }) => guesses(context).length === 0, target: 'approving' },
    },
    approving: {
      ...owes(approval),
      always: { guard: ({ context }) => context.approved, target: 'posting' },
    },
    posting: {
      ...owes((): Task[] => [{ type: 'publish', id: 'post' }]),
      always: { guard: ({ context }) => context.posted, target: 'done' },
    },
    done: { type: 'final' },
  },
  output: ({ context }) => sum(context),
});

export function definition(posts: number[] = []): ProtocolDefinition<typeof machine> {
  return {
    name: 'poll',
    machine,
    turns: {
      guess: () => ({
        prompt: 'Name a number.',
        readsProject: true,
        schema: { type: 'object', required: ['n'], properties: { n: { type: 'number' } } },
        accept({ json }) {
          const { n } = json as { n: number };
          return n < 0 ? rejected('It is negative.') : accepted(n);
        },
      }),
    },
    publish: (_task, { context }) => void posts.push(sum(context)),
  };
}

export const poll = defineProtocol(definition());
