import type { AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import type { RunEvent } from './events.js';
import type { CheckResult, Fact } from './fact.js';
import type { TextStore } from './journal.js';
import { isObject } from './json.js';
import type { Pause } from './pause.js';
import type { ChecksTask, PublishTask } from './task.js';
import type { Awaitable, TurnDefinition } from './turn-definition.js';

/** The part of a protocol that the loop uses: its machine, and how each kind of task is done. */
export interface Rules<TSnapshot extends { context: unknown } = AnySnapshot, TPorts = unknown> {
  /** Lower-case words joined by hyphens. A stored run names its protocol by it. */
  name: string;
  machine: AnyStateMachine;
  turns: Readonly<Record<string, TurnDefinition<TSnapshot['context'], TPorts>>>;
  /** Where the run stands, for users. Default: the top-level state, and the context's `round`. */
  phase?(snapshot: TSnapshot): Phase;
  /** Reads the machine's input. Default: the input of the plan. */
  load?(ports: TPorts): unknown;
  /** Changes whenever what `load` reads does. Only for a record that others can write too. */
  revision?(ports: TPorts): Promise<string>;
  /**
   * Does a `publish` task. After a crash it may be asked for the same one again. With `refused`
   * the run pauses, and tries again when it is resumed.
   */
  publish?(task: PublishTask, scope: Scope<TSnapshot['context'], TPorts>): unknown;
  /**
   * Runs after each publication, to push it, say. If it changes the record, that is treated as an
   * outside edit, and the machine restarts.
   */
  onPublished?(scope: Scope<TSnapshot['context'], TPorts>): Awaitable<void>;
  /** Does a `checks` task. */
  runChecks?(task: ChecksTask, scope: Scope<TSnapshot['context'], TPorts>): Promise<CheckResult[]>;
  /** Announces a pause where people will look for it. */
  onPause?(pause: Pause, scope: Scope<TSnapshot['context'], TPorts>): Awaitable<void>;
}

/** A snapshot of any machine, with its context unknown instead of `any`. */
export interface AnySnapshot extends Pick<
  AnyMachineSnapshot,
  'status' | 'getMeta' | 'hasTag' | 'matches'
> {
  readonly context: unknown;
  readonly value: unknown;
  readonly output: unknown;
  readonly machine: AnyStateMachine;
}

export interface Phase {
  phase: string;
  round: number;
}

/** What a protocol's code gets for every task. */
export interface TaskScope<TContext> {
  readonly context: TContext;
  /** Holds each accepted reply under the hash that its fact has as `reply`. */
  readonly texts: TextStore;
  readonly signal: AbortSignal | undefined;
}

/** All that a protocol's code is given of a run. `TPorts` is what it needs from outside. */
export interface Scope<TContext = unknown, TPorts = unknown> extends TaskScope<TContext> {
  readonly snapshot: AnySnapshot;
  readonly ports: TPorts;
  /** The journal so far, for what a context is too small to hold: usage, earlier rounds. */
  readonly facts: readonly Fact[];
  /** The facts that moved the machine, in the order in which it got them. */
  readonly counted: readonly Fact[];
  now(): string;
  emit(event: RunEvent): void;
  /** False if `emit` reaches nobody, so that an event need not be worked out. */
  readonly hasListener?: boolean;
}

export function phaseOf(protocol: Rules, snapshot: AnySnapshot): Phase {
  if (protocol.phase) return protocol.phase(snapshot);
  const { value, context } = snapshot;
  return {
    phase: isObject(value) ? Object.keys(value).join() : String(value),
    round: isObject(context) && typeof context.round === 'number' ? context.round : 1,
  };
}

export function isNewPhase(now: Phase, before: Phase | undefined): boolean {
  return now.phase !== before?.phase || now.round !== before.round;
}
