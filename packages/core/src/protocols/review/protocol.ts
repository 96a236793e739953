import { defineProtocol, UsageError } from '../../authoring.js';
import { messageOf } from '../../text.js';
import type { Amendment, ChecksTask } from '../../authoring.js';
import { digest } from './digest.js';
import { documents, verify } from './documents.js';
import { reviewMachine } from './machine.js';
import { markdownOf, summaryOf } from './markdown.js';
import { OPTIONS, type ReviewOptions } from './options.js';
import { postOf } from './post.js';
import { prepare, type ReviewPlan } from './prepare.js';
import { readSubject, type ReviewScope } from './record.js';
import { commandsOf, reproduce } from './reproduce.js';
import { outcomeOf, type ReviewOutcome } from './result.js';
import type { ReproduceTask } from './tasks.js';
import { checkTurn } from './turns/check.js';
import { findTurn } from './turns/find.js';

/**
 * Has several agents review a change or some documents. Every finding that any of them raises is
 * checked by the others, and stays on record even if it is refuted.
 */
export const review = defineProtocol({
  name: 'review',
  // Not 1, so that the runs of a user's own, older protocol called `review` are not taken for ours.
  version: 'plenum-1',
  machine: reviewMachine,
  turns: { find: findTurn, check: checkTurn },
  options: OPTIONS,
  prepare,
  followUp: prepare,
  commands: commandsOf,
  phase: ({ value }) => ({ phase: value, round: 0 }),
  runChecks: (task: ChecksTask, scope: ReviewScope) => reproduce(task as ReproduceTask, scope),
  publish: (_task, scope: ReviewScope) => post(scope),
  amendments: { exclude: () => undefined, dismiss: checkDismissal },
  documents,
  progress: async (scope: ReviewScope) => reportOf(await outcomeOf(scope), false),
  async result(scope: ReviewScope) {
    const outcome = await outcomeOf(scope);
    const outputPath = scope.ports.output ?? scope.ports.fileOf('review.md');
    const result = { ...outcome, markdown: markdownOf(outcome), outputPath };
    return { result, outputPath, report: { ...reportOf(outcome, true), failed: outcome.failed } };
  },
  digest,
  verify,
});

/** What `review` would do with these options. It checks them, calls nobody and writes nothing. */
export async function planReview(options: ReviewOptions): Promise<ReviewPlan> {
  const { forecast, warnings } = await review.prepare(options);
  return { ...forecast, warnings };
}

/** If posting fails, the run pauses with its result written, and tries again when it is resumed. */
async function post(scope: ReviewScope): Promise<{ refused: string } | undefined> {
  const subject = await readSubject(scope);
  const { request } = subject;
  if (!scope.ports.input.settings.post || !request) return undefined;
  try {
    const { warnings } = await scope.ports.post(request, postOf(await outcomeOf(scope), subject));
    for (const message of warnings) scope.emit({ event: 'warning', message });
    return undefined;
  } catch (error) {
    return { refused: `The review is done, but could not be posted: ${messageOf(error)}` };
  }
}

function checkDismissal({ value: id, text }: Amendment, { context }: ReviewScope): void {
  const ids = context.findings.map((finding) => finding.id);
  if (!ids.includes(id)) {
    throw new UsageError('UNKNOWN_FINDING', `This review has no finding "${id}".`, {
      next: ids.length > 0 ? `It has: ${ids.join(', ')}.` : 'It has none to dismiss.',
    });
  }
  if (text.trim() === '') {
    throw new UsageError('INVALID_ANSWER', 'A dismissal needs its reason.', {
      next: 'Say why it is no defect.',
    });
  }
}

function reportOf(outcome: ReviewOutcome, isFinished: boolean) {
  const { missing, notReviewed, selfChecked } = outcome;
  const findings = outcome.findings.map(
    ({ id, status, severity, title, file, line, raisedBy, evidence }) => {
      return { id, status, severity, title, file, line, raised_by: raisedBy, evidence };
    },
  );
  return {
    summary: summaryOf(outcome, isFinished),
    missing,
    findings,
    not_reviewed: notReviewed,
    self_checked: selfChecked,
  };
}
