import { createActor, type AnyMachineSnapshot, type AnyStateMachine } from 'xstate';
import type { StateValue } from 'xstate';
import type { Fact } from './fact.js';

/** Every state that these facts take a machine through, even those that it leaves at once. */
export function replayPath(machine: AnyStateMachine, input: unknown, facts: readonly Fact[]) {
  let first = machine.root;
  while (first.type === 'compound' && first.initial.target[0]) first = first.initial.target[0];
  const path = [first.path.join('.')];
  const actor = createActor(machine, {
    input,
    inspect(event) {
      if (event.type !== '@xstate.microstep') return;
      const state = dotted((event.snapshot as AnyMachineSnapshot).value as StateValue);
      if (state !== path.at(-1)) path.push(state);
    },
  }).start();
  for (const fact of facts) {
    if ((actor.getSnapshot() as AnyMachineSnapshot).status === 'active') actor.send(fact);
  }
  return path;
}

/** A state value as a path, such as `consensus.signing`. */
export function dotted(value: StateValue): string {
  if (typeof value === 'string') return value;
  const [[key, child] = ['']] = Object.entries(value);
  return child === undefined ? key : `${key}.${dotted(child)}`;
}
