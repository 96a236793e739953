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
  // `transition` starts its logic anew on every call, which for a machine costs more than the step.
  const started = {
    getInitialSnapshot: () => snapshot,
    getPersistedSnapshot: () => snapshot,
    transition: machine.transition.bind(machine),
  };
  return transition(started, snapshot, event)[0] as SnapshotFrom<TMachine>;
}
