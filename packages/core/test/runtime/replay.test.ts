import { describe, expect, test } from '@jest/globals';
import { council, openRun } from '../../src/api.js';
import type { Fact } from '../../src/index.js';
import { councilRun, PROTOCOLS, withFacts } from './support.js';

describe.each(PROTOCOLS)('the journal of $name', ({ protocol, start, status }) => {
  async function edited(edit: (facts: Fact[]) => Fact[]) {
    const { options, journal, calls } = start();
    await protocol(options);
    calls.length = 0;
    const run = await openRun(await withFacts(journal, edit), { protocols: [protocol] });
    return { run, calls, agents: options.agents };
  }

  test.each([
    ['of a task that never existed', { task: 'invented' }],
    ['from an agent that did not owe it', { agent: 'mallory' }],
  ])('does not hold with a turn %s', async (_, forged) => {
    const { run, calls, agents } = await edited((facts) => [...facts, { ...facts[0]!, ...forged }]);
    expect(await run.verify()).toMatchObject({
      outcome: 'invalid',
      violations: [{ message: expect.stringContaining('answers nothing that was owed') }],
    });
    await expect(run.resume({ agents })).rejects.toMatchObject({ code: 'PROTOCOL_CHANGED' });
    expect(calls).toEqual([]);
  });

  test('holds with a turn that came twice, or late', async () => {
    const { run } = await edited((facts) => [facts[0]!, ...facts, { ...facts[0]!, at: 'later' }]);
    expect(await run.verify()).toEqual({ outcome: status, violations: [], warnings: [] });
    expect(await run.resume()).toMatchObject({ status });
  });
});

test("a text that a protocol's own check cannot read is a violation", async () => {
  const { options, journal } = councilRun();
  await council(options);
  const { input, ...manifest } = (await journal.readManifest())!;
  const empty = await withFacts(journal, () => []);
  await empty.writeManifest({ ...manifest, input: { ...(input as object), output: 'minutes.md' } });
  const read = () => Promise.reject(new Error('It is unreadable.'));
  const host = { name: 'test', files: { resolve: () => 'minutes.md', read } as never };
  expect(await (await openRun(empty, { host })).verify()).toMatchObject({
    violations: [{ message: 'It is unreadable.' }],
  });
});
