import type { JsonObject } from './json.js';
import type { Access, Launcher } from './launcher.js';
import type { Scope } from './protocol.js';
import type { TurnTask } from './task.js';
import type { View } from './workspace.js';

/**
 * One kind of turn, declared once: what the agent sees, what it may do, and what counts as a
 * reply. `delivery` says how this agent works, so a prompt can inline what it cannot open.
 */
export type TurnDefinition<TContext, TPorts, TTask extends TurnTask = TurnTask> = {
  // Typed as a method, like the rest of `Protocol`, so that a host can hold runs of any protocol.
  define(
    task: TTask,
    scope: Scope<TContext, TPorts>,
    delivery: Launcher['delivery'],
  ): TurnPlan | Promise<TurnPlan>;
}['define'];

export interface TurnPlan<TValue = unknown> {
  /** Put what all agents and rounds share first: providers cache a common prefix. */
  prompt: string;
  data: JsonObject;
  access: Access;
  /** Defaults to an empty directory. */
  view?: View;
  /** The file that holds the reply. Without one, the reply is the agent's final message. */
  output?: string;
  schema?: Record<string, unknown>;
  /** Says which other new files are collected with the reply. All other writes are dropped. */
  collects?: (path: string) => boolean;
  /** Defaults to 30 minutes. */
  timeoutMs?: number;
  preferFast?: boolean;
  /** The gate: the fields that the machine needs, or the problems that go back to the author. */
  accept(reply: Reply): Checked<TValue> | Promise<Checked<TValue>>;
}

export interface Reply {
  /** Empty if the agent delivered nothing. */
  text: string;
  /** Whether the text is the content of the `output` file or a message. */
  from: 'file' | 'message';
  /** The files that `collects` asked for. */
  extras: Record<string, string>;
  /** The problems of each earlier reply to this task that was sent back. */
  sentBack: readonly (readonly string[])[];
  /** The reply is on record as accepted, perhaps by an earlier version: newer rules do not apply. */
  recorded?: boolean;
}

export type Checked<TValue> =
  | { ok: true; value: TValue; warnings?: string[] }
  /** `quote` is the author's own part of the reply, where that is not all of it. */
  | { ok: false; problems: string[]; quote?: string };

export const accepted = <TValue>(value: TValue, warnings: string[] = []): Checked<TValue> => ({
  ok: true,
  value,
  warnings,
});

export const rejected = (...problems: string[]): Checked<never> => ({ ok: false, problems });
