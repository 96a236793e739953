import { expect, test } from '@jest/globals';
import { decide, fromRun } from 'plenum';
import { memoryJournal } from 'plenum/adapters';
import { scriptedPeer } from 'plenum/testing';
import { createActor, toPromise } from 'xstate';

const options = 'A or B';
const peers = [scriptedPeer('a'), scriptedPeer('b')];

test("the actor emits the run's events, and its output is the result", async () => {
  const actor = createActor(fromRun(decide), { input: { options, peers } });
  const types: string[] = [];
  actor.on('*', ({ type }) => types.push(type));

  expect(await toPromise(actor.start())).toMatchObject({ status: 'converged' });
  expect([types[0], types.at(-1)]).toEqual(['run_started', 'run_completed']);
});

test("bad input is the actor's error", async () => {
  const actor = createActor(fromRun(decide), { input: { options, peers: [] } });
  await expect(toPromise(actor.start())).rejects.toMatchObject({ code: 'TOO_FEW_AGENTS' });
});

test('stopping the actor stops its agents, and keeps the accepted turn', async () => {
  const journal = memoryJournal();
  const signals: AbortSignal[] = [];
  const hanging = scriptedPeer('b', ({ signal }) => new Promise(() => signals.push(signal)));
  let running: Promise<unknown> | undefined;
  const logic = fromRun((given: Parameters<typeof decide>[0]) => (running = decide(given)));
  const input = { options, journal, peers: [scriptedPeer('a'), hanging] };
  const actor = createActor(logic, { input });

  await new Promise((resolve) => actor.start().on('turn_completed', resolve));
  actor.stop();

  await expect(running).rejects.toMatchObject({ code: 'INTERRUPTED' });
  expect(signals.map(({ aborted }) => aborted)).toEqual([true]);
  expect(await decide({ options, peers, journal })).toMatchObject({ status: 'converged' });
  const accepted = (await journal.read()).filter(({ type }) => type === 'turn.accepted');
  expect(accepted).toHaveLength(5);
});
