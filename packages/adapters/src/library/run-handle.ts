import type { Answer, Turn } from '@plenum/core';
import type { AgentLike } from './agent-like.js';
import type { RunChanges, RunNeeds, Verification } from './run-kind.js';
import type { PausedResult, RunOptions, RunResult } from './run-options.js';
import type { RunStatus } from './run-status.js';

/**
 * A stored run. Only `resume` calls agents. `submit`, `approve` and `answer` work while another
 * process drives the run: it picks up what they leave. With no runner they record it themselves.
 */
export interface RunHandle {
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
  approve(): Promise<RunStatus>;
  /** Answers the open question. With none open, the text is direction for the turns to come. */
  answer(answer: string | AnswerTo): Promise<RunStatus & { choice: string | null }>;
  resume(options?: ResumeOptions): Promise<(RunResult & { status: string }) | PausedResult>;
  verify(): Promise<Verification>;
}

export interface Submission extends RunStatus {
  turn: string;
  accepted: boolean;
  /** Why the reply was sent back. The turn is then still owed. */
  problems: string[];
}

export interface AnswerTo extends Answer {
  /** The id of the question, where several are open. */
  question?: string;
}

export interface ResumeOptions
  extends RunChanges, Omit<RunOptions, 'cwd' | 'runId' | 'runDir' | 'journal'> {
  /** One for each that `needs` lists. Manual agents may be left out. */
  agents?: readonly AgentLike[];
}
