import type { Checked, JsonObject, PublishTask, TextStore, TurnTask } from '@plenum/core';
import type { AnyStateMachine, ContextFrom, EventFromLogic } from 'xstate';

/** A machine whose states say what they are owed with `owes`, and how each thing is done. */
export interface ProtocolDefinition<TMachine extends AnyStateMachine> {
  /** Lower-case words joined by hyphens. A stored run names its protocol by it. */
  name: string;
  machine: TMachine;
  /** One for each kind of `TurnAccepted` among the machine's events. */
  turns: {
    [TKind in AcceptedBy<TMachine>['kind']]: (
      task: TurnTask<TKind>,
      scope: TaskScope<ContextFrom<TMachine>>,
    ) => Awaitable<TurnSpec<ValueOf<AcceptedBy<TMachine>, TKind>>>;
  };
  /** Does a `publish` task. After a crash it may be asked for the same one again. */
  publish?(task: PublishTask, scope: TaskScope<ContextFrom<TMachine>>): Awaitable<void>;
}

/** What a task is done with. */
export interface TaskScope<TContext> {
  readonly context: TContext;
  /** Holds each accepted reply under the hash that its fact has as `reply`. */
  readonly texts: TextStore;
  readonly signal: AbortSignal | undefined;
}

/** What an agent is asked, and what counts as its reply. */
export interface TurnSpec<TValue> {
  prompt: string;
  /** The prompt's inputs in structured form, for agents that are programs. */
  data?: JsonObject;
  /** A JSON Schema. The prompt then asks for it, and only a reply that fits reaches `accept`. */
  schema?: Record<string, unknown>;
  /** Lends an agent that has file tools a sealed copy of the project at `cwd`, to read. */
  readsProject?: boolean;
  /** Defaults to 30 minutes. */
  timeoutMs?: number;
  /**
   * The gate: `accepted(value)` with JSON for the machine, or `rejected(problem)`, which goes back
   * to the agent. `verify` calls it again, so the same reply must give the same value.
   */
  accept(reply: { text: string; json: unknown }): Awaitable<Checked<TValue>>;
}

type Awaitable<TValue> = TValue | Promise<TValue>;

type AcceptedBy<TMachine extends AnyStateMachine> = Extract<
  EventFromLogic<TMachine>,
  { type: 'turn.accepted'; kind: string }
>;

type ValueOf<TAccepted, TKind> = TAccepted extends { kind: infer TKinds; value: infer TValue }
  ? TKind extends TKinds
    ? TValue
    : never
  : never;
