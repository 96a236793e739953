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
import { disclosures, renderDecision, standing } from './document/render.js';
import { followLog } from './follow-log.js';
import { stored } from './turns/replies.js';

interface DecisionResult<TId extends string = string> extends Decision<TId> {
  /** The decision document, as markdown. */
  document: string;
  outputPath: string | null;
}

/** A paused run has decided nothing, so these can be read without narrowing on `status`. */
type Undecided = PausedResult & Partial<Record<'recommendation' | 'dissent' | 'choice', undefined>>;

export type DecideResult = (DecisionResult & RunResult) | Undecided;

/** The result of a run with choices. */
export type ChoiceResult<TId extends string> =
  (DecisionResult<TId> & RunResult & { choice: TId | null }) | Undecided;

export interface ReachedDecision {
  decision: Decision;
  document: string;
  /** One or two sentences on how far the decision can be relied on. */
  standing: string;
  /** What weakens the agreement, although no rule forbids it. */
  notes: string[];
  /** The number of entries in the document's log. */
  records: number;
  startedAt: string;
}

/** The decision that a journal holds. `undefined` while the peers deliberate. */
export async function reachedDecision(scope: DecideScope): Promise<ReachedDecision | undefined> {
  const record = await recordOf(scope);
  const log = stored(followLog(record, scope.snapshot.machine));
  const decision = decisionOf(log);
  if (!decision) return undefined;
  const decided = { record, log, decision };
  return {
    decision,
    document: renderDecision(decided),
    standing: standing(decided),
    notes: disclosures(record),
    records: record.entries.length,
    startedAt: record.startedAt,
  };
}

export async function result(
  scope: DecideScope,
  pause?: Pause,
): Promise<Conclusion<DecisionResult>> {
  const reached = await reachedDecision(scope);
  if (!reached) {
    throw new PlenumError('RECORD_INVALID', "The stored replies do not lead to the run's end.", {
      next: 'Run `plenum verify` on it.',
    });
  }
  const { decision, document, records } = reached;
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
    records,
    escalation: decision.escalation,
    summary: summaryOf(reached, question),
    next: question && reference !== null ? stepFor(reference) : undefined,
  };
  return { result: { ...decision, document, outputPath }, outputPath, report };
}

function summaryOf(
  { decision, standing, notes }: ReachedDecision,
  question?: QuestionTask,
): string {
  const { recommendation, dissent, positions } = decision;
  const stances = positions.map(
    ({ peer, verdict, reasoning }) => `${peer}, ${verdict}: ${reasoning}`,
  );
  const choices = question?.choices.map(({ id, meaning }) => `${id}: ${meaning}`);
  return paragraphs(
    standing,
    recommendation !== null && `## Recommendation\n\n${recommendation}`,
    section('Dissent', dissent),
    !isUnanimous(decision) && section('Last positions', stances),
    section('Your choices', choices ?? []),
    ...notes,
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
