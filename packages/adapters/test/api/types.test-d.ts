// Never run. `npm run typecheck` compiles it against the source, and e2e/packaging against an
// installed package. Each `@ts-expect-error` fails to compile if the misuse below it is allowed.
import { accepted, council, decide, defineProtocol, fromRun, openRun, parley } from 'plenum';
import type { DecideOptions, Pause, RunEvent } from 'plenum';
import { claude, type LanguageModelLike } from 'plenum/adapters';
import { councilMachine, decideMachine, parleyMachine, pending } from 'plenum/machines';
import type { Task } from 'plenum/machines';
import { createActor, initialTransition, toPromise } from 'xstate';
import { machine, poll } from './poll.js';

type Same<TOne, TOther> = 0 extends 1 & TOne
  ? false
  : [TOne, TOther] extends [TOther, TOne]
    ? true
    : false;

/** `is<string>()(value)` compiles only if the value's type is exactly that, and not `any`. */
declare function is<TExpected>(): <TActual>(
  value: TActual,
  ...mismatch: Same<TActual, TExpected> extends true ? [] : [never]
) => void;
declare const model: LanguageModelLike;

// Agents
const met = await council({ topic: '', agents: [claude(), model, async ({ prompt }) => prompt] });
// @ts-expect-error A name is not an agent.
await council({ topic: '', agents: ['claude'] });
// @ts-expect-error A function must return its reply.
await decide({ options: '', peers: [claude(), () => undefined] });
// @ts-expect-error There is no such track.
await parley({ task: '', participants: [], track: 'slow' });
// @ts-expect-error There is no such limit.
await parley({ task: '', participants: [], budget: { maxCost: 1 } });

// Results and events
// @ts-expect-error A paused council has decided nothing.
void met.decisions;
if (met.status === 'consensus') is<string[]>()(met.decisions);
else is<Pause>()(met.pause);

const idea = await parley({ task: '', participants: [model, model] });
is<'complete' | 'final' | 'abandoned' | 'paused'>()(idea.status);

declare const event: RunEvent;
if (event.event === 'turn_failed') is<string>()(event.agent);
// @ts-expect-error Only some events have an agent.
void event.agent;

// A choice is typed by the ids
const peers = [claude(), model];
const chosen = await decide({
  options: [
    { id: 'postgres', text: 'A table' },
    { id: 'redis', text: 'A stream' },
  ],
  peers: [claude(), async ({ prompt }) => prompt],
});
if (chosen.status !== 'paused') {
  is<'postgres' | 'redis' | null | undefined>()(chosen.positions[0]?.choice);
  switch (chosen.choice) {
    case 'postgres':
      is<'postgres'>()(chosen.choice);
      break;
    case 'redis':
    case null:
      break;
    default:
      chosen satisfies never;
  }
}
// @ts-expect-error There is no such choice.
void (chosen.choice === 'mysql');
const named = await decide.with({ name: 'mine' })({ options: '', choices: ['a', 'b'], peers });
is<'a' | 'b' | null | undefined>()(named.choice);
const choosing = createActor(fromRun(decide<'a' | 'b'>), {
  input: { options: [{ id: 'a', text: '' }], peers },
});
is<'a' | 'b' | null | undefined>()((await toPromise(choosing)).choice);
createActor(fromRun(decide), { input: { options: '', peers } });
// @ts-expect-error An option needs its text.
await decide({ options: [{ id: 'a' }], peers });
declare const released: DecideOptions;
is<string>()(released.options);

// Machines
const actor = createActor(councilMachine, { input: { maxRounds: 3 } });
is<Task[]>()(pending(actor.getSnapshot()));
is<number>()(actor.getSnapshot().context.round);
// @ts-expect-error There is no such tag.
actor.getSnapshot().hasTag('voting');
// @ts-expect-error There is no such event.
actor.send({ type: 'agree' });
// @ts-expect-error There is no such mode.
initialTransition(decideMachine, { options: '', peers: [], iteration: 'random' });
const [opened] = initialTransition(parleyMachine, { policy: { caps: { fixUpCycles: 9 } } });
// @ts-expect-error There is no such state.
opened.matches('rounds');

// Tasks, facts and results narrow by their tags
const referee = await council.referee({ topic: '', agents: [] });
for (const task of council.pending(referee.snapshot)) {
  if (task.type === 'checks') is<string>()(task.commit);
  if (task.type !== 'turn') continue;
  is<'brief' | 'position' | 'merge' | 'vote'>()(task.kind);
  if (task.kind === 'vote') is<string>()(task.seat.lens);
  // @ts-expect-error The facilitator holds no seat.
  if (task.kind === 'merge') void task.seat;

  const fact = await referee.judge(task, '');
  if (fact.type === 'turn.failed') is<string[] | undefined>()(fact.problems);
  else if (fact.kind === 'merge') is<string[]>()(fact.value.items);
  actor.send(fact);
}
is<'consensus' | 'paused'>()((await referee.result()).status);
for (const task of decide.pending(
  initialTransition(decideMachine, { options: '', peers: [] })[0],
)) {
  if (task.type === 'turn') is<'draft' | 'synthesis'>()(task.kind);
}
for (const task of parley.pending(opened)) {
  // @ts-expect-error Parley has no such turn.
  if (task.type === 'turn' && task.kind === 'vote') void task;
}

// A stored run's result is typed by the protocol that the caller names
const minutes = await (await openRun('id', { protocol: council })).result();
is<string[] | undefined>()(minutes?.decisions);
const decided = await (await openRun('id', { protocol: decide })).result();
is<string | undefined>()(decided?.document);
is<string | undefined>()((await (await openRun('id', { protocol: parley })).result())?.slug);
// @ts-expect-error Without one, only what every result has is known.
void (await (await openRun('id')).result())?.decisions;

// A variant keeps the types of its original
const variant = council.with({
  turns: {
    async vote(task, ...rest) {
      is<string>()(task.seat.title);
      return { ...(await council.turns.vote(task, ...rest)), timeoutMs: 1 };
    },
  },
});
is<'consensus' | 'paused'>()((await variant({ topic: '', agents: [] })).status);
// @ts-expect-error A turn yields what the machine's event holds.
council.with({ turns: { merge: () => ({ prompt: '', accept: () => accepted(7) }) } });

// A whole run as an actor
const child = createActor(fromRun(council), { input: { topic: '', agents: [] } });
child.on('phase_changed', ({ round }) => is<number>()(round));
is<'consensus' | 'paused'>()((await toPromise(child)).status);
// @ts-expect-error A council needs its topic.
createActor(fromRun(council), { input: { agents: [] } });

// A protocol of your own
const polled = await poll({ input: { voters: [] }, agents: [] });
if (polled.status === 'completed') is<number>()(polled.output);
await openRun('id', { protocols: [poll] });
// @ts-expect-error The input is the machine's.
await poll({ input: { voter: 'a' }, agents: [] });
// @ts-expect-error Each kind of turn needs its definition.
defineProtocol({ name: 'x', machine, turns: {} });
const wrong = { guess: () => ({ prompt: '', accept: () => accepted('seven') }) };
// @ts-expect-error A validator yields what the machine's event holds.
defineProtocol({ name: 'x', machine, turns: wrong });
