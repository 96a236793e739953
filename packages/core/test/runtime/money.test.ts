import { describe, expect, test } from '@jest/globals';
import { scriptedPeer, scriptedSeat } from 'plenum/testing';
import { council, decide, openRun, planPanel } from '../../src/api.js';
import { functionAgent, memoryJournal } from '../../src/index.js';
import type { Agent, FunctionAgentOptions, Usage } from '../../src/index.js';
import { tally, warningsOf } from './support.js';

const pricing = { inputPerMTok: 2, outputPerMTok: 10 };
/** $3 at those prices. */
const TOKENS = { inputTokens: 1_000_000, outputTokens: 100_000 };

/** Scripted: it gives these replies in turn, and reports the same usage for each. */
function voter(id: string, usage: Usage, options?: FunctionAgentOptions, replies = ['yes']) {
  let calls = 0;
  return functionAgent(id, (turn) => (turn.reportUsage(usage), replies[calls++] ?? ''), options);
}
const vote = (...agents: Agent[]) => ({
  input: { voters: agents.map(({ id }) => id) },
  agents,
  journal: memoryJournal(),
});
const metered = ({ id, launcher }: Agent): Agent => ({
  id,
  pricing,
  launcher: {
    ...launcher,
    launch: async (it) => ({ ...(await launcher.launch(it)), usage: TOKENS }),
  },
});

describe('an estimate', () => {
  test('prices only the calls that report tokens and no cost, repairs included', async () => {
    const { usage } = await tally(
      vote(
        voter('priced', TOKENS, { pricing }, ['Perhaps.', 'yes']),
        voter('reporting', { ...TOKENS, costUsd: 0.5 }, { pricing }),
        voter('subscribed', TOKENS, { model: 'gpt-4o' }),
        voter('silent', {}, { pricing }),
      ),
    );
    expect(usage).toMatchObject({ calls: 5, cost_usd: 0.5, calls_without_cost: 4 });
    expect(usage).toMatchObject({ estimated_cost_usd: 6, estimated_calls: 2 });
  });

  test('prices cached tokens at their own prices, or else as input', async () => {
    const usage = { inputTokens: 1e6, cacheReadTokens: 5e5, cacheWriteTokens: 25e4 };
    const cheap = { ...pricing, cacheReadPerMTok: 0.5, cacheWritePerMTok: 4 };
    const cost = async (options: FunctionAgentOptions) =>
      (await tally(vote(voter('a', usage, options)))).usage.estimated_cost_usd;
    expect([await cost({ pricing: cheap }), await cost({ pricing })]).toEqual([1.75, 2]);
  });

  test('stays as it was when the prices change', async () => {
    const run = vote(voter('a', TOKENS, { pricing }));
    await tally(run);
    const agents = [voter('a', TOKENS, { pricing: { inputPerMTok: 99, outputPerMTok: 99 } })];
    expect((await tally({ ...run, agents })).usage.estimated_cost_usd).toBe(3);
  });

  test('is marked in a decision, which still verifies', async () => {
    const peers = ['a', 'b'].map((id) => metered(scriptedPeer(id)));
    const result = await decide({ options: 'Postgres or Redis?', peers });
    const { document } = result as { document: string };
    expect(document).toContain(`- Cost: $${result.usage.calls * 3}.0000 estimated`);
    expect(await decide.definition.verifyDocument?.('decision.md', document)).toMatchObject({
      violations: [],
    });
  });

  test.each([{ inputPerMTok: 1 }, { ...pricing, inputPerMTok: NaN }, { ...pricing, cached: 1 }, 3])(
    'is refused the pricing %j',
    async (bad) => {
      const run = vote(voter('a', TOKENS, { pricing: bad as never }));
      await expect(tally(run)).rejects.toMatchObject({ code: 'INVALID_OPTION', exitCode: 2 });
    },
  );
});

describe('a cap', () => {
  const stubborn = () => voter('a', TOKENS, { pricing }, ['?', '?', 'yes']);

  test.each([
    [{ maxCostUsd: 5 }, '$6.00 so far, of which $6.00 is estimated'],
    [{ maxTokens: 2e6 }, '2000000 tokens is spent: 2200000 so far'],
  ])('%j counts failed calls, and is lifted by its pause', async (budget, message) => {
    const run = vote(stubborn());
    expect(await tally({ ...run, budget })).toMatchObject({
      pause: { reason: 'budget', message: expect.stringContaining(message) },
      usage: { calls: 2 },
    });
    expect((await tally(run)).status).toBe('completed');
  });

  test('names the agents that it cannot see once, before the first call and in a plan', async () => {
    const agents = [
      voter('priced', TOKENS, { pricing }),
      voter('costed', { ...TOKENS, costUsd: 1 }, { reports: { tokens: true, cost: true } }),
      voter('counted', TOKENS, { reports: { tokens: true, cost: false } }),
      voter('unknown', {}),
    ];
    const budget = { maxCostUsd: 99, maxTokens: 1e9 };
    const said: string[] = [];
    await tally({
      ...vote(...agents),
      budget,
      onEvent: (it) => void said.push(it.event === 'warning' ? it.message : it.event),
    });
    const warnings = said.filter((line) => line.includes(' '));
    expect(warnings).toEqual([
      expect.stringMatching(/^The cost of counted's calls is unknown.*`pricing`/),
      expect.stringMatching(/^--max-cost cannot see unknown unless/),
      expect.stringMatching(/^--max-tokens cannot see unknown unless/),
    ]);
    expect(said.slice(0, said.indexOf('turn_started'))).toEqual(expect.arrayContaining(warnings));
    expect((await planPanel({ question: 'Why?', agents, budget })).warnings).toEqual(warnings);
  });

  test('warns of an agent with prices that turns out to report no tokens', async () => {
    const warnings: string[] = [];
    const run = vote(voter('a', {}, { pricing }));
    await tally({ ...run, budget: { maxCostUsd: 1 }, onEvent: warningsOf(warnings) });
    expect(warnings).toEqual([expect.stringContaining("The cost of a's calls is unknown")]);
  });

  test('warns of a call that broke off before it reported anything', async () => {
    const warnings: string[] = [];
    const { launcher } = voter('a', TOKENS);
    const failures = [{ code: 'PROVIDER_UNAVAILABLE', message: 'cut', retryAfterMs: 0 } as const];
    const launch: typeof launcher.launch = async (request) => {
      const failure = failures.pop();
      return failure ? { text: '', failure } : launcher.launch(request);
    };
    const run = vote({ id: 'a', pricing, launcher: { ...launcher, launch } });
    await tally({ ...run, budget: { maxCostUsd: 9 }, onEvent: warningsOf(warnings) });
    expect(warnings).toEqual([expect.stringContaining('A call to a failed before it reported')]);
  });

  test('holds when it is given as text, as from a variable', async () => {
    const budget = { maxTokens: '5' as never };
    expect(await tally({ ...vote(stubborn()), budget })).toMatchObject({ usage: { calls: 1 } });
  });

  test('with keepPause holds however often the call is repeated, until it is raised', async () => {
    const run = { ...vote(stubborn()), keepPause: true };
    const first = await tally({ ...run, budget: { maxTokens: 1 } });
    expect(first).toMatchObject({ pause: { reason: 'budget' }, usage: { calls: 1 } });
    expect([await tally(run), await tally(run)]).toEqual([first, first]);
    expect((await tally({ ...run, budget: { maxTokens: 1e9 } })).status).toBe('completed');
  });
});

test('with keepPause, a stalled council gets more rounds only by an answer', async () => {
  const journal = memoryJournal();
  const agents = [scriptedSeat('a', () => ({ objection: 'Too risky.' }))];
  const run = { topic: 'Ship?', agents, stallRounds: 1, journal, keepPause: true };
  const first = await council(run);
  expect(first).toMatchObject({ pause: { reason: 'escalation' } });
  expect(await council(run)).toEqual(first);

  await (await openRun(journal)).answer({ choice: 'continue' });
  const second = await council(run);
  expect(second.usage.calls).toBeGreaterThan(first.usage.calls);
  const released = await council({ ...run, keepPause: false });
  expect(released.usage.calls).toBeGreaterThan(second.usage.calls);
});

test.each([{ onLive: true }, { tracing: {} }])('%j is refused before any call', async (bad) => {
  const run = { ...vote(voter('a', TOKENS)), ...(bad as object) };
  await expect(tally(run)).rejects.toMatchObject({ code: 'INVALID_OPTION', exitCode: 2 });
});
