import type { Budget, SpentBudget } from './budget.js';
import type { Clock } from './clock.js';
import type { LiveListener, TimedRunEvent } from './events.js';
import type { Answer, TurnFailed } from './fact.js';
import type { Journal, StoredImage, StoredParent } from './journal.js';
import type { Agent, Turn } from './launcher.js';
import type { Overview } from './overview.js';
import type { Pause } from './pause.js';
import type { Rules, Scope } from './protocol.js';
import type { QuestionTask } from './task.js';
import type { UsageTotals } from './usage.js';
import type { Workspace } from './workspace.js';

/** One run of a protocol: everything that its tasks are performed with. */
export interface Run<TPorts = unknown> extends RunControls {
  protocol: Rules;
  ports: TPorts;
  journal: Journal;
  agents: readonly Agent[];
  /** Needed once an agent works among files. */
  workspace?: Workspace;
  /** Whether the workspace has a project to lend. */
  hasProject?: boolean;
  instructions?: Instructions;
  parent?: StoredParent;
  images?: readonly StoredImage[];
  /** Calls that the run's record holds, and that its journal may have lost. */
  recordedCalls?: readonly RecordedCall[];
  /** Called after each publication, and at a pause. */
  saveDocuments?(scope: Scope, pause?: Pause): Promise<void>;
  /** What a person needs to answer this question. */
  overview?(question: QuestionTask, scope: Scope, usage: UsageTotals): Promise<Overview>;
  /** Asked before each call, where other processes spend from the same budget. */
  reserveCall?(usage: UsageTotals): Promise<SpentBudget | undefined>;
  transcripts?: Transcripts;
  /** What must not show in live events. */
  secrets?: readonly string[];
  clock?: Clock;
}

/** A text that is added to every turn's prompt, or a text for each kind of turn. */
export type Instructions = string | Readonly<Partial<Record<string, string>>>;

export type RecordedCall = Pick<TurnFailed, 'task' | 'at' | 'usage'>;

/** The options with which a caller watches, limits and stops a run of any protocol. */
export interface RunControls {
  /** Stops the agents, and rejects the call with `InterruptedError`. Accepted turns are kept. */
  signal?: AbortSignal;
  /** Gets the run's progress. The last event is `run_completed`, `run_paused` or `error`. */
  onEvent?: (event: TimedRunEvent) => void;
  /** Gets each agent's text and tool calls as they come. Agents stream only if it is given. */
  onLive?: LiveListener;
  /**
   * Answers gates and escalations. Without it, or on `undefined`, the run pauses. `withdrawn`
   * aborts if the question is answered from elsewhere or the run stops. `overview` reads what is
   * being decided and what the rest may cost, for you to show.
   */
  onQuestion?: (
    question: QuestionTask,
    withdrawn: AbortSignal,
    overview?: () => Promise<Overview>,
  ) => Answer | undefined | Promise<Answer | undefined>;
  /** Caps on calls, cost, tokens and time. The run pauses when it reaches one. */
  budget?: Budget;
  /**
   * Keeps a paused run paused when it is called again. Without this, a repeated call lifts a spent
   * cap and answers a question that has `onResume`. With it, the run goes on only with a larger
   * `budget` or an answer. Pass it on every call.
   */
  keepPause?: boolean;
  /** Replaces every turn's own timeout. */
  timeoutMs?: number;
  /**
   * Lets the sandboxed shells of Claude Code and Codex use the network, ports and unix sockets.
   * It is not stored, so pass it on every call.
   */
  allowNetwork?: boolean;
  /** Wraps each call to an agent, so that runs can share a concurrency limit. */
  limit?: <TResult>(call: () => Promise<TResult>) => Promise<TResult>;
}

/** Keeps what each attempt was asked and what it printed. */
export interface Transcripts {
  open(turn: Turn, prompt: string): Promise<Transcript>;
}

export interface Transcript {
  write(stream: 'stdout' | 'stderr', text: string): void;
  close(reply: string): Promise<void>;
}
