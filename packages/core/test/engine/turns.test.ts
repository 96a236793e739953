import { describe, expect, test } from '@jest/globals';
import { drive, LIMITS } from '@plenum/core';
import { failing, hastyClock, scripted, toyRun } from './toy-run.js';

describe('repairs', () => {
  test('an invalid reply goes back to its own author, with its problems and its words', async () => {
    const [a, b] = [scripted('a', 'perhaps', 'yes'), scripted('b', 'yes')];
    const { pause } = await drive(toyRun([a, b]));

    expect(pause).toBeUndefined();
    expect(a.requests[1]?.turn).toMatchObject({ attempt: 2, problems: ['Say yes or no.'] });
    expect(a.requests[1]?.prompt).toContain('perhaps');
    expect(b.requests.map(({ prompt }) => prompt)).toEqual(['Round 1: yes or no?\n']);
  });

  test('after two repairs the run pauses, and resuming asks no sibling again', async () => {
    const [a, b] = [scripted('a', '?', '?', '?', 'yes'), scripted('b', 'yes')];
    const run = toyRun([a, b]);

    expect((await drive(run)).pause).toMatchObject({
      reason: 'failed',
      failures: [{ task: { agent: 'a' }, failure: { code: 'INVALID_REPLY' } }],
    });
    expect(a.requests).toHaveLength(3);
    expect(run.ports.posts).toEqual([]);

    expect((await drive(run)).usage.calls).toBe(5);
    expect(b.requests).toHaveLength(1);
    expect(run.ports.posts).toEqual(['carried in round 1']);
  });

  test.each([
    ['an empty reply', { text: ' \n' }, /empty/],
    ['a reply over the limit', { text: 'y'.repeat(LIMITS.replyBytes + 1) }, /larger than 1 MiB/],
    [
      'a reply cut off, even if it looks whole',
      { ...failing('PROVIDER_TRUNCATED'), text: 'yes' },
      /cut off/,
    ],
  ])('%s is sent back', async (_, result, problem) => {
    const a = scripted('a', result, 'yes');
    await drive(toyRun([a]));
    expect(a.requests[1]?.turn.problems).toEqual([expect.stringMatching(problem)]);
  });

  test('a valid reply with a bad exit counts, with a warning', async () => {
    const run = toyRun([scripted('a', { ...failing('PROVIDER_EXIT'), text: 'yes' })]);
    expect((await drive(run)).usage.calls).toBe(1);
    expect(run.events).toContainEqual(
      expect.objectContaining({
        event: 'warning',
        message: expect.stringContaining('ended badly'),
      }),
    );
  });

  test('a launcher that throws fails only its own turn', async () => {
    const a = scripted('a', () => Promise.reject(new Error('boom')));
    const { pause, snapshot } = await drive(toyRun([a, scripted('b', 'yes')]));
    expect(pause?.message).toBe('a failed its vote turn: boom (PROVIDER_EXIT).');
    expect(snapshot.context.votes).toEqual({ b: 'yes' });
  });
});

describe('provider failures', () => {
  test('a rate limit is retried three times, after waits that double', async () => {
    const clock = hastyClock();
    const a = scripted('a', failing('PROVIDER_RATE_LIMITED'));
    expect((await drive(toyRun([a], { clock }))).pause?.reason).toBe('failed');
    expect(clock.waits).toEqual([1000, 2000, 4000]);
    expect(a.requests).toHaveLength(4);
  });

  test('the wait that a provider asks for is kept, and uses up no repair', async () => {
    const clock = hastyClock();
    const a = scripted('a', '?', failing('PROVIDER_UNAVAILABLE', 7000), '?', 'yes');
    expect((await drive(toyRun([a], { clock }))).pause).toBeUndefined();
    expect(clock.waits[0]).toBe(7000);
    expect(a.requests[2]?.turn.problems).toEqual(['Say yes or no.']);
  });

  test.each([
    failing('PROVIDER_AUTH_REQUIRED'),
    failing('PROVIDER_QUOTA_EXHAUSTED'),
    failing('PROVIDER_TIMEOUT'),
    failing('PROVIDER_RATE_LIMITED', 3_600_000),
  ])('$failure.code pauses after one call and keeps the siblings', async (result) => {
    const a = scripted('a', result, 'yes');
    const { pause, snapshot } = await drive(toyRun([a, scripted('b', 'yes')]));
    expect(pause?.failures.map(({ failure }) => failure)).toEqual([result.failure]);
    expect(a.requests).toHaveLength(1);
    expect(snapshot.context.votes).toEqual({ b: 'yes' });
  });
});

test("the run's timeout outranks the agent's, which outranks the default", async () => {
  const a = scripted('a', 'yes');
  const slow = { ...a, timeouts: { default: 5, vote: 7 } };
  await drive(toyRun([a]));
  await drive(toyRun([slow]));
  await drive(toyRun([slow], { timeoutMs: 9 }));
  expect(a.requests.map(({ timeoutMs }) => timeoutMs)).toEqual([1_800_000, 7, 9]);
});
