import { describe, expect, test } from '@jest/globals';
import {
  council,
  decide,
  defineProtocol,
  openRun,
  planCouncil,
  planDecide,
} from '../../src/api.js';
import {
  councilRun,
  decideRun,
  PROTOCOLS,
  tallyMachine,
  tallyTurns,
  warningsOf,
} from './support.js';

describe.each(PROTOCOLS)('$name', ({ name, protocol, start, status, kind }) => {
  const protocols = [protocol];

  test('gives `instructions` to every turn, and keeps them on resume', async () => {
    const { options, calls, journal, agents } = start();
    await protocol({ ...options, instructions: 'Answer in Welsh.', budget: { maxCalls: 1 } });
    await expect(protocol({ ...options, instructions: 'Be rude.' })).rejects.toMatchObject({
      code: 'RUN_MISMATCH',
    });
    const run = await openRun(journal, { protocols });
    expect(await run.resume({ agents })).toMatchObject({ status });
    expect(calls.length).toBeGreaterThan(2);
    for (const { prompt } of calls) expect(prompt).toContain('Answer in Welsh.');
    expect(await run.verify()).toMatchObject({ violations: [] });
  });

  test('gives `instructions` by kind to those turns alone', async () => {
    const { options, calls } = start();
    const result = await protocol({
      ...options,
      instructions: { [kind]: 'Cite.', speech: 'Sing.' },
    });
    expect(calls.map(({ prompt }) => prompt.includes('Cite.'))).toEqual(
      calls.map((call) => call.kind === kind),
    );
    expect(result.warnings).toEqual([expect.stringContaining('no "speech" turn')]);
  });

  test('takes empty `instructions` as none', async () => {
    const { options } = start();
    await protocol({ ...options, budget: { maxCalls: 1 } });
    expect(await protocol({ ...options, instructions: { [kind]: '' } })).toMatchObject({ status });
  });

  test('warns of an unknown option in a call, in openRun and in resume', async () => {
    const { options, journal } = start();
    const heard: string[] = [];
    const onEvent = warningsOf(heard);
    const result = await protocol({ ...options, onEvent, ...{ machine: {} } });
    expect(result.warnings).toEqual([
      `${name} has no option "machine", so it is ignored. Use ${name}.with({ machine }).`,
    ]);
    expect(heard.splice(0)).toEqual(result.warnings);

    const run = await openRun(journal, {
      protocols,
      onEvent,
      trust() {},
      ...{ protocl: protocol },
    });
    expect(heard).toEqual(['openRun has no option "protocl", so it is ignored.']);
    const { warnings } = await run.resume({ agents: [], ...{ maxCalls: 3 } });
    expect(warnings).toEqual([heard[0], `${name} has no option "maxCalls", so it is ignored.`]);
  });

  test.each(['maxCalls', 'maxCostUsd'])(
    'keeps %s until it is changed, or has paused the run',
    async (cap) => {
      const { options, journal, agents } = start();
      const stored = async () => (await (await openRun(journal, { protocols })).needs()).budget;
      const resume = async (budget?: object) =>
        (await openRun(journal, { protocols })).resume({ agents, budget });

      // Out of time at once, so nothing is spent.
      await protocol({ ...options, budget: { [cap]: 9, maxWallClockMs: 0 } });
      expect(await stored()).toEqual({ [cap]: 9 });
      await resume({ [cap]: 0 });
      expect(await stored()).toBeUndefined();

      await resume({ [cap]: 1, maxWallClockMs: 0 });
      let last: Promise<unknown> = Promise.resolve();
      const limit = <T>(call: () => Promise<T>) => (last = last.then(call)) as Promise<T>;
      expect(await protocol({ ...options, limit })).toMatchObject({
        pause: { budget: { limit: cap } },
        usage: { calls: 1 },
      });
      expect(await resume()).toMatchObject({ status });
    },
  );
});

test('a cap that is spent beside a failure stays', async () => {
  const failure = Object.assign(new Error('not logged in'), { code: 'PROVIDER_AUTH_REQUIRED' });
  const { options, calls } = councilRun(({ agent }) =>
    agent === 'ann' ? Promise.reject(failure) : {},
  );
  expect(await council({ ...options, budget: { maxCalls: 2 } })).toMatchObject({
    pause: { reason: 'failed' },
  });
  expect(await council(options)).toMatchObject({ pause: { reason: 'budget' } });
  expect(calls).toHaveLength(2);
});

test('a dry run warns of an unknown option too', async () => {
  const stray = { rounds: 2 };
  const plans = [
    await planCouncil({ ...councilRun().options, ...stray }),
    await planDecide({ ...decideRun().options, ...stray }),
  ];
  for (const { warnings } of plans) expect(warnings).toEqual([expect.stringContaining('"rounds"')]);
});

test.each([
  ['council', council, councilRun],
  ['decide', decide as never, decideRun as never],
] as const)(
  '%s shows a named text to its agents, and is bound to it',
  async (_, protocol, start) => {
    const { options, calls } = start();
    const context = [
      { name: 'schema.sql', text: 'CREATE TABLE jobs;\r\npassword = hunter2hunter2\r\n' },
    ];
    await protocol({ ...options, context });
    expect(calls[0]?.prompt).toMatch(/schema\.sql[^]*CREATE TABLE jobs;\npassword = \[redacted\]/);
    await expect(protocol(options)).rejects.toMatchObject({ code: 'RUN_MISMATCH' });
    await expect(protocol({ ...options, context: ['README.md'] })).rejects.toMatchObject({
      code: 'HOST_LACKS',
    });
    await expect(protocol({ ...options, context: [{ name: 'x' } as never] })).rejects.toMatchObject(
      { code: 'INVALID_OPTION' },
    );
  },
);

test("a plan's input cannot lose a key to Plenum's own", async () => {
  const prepare = () => ({ input: { voters: [], project: 'Apollo' }, agents: [] });
  const clashing = defineProtocol({
    name: 'x',
    machine: tallyMachine(),
    turns: tallyTurns,
    prepare,
  });
  await expect(clashing({})).rejects.toThrow('has the key "project"');
});

test.each([
  ['maximum', 0],
  ['minimal', 3],
] as const)('at %s agency, spent rounds lead to %i questions', async (agency, count) => {
  const { options, journal, agents } = decideRun();
  const asked: string[] = [];
  const onQuestion = ({ topic }: { topic: string }) => void asked.push(topic);
  const results = [
    await decide({ ...options, agency, maxRounds: 1, onQuestion }),
    await (await openRun(journal)).resume({ agents, onQuestion }),
    await (await openRun(journal, { onQuestion })).resume({ agents }),
  ];
  expect(results.map(({ status }) => status)).toEqual(Array(3).fill('max-rounds'));
  expect(asked).toHaveLength(count);
});
