import type { ReplySchema } from '../documents/schema.js';
import type { JsonObject } from './json.js';
import type { Access, Launcher } from './launcher.js';
import type { Scope } from './protocol.js';
import type { TurnTask } from './task.js';
import type { View } from './workspace.js';

export type Awaitable<TValue> = TValue | Promise<TValue>;

/**
 * One kind of turn, declared once: what the agent sees, what it may do, and what counts as a
 * reply. `delivery` says how this agent works, so a prompt can inline what it cannot open.
 */
export type TurnDefinition<
  TContext,
  TPorts,
  TTask extends TurnTask = TurnTask,
  TValue = unknown,
> = {
  // A method's parameters are bivariant, which lets the engine hold the turns of any protocol.
  define(
    task: TTask,
    scope: Scope<TContext, TPorts>,
    delivery: Launcher['delivery'],
    /** What the agent is launched with. `timeoutMs` is set if it replaces the turn's own. */
    launch?: Pick<Launcher, 'model' | 'effort'> & { timeoutMs?: number },
  ): Awaitable<TurnSpec<TValue>>;
}['define'];

export const DEFAULT_TIMEOUT_MS = 30 * 60_000;

/** What an agent is asked, and what counts as its reply. */
export interface TurnSpec<TValue = unknown, TJson = unknown> {
  /** Put what all agents and rounds share first: providers cache a common prefix. */
  prompt: string;
  /** The prompt's inputs in structured form, for agents that are programs. */
  data?: JsonObject;
  /**
   * A JSON Schema, or a Standard Schema such as zod's. The prompt then ends by asking for it, and
   * only a reply that fits reaches `accept`.
   */
  schema?: ReplySchema<TJson>;
  /** An example of the JSON, which the prompt shows in place of the schema. */
  example?: string;
  /** Lends an agent that has file tools a sealed copy of the project at `cwd`, to read. */
  readsProject?: boolean;
  /** What an agent with file tools is lent. Default: an empty directory. */
  view?: View;
  /** What it may do there. Default: `read` with a view, and `none` without. */
  access?: Access;
  /** The file of the view that holds the reply. Without one, it is the agent's final message. */
  output?: string;
  /** Says which other new files are collected with the reply. All other writes are dropped. */
  collects?: (path: string) => boolean;
  /** Defaults to 30 minutes. */
  timeoutMs?: number;
  /** Use the agent's fast model, unless the user chose one. */
  preferFast?: boolean;
  /**
   * The validator: `accepted(value)` with JSON for the machine, or `rejected(problem)`, which goes
   * back to the agent. `verify` calls it again, so the same reply must give the same value.
   */
  accept(reply: Reply<TJson>): Awaitable<Checked<TValue>>;
  /** For a value that may rightly differ when `verify` works it out again. Default: equal JSON. */
  matches?(recorded: TValue, again: TValue): boolean;
}

export interface Reply<TJson = unknown> {
  /** Empty if the agent delivered nothing. */
  text: string;
  /** The value that fits the turn's `schema`. */
  json: TJson;
  /** Whether the text is the content of the `output` file or a message. */
  from: 'file' | 'message';
  /** The files that `collects` asked for. */
  extras: Record<string, string>;
  /** The problems of each earlier reply to this task that was sent back. */
  sentBack: readonly (readonly string[])[];
  /** The reply is on record as accepted, perhaps by an earlier version: newer rules do not apply. */
  recorded?: boolean;
}

/** A validator's verdict. Make one with `accepted` or `rejected`. */
export type Checked<TValue> =
  /** `shown` becomes the `text` of the `turn_completed` event, for a person to read at once. */
  | { ok: true; value: TValue; warnings?: string[]; shown?: string }
  /**
   * `quote` is what the agent is shown of its rejected reply, by default all of it. With `keep`,
   * that text is stored with the `turn.failed` fact, so that the repair can be compared with it.
   */
  | { ok: false; problems: string[]; quote?: string; keep?: boolean };

/** Accepts a reply. The machine gets `value`, and the user gets the warnings. */
export const accepted = <TValue>(value: TValue, warnings: string[] = []): Checked<TValue> => ({
  ok: true,
  value,
  warnings,
});

/** Rejects a reply. Its agent is told the problems and asked again. */
export const rejected = (...problems: string[]): Checked<never> => ({ ok: false, problems });

/** Returns the spec as it is. Through it, TypeScript types `json` by the turn's schema. */
export function turn<TValue, TJson>(spec: TurnSpec<TValue, TJson>): TurnSpec<TValue, TJson> {
  return spec;
}
