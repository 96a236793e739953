import type { Json } from './json.js';

/**
 * Something that a machine is owed. A task is plain JSON, and its id is deterministic: it holds
 * the hash or commit that the task judges, so an answer can never count for anything else.
 */
export type Task = TurnTask | PublishTask | ChecksTask | QuestionTask;

/** One agent's turn. A protocol may add fields of its own, such as a seat. */
export interface TurnTask<TKind extends string = string> {
  type: 'turn';
  id: string;
  kind: TKind;
  agent: string;
  round: number;
  /** A label, such as a seat, that distinguishes the turns that one agent takes at once. */
  role?: string;
  /** What is wrong with a reply that the agent wrote straight into the record. */
  problems?: readonly string[];
  /**
   * The machine can do without this turn. If every attempt fails, it gets a `final` `turn.failed`.
   */
  optional?: boolean;
}

/** Writing out what the run has produced. Publishing twice must be harmless. */
export interface PublishTask {
  type: 'publish';
  id: string;
  /** The published files are themselves the record, so the journal keeps no note of them. */
  canonical?: boolean;
}

/** Running the project's own commands on one commit. */
export interface ChecksTask {
  type: 'checks';
  id: string;
  commit: string;
  /** What is run, for a viewer, where that is not the project's checks. */
  title?: string;
}

/** A decision that only a person can take. */
export interface QuestionTask {
  type: 'question';
  id: string;
  /** A gate is a routine approval, which `--yes` may give. An escalation never is. */
  kind: 'gate' | 'escalation';
  /** A short, stable name for what is asked, such as `implementation` or `stall`. */
  topic: string;
  text: string;
  /** An answer in free text takes the first choice. `approve` takes the one named `approve`. */
  choices: Choice[];
  /** The choice that is made if the user resumes the run without answering. */
  onResume?: string;
  /** Nobody is asked. The run stops here, and an answer can still take it further. */
  optional?: boolean;
  details?: Json;
}

export interface Choice {
  id: string;
  meaning: string;
  needsText?: boolean;
  /** No text is kept with this choice, so `approve` refuses a note. */
  keepsNoText?: boolean;
}
