// What a user's program does on any host. Every agent is scripted.
import { council, decide, parley } from 'plenum';
import { functionAgent, memoryJournal, modelAgent } from 'plenum/adapters';
import { scriptedPeer, scriptedSeat } from 'plenum/testing';
import { oneLine } from 'plenum/text';

const options = '# Where do jobs wait?\n\n- In Postgres\n- In Redis';
const topic = 'Do we ship on Friday?';
const context = [{ name: 'notes.md', text: '---\nowner: ops\n---\nNobody is on call.' }];

/** Drafts once, and then endorses. */
function frugal({ data, schema }) {
  const reasoning = 'A scripted reply.';
  const draft = `## Recommendation\n\nUse Postgres.\n\n## Reasoning\n\n${reasoning}\n\n## Alternatives\n\nRedis.\n`;
  if (!data.current)
    return { verdict: 'REVISE', reasoning, proposed_artifact: draft, concerns: [] };
  const verdict = JSON.stringify(schema).includes('"CONVERGED"') ? 'CONVERGED' : 'ACCEPT';
  return { verdict, reasoning, concerns: [] };
}

/** An AI SDK language model that streams an impasse. */
const stubborn = {
  specificationVersion: 'v3',
  provider: 'scripted',
  modelId: 'stubborn',
  doStream: async () => ({
    stream: new ReadableStream({
      start(stream) {
        const delta = '{"verdict":"IMPASSE","reasoning":"A scripted reply.","concerns":[]}';
        stream.enqueue({ type: 'text-delta', delta });
        stream.enqueue({ type: 'finish', finishReason: 'stop', usage: {} });
        stream.close();
      },
    }),
  }),
};

const peer = () =>
  scriptedPeer('hasty', ({ round }) => (round === 1 ? { recommends: 'Use Postgres.' } : {}));

/** `placeOf` gives the options that say where a run is kept. */
export async function deliberate(placeOf = () => ({ journal: memoryJournal() })) {
  const decision = await decide({
    options,
    context,
    peers: [peer(), frugal],
    ...placeOf('decide'),
  });
  const impasse = await decide({ options, peers: [stubborn, modelAgent('other', stubborn)] });

  let calls = 0;
  const agents = [scriptedSeat('seat', () => (calls++, { says: 'Ship it on Monday.' }))];
  const meeting = { topic, context, agents, ...placeOf('council') };
  const paused = await council({ ...meeting, budget: { maxCalls: 4 } });
  const resumed = await council({ ...meeting, budget: { maxCalls: 50 } });
  return {
    decide: [decision.status, oneLine(decision.recommendation)],
    models: impasse.status,
    council: [paused.status, resumed.status, resumed.decisions],
    calls,
  };
}

/** How each call that needs Node ends, and how many turns were taken in all. */
export async function overreach() {
  let calls = 0;
  const [a, b] = ['a', 'b'].map((id) => functionAgent(id, () => (calls++, '')));
  const worker = { id: 'worker', launcher: { ...b.launcher, delivery: 'workspace' } };
  const needs = {
    cwd: { cwd: '.' },
    runDir: { runDir: 'run' },
    output: { output: 'out.md' },
    context: { context: ['notes.md'] },
  };
  const refusal = (call) => call.then(String, ({ code, message }) => `${code}: ${message}`);
  const ends = { decide: {}, council: {} };
  for (const [name, more] of Object.entries({ ...needs, worker: {} })) {
    const agents = [a, name === 'worker' ? worker : b];
    ends.decide[name] = await refusal(decide({ options, peers: agents, ...more }));
    ends.council[name] = await refusal(council({ topic, agents, ...more }));
  }
  ends.parley = await refusal(parley({ task: topic, participants: [a, b] }));
  return { ...ends, calls };
}
