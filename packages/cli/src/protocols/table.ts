import type { AnswerTo, Budget, PausedResult, Plan, RunOptions } from '@plenum/adapters/library';
import type { Selection } from '../agents/selection.js';
import type { Scenario } from '../demo/scenario.js';
import type { Context, NamedProtocol } from '../shell/context.js';
import type { Flag, RunFlags } from '../shell/run-flags.js';
import type { DryRun } from '../views/dry-run.js';

/** All that the CLI and MCP know of a protocol. */
interface Table<TFlags, TOptions, TResult> {
  protocol: NamedProtocol & {
    (options: TOptions): Promise<TResult | PausedResult>;
    prepare(options: TOptions): Promise<Plan>;
  };
  /** Rows of the skill's table: what the user wants, the command, and the result. */
  examples: readonly (readonly [string, string, string])[];
  /** The text that the command needs, as in `<topic>`, and its help. */
  argument?: readonly [string, string];
  flags: readonly Flag[];
  /** The flags that MCP always sets. */
  toolFlags?: Partial<TFlags>;
  /** Prints JSON where stdout is no terminal, unless `--text` is given. */
  jsonInPipes?: boolean;
  /** Chooses the agents. `text` is the argument, or MCP's `text`, unchecked if there is no argument. */
  prepare(context: Context, flags: TFlags & RunFlags, text?: string): Promise<Call<TOptions>>;
  /** The limits that hold where neither a flag nor the stored run sets one. */
  budget?(context: Context): Promise<Budget>;
  /** Text to print before the closing summary, also at a pause and after `resume`. */
  describe?(
    result: TResult | PausedResult,
    context: Context,
  ): Promise<string | undefined> | string | undefined;
  /** Overrides the usual exit code: 0, or 3 for a pause. After `resume`, `flags` is empty. */
  exitCode?(result: TResult | PausedResult, flags: Partial<TFlags>): number | undefined;
  /** Further flags of `plenum answer`. Each makes an answer of its value and the user's words. */
  answers?: readonly { flag: Flag; answer(value: string, text?: string): AnswerTo }[];
  demo(): Promise<{ scenario: Scenario }>;
}

/** A run that is prepared, and not yet started. */
interface Call<TOptions> {
  /** The protocol's own options. They override those that every run gets. */
  options: TOptions;
  /** The options that name agents. They are chosen again if a found agent cannot start. */
  selection?: Selection<Partial<TOptions>>;
  dryRun(shared: RunOptions): Promise<DryRun>;
  /** For work before or after the run. It must call `run`. */
  start?(run: (options: TOptions) => Promise<void>): Promise<void>;
}

export type AnyTable = Table<object, RunOptions, { status: string }>;

/**
 * Type-checks a table's parts against each other, then erases the types so all tables fit one list.
 */
export function defineTable<TFlags, TOptions, TResult>(table: Table<TFlags, TOptions, TResult>) {
  return table as unknown as AnyTable;
}
