import type { BudgetCaps } from '../engine/budget.js';
import type { NamedCheck } from '../engine/codebase.js';
import type { Answer } from '../engine/fact.js';
import type { AgentRecord } from '../engine/journal.js';
import type { Agent, Turn } from '../engine/launcher.js';
import type { AgentLike } from './agent-like.js';
import type { AnyProtocol } from './define-protocol.js';
import type { PausedResult, RunOptions, RunResult } from './options.js';
import type { RunReport } from './report.js';
import type { RunStatus } from './run-status.js';
import type { EventOptions, StoredEvent, TranscriptEntry } from './stored-events.js';

/**
 * A stored run. Only `resume` calls agents. `submit`, `approve` and `answer` work while another
 * process drives the run: it picks up what they leave. With no runner they record it themselves.
 */
export interface RunHandle<TResult = RunResult & { status: string }> {
  readonly protocol: string;
  readonly reference: string | null;
  readonly runDir: string | null;
  /** Changes nothing and runs no command. */
  status(): Promise<RunStatus>;
  /** What `resume` with these changes must be given, and the commands that it may run. */
  needs(changes?: RunChanges): Promise<RunNeeds>;
  /** Publishes and runs checks where the run is owed that, then lists the turns to hand in. */
  next(options?: {
    runChecks?: boolean;
    /** An idea that another tool made is only listed, unless this is set. */
    takeOver?: boolean;
  }): Promise<RunStatus & { turns: (Turn & { prompt: string })[] }>;
  /** Hands in a reply. `turn` may be left out while only one waits. */
  submit(reply: string, turn?: string): Promise<Submission>;
  /** Passes the open gate. A `note` goes on record, reaches every later turn and reopens nothing. */
  approve(options?: { note?: string }): Promise<RunStatus>;
  /** Answers the open question. With none open, the text is direction for the turns to come. */
  answer(answer: string | AnswerTo): Promise<RunStatus & { choice: string | null }>;
  resume(options?: ResumeOptions): Promise<TResult | PausedResult>;
  /** What the call resolved to, or `null` while the run is unfinished. It changes nothing. */
  result(): Promise<TResult | null>;
  /** Every accepted reply, and all that the user said, in order. It changes nothing. */
  transcript(): Promise<TranscriptEntry[]>;
  /** What the run has on record, oldest first, from a cursor on. It changes nothing. */
  events(options?: EventOptions): AsyncIterable<StoredEvent>;
  verify(): Promise<Verification>;
  /** The run laid out for a reader, with its verification. It changes nothing. */
  report(): Promise<RunReport>;
}

/** What a protocol's call resolves to, unless it pauses. */
export type ResultOf<TProtocol extends AnyProtocol> = Exclude<
  Awaited<ReturnType<TProtocol>>,
  { status: 'paused' }
>;

export interface Submission extends RunStatus {
  turn: string;
  accepted: boolean;
  /** Why the reply was sent back. The turn is then still owed. */
  problems: string[];
}

export interface AnswerTo extends Answer {
  /** The id of the question, where several are open. */
  question?: string;
  /** The id of a review's finding. The text is the reason. */
  dismiss?: string;
}

export interface ResumeOptions
  extends RunChanges, Omit<RunOptions, 'cwd' | 'runId' | 'runDir' | 'journal' | 'from'> {
  /** One for each that `needs` lists. Manual agents may be left out. */
  agents?: readonly AgentLike[];
}

/** What the user may change, on record, when resuming. */
export interface RunChanges {
  exclude?: readonly string[];
  /** For an approved candidate idea, which has none yet. */
  participants?: readonly Agent[];
  /** By the id of the agent that leaves. */
  replace?: Readonly<Record<string, Agent>>;
  /** By agent id. The agents that are passed in already use these models. */
  models?: Readonly<Record<string, string>>;
  track?: 'fast' | 'standard' | 'deliberation';
  checks?: string | readonly (string | NamedCheck)[];
  setup?: string;
  merge?: boolean;
  noVerify?: boolean;
  until?: 'final' | 'complete';
}

export interface RunNeeds {
  /** An agent whose turns are handed in has the adapter `manual`. */
  agents: AgentRecord[];
  /** Shell commands that come from the repository, such as checks, each with the file that has it. */
  commands: { source: string; command: string }[];
  /** The caps that are stored with the run. */
  budget?: BudgetCaps;
}

export interface Verification {
  /** The recomputed outcome, or the phase of an unfinished run. */
  outcome: string;
  /** The record holds if there are none. */
  violations: VerifyNote[];
  warnings: VerifyNote[];
}

export interface VerifyNote {
  file?: string;
  message: string;
}
