import { describe, expect, test } from '@jest/globals';
import { createActor } from 'xstate';
import { council, decide, openRun } from '../../src/api.js';
import type { TurnTask } from '../../src/machines.js';
import { ownLoop, replyOf } from './own-loop.js';
import { councilRun, decideRun, PROTOCOLS } from './support.js';

describe.each(PROTOCOLS)('the referee of $name', ({ protocol, start, status }) => {
  const firstTurn = (referee: Awaited<ReturnType<typeof protocol.referee>>) =>
    protocol.pending(referee.snapshot)[0] as TurnTask;

  test('gives the prompts of a call, and facts that take an actor to the same end', async () => {
    const [called, own] = [start(), start()];
    await protocol({ ...called.options, instructions: 'Be brief.' });
    const referee = await protocol.referee({ ...own.options, instructions: 'Be brief.' });
    const actor = createActor(protocol.machine, { input: referee.input }).start();
    for (const fact of await ownLoop(referee, own.agents)) actor.send(fact);

    expect(actor.getSnapshot().status).toBe('done');
    expect(own.calls.map(({ prompt }) => prompt)).toEqual(called.calls.map(({ prompt }) => prompt));
    const { length } = called.calls;
    expect(await referee.result()).toMatchObject({
      status,
      usage: { calls: length, cost_usd: length },
    });
    const run = await openRun(own.journal, { protocols: [protocol] });
    expect(await run.verify()).toEqual({ outcome: status, violations: [], warnings: [] });
  });

  test('sends a bad reply back, and goes on after a restart', async () => {
    const { options, agents, calls } = start();
    const first = await protocol.referee(options);
    const task = firstTurn(first);
    const failed = await first.judge(task, 'Perhaps.');
    expect(failed).toMatchObject({ type: 'turn.failed', problems: [expect.any(String)] });

    const second = await protocol.referee(options);
    const repair = await second.prompt(firstTurn(second));
    expect(repair).toMatchObject({ id: task.id, attempt: 2 });
    expect(repair.prompt).toContain('Your last reply was not accepted');
    await second.judge(task, await replyOf(agents, repair));
    await expect(first.prompt(task)).rejects.toMatchObject({ code: 'TURN_NOT_OWED' });

    expect(await protocol(options)).toMatchObject({ status });
    expect(calls.filter(({ id }) => id === task.id)).toHaveLength(1);
  });

  test('has no outcome that its record has not earned', async () => {
    const referee = await protocol.referee(start().options);
    const invented = { ...firstTurn(referee), id: 'invented' };
    await expect(referee.judge(invented, 'yes')).rejects.toMatchObject({ code: 'TURN_NOT_OWED' });
    await expect(
      referee.perform({ type: 'publish', id: firstTurn(referee).id }),
    ).rejects.toMatchObject({ code: 'TURN_NOT_OWED' });
    expect(await referee.result()).toMatchObject({
      status: 'paused',
      pause: { reason: 'outside' },
    });
  });
});

test("a council's question is answered through its referee, without secrets", async () => {
  const { options, agents, calls } = councilRun();
  const env = { API_TOKEN: 'tok-1234567890abcdef' };
  const referee = await council.referee({ ...options, maxRounds: 1, env });
  await ownLoop(referee, agents, { text: `Mind the cost. ${env.API_TOKEN}` });
  expect(await referee.result()).toMatchObject({ status: 'consensus' });
  expect(calls.at(-1)?.prompt).toContain('Mind the cost. [redacted]');
});

test('a decision that waits for a ruling is a result, which an answer takes further', async () => {
  const { options, agents } = decideRun(({ agent, round }) =>
    agent === 'cy' && round === 2 ? { impasse: 'No.' } : {},
  );
  const referee = await decide.referee(options);
  await ownLoop(referee, agents);
  expect(await referee.result()).toMatchObject({ status: 'impasse', chosenBy: null });
  await ownLoop(referee, agents, { choice: 'pick_a' });
  expect(await referee.result()).toMatchObject({ status: 'impasse', chosenBy: 'user' });
});

test('a seat has not heard a direction that came after its prompt', async () => {
  const { options, agents, journal } = councilRun();
  await council({ ...options, budget: { maxCalls: 4 } });
  const referee = await council.referee(options);
  const tasks = council.pending(referee.snapshot) as TurnTask[];
  const turns = await Promise.all(tasks.map((task) => referee.prompt(task)));
  await (await openRun(journal)).answer('Not on a Friday.');
  for (const [index, turn] of turns.entries()) {
    await referee.judge(tasks[index]!, await replyOf(agents, turn));
  }
  expect(council.pending(referee.snapshot)).toMatchObject([{ kind: 'merge', round: 2 }]);
});

test('a reply is kept although another process holds the lock', async () => {
  const { options, agents, journal } = councilRun();
  const referee = await council.referee(options);
  const [task] = council.pending(referee.snapshot) as [TurnTask];
  const reply = await replyOf(agents, await referee.prompt(task));
  const unlock = await journal.lock();
  expect(await referee.judge(task, reply)).toMatchObject({ type: 'turn.accepted' });
  expect(council.pending(referee.snapshot)).toHaveLength(2);
  await unlock();
  expect(await referee.result()).toMatchObject({ usage: { calls: 1 } });
});
