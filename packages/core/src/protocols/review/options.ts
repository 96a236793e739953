import { UsageError } from '../../authoring.js';
import type {
  AgentLike,
  FileOptions,
  OptionNames,
  RunOptions,
  SubjectRequest,
} from '../../authoring.js';
import { SEVERITIES, type Severity } from '../../findings/severity.js';

export interface ReviewOptions extends RunOptions, SubjectRequest, Pick<FileOptions, 'context'> {
  /** The reviewers. One is enough: a fresh call then checks its findings. */
  agents: readonly AgentLike[];
  /** What the reviewers should look at first. They still report whatever else they find. */
  focus?: string;
  /** Runs the reviewers' reproductions in a sandbox. `unsandboxed` is for a disposable machine. */
  reproduce?: boolean | 'unsandboxed';
  /** A command, such as `npm ci`, that prepares the copy in which reproductions run. */
  setup?: string;
  /** How long one reproduction may take. Default: two minutes. */
  reproduceTimeoutMs?: number;
  /** The result is `failed` if a standing finding reaches this, or if the review is incomplete. */
  failOn?: Severity | Lowercase<Severity>;
  /** A file for the review as markdown. A run's directory holds it in any case. */
  output?: string;
  /** A file for the findings as SARIF 2.1.0. */
  sarif?: string;
  /** Posts the result to the pull request as comments. Needs `pr`. */
  post?: boolean;
  /** The most bytes of diff in one call. A larger one is split into parts. Default: 120,000. */
  partBytes?: number;
}

export const OPTIONS: OptionNames<ReviewOptions> = {
  ...{ range: true, staged: true, pr: true, diff: true, files: true, agents: true, context: true },
  ...{ focus: true, reproduce: true, setup: true, reproduceTimeoutMs: true, failOn: true },
  ...{ output: true, sarif: true, post: true, partBytes: true },
};

/** What the user chose, as a run keeps it. */
export interface ReviewSettings {
  focus: string;
  sandboxed: boolean;
  setup: string | null;
  reproduceTimeoutMs: number;
  failOn: Severity | null;
  post: boolean;
  partBytes: number;
}

const SMALLEST_PART = 1000;

export function requestOf({ range, staged, pr, diff, files }: ReviewOptions): SubjectRequest {
  const given = Object.entries({ range, staged, pr, diff, files }).filter(
    ([, value]) => value !== undefined && value !== false,
  );
  if (given.length <= 1) return Object.fromEntries(given);
  throw invalid(
    `A review has one subject, not ${given.map(([name]) => name).join(' and ')}.`,
    'Leave out all but one.',
  );
}

export function settingsOf(options: ReviewOptions): ReviewSettings {
  const { focus = '', setup = null, post = false, reproduce = false } = options;
  const { reproduceTimeoutMs = 120_000, partBytes = 120_000 } = options;
  const failOn =
    SEVERITIES.find((severity) => severity === String(options.failOn).toUpperCase()) ?? null;
  if (options.failOn !== undefined && failOn === null) {
    throw invalid(
      `"${options.failOn}" is not a severity.`,
      `Choose ${SEVERITIES.join(', ').toLowerCase()}.`,
    );
  }
  if (![true, false, 'unsandboxed'].includes(reproduce)) {
    throw invalid(
      `reproduce cannot be ${String(reproduce)}.`,
      "Give true, false or 'unsandboxed'.",
    );
  }
  if (post && options.pr === undefined)
    throw invalid('Only a pull request can be posted to.', 'Name it with --pr.');
  if (!(partBytes >= SMALLEST_PART))
    throw invalid(
      `A review cannot be split into parts of ${partBytes} bytes.`,
      `Give at least ${SMALLEST_PART}.`,
    );
  if (!(reproduceTimeoutMs > 0))
    throw invalid(
      `reproduceTimeoutMs cannot be ${reproduceTimeoutMs}.`,
      'Give a number above zero.',
    );
  return {
    focus,
    sandboxed: reproduce !== 'unsandboxed',
    setup,
    reproduceTimeoutMs,
    failOn,
    post,
    partBytes,
  };
}

export function invalid(message: string, next: string): UsageError {
  return new UsageError('INVALID_OPTION', message, { next });
}
