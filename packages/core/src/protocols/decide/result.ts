import { paragraphs } from '../../documents/framing.js';
import { oneLine } from '../../documents/text.js';
import { PlenumError } from '../../engine/errors.js';
import type { Pause } from '../../engine/pause.js';
import type { QuestionTask } from '../../engine/task.js';
import type { Conclusion } from '../../runtime/definition.js';
import { commandFor } from '../../runtime/next-step.js';
import type { PausedResult, RunResult } from '../../runtime/options.js';
import { recordOf, type DecideScope } from './record.js';
import { choicesOf, decisionOf, isUnanimous, type Decision } from './decision.js';
import { describeOutcome, disclosures, renderDecision } from './document/render.js';
import type { Decided } from './document/summary-blocks.js';
import { followLog } from './follow-log.js';
import { unwrapStored } from './turns/replies.js';

interface DecisionResult<TId extends string = string> extends Decision<TId> {
  /** The decision document, as markdown. */
  document: string;
  outputPath: string | null;
}

/**
 * A paused run. These keys are declared so that callers can read them without checking `status`.
 */
type Undecided = PausedResult & Partial<Record<'recommendation' | 'dissent' | 'choice', undefined>>;

export type DecideResult = (DecisionResult & RunResult) | Undecided;

/** The result of a run with choices. */
export type ChoiceResult<TId extends string> =
  (DecisionResult<TId> & RunResult & { choice: TId | null }) | Undecided;

/** Reads a run's record and replays it. `decided` is absent while the peers deliberate. */
export async function followRun(scope: DecideScope) {
  const record = await recordOf(scope);
  const log = unwrapStored(followLog(record, scope.snapshot.machine));
  const decision = decisionOf(log);
  return { record, log, decided: decision && { record, log, decision } };
}

export async function result(
  scope: DecideScope,
  pause?: Pause,
): Promise<Conclusion<DecisionResult>> {
  const { record, decided } = await followRun(scope);
  if (!decided) {
    throw new PlenumError('RECORD_INVALID', "The stored replies do not lead to the run's end.", {
      next: 'Run `plenum verify` on it.',
    });
  }
  const { decision } = decided;
  const document = renderDecision(decided);
  const { output: outputPath, reference } = scope.ports;
  const question = pause?.questions[0];
  const report = {
    termination_reason: decision.terminationReason,
    recommendation: decision.recommendation,
    ...choicesOf(decision),
    dissent: decision.dissent,
    chosen_by: decision.chosenBy,
    endorsed_by: decision.endorsedBy,
    rounds: decision.rounds,
    records: record.entries.length,
    escalation: decision.escalation,
    summary: summaryOf(decided, question),
    next: question && reference !== null ? stepFor(reference) : undefined,
  };
  return { result: { ...decision, document, outputPath }, outputPath, report };
}

function summaryOf(decided: Decided, question?: QuestionTask): string {
  const { decision, record } = decided;
  const { recommendation, dissent, positions } = decision;
  const stances = positions.map(
    ({ peer, verdict, reasoning }) => `${peer}, ${verdict}: ${reasoning}`,
  );
  const choices = question?.choices.map(({ id, meaning }) => `${id}: ${meaning}`);
  return paragraphs(
    describeOutcome(decided),
    recommendation !== null && `## Recommendation\n\n${recommendation}`,
    section('Dissent', dissent),
    !isUnanimous(decision) && section('Last positions', stances),
    section('Your choices', choices ?? []),
    ...disclosures(record),
  );
}

function section(title: string, items: readonly string[]): string | false {
  const list = items.map((item) => `- ${oneLine(item)}`).join('\n');
  return items.length > 0 && `## ${title}\n\n${list}`;
}

function stepFor(reference: string): string {
  const answer = commandFor('answer', reference, '"A CHOICE, OR DIRECTION"');
  return `To take it further, run ${answer}, then ${commandFor('resume', reference)}.`;
}
