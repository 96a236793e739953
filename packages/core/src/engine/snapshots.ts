import { transition } from 'xstate';
import type {
  AnyActorLogic,
  AnyStateMachine,
  EventFromLogic,
  InputFrom,
  SnapshotFrom,
} from 'xstate';

export function firstSnapshot<TMachine extends AnyStateMachine>(
  machine: TMachine,
  input: InputFrom<TMachine>,
): SnapshotFrom<TMachine> {
  // XState's `initialTransition` starts the machine twice. This wrapper's one step starts it once.
  const blank = { status: 'active', output: undefined, error: undefined } as const;
  const logic: AnyActorLogic = machine;
  const starting: AnyActorLogic = {
    getInitialSnapshot: () => blank,
    getPersistedSnapshot: () => blank,
    transition: (_snapshot, _event, scope) => logic.getInitialSnapshot(scope, input) as unknown,
  };
  return transition(starting, blank, { type: 'start' })[0] as SnapshotFrom<TMachine>;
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
