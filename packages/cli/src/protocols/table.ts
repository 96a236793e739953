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
  /** What people see ahead of the ending, also at a pause and after `resume`. */
  describe?(
    result: TResult | PausedResult,
    context: Context,
  ): Promise<string | undefined> | string | undefined;
  /** In place of 0, or of 3 for a pause. After `resume` there are no flags. */
  exitCode?(result: TResult | PausedResult, flags: Partial<TFlags>): number | undefined;
  /** Further flags of `plenum answer`. Each makes an answer of its value and the user's words. */
  answers?: readonly { flag: Flag; answer(value: string, text?: string): AnswerTo }[];
  demo(): Promise<{ scenario: Scenario }>;
}

interface Call<TOptions> {
  /** They are laid over the options of every run. */
  options: TOptions;
  /** The options that name agents. They are chosen again if a found agent cannot start. */
  selection?: Selection<Partial<TOptions>>;
  dryRun(shared: RunOptions): Promise<DryRun>;
  /** For work before or after the run. It must call `run`. */
  start?(run: (options: TOptions) => Promise<void>): Promise<void>;
}

export type AnyTable = Table<object, RunOptions, { status: string }>;

/** The types hold a table's parts to one another. Outside it, any table is like any other. */
export function defineTable<TFlags, TOptions, TResult>(table: Table<TFlags, TOptions, TResult>) {
  return table as unknown as AnyTable;
}
