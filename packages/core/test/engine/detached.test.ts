import { describe, expect, test } from '@jest/globals';
import { drive, takeDetachedTurn } from '@plenum/core';
import { failing, scripted, toyRun } from './toy-run.js';

describe('a turn taken without the lock', () => {
  test('is left on offer, and counts once a runner has journaled it', async () => {
    const [a, b] = [scripted('a', 'yes'), scripted('b', 'yes')];
    const run = toyRun([a, b]);
    await takeDetachedTurn(run, 'vote:1:a');
    expect(await run.journal.read()).toEqual([]);
    expect(b.requests).toHaveLength(0);

    const { pause } = await drive(run, { only: ['publish'] });
    expect(pause?.outside.map(({ id }) => id)).toEqual(['vote:1:b']);
  });

  test('is not bought again, whether it is on offer or journaled', async () => {
    const a = scripted('a', 'yes');
    const run = toyRun([a, scripted('b', 'yes')]);
    await takeDetachedTurn(run, 'vote:1:a');
    await takeDetachedTurn(run, 'vote:1:a');
    await drive(run, { only: ['publish'] });
    await takeDetachedTurn(run, 'vote:1:a');
    expect(a.requests).toHaveLength(1);
  });

  test('counts the calls on offer against the budget', async () => {
    const run = toyRun([scripted('a', 'yes'), scripted('b', 'yes')], { budget: { maxCalls: 1 } });
    await takeDetachedTurn(run, 'vote:1:a');
    expect(await takeDetachedTurn(run, 'vote:1:b')).toMatchObject({ reason: 'budget' });
  });

  test('is interrupted, not failed, when the run is stopped', async () => {
    const stop = new AbortController();
    const stopped = scripted('a', () => {
      stop.abort();
      return Promise.resolve(failing('INTERRUPTED'));
    });
    const run = toyRun([stopped], { signal: stop.signal });
    await expect(takeDetachedTurn(run, 'vote:1:a')).rejects.toMatchObject({ code: 'INTERRUPTED' });
  });
});
