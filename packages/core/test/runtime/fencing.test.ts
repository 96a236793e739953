import { expect, test } from '@jest/globals';
import { createMachine } from 'xstate';
import { decide, defineProtocol, openRun } from '../../src/api.js';
import { leaseLost, memoryJournal, type Journal } from '../../src/index.js';
import { owes } from '../../src/machines.js';
import { decideRun, tallyRun } from './support.js';

test('with a journal that fences nothing, a runner that was replaced has no outcome', async () => {
  const journal: Journal = { ...memoryJournal(), lock: () => memoryJournal().lock() };
  const successor = decideRun(({ round }) => (round === 1 ? { recommends: 'Redis' } : undefined));
  let takeover: Promise<unknown> | undefined;
  const stalled = decideRun(async ({ round }) => {
    await (takeover ??= decide({ ...successor.options, journal }));
    return round === 1 ? { recommends: 'Postgres' } : undefined;
  });

  await expect(decide({ ...stalled.options, journal })).rejects.toMatchObject({
    code: 'LEASE_LOST',
  });
  const run = await openRun(journal);
  expect(await run.result()).toEqual(await takeover);
  expect((await run.status()).usage.calls).toBe(successor.calls.length);
});

test('a runner that has lost its lease publishes nothing', async () => {
  const journal: Journal = { ...memoryJournal(), confirmLock: () => Promise.reject(leaseLost()) };
  let posts = 0;
  const poster = defineProtocol({
    name: 'poster',
    machine: createMachine({
      initial: 'posting',
      states: {
        posting: { ...owes(() => [{ type: 'publish', id: 'post' }]), on: { published: 'posted' } },
        posted: { type: 'final' },
      },
    }),
    turns: {},
    publish: () => void posts++,
  });
  const { agents } = tallyRun();
  await expect(poster({ input: {}, agents, journal })).rejects.toMatchObject({
    code: 'LEASE_LOST',
  });
  expect(posts).toBe(0);
  await poster({ input: {}, agents });
  expect(posts).toBe(1);
});
