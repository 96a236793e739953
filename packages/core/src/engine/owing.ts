import { answers, type Fact } from './fact.js';
import type { Task } from './task.js';

/** Lists the tasks that a state waits for, given the machine's context. */
export type Duty<TContext> = (context: TContext) => Task[];

/** The part of an XState snapshot that the engine reads. */
export interface ProtocolSnapshot<TContext = unknown> {
  readonly context: TContext;
  readonly status: string;
  readonly value: unknown;
  getMeta(): Record<string, unknown>;
}

/**
 * Declares what a state is owed. Spread it into the state: `pending` then lists those tasks, and
 * a fact that answers one of them, and no other fact, runs the machine's `record` action.
 *
 * ```ts
 * signing: { ...owes(signoffs), always: { guard: 'allSigned', target: 'finalizing' } }
 * ```
 *
 * `onHold` lists tasks that nobody may start for now, but whose answers count if they exist.
 */
export function owes<TContext>(duty: Duty<TContext>, onHold?: Duty<TContext>) {
  const record = {
    guard: function isOwed({ context, event }: { context: TContext; event: Fact }): boolean {
      return [...duty(context), ...(onHold?.(context) ?? [])].some((task) => answers(event, task));
    },
    actions: 'record',
  } as const;
  return {
    meta: { owes: duty, onHold },
    on: {
      'turn.accepted': record,
      published: record,
      'checks.ran': record,
      'user.answered': record,
    },
  };
}

/** Every task that a machine is owed in this snapshot. A finished machine is owed nothing. */
export function pending(snapshot: ProtocolSnapshot): Task[] {
  return tasksOf(snapshot, 'owes');
}

/** The tasks that may not be started now, but whose answers count if they arrive. */
export function tasksOnHold(snapshot: ProtocolSnapshot): Task[] {
  return tasksOf(snapshot, 'onHold');
}

function tasksOf(snapshot: ProtocolSnapshot, key: 'owes' | 'onHold'): Task[] {
  if (snapshot.status !== 'active') return [];
  return Object.values(snapshot.getMeta()).flatMap(
    (meta) =>
      (meta as Partial<Record<string, Duty<unknown>>> | undefined)?.[key]?.(snapshot.context) ?? [],
  );
}
