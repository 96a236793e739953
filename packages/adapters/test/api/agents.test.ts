import { describe, expect, test } from '@jest/globals';
import { MockLanguageModelV3 } from 'ai/test';
import { council, decide, openRun, parley, planCouncil, planDecide, planParley } from 'plenum';
import type { AgentLike, RunOptions } from 'plenum';
import { claude, codex, memoryJournal, type FunctionTurn } from 'plenum/adapters';
import { memoryCodebase, memoryTransport, parleyReply } from 'plenum/testing';
import { scriptedPeer, scriptedSeat } from 'plenum/testing';
import { agreeable as councilReply } from '../../../core/test/council/script.js';
import { revise } from '../../../core/test/decide/support.js';

const deck = () =>
  ({ transport: memoryTransport(), codebase: memoryCodebase(), until: 'final' }) as const;

const model = (modelId: string, reply: object = {}) =>
  new MockLanguageModelV3({
    modelId,
    doGenerate: {
      content: [{ type: 'text', text: JSON.stringify(reply) }],
      finishReason: { unified: 'stop', raw: 'stop' },
      usage: { inputTokens: { total: 7 }, outputTokens: { total: 3 } },
    },
  });

const idsOf = async (peers: AgentLike[], synthesizer?: AgentLike) =>
  (await planDecide({ options: 'A or B', peers, synthesizer })).agents.map(({ id }) => id);

test('models and functions get ids that no other agent has', async () => {
  const critic = () => '';
  const peers = [critic, () => '', model('vendor/big:free'), critic, scriptedPeer('agent')];
  expect(await idsOf(peers)).toEqual(['critic', 'agent-2', 'big-free', 'critic-2', 'agent']);
});

test('a value that is given again for a part of its own is the same agent', async () => {
  const [one, two] = [model('one'), model('two')];
  expect(await idsOf([one, two], two)).toEqual(['one', 'two']);
  expect(await idsOf([one, two], model('two'))).toEqual(['one', 'two', 'two-2']);
  const plan = await planCouncil({ topic: 'Why?', agents: [one, two], facilitator: two });
  expect(plan.facilitator).toBe('two');
});

test('a preset without its parentheses is the preset', async () => {
  const plan = await planParley({ ...deck(), task: 'Do it', participants: [claude, codex] });
  expect(plan.agents.map(({ adapter }) => adapter)).toEqual(['claude', 'codex']);
});

test('a language model takes its turn', async () => {
  const peers = [model('m', revise('Plan M')), scriptedPeer('s')];
  const result = await decide({ options: 'A or B', peers, synthesizer: peers[1], maxRounds: 1 });
  expect(result).toMatchObject({ recommendation: 'Plan M', usage: { input_tokens: 7 } });
});

test('plain functions design an idea', async () => {
  const participants = [
    (turn: FunctionTurn) => parleyReply(turn),
    async (turn) => parleyReply(turn),
  ];
  const result = await parley({ ...deck(), task: 'Do it', participants });
  expect(result).toMatchObject({ status: 'final', slug: 'do-it' });
});

test('a stored council resumes with the same plain function', async () => {
  const [journal, agents] = [memoryJournal(), [councilReply]];
  const paused = await council({ topic: 'Why?', agents, journal, budget: { maxCalls: 2 } });
  expect(paused.status).toBe('paused');
  const result = await (await openRun(journal)).resume({ agents });
  expect(result).toMatchObject({ status: 'consensus', usage: { calls: 11 } });
});

describe.each<[string, (agents: never, options?: RunOptions) => Promise<unknown>]>([
  ['parley', (participants, more) => parley({ ...deck(), task: 'Do it', participants, ...more })],
  ['council', (agents, more) => council({ topic: 'Why?', agents, ...more })],
  ['decide', (peers, more) => decide({ options: 'A or B', peers, ...more })],
])('%s', (_, run) => {
  const two = [scriptedSeat('a'), scriptedSeat('b')];

  test.each([
    ['INVALID_OPTION', undefined, {}],
    ['INVALID_AGENT', ['claude', 'codex'], {}],
    ['INVALID_AGENT', [two[0], undefined], {}],
    ['DUPLICATE_AGENT', [two[0], scriptedSeat('a')], {}],
    ['INVALID_OPTION', two, { budget: { maxCost: 5 } }],
  ])('refuses bad input with %s, as its only event too', async (code, agents, more) => {
    const events: unknown[] = [];
    const running = run(agents as never, { ...more, onEvent: (event) => events.push(event) });
    await expect(running).rejects.toMatchObject({ name: 'UsageError', code });
    expect(events).toMatchObject([{ event: 'error', code }]);
  });
});

describe('scripted agents', () => {
  test("a seat's objection costs a round", async () => {
    const agent = scriptedSeat('a', ({ kind, round }) =>
      kind === 'vote' && round === 2 ? { objection: 'Too soon.' } : { says: 'Wait.' },
    );
    const result = await council({ topic: 'When?', agents: [agent] });
    expect(result).toMatchObject({ status: 'consensus', rounds: 3, decisions: ['Wait.'] });
  });

  test.each(['parallel_synthesized', 'parallel_revision', 'alternating'] as const)(
    'peers converge by default in %s, and not past an impasse',
    async (iteration) => {
      const run = (other: AgentLike) =>
        decide({ options: 'A or B', iteration, peers: [scriptedPeer('a'), other] });
      expect((await run(scriptedPeer('b'))).status).toBe('converged');
      const stuck = await run(scriptedPeer('b', () => ({ impasse: 'Never.' })));
      expect(stuck).toMatchObject({ escalation: { trigger: 'impasse' } });
    },
  );
});
