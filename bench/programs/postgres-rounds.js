// A council of five seats that disagrees anew in each round, on one PostgreSQL server. For each
// message it holds one council, and answers with the milliseconds of a round: five votes at once,
// and then a merge.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { council, DEFAULT_SEATS } from '../../dist/lib/plenum.js';
import { postgresStore } from '../../dist/lib/postgres.js';
import { scriptedSeat } from '../../dist/lib/testing.js';
import { councilSteps } from '../support/council-steps.js';
import { prose } from '../support/prose.js';

const [FIRST, LAST] = [2, 32];
const SEATS = DEFAULT_SEATS.map((_, index) => `seat-${index}`);
const [url, engine] = process.argv.slice(2);
const store = postgresStore(url);
const saver = PostgresSaver.fromConnString(url);
await saver.setup();

/** By round and kind of turn, what the scripted agent replied. */
const replies = new Map();

function optionsFor(watch) {
  const { id, launcher } = scriptedSeat('scripted', ({ round }) => ({
    says: prose(1000, round),
    objection: round < LAST ? prose(300, round) : undefined,
  }));
  async function launch(request) {
    const { round, kind } = request.turn;
    watch(round);
    const result = await launcher.launch(request);
    replies.set(`${round} ${kind === 'merge' ? kind : 'seat'}`, result.text);
    return result;
  }
  return { topic: prose(500), agents: [{ id, launcher: { ...launcher, launch } }], stallRounds: 0 };
}

const onPlenum = (watch) => council({ ...optionsFor(watch), store });

const sameCouncil = (watch) => councilSteps(optionsFor(watch));

/** No council at all: the steps only pass on replies that were recorded. */
function emptySteps(watch) {
  async function reply(round, kind) {
    watch(round);
    return JSON.parse(replies.get(`${round} ${kind}`) ?? 'null');
  }
  return { seat: (round) => reply(round, 'seat'), merge: (round) => reply(round, 'merge') };
}

/** Its state keeps only what the last round's steps returned. */
const onLangGraph = (stepsFor, durability) => async (watch) => {
  const steps = await stepsFor(watch);
  const votes = Annotation({ reducer: (old, more) => ({ ...old, ...more }), default: () => ({}) });
  const graph = new StateGraph(
    Annotation.Root({ round: Annotation(), document: Annotation(), votes }),
  );
  for (const [index, seat] of SEATS.entries()) {
    graph.addNode(seat, async ({ round }) => ({
      votes: { [seat]: await steps.seat(round, index) },
    }));
    graph.addEdge(START, seat);
  }
  graph.addNode('merge', async ({ round }) => ({
    round: round + 1,
    document: await steps.merge(round),
  }));
  graph.addEdge(SEATS, 'merge');
  graph.addConditionalEdges('merge', ({ round }) => (round > LAST ? END : SEATS));
  const config = {
    durability,
    recursionLimit: 3 * LAST,
    configurable: { thread_id: randomUUID() },
  };
  return graph.compile({ checkpointer: saver }).invoke({ round: 1 }, config);
};

/**
 * Counts rounds that are saved. Plenum's are once the next begins, and its minutes are no round.
 * LangGraph may save behind, so it is timed to its end.
 */
async function perRound(run) {
  const calls = [];
  const starts = [];
  await run((round) => {
    starts[round] ??= performance.now();
    calls[round] = (calls[round] ?? 0) + 1;
  });
  assert.deepEqual(calls.slice(FIRST, LAST), Array(LAST - FIRST).fill(SEATS.length + 1));
  const [end, rounds] = run === onPlenum ? [starts[LAST], LAST] : [performance.now(), LAST + 1];
  return (end - starts[FIRST]) / (rounds - FIRST);
}

const run = {
  plenum: onPlenum,
  sync: onLangGraph(sameCouncil, 'sync'),
  async: onLangGraph(sameCouncil, 'async'),
  empty: onLangGraph(emptySteps, 'async'),
}[engine];
await onPlenum(() => undefined);
process.on('message', async () => process.send(await perRound(run)));
process.on('disconnect', () => process.exit());
process.send('ready');
