// A user's own protocol: one agent speaks in each of some rounds.
import { accepted, defineProtocol } from 'plenum';
import { owes } from 'plenum/machines';
import { assign, setup } from 'xstate';

const speech = ({ round }) => [
  { type: 'turn', id: `speech:${round}`, kind: 'speech', agent: 'ann', round },
];

const machine = setup({
  actions: { record: assign({ round: ({ context }) => context.round + 1 }) },
  guards: { isOver: ({ context }) => context.round > context.rounds },
}).createMachine({
  context: ({ input }) => ({ rounds: input?.rounds, round: 1 }),
  initial: 'speaking',
  states: {
    speaking: { ...owes(speech), always: { guard: 'isOver', target: 'over' } },
    over: { type: 'final' },
  },
});

export const rollCall = defineProtocol({
  name: 'roll-call',
  machine,
  turns: { speech: () => ({ prompt: 'Speak.', accept: () => accepted(true) }) },
});
