import { initialTransition, transition } from 'xstate';
import type { AnyStateMachine, EventFromLogic, InputFrom, SnapshotFrom } from 'xstate';

export function firstSnapshot<TMachine extends AnyStateMachine>(
  machine: TMachine,
  input: InputFrom<TMachine>,
): SnapshotFrom<TMachine> {
  return initialTransition<AnyStateMachine>(machine, input)[0] as SnapshotFrom<TMachine>;
}

export function nextSnapshot<TMachine extends AnyStateMachine>(
  machine: TMachine,
  snapshot: SnapshotFrom<TMachine>,
  event: EventFromLogic<TMachine>,
): SnapshotFrom<TMachine> {
  // XState's `transition` computes the initial snapshot on every call, which costs more than the
  // step itself. This wrapper hands it the current snapshot instead.
  const started = {
    getInitialSnapshot: () => snapshot,
    getPersistedSnapshot: () => snapshot,
    transition: machine.transition.bind(machine),
  };
  return transition(started, snapshot, event)[0] as SnapshotFrom<TMachine>;
}
