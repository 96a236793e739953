import { createEmptyActor } from 'xstate';
import type { AnyStateMachine, EventFromLogic, InputFrom, SnapshotFrom } from 'xstate';

// What XState's `initialTransition` and `transition` compute. Those build an actor for each call,
// and so run the machine's start each time, which costs several times the step itself.

export function firstSnapshot<TMachine extends AnyStateMachine>(
  machine: TMachine,
  input: InputFrom<TMachine>,
): SnapshotFrom<TMachine> {
  return machine.getInitialSnapshot(inertScope(), input) as SnapshotFrom<TMachine>;
}

export function nextSnapshot<TMachine extends AnyStateMachine>(
  machine: TMachine,
  snapshot: SnapshotFrom<TMachine>,
  event: EventFromLogic<TMachine>,
): SnapshotFrom<TMachine> {
  return machine.transition(snapshot, event, inertScope()) as SnapshotFrom<TMachine>;
}

type ActorScope = Parameters<AnyStateMachine['transition']>[2];

let scope: ActorScope | undefined;

/** Machines are pure and spawn nothing, so one scope that runs no effect serves them all. */
function inertScope(): ActorScope {
  if (scope) return scope;
  const self = createEmptyActor() as unknown as ActorScope['self'];
  const ignore = (): void => undefined;
  const effects = { defer: ignore, emit: ignore, stopChild: ignore, actionExecutor: ignore };
  return (scope = { self, system: self.system, id: '', sessionId: '', logger: ignore, ...effects });
}
