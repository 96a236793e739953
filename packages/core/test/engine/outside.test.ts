import { describe, expect, test } from '@jest/globals';
import { answerQuestion, drive, giveDirection, openQuestions, outsideTurns } from '@plenum/core';
import { RunState, submitTurn, type Fact, type LaunchResult } from '@plenum/core';
import { deferred, hastyClock, outside, scripted, toyRun } from './toy-run.js';

function vote(task: string, agent: string, at = '2026-01-01T00:00:00.000Z'): Fact {
  const call = { agent, kind: 'vote', round: 1, attempt: 1 };
  return { type: 'turn.accepted', task, at, ...call, reply: '', value: 'yes' };
}

describe('facts that nothing is owed', () => {
  test('a late vote never counts for a newer round', async () => {
    const run = toyRun([scripted('a', 'no', 'yes'), outside('b')]);
    await run.journal.offer(vote('vote:1:b', 'b'));
    await drive(run);
    await run.journal.offer(vote('vote:1:b', 'b', '2026-01-02T00:00:00.000Z'));

    const { pause, snapshot } = await drive(run);
    expect(pause?.outside.map(({ id }) => id)).toEqual(['vote:2:b']);
    expect(snapshot.context.votes).toEqual({ a: 'yes' });
  });

  test("nobody votes in another's place", async () => {
    const run = toyRun([outside('a'), outside('b')]);
    await run.journal.offer(vote('vote:1:b', 'a'));
    expect((await drive(run)).snapshot.context.votes).toEqual({});
  });
});

describe('offers', () => {
  test('a reply is judged, sent back with its problems, and then accepted', async () => {
    const run = toyRun([outside('a')], { clock: hastyClock() });
    const state = () => RunState.restore(run);
    expect(await submitTurn(await state(), 'vote:1:a', 'perhaps')).toEqual(['Say yes or no.']);
    expect(await outsideTurns(await state())).toMatchObject([
      { attempt: 2, problems: ['Say yes or no.'] },
    ]);

    expect(await submitTurn(await state(), 'vote:1:a', 'yes')).toEqual([]);
    expect(await run.journal.read()).toEqual([]);
    expect((await drive(run)).pause).toBeUndefined();
    expect(await run.journal.offers()).toEqual([]);
  });

  test('the turn of a launched agent cannot be handed in', async () => {
    const state = await RunState.restore(toyRun([scripted('a', 'no')]));
    await expect(submitTurn(state, 'vote:1:a', 'yes')).rejects.toMatchObject({
      code: 'TURN_NOT_OWED',
    });
  });

  test('an offer that was journaled just before a crash is not journaled twice', async () => {
    const run = toyRun([outside('a'), outside('b')]);
    await run.journal.append(vote('vote:1:a', 'a'));
    await run.journal.offer(vote('vote:1:a', 'a'));
    expect((await drive(run)).facts).toHaveLength(1);
  });

  test('a runner takes an offer while another turn is still in flight', async () => {
    const slow = deferred<LaunchResult>();
    const run = toyRun([scripted('a', () => slow.promise), outside('b')], { clock: hastyClock() });
    const driving = drive(run);
    await submitTurn(await RunState.restore(run), 'vote:1:b', 'yes');
    while ((await run.journal.read()).length === 0) await new Promise(setImmediate);

    slow.resolve({ text: 'yes' });
    expect((await driving).pause).toBeUndefined();
  });

  test('direction reaches the turns to come, also after a restart', async () => {
    const a = scripted('a', 'yes');
    const run = toyRun([a]);
    await giveDirection(await RunState.restore(run), 'Mind the cost.');
    const { snapshot } = await drive(run);
    expect(a.requests[0]?.prompt).toContain('Mind the cost.');
    expect((await RunState.restore(run)).snapshot.context).toEqual(snapshot.context);
  });

  test('direction that comes after the last turn is reported as unheard', async () => {
    const run = toyRun([scripted('a', 'yes')]);
    const publish = async () => giveDirection(await RunState.restore(run), 'Too late.');
    await drive({ ...run, protocol: { ...run.protocol, publish } });
    expect(run.events.filter(({ event }) => event === 'warning')).toMatchObject([
      { message: expect.stringContaining('no agent has heard it') },
    ]);
  });
});

describe('questions', () => {
  test('without an answer a gate pauses; free text asks for changes and approves nothing', async () => {
    const run = toyRun([scripted('a', 'yes')], { onQuestion: undefined });
    const [gate] = (await drive(run)).pause?.questions ?? [];
    const state = await RunState.restore(run);
    await expect(answerQuestion(state, gate!, { choice: 'merge' })).rejects.toMatchObject({
      code: 'INVALID_ANSWER',
    });
    await answerQuestion(state, gate!, { text: 'approve it later' });

    expect((await drive(run)).pause?.questions).toMatchObject([{ id: 'gate:2' }]);
    expect(run.ports.posts).toEqual([]);
  });

  test('a question that is answered from elsewhere is withdrawn from the host', async () => {
    const asked = deferred<AbortSignal>();
    const onQuestion = (_: unknown, withdrawn: AbortSignal) => (
      asked.resolve(withdrawn),
      deferred<undefined>().promise
    );
    const run = toyRun([scripted('a', 'yes')], { onQuestion, clock: hastyClock() });
    const driving = drive(run);
    const withdrawn = await asked.promise;

    const state = await RunState.restore(run);
    await answerQuestion(state, openQuestions(state)[0]!, { choice: 'approve' });
    expect((await driving).pause).toBeUndefined();
    expect(withdrawn.aborted).toBe(true);
  }, 5000);

  test('with `only`, no agent is called and nobody is asked', async () => {
    const a = scripted('a', 'yes');
    const run = toyRun([a]);
    await drive(run, { only: ['publish'] });
    await run.journal.offer(vote('vote:1:a', 'a'));
    expect((await drive(run, { only: ['publish'] })).pause?.reason).toBe('gate');
    expect(a.requests).toEqual([]);
  });
});
