// A user's own protocol: two rounds of ballots, with a gate between them.
import { accepted, defineProtocol, rejected } from 'plenum';
import { owes } from 'plenum/machines';
import { assign, setup } from 'xstate';

const ballotsOwed = ({ jurors, answers }, round) =>
  jurors
    .map((agent) => ({ type: 'turn', id: `${round}:${agent}`, kind: 'ballot', agent, round }))
    .filter(({ id }) => !(id in answers));

const GATE = {
  type: 'question',
  id: 'second-ballot',
  kind: 'gate',
  topic: 'second-ballot',
  text: 'Vote again?',
  choices: [{ id: 'approve', meaning: 'Vote again' }],
};

const until = (duty, target) => ({
  ...owes(duty),
  always: { guard: ({ context }) => duty(context).length === 0, target },
});

const machine = setup({
  actions: {
    record: assign(({ context: { answers }, event }) =>
      event.type === 'turn.failed'
        ? {}
        : { answers: { ...answers, [event.task]: event.value ?? event.choice } },
    ),
  },
}).createMachine({
  context: ({ input }) => ({ ...input, answers: {} }),
  initial: 'first',
  states: {
    first: until((context) => ballotsOwed(context, 1), 'gate'),
    gate: until(({ answers }) => (GATE.id in answers ? [] : [GATE]), 'second'),
    second: until((context) => ballotsOwed(context, 2), 'discharged'),
    discharged: { type: 'final' },
  },
  output: ({ context }) => context.answers,
});

export const jury = defineProtocol({
  name: 'jury',
  machine,
  turns: {
    // The first ballot is JSON and the second is text, which `accept` keeps whole.
    ballot: ({ round }, { context }) =>
      round === 1
        ? {
            prompt: context.claim,
            schema: { type: 'object', required: ['holds'] },
            accept: ({ json }) => accepted(json.holds),
          }
        : {
            prompt: context.claim,
            accept: ({ text }) => (text.includes('holds') ? accepted(text) : rejected('Vote.')),
          },
  },
});
