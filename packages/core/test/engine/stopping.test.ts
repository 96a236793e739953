import { expect, test } from '@jest/globals';
import { createMachine } from 'xstate';
import { drive, InterruptedError, type LaunchRequest, type LaunchResult } from '@plenum/core';
import { deferred, failing, scripted, toyRun } from './toy-run.js';

function untilAborted({ signal }: LaunchRequest): Promise<LaunchResult> {
  return new Promise((resolve) =>
    signal?.addEventListener('abort', () => resolve(failing('INTERRUPTED'))),
  );
}

function abortingAt(name: string) {
  const abort = new AbortController();
  const onEvent = ({ event }: { event: string }) => void (event === name && abort.abort());
  return { signal: abort.signal, onEvent };
}

test('an abort stops the turns in flight and keeps those that were accepted', async () => {
  const [a, b] = [scripted('a', untilAborted, 'yes'), scripted('b', 'yes')];
  const run = toyRun([a, b]);
  await expect(drive({ ...run, ...abortingAt('turn_completed') })).rejects.toThrow(
    InterruptedError,
  );

  expect((await drive(run)).pause).toBeUndefined();
  expect([a.requests.length, b.requests.length]).toEqual([2, 1]);
});

test('an abort cuts a backoff short', async () => {
  const a = scripted('a', failing('PROVIDER_RATE_LIMITED', 290_000));
  await expect(drive(toyRun([a], abortingAt('turn_failed')))).rejects.toThrow(InterruptedError);
  expect(a.requests).toHaveLength(1);
});

test('an abort does not wait for an answer that never comes', async () => {
  const abort = new AbortController();
  const onQuestion = () => (setImmediate(() => abort.abort()), deferred<undefined>().promise);
  const run = toyRun([scripted('a', 'yes')], { signal: abort.signal, onQuestion });
  await expect(drive(run)).rejects.toThrow(InterruptedError);
}, 5000);

test('a run that is aborted beforehand calls nobody', async () => {
  const a = scripted('a', 'yes');
  await expect(drive(toyRun([a], { signal: AbortSignal.abort() }))).rejects.toThrow(
    InterruptedError,
  );
  expect(a.requests).toEqual([]);
});

test("when the journal fails for one turn, a sibling's paid turn still lands", async () => {
  const failed = deferred();
  const b = scripted('b', () => failed.promise.then(() => ({ text: 'yes' })));
  const run = toyRun([scripted('a', 'yes'), b]);
  const append: typeof run.journal.append = (fact) =>
    fact.task.endsWith(':a')
      ? (failed.resolve(), Promise.reject(new Error('disk full')))
      : run.journal.append(fact);

  await expect(drive({ ...run, journal: { ...run.journal, append } })).rejects.toThrow('disk full');
  expect((await run.journal.read()).map(({ task }) => task)).toEqual(['vote:1:b']);
});

test('a publication that failed is made on resuming, without another call or question', async () => {
  const a = scripted('a', 'yes');
  const run = toyRun([a]);
  const protocol = { ...run.protocol, publish: () => Promise.reject(new Error('refused')) };
  await expect(drive({ ...run, protocol })).rejects.toThrow('refused');

  await drive({ ...run, onQuestion: undefined });
  expect(run.ports.posts).toEqual(['carried in round 1']);
  expect(a.requests).toHaveLength(1);
});

test('a machine that is still owed a turn after its answer does not buy it again', async () => {
  const a = scripted('a', 'yes');
  const run = toyRun([a]);
  const task = { type: 'turn', id: 'unheard', kind: 'vote', agent: 'a', round: 1 } as const;
  const machine = createMachine({ context: { directions: [] }, meta: { owes: () => [task] } });
  const protocol = { ...run.protocol, machine };
  await expect(drive({ ...run, protocol })).rejects.toMatchObject({ code: 'PROTOCOL_STUCK' });
  expect(a.requests).toHaveLength(1);
});
