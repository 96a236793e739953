import type { AnyStateMachine, InputFrom, SnapshotFrom } from 'xstate';
import type { RunEvent } from './events.js';
import type { CheckResult, Fact } from './fact.js';
import type { TextStore } from './journal.js';
import type { Pause } from './pause.js';
import type { ProtocolSnapshot } from './owing.js';
import type { ChecksTask, PublishTask, Task } from './task.js';
import type { TurnDefinition } from './turn-definition.js';

/**
 * A machine that says what is owed, and the definitions of how each thing is done. `TPorts` is
 * whatever the protocol itself needs from outside, such as a transport or a place for minutes.
 */
export interface Protocol<TSnapshot extends ProtocolSnapshot, TPorts, TInput = unknown> {
  readonly name: string;
  readonly machine: AnyStateMachine;
  pending(snapshot: TSnapshot): Task[];
  /** Where the run stands, in the words that users see. */
  phase(snapshot: TSnapshot): { phase: string; round: number };
  /** By kind. `never` lets each definition name its own, narrower type of task. */
  readonly turns: Readonly<Record<string, TurnDefinition<TSnapshot['context'], TPorts, never>>>;
  /** Reads the machine's input. Starting from it and from the journal is all that resuming is. */
  load(ports: TPorts): TInput | Promise<TInput>;
  /** Changes whenever what `load` reads does. Only for a record that others can write too. */
  revision?(ports: TPorts): Promise<string>;
  /** It may resolve to a refusal that a person can mend. The run then pauses, and tries again later. */
  publish?(
    task: PublishTask,
    scope: Scope<TSnapshot['context'], TPorts>,
  ): Promise<void> | Promise<{ refused: string } | undefined>;
  /** Passes a publication on. If that changes the record, it counts as someone else's doing. */
  onPublished?(scope: Scope<TSnapshot['context'], TPorts>): Promise<void>;
  runChecks?(task: ChecksTask, scope: Scope<TSnapshot['context'], TPorts>): Promise<CheckResult[]>;
  /** Leaves word of a pause where people will look for it. */
  onPause?(pause: Pause, scope: Scope<TSnapshot['context'], TPorts>): Promise<void>;
}

/** What a task is performed with. */
export interface Scope<TContext, TPorts> {
  readonly context: TContext;
  readonly ports: TPorts;
  readonly texts: TextStore;
  /** The journal so far, for what a context is too small to hold: usage, earlier rounds. */
  readonly facts: readonly Fact[];
  readonly signal: AbortSignal | undefined;
  now(): string;
  emit(event: RunEvent): void;
}

/** Checks a protocol's parts against the types of its machine. */
export function defineProtocol<TMachine extends AnyStateMachine, TPorts>(
  protocol: Protocol<SnapshotFrom<TMachine>, TPorts, InputFrom<TMachine>> & { machine: TMachine },
): Protocol<SnapshotFrom<TMachine>, TPorts, InputFrom<TMachine>> {
  return protocol;
}
