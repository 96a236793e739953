import { expect, test } from '@jest/globals';
import { drive } from '@plenum/core';
import { hastyClock, scripted, toyRun } from './toy-run.js';

const voters = (...steps: string[]) => ['a', 'b', 'c'].map((id) => scripted(id, ...steps));

test('a call budget holds among calls that start together, and across sittings', async () => {
  const run = toyRun(voters('yes'), { budget: { maxCalls: 2 } });
  for (let sitting = 0; sitting < 2; sitting++) {
    const { pause, usage } = await drive(run);
    expect(pause).toMatchObject({ reason: 'budget', budget: { limit: 'maxCalls' } });
    expect(usage.calls).toBe(2);
  }
  expect((await drive({ ...run, budget: { maxCalls: 3 } })).pause).toBeUndefined();
});

test.each([
  [6, ['no', 'yes']],
  [9, ['?', 'no', 'yes']],
])('a budget of exactly the %i calls needed is enough', async (maxCalls, steps) => {
  const { pause, usage } = await drive(toyRun(voters(...steps), { budget: { maxCalls } }));
  expect(pause).toBeUndefined();
  expect(usage.calls).toBe(maxCalls);
});

test('failed attempts count against the cost budget', async () => {
  const a = scripted('a', { text: '?', usage: { costUsd: 0.6 } });
  const { pause, usage } = await drive(toyRun([a], { budget: { maxCostUsd: 1 } }));
  expect(pause?.budget?.limit).toBe('maxCostUsd');
  expect(usage).toMatchObject({ calls: 2, cost_usd: 1.2 });
});

test('an unreported cost is unknown, and a cost budget says once that it cannot see it', async () => {
  const run = toyRun([scripted('a', 'no', 'yes')], { budget: { maxCostUsd: 1 } });
  expect((await drive(run)).usage).toMatchObject({ cost_usd: null, calls_without_cost: 2 });
  expect(run.events.filter(({ event }) => event === 'warning')).toHaveLength(1);
});

test('a time budget lets the call in flight finish, and starts afresh with each sitting', async () => {
  const clock = hastyClock();
  const slowNo = () => Promise.resolve((clock.advance(5000), { text: 'no' }));
  const run = toyRun([scripted('a', slowNo, 'yes')], { clock, budget: { maxWallClockMs: 1000 } });

  const { pause, snapshot } = await drive(run);
  expect(pause?.budget?.limit).toBe('maxWallClockMs');
  expect(snapshot.context.round).toBe(2);
  expect((await drive(run)).pause).toBeUndefined();
});

test('a call that was just journaled is not also counted as in flight', async () => {
  const late = (ticks: number, text: string) => async () => {
    for (let tick = 0; tick < ticks; tick++) await Promise.resolve();
    return { text };
  };
  for (let ticks = 0; ticks < 30; ticks++) {
    const agents = [scripted('a', late(10, '?'), 'yes'), scripted('b', late(ticks, 'yes'))];
    expect((await drive(toyRun(agents, { budget: { maxCalls: 3 } }))).pause).toBeUndefined();
  }
});
