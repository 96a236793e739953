import type { NamedText, RunPorts, Scope, Subject } from '../../authoring.js';
import type { Severity } from '../../findings/severity.js';
import type { ReviewContext, ReviewInput } from './context.js';
import type { ReviewSettings } from './options.js';

// The texts that a review's context refers to.

/** A run's input, as its manifest has it. */
export interface StoredReview extends ReviewInput {
  settings: ReviewSettings;
  /** The user's `context`, each text by its hash. */
  context: NamedText[];
  /** An absolute path. */
  sarif: string | null;
}

export type ReviewScope = Scope<ReviewContext, RunPorts<StoredReview>>;

/** A command that fails because of a defect. */
export interface Reproduction {
  files: { path: string; content: string }[];
  command: string;
  /** A unified diff that fixes the defect. With it applied, the command must pass. */
  patch?: string;
}

/** A line of the subject. */
export interface Place {
  file: string;
  line: number;
  /** `base` for a line that the change removes. */
  side: 'head' | 'base';
  /** The line's text, by which it is found again when it has moved. */
  code: string;
}

/** A finding in its author's words. */
export interface FindingText {
  severity: Severity;
  title: string;
  body: string;
  fix?: string;
  reproduction?: Reproduction;
  /** `null` if the author named no line of the subject. */
  place: Place | null;
  /** The file that the author named, even if `place` is `null`. */
  named: string;
}

export async function readJson<TValue>(
  { texts }: Pick<Scope, 'texts'>,
  hash: string,
): Promise<TValue> {
  return JSON.parse(await texts.get(hash)) as TValue;
}

/**
 * Reads the stored subject, without any setup command in its views: the run may come from someone
 * else, and the user was never asked to trust those commands.
 */
export async function readSubject(scope: ReviewScope): Promise<Subject> {
  const subject = await readJson<Subject>(scope, scope.context.subject);
  for (const view of Object.values(subject.views ?? {})) delete view.setup;
  return subject;
}
