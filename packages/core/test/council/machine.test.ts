import { expect, test } from '@jest/globals';
import { councilMachine, pending, type CouncilEvent } from '@plenum/core/machines';
import { createActor } from 'xstate';
import type { Task } from '../../src/engine/task.js';

/** An actor with no input at all, and scripted answers to what it is owed. */
function start() {
  const actor = createActor(councilMachine, { input: undefined }).start();
  const owed = () => pending(actor.getSnapshot());
  const answer = (task: Task, objections = 1): void => {
    const { round, document } = actor.getSnapshot().context;
    const value =
      task.type === 'turn' && task.kind === 'merge'
        ? {
            hash: String(round).padStart(64, 'f').split('').reverse().join(''),
            round,
            items: ['item'],
          }
        : { statement: 'hash', agreed: document?.items ?? [], objections, heard: 0 };
    const type =
      { turn: 'turn.accepted', question: 'user.answered' }[task.type as string] ?? 'published';
    actor.send({
      ...task,
      type,
      task: task.id,
      text: undefined,
      at: '',
      value,
      choice: 'continue',
    } as unknown as CouncilEvent);
  };
  const advanceTo = (round: number): void => {
    while (actor.getSnapshot().context.round < round) for (const task of owed()) answer(task);
  };
  return { actor, owed, answer, advanceTo };
}

test('starts without input, and is then owed five positions', () => {
  const { actor, owed } = start();
  expect(actor.getSnapshot().hasTag('position')).toBe(true);
  expect(owed()).toHaveLength(5);
});

test('counts neither a late vote for an older document nor one vote twice', () => {
  const { owed, answer, advanceTo } = start();
  advanceTo(2);
  const stale = owed();
  advanceTo(3);
  const current = owed();
  for (const task of stale) answer(task, 0);
  expect(owed()).toEqual(current);
  for (let times = 0; times < 5; times++) answer(current[0] as Task, 0);
  expect(owed()).toEqual(current.slice(1));
});

test('finishes only once the last seat has agreed and the minutes are out', () => {
  const { actor, owed, answer, advanceTo } = start();
  advanceTo(2);
  for (const task of owed()) {
    expect(actor.getSnapshot().hasTag('consensus')).toBe(false);
    answer(task, 0);
  }
  expect(actor.getSnapshot().status).toBe('active');
  for (const task of owed()) answer(task);
  expect(actor.getSnapshot()).toMatchObject({ status: 'done', value: 'consensus' });
});

test('holds no more in round 30 than in round 3', () => {
  const { actor, advanceTo } = start();
  const sizeAt = (round: number): number => {
    advanceTo(round);
    return JSON.stringify(actor.getSnapshot().context).replace(/\d+(?=[,}])/g, '0').length;
  };
  expect(sizeAt(3)).toBe(sizeAt(30));
});
