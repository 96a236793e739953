import type { Fact, TurnAccepted } from '../../engine/fact.js';
import type { Severity } from '../../findings/severity.js';

/**
 * `reproduced` if a finding's reproduction failed on the head and passed on the control, and `none`
 * if none was run.
 */
export type Evidence = 'reproduced' | 'not-reproduced' | 'none';

/** What the machine knows of a finding. */
export interface Raised {
  id: string;
  severity: Severity;
  /** The hash of its `FindingText`. */
  text: string;
  /** A hash of its file and title, by which it is recognized when it is raised again. */
  identity: string;
  /** The part of the subject in which it is checked. */
  part: number;
  /** Whether it comes with a reproduction. */
  reproducible: boolean;
}

/** What one checker says of a finding. */
export interface Verdict {
  finding: string;
  verdict: 'confirm' | 'refute' | 'unsure';
  duplicateOf?: string;
  severity?: Severity;
}

/** A finding, with all that has happened to it since it was raised. */
export interface Tracked extends Raised {
  raisedBy: string[];
  /** An earlier review raised it, and it is only checked again. */
  earlier?: true;
  /** Absent until its reproduction has been run. */
  evidence?: Evidence;
  verdicts: (Verdict & { agent: string; reasons: string })[];
  /** The user's reason, if they dismissed it. */
  dismissed?: string;
}

/** What a review is started with. Texts are given by their hash in the text store. */
export interface ReviewInput {
  subject: string;
  /** The commit under review, or else the subject's hash. */
  head: string;
  /** Into how many parts the subject is split. With 0, no file can be shown. */
  parts: number;
  reviewers: string[];
  reproduce: boolean;
  /** The standing and the dismissed findings of an earlier review. */
  earlier: Tracked[];
}

export type ReviewEvent = Fact<
  | TurnAccepted<'find', { findings: Raised[] }>
  /** `reasons` is the hash of the reasons, by finding. */
  | TurnAccepted<'check', { verdicts: Verdict[]; reasons: string }>
>;

export interface Assignment {
  agent: string;
  part: number;
  findings: string[];
}

export interface ReviewContext extends Omit<ReviewInput, 'earlier'> {
  findings: Tracked[];
  /** Who checks what. It is fixed when the checks begin. */
  assignments: Assignment[];
  /** The ids of the turns that have been taken. */
  taken: string[];
  /** The reviewers that the user chose to go on without. */
  missing: string[];
  /** The ids of the facts that hold the user's directions. */
  directions: string[];
  /** How often the user has dismissed a finding. The result is reported again after each time. */
  dismissals: number;
  /** How often the result has been reported. */
  reports: number;
}

export function initialContext(input: Partial<ReviewInput> = {}): ReviewContext {
  const { subject = '', head = subject, parts = 1, reviewers = [], reproduce = false } = input;
  return {
    ...{ subject, head, parts, reviewers, reproduce, findings: input.earlier ?? [] },
    ...{ assignments: [], taken: [], missing: [], directions: [], dismissals: 0, reports: 0 },
  };
}
