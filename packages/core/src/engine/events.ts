import { timeOf } from './clock.js';
import type { FailureCode, Usage } from './launcher.js';
import type { Overview } from './overview.js';
import type { PauseReason } from './pause.js';
import type { Run } from './run.js';
import type { UsageTotals } from './usage.js';

/** One attempt at a turn. */
export interface TurnName {
  /** The task's id. It tells apart the turns that one agent takes at once. */
  turn: string;
  agent: string;
  role?: string;
  kind: string;
  round: number;
  attempt: number;
}

interface TurnEvent<TName extends string> extends TurnName {
  event: TName;
}

/** What a run reports as it goes. Field names are those of the `--json` output. */
export type RunEvent =
  | {
      event: 'run_started';
      protocol: string;
      agents: string[];
      /** In Parley: names such as `claude_opus_high`, by id. */
      display_names?: Record<string, string>;
      /** The agents whose turns are handed in, if there are any. They may be watching. */
      outside?: string[];
      run_dir: string | null;
      /** Only for a run in the `store` that was given. The last event has it too. */
      run_id?: string;
    }
  | { event: 'phase_changed'; phase: string; round: number }
  | TurnEvent<'turn_started'>
  | (TurnEvent<'turn_completed'> & { usage?: Usage; text?: string })
  | (TurnEvent<'turn_failed'> & { code: FailureCode; message: string; usage?: Usage })
  | { event: 'checks_completed'; commit: string; passed: boolean; failed: string[]; title?: string }
  | { event: 'round_completed'; round: number; summary: string }
  | { event: 'warning'; message: string }
  | RunCompleted
  | {
      event: 'run_paused';
      reason: PauseReason;
      message: string;
      next: string;
      run_dir: string | null;
      run_id?: string;
      usage: UsageTotals;
      /** What the run has so far, if its protocol says. It may add fields of its own. */
      summary?: string;
      /** What is being decided, the likely cost of the rest, and the commands. */
      overview?: Overview;
    }
  | { event: 'error'; code: string; exit_code: number; message: string; next?: string };

export interface RunCompleted {
  event: 'run_completed';
  status: string;
  output_path: string | null;
  run_dir: string | null;
  run_id?: string;
  usage: UsageTotals;
  /** A protocol may add its own results, such as a recommendation. */
  [result: string]: unknown;
}

export type TimedRunEvent = RunEvent & { at: string };

/** What an agent is doing now. It has not been judged, is never stored, and reaches no other agent. */
export type LiveEvent = { at: string } &
  /** The next piece of what the agent writes. */
  (
    | (TurnEvent<'turn_text'> & { text: string })
    /** It has called a tool. `detail` is one short line, such as a path or a command. */
    | (TurnEvent<'turn_tool'> & { tool: string; detail: string })
    /** The listener fell too far behind, and `count` events are missing here. */
    | { event: 'live_dropped'; count: number }
  );

/**
 * Gets live events. If it returns a promise, its next event waits for that, but the run does not.
 */
export type LiveListener = (event: LiveEvent) => unknown;

export type Listener = Pick<Run, 'onEvent' | 'clock'>;

export function emit(listener: Listener, event: RunEvent): void {
  listener.onEvent?.({ ...event, at: timeOf(listener) });
}

export function warn(listener: Listener, ...messages: readonly string[]): void {
  for (const message of messages) emit(listener, { event: 'warning', message });
}
