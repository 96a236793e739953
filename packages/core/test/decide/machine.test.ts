import { expect, test } from '@jest/globals';
import { createActor } from 'xstate';
import { decideMachine, pending, type DecideEvent } from '../../src/machines.js';

const hash = (name: string | number): string => String(name).padEnd(64, '.');

function start(maxRounds = 12) {
  const input = { options: hash('options'), peers: ['a', 'b'], maxRounds };
  const actor = createActor(decideMachine, { input }).start();
  const owed = () => pending(actor.getSnapshot()).filter((task) => task.type === 'turn');
  const replies = (value: object): DecideEvent[] =>
    owed().map(({ id, agent, kind, round }) => {
      const fact = { type: 'turn.accepted', task: id, at: '', agent, kind, round, attempt: 1 };
      return { ...fact, reply: hash(agent), value } as DecideEvent;
    });
  const playRound = (round: number): void => {
    for (const fact of replies({ verdict: 'REVISE', draft: hash(`draft${round}`) }))
      actor.send(fact);
    for (const fact of replies({ draft: hash(`text${round}`), disagreements: hash(round) }))
      actor.send(fact);
  };
  return { actor, owed, replies, playRound };
}

test('without input it starts, is owed nothing and has not converged', () => {
  const snapshot = createActor(decideMachine, { input: undefined }).start().getSnapshot();
  expect(snapshot.value).toEqual({ deliberating: 'drafting' });
  expect(pending(snapshot)).toEqual([]);
});

test('a task names the text that it judges, so a late endorsement counts for no other', () => {
  const { actor, owed, replies, playRound } = start();
  playRound(1);
  expect(owed()[0]?.id).toContain('text1');
  const late = replies({ verdict: 'CONVERGED', draft: hash('text1') });
  playRound(2);
  const before = actor.getSnapshot().context;
  for (const fact of late) actor.send(fact);
  expect(actor.getSnapshot().context).toBe(before);
});

test("one peer cannot hand in another's endorsement", () => {
  const { actor, replies, playRound } = start();
  playRound(1);
  for (const fact of replies({ verdict: 'CONVERGED', draft: hash('text1') })) {
    actor.send({ ...fact, agent: 'a' } as DecideEvent);
  }
  expect(actor.getSnapshot().context.endorsers).toEqual(['a']);
});

test('it is finished only once the document is written', () => {
  const { actor, replies, playRound } = start();
  playRound(1);
  for (const fact of replies({ verdict: 'CONVERGED', draft: hash('text1') })) actor.send(fact);
  expect(actor.getSnapshot()).toMatchObject({ value: 'concluding', status: 'active' });
  actor.send({ type: 'published', task: pending(actor.getSnapshot())[0]?.id ?? '', at: '' });
  expect(actor.getSnapshot()).toMatchObject({ value: 'converged', status: 'done' });
});

test('its context is no larger after 90 rounds than after 10', () => {
  const { actor, playRound } = start(100);
  const sizes = Array.from({ length: 90 }, (_, index) => {
    playRound(index + 1);
    return JSON.stringify(actor.getSnapshot().context).length;
  });
  expect(actor.getSnapshot().context.round).toBe(91);
  expect(sizes[89]).toBe(sizes[9]);
});
