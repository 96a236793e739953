import { describe, expect, test } from '@jest/globals';
import {
  councilMachine,
  decideMachine,
  panelMachine,
  parleyMachine,
  pending,
} from 'plenum/machines';
import type { ParleyInput, Task } from 'plenum/machines';
import { createActor, initialTransition, transition } from 'xstate';
import type { AnyStateMachine, AnyStateNode } from 'xstate';

const participants = ['a', 'b', 'c', 'd'];

describe.each<[string, AnyStateMachine, object, object]>([
  ['parley', parleyMachine, { policy: { participants } }, { hash: 'h' }],
  ['council', councilMachine, {}, { statement: 'h', agreed: [], objections: 0, heard: 0 }],
  ['panel', panelMachine, { agents: participants }, { said: 'h', hasClaims: true }],
  ['decide', decideMachine, { options: 'h', peers: ['a', 'b'] }, { verdict: 'REVISE', draft: 'h' }],
])('the %s machine', (_, machine, input, value) => {
  const [start] = initialTransition(machine, input);
  const [first, ...others] = pending(start);
  const fact = { ...first, type: 'turn.accepted', task: first?.id, at: '', reply: 'h', value };

  test('is owed the same as an actor, restored from JSON, and under transition()', () => {
    const inspected: string[] = [];
    const actor = createActor(machine, {
      input,
      inspect: (seen) => void (seen.type === '@xstate.event' && inspected.push(seen.event.type)),
    }).start();
    actor.send(fact);
    const snapshot = JSON.parse(JSON.stringify(actor.getPersistedSnapshot()));

    expect(others.length).toBeGreaterThan(0);
    expect(pending(actor.getSnapshot())).toEqual(others);
    expect(pending(createActor(machine, { snapshot }).getSnapshot())).toEqual(others);
    expect(pending(transition(machine, start, fact)[0])).toEqual(others);
    expect(inspected).toContain('turn.accepted');
  });

  test('describes every state', () => {
    const below = (node: AnyStateNode): AnyStateNode[] =>
      Object.values(node.states).flatMap((child) => [child, ...below(child)]);
    const bare = below(machine.root).filter(({ description }) => !description);
    expect(bare.map(({ id }) => id)).toEqual([]);
  });

  test('ignores a turn that another agent answers', () => {
    const [next] = transition(machine, start, { ...fact, agent: 'stranger' });
    expect(pending(next)).toEqual(pending(start));
  });
});

describe("caps in Parley's input replace the track's", () => {
  const owed = (input: ParleyInput, caps = {}): Task[] =>
    pending(initialTransition(parleyMachine, { ...input, policy: { participants, caps } })[0]);

  test('for cross-reviews', () => {
    const filed = Object.fromEntries(participants.map((id) => [id, { objects: false }]));
    const afterAnalyses = { design: { filed } };
    const publishing = (caps = {}) => JSON.stringify(owed(afterAnalyses, caps));
    expect(publishing()).toContain('cross-review');
    expect(publishing({ crossReviews: { least: 0, most: 0 } })).toContain('"consensus"');
  });

  test('for reviewers, of whom there is always one', () => {
    const built = { design: { final: 'h' }, build: { implementer: 'a', commit: 'c' } };
    const counts = [undefined, 3, 0].map((reviewers) => owed(built, { reviewers }).length);
    expect(counts).toEqual([2, 3, 1]);
  });

  test('for fix-up cycles', () => {
    const consensus = { hash: 'h', fixes: 1, signoffs: { b: 'accept', c: 'accept' } } as const;
    const reviews = { b: { findings: 1 }, c: { findings: 0 } };
    const build = { implementer: 'a', commit: 'c', round: 3, fixUps: 2, reviews, consensus };
    const input = { design: { final: 'h' }, build };
    expect(owed(input)).toMatchObject([{ id: 'publish:escalate' }]);
    expect(owed(input, { fixUpCycles: 3 })).toMatchObject([{ kind: 'fix-up' }]);
  });
});
