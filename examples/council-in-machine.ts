// A council as one state of your own machine. Its agent is scripted, and its first budget is too
// small on purpose: the second invocation goes on from the journal and repeats no call.
import { council, fromRun, type TimedRunEvent } from 'plenum';
import { memoryJournal } from 'plenum/adapters';
import { scriptedSeat } from 'plenum/testing';
import { assign, createActor, log, setup, waitFor } from 'xstate';

const agents = [scriptedSeat('scripted', () => ({ says: 'Ship it behind a flag.' }))];
const journal = memoryJournal();

const release = setup({
  types: {} as {
    context: { maxCalls: number; calls: number; decisions: string[] };
    events: { type: 'progress'; report: TimedRunEvent } | { type: 'fund'; maxCalls: number };
  },
  actors: { council: fromRun(council) },
}).createMachine({
  context: { maxCalls: 4, calls: 0, decisions: [] },
  initial: 'deliberating',
  states: {
    deliberating: {
      invoke: {
        src: 'council',
        input: ({ context: { maxCalls }, self }) => ({
          topic: 'Do we ship the new importer on Friday?',
          agents,
          journal,
          budget: { maxCalls },
          onEvent: (report) => self.send({ type: 'progress', report }),
        }),
        onDone: [
          { guard: ({ event }) => event.output.status === 'paused', target: 'paused' },
          {
            actions: assign(({ event: { output } }) =>
              output.status === 'consensus' ? { decisions: output.decisions } : {},
            ),
            target: 'agreed',
          },
        ],
      },
      on: {
        progress: {
          guard: ({ event }) => event.report.event === 'turn_started',
          actions: assign({ calls: ({ context }) => context.calls + 1 }),
        },
      },
    },
    paused: {
      entry: log(({ context }) => `Paused after ${context.calls} scripted calls.`),
      on: {
        fund: {
          actions: assign({ maxCalls: ({ event }) => event.maxCalls }),
          target: 'deliberating',
        },
      },
    },
    agreed: { type: 'final' },
  },
});

const actor = createActor(release).start();
await waitFor(actor, (snapshot) => snapshot.matches('paused'));
actor.send({ type: 'fund', maxCalls: 50 });
const { context } = await waitFor(actor, (snapshot) => snapshot.matches('agreed'));
console.log(`Agreed after ${context.calls} scripted calls: ${context.decisions.join(' ')}`);
