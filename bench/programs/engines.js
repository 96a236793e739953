// One loop on two engines: three agents answer the last round's replies at once, and a join opens
// the next round. Prints the milliseconds that a round costs on each.
import assert from 'node:assert/strict';
import { Annotation, END, MemorySaver, START, StateGraph } from '@langchain/langgraph';
import { assign, setup } from 'xstate';
import { functionAgent } from '../../dist/lib/adapters.js';
import { owes } from '../../dist/lib/machines.js';
import { accepted, defineProtocol } from '../../dist/lib/plenum.js';
import { interleave } from '../support/sampling.js';

const ROUNDS = 200;
const AGENTS = ['a', 'b', 'c'];

const promptFor = ({ round, last }) => `Round ${round}. The last replies:\n${last.join('\n')}`;
const joined = ({ round, replies }) => ({ round: round + 1, last: Object.values(replies) });
let calls = 0;
const scripted = async (agent, prompt) =>
  `${agent} read ${prompt.length} bytes in call ${++calls}.`;

function onPlenum() {
  const repliesOwed = ({ round, replies }) =>
    AGENTS.filter((agent) => !(agent in replies)).map((agent) => {
      return { type: 'turn', id: `${round}:${agent}`, kind: 'reply', agent, round };
    });
  const machine = setup({
    guards: {
      allReplied: ({ context }) => AGENTS.every((agent) => agent in context.replies),
      outOfRounds: ({ context }) => context.round > ROUNDS,
    },
    actions: {
      record: assign(({ context, event }) => ({
        replies: { ...context.replies, [event.agent]: event.value },
      })),
      join: assign(({ context }) => ({ ...joined(context), replies: {} })),
    },
  }).createMachine({
    context: { round: 1, last: [], replies: {} },
    initial: 'round',
    states: {
      round: {
        ...owes(repliesOwed),
        always: [
          { guard: 'outOfRounds', target: 'done' },
          { guard: 'allReplied', actions: 'join' },
        ],
      },
      done: { type: 'final' },
    },
  });
  const reply = (_task, { context }) => ({
    prompt: promptFor(context),
    accept: ({ text }) => accepted(text),
  });
  const loop = defineProtocol({ name: 'loop', machine, turns: { reply } });
  const agents = AGENTS.map((id) => functionAgent(id, ({ prompt }) => scripted(id, prompt)));
  return () => loop({ input: {}, agents });
}

function onLangGraph(newSaver) {
  const merged = { reducer: (old, more) => (more ? { ...old, ...more } : {}), default: () => ({}) };
  const state = { round: Annotation(), last: Annotation(), replies: Annotation(merged) };
  const graph = new StateGraph(Annotation.Root(state));
  for (const id of AGENTS) {
    graph.addNode(id, async (now) => ({ replies: { [id]: await scripted(id, promptFor(now)) } }));
    graph.addEdge(START, id);
  }
  graph.addNode('join', (now) => ({ ...joined(now), replies: null }));
  graph.addEdge(AGENTS, 'join');
  graph.addConditionalEdges('join', ({ round }) => (round > ROUNDS ? END : AGENTS));
  const config = { recursionLimit: 2 * ROUNDS + 2, configurable: { thread_id: 'loop' } };
  return () => graph.compile({ checkpointer: newSaver() }).invoke({ round: 1, last: [] }, config);
}

const perRound = (run) => async () => {
  calls = 0;
  const start = performance.now();
  await run();
  const elapsed = performance.now() - start;
  assert.equal(calls, ROUNDS * AGENTS.length);
  return elapsed / ROUNDS;
};

const medians = await interleave(11, {
  plenum: perRound(onPlenum()),
  withSaver: perRound(onLangGraph(() => new MemorySaver())),
  withoutSaver: perRound(onLangGraph(() => undefined)),
});
console.log(JSON.stringify(medians));
