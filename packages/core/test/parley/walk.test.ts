import assert from 'node:assert/strict';
import { beforeAll, expect, test } from '@jest/globals';
import { getInitialMicrosteps, getMicrosteps, transition, type AnyStateNode } from 'xstate';
import { getAdjacencyMap } from 'xstate/graph';
import { pending } from '../../src/engine/owing.js';
import type { Task } from '../../src/engine/task.js';
import type { ParleyFact } from '../../src/protocols/parley/machine/facts.js';
import { parleyMachine, type ParleySnapshot } from '../../src/protocols/parley/machine/machine.js';
import type { IdeaInput, Policy } from '../../src/protocols/parley/record.js';
import { TRACKS } from '../../src/protocols/parley/tracks.js';

const participants = ['ann', 'bo'];
const ASKED = { topic: 'note-1', from: 'ann', text: 'Which one?' };
const ORPHAN = { reviewer: 'gone', severity: 'MAJOR', title: 'Loses data' };
const idea = (policy: Partial<Policy>, rest: IdeaInput = {}): IdeaInput => ({
  policy: { participants, checks: 'checks', ...policy },
  ...rest,
});
const designed = {
  design: {
    final: 'plan',
    draft: { hash: 'draft', collapsed: false, signoffs: { ann: 'accept', bo: 'accept' } },
  },
} as const;
const families = { ann: 'Claude', bo: 'Claude' };

const STARTS: Record<string, IdeaInput> = {
  fast: idea({ track: 'fast' }, { translateTo: 'English' }),
  standard: idea({ track: 'standard', requireDiversity: true, families }),
  deliberation: idea({ track: 'deliberation' }),
  'a strict gate': idea({ track: 'deliberation', strictGate: true }, designed),
  auto_implement: idea({ track: 'deliberation', autoImplement: true }, designed),
  "the user's plan": idea(
    { track: 'deliberation', designOnly: true },
    { design: { round: 0, draft: { hash: 'draft', collapsed: true, signoffs: {} } } },
  ),
  'a lone candidate': idea(
    { participants: ['ann'], observers: ['cy'], track: 'fast', designOnly: true },
    { status: 'candidate' },
  ),
  'a pull request': idea({ track: 'fast' }, { ...designed, merged: false }),
  'a design in a pull request': idea({ designOnly: true }, { ...designed, merged: false }),
  'no participants': idea({ participants: [] }),
};

const reached = new Set<string>();
const endings = new Map<string, Set<unknown>>();

/** Every way in which a task can be answered. */
function answersTo(task: Task, { context }: ParleySnapshot): object[] {
  if (task.type === 'publish') return [{ type: 'published' }];
  if (task.type === 'checks') {
    return [true, false].map((passed) => ({
      type: 'checks.ran',
      results: [{ passed, command: 'test', output: '' }],
    }));
  }
  if (task.type === 'question') {
    return task.choices.map(({ id }) => ({ type: 'user.answered', choice: id }));
  }
  const { build, policy } = context.idea;
  const commit = `c${build.deliveries}`;
  const verdicts = ['accept', 'reserve', 'block'].map((verdict) => ({ verdict }));
  const asking = { notes: [{ blocking: ASKED }] };
  const values: Record<string, object[]> = {
    analysis: [{}, { floor: 'standard' }, { deferred: true, ...asking }],
    'cross-review': [{ objects: false }, { objects: true }],
    consensus: [{ collapsed: policy.track === 'fast' }],
    signoff: [...verdicts, { verdict: 'accept', ...asking }],
    observation: [{}],
    translation: [{}],
    final: [{}, asking],
    implement: [{ commit }],
    review: [{ findings: 0 }, { findings: 1 }],
    'review-consensus': [{ fixes: 0 }, { fixes: 1 }, { fixes: 0, setAside: [ORPHAN] }],
    'review-signoff': [...verdicts, { verdict: 'accept', ...asking }],
    'fix-up': [{ commit }, { commit: build.commit }],
    'goal-check': ['pass', 'fail', 'unsure'].map((verdict) => ({ verdict })),
  };
  return (values[task.kind] ?? []).map((value) => ({
    ...task,
    type: 'turn.accepted',
    value: { hash: task.id, ...value },
  }));
}

/** What tells states apart. Counters stop at their caps, so that the graph is finite. */
function abstract(snapshot: ParleySnapshot): string {
  const { idea: record, outbox } = snapshot.context;
  const { design, build, policy } = record;
  const { crossReviews, fixUpCycles } = TRACKS[policy.track];
  const designing = design.final === undefined;
  const objects = Object.values(design.filed).some((file) => file?.objects);
  const verdicts = Object.values((designing ? design.draft : build.consensus)?.signoffs ?? {});
  return JSON.stringify([
    [
      snapshot.value,
      outbox.length,
      policy.track,
      pending(snapshot).length,
      record.questions.length > 0,
    ],
    [verdicts.includes('block'), verdicts.includes('reserve')],
    build.round === 1 && build.consensus?.setAside?.length,
    designing && [Math.min(design.round, crossReviews.most + 2), objects],
    [Math.min(build.round, fixUpCycles + 2), Math.min(build.checks?.failures ?? 0, 3)],
    [build.idle, build.consensus?.fixes, Object.values(build.reviews).map((it) => it?.findings)],
  ]);
}

function assertStep(before: ParleySnapshot, fact: ParleyFact, after: ParleySnapshot): void {
  const { status, design, build, policy } = after.context.idea;
  const where = `${fact.task} in ${JSON.stringify(before.value)}`;
  assert.equal(pending(after).length === 0, after.status === 'done', `Stuck after ${where}`);
  assert.ok(
    !pending(after).some(
      ({ id, type }) => id === fact.task && type !== 'publish' && id !== `question:${ASKED.topic}`,
    ),
    where,
  );

  if (design.final !== undefined) {
    for (const agent of policy.participants) {
      assert.match(
        design.draft?.signoffs[agent] ?? 'none',
        /accept|reserve/,
        `Final after ${where}`,
      );
    }
  }
  if (status !== 'complete' || before.context.idea.status === 'complete') return;
  assert.doesNotMatch(fact.task, /-cap-|checks-|stalled-/, `A cap completed the idea: ${where}`);
  const signers =
    policy.track === 'deliberation' ? policy.participants : Object.keys(build.reviews);
  assert.ok(signers.length > 0 && !build.outdated, where);
  for (const agent of signers)
    assert.match(build.consensus?.signoffs[agent] ?? '', /accept|reserve/);
  assert.equal(build.consensus?.fixes, 0, where);
  const hash = build.consensus.hash.slice(0, 7);
  const ruled = after.context.idea.rulings[`absent-reviewer-0${build.round}-${hash}-1`];
  if (build.consensus.setAside?.length) assert.equal(ruled, 'accept', where);
  assert.equal(build.checks?.failures, 0, where);
  assert.ok(build.checks.task.startsWith(`checks:${build.commit}:`), where);
  if (policy.strictGate) assert.ok(Object.values(build.reviews).every((it) => it?.findings === 0));
  if (policy.strictGate || policy.autoImplement) assert.notEqual(build.goal, undefined, where);
}

function note(microsteps: readonly (readonly [ParleySnapshot, unknown])[]): void {
  for (const [{ _nodes }] of microsteps) for (const { id } of _nodes) reached.add(id);
}

function walk(input: IdeaInput): Set<unknown> {
  note(getInitialMicrosteps(parleyMachine, input));
  const graph = getAdjacencyMap(parleyMachine, {
    input,
    serializeState: abstract,
    events: (snapshot: ParleySnapshot) => {
      const [task] = pending(snapshot);
      const answers = task ? answersTo(task, snapshot) : [];
      return answers.map((answer) => ({ ...answer, task: task?.id, at: '' }) as ParleyFact);
    },
  });
  const ends = new Set<unknown>();
  for (const { state, transitions } of Object.values(graph)) {
    if (state.status === 'done') ends.add(state.value);
    for (const { event, state: next } of Object.values(transitions)) {
      assertStep(state, event, next);
      if (event.type !== 'published') note(getMicrosteps(parleyMachine, state, event));
      else note([[next, undefined]]);
    }
  }
  return ends;
}

beforeAll(() => {
  for (const [name, input] of Object.entries(STARTS)) endings.set(name, walk(input));
});

test.each(Object.keys(STARTS).slice(0, 5))('%s can be completed or abandoned', (name) => {
  expect([...(endings.get(name) ?? [])]).toEqual(expect.arrayContaining(['complete', 'abandoned']));
});

test('the walks reach every state of the machine', () => {
  const ids = (node: AnyStateNode): string[] => [
    node.id,
    ...Object.values(node.states).flatMap(ids),
  ];
  // A branch that moves is news from outside, so that cap is met only by starting again.
  const outdated = { commit: 'c1', round: 3, outdated: true, reviews: { bo: { findings: 0 } } };
  note(
    getInitialMicrosteps(
      parleyMachine,
      idea({ checks: undefined }, { ...designed, build: outdated }),
    ),
  );
  expect(ids(parleyMachine.root).filter((id) => !reached.has(id))).toEqual([]);
});

test('a fact that is not owed changes nothing', () => {
  const [[start]] = getInitialMicrosteps(parleyMachine, STARTS.standard).slice(-1);
  const [task] = pending(start);
  const [answer] = answersTo(task, start);
  for (const wrong of [{ task: 'analysis:0:ann:' }, { agent: 'eve' }, { kind: 'signoff' }]) {
    const fact = { ...answer, task: task.id, at: '', ...wrong } as ParleyFact;
    expect(transition(parleyMachine, start, fact)[0].context).toEqual(start.context);
  }
});

test('every state says what it is for', () => {
  const undescribed = (node: AnyStateNode): string[] => [
    ...(node.description ? [] : [node.id]),
    ...Object.values(node.states).flatMap(undescribed),
  ];
  expect(undescribed(parleyMachine.root)).toEqual([]);
});
