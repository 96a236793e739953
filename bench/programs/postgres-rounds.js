// A council of five seats that disagrees anew in each round, on one PostgreSQL server. Prints the
// milliseconds of a round: five votes at once, and then a merge.
//
// Plenum holds its real council, and builds each prompt and validates each reply. LangGraph is a
// graph of the same shape that is handed the same replies, and keeps only the last round's.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { Annotation, END, START, StateGraph } from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { council, DEFAULT_SEATS } from '../../dist/lib/plenum.js';
import { postgresStore } from '../../dist/lib/postgres.js';
import { scriptedSeat } from '../../dist/lib/testing.js';
import { prose } from '../support/prose.js';
import { interleave } from '../support/sampling.js';

const [FIRST, LAST] = [2, 32];
const SEATS = DEFAULT_SEATS.map((_, index) => `seat-${index}`);
const url = process.argv[2];
const store = postgresStore(url);
const saver = PostgresSaver.fromConnString(url);
await saver.setup();

/** By round and kind of turn, what Plenum's scripted agents replied. */
const replies = new Map();

function onPlenum(watch) {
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
  const agents = [{ id, launcher: { ...launcher, launch } }];
  return council({ topic: prose(500), agents, stallRounds: 0, store });
}

const onLangGraph = (durability) => (watch) => {
  async function reply(round, kind) {
    watch(round);
    return JSON.parse(replies.get(`${round} ${kind}`) ?? 'null');
  }
  const votes = Annotation({ reducer: (old, more) => ({ ...old, ...more }), default: () => ({}) });
  const graph = new StateGraph(
    Annotation.Root({ round: Annotation(), document: Annotation(), votes }),
  );
  for (const seat of SEATS) {
    graph.addNode(seat, async ({ round }) => ({ votes: { [seat]: await reply(round, 'seat') } }));
    graph.addEdge(START, seat);
  }
  graph.addNode('merge', async ({ round }) => ({
    round: round + 1,
    document: await reply(round, 'merge'),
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
const perRound = (run) => async () => {
  const calls = [];
  const starts = [];
  await run((round) => {
    starts[round] ??= performance.now();
    calls[round] = (calls[round] ?? 0) + 1;
  });
  assert.deepEqual(calls.slice(FIRST, LAST), Array(LAST - FIRST).fill(SEATS.length + 1));
  const [end, rounds] = run === onPlenum ? [starts[LAST], LAST] : [performance.now(), LAST + 1];
  return (end - starts[FIRST]) / (rounds - FIRST);
};

await onPlenum(() => undefined);
const medians = await interleave(11, {
  plenum: perRound(onPlenum),
  sync: perRound(onLangGraph('sync')),
  async: perRound(onLangGraph('async')),
});
console.log(JSON.stringify(medians));
await Promise.all([store.close(), saver.end()]);
