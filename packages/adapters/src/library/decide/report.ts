import { oneLine, paragraphs, type QuestionTask, type ReachedDecision } from '@plenum/core';
import type { Conclusion } from '../conduct.js';
import { commandFor } from '../next-step.js';

/** What `run_completed` says of a decision. */
export function reportOf(
  reached: ReachedDecision,
  question: QuestionTask | undefined,
  reference: string | null,
): Conclusion<unknown>['report'] {
  const { decision, records } = reached;
  return {
    termination_reason: decision.terminationReason,
    recommendation: decision.recommendation,
    dissent: decision.dissent,
    chosen_by: decision.chosenBy,
    endorsed_by: decision.endorsedBy,
    rounds: decision.rounds,
    records,
    escalation: decision.escalation,
    summary: summaryOf(reached, question),
    next: question && reference !== null ? stepFor(reference) : undefined,
  };
}

function summaryOf(
  { decision, standing, notes }: ReachedDecision,
  question?: QuestionTask,
): string {
  const { recommendation, dissent, positions, status } = decision;
  const stances = positions.map(
    ({ peer, verdict, reasoning }) => `${peer}, ${verdict}: ${reasoning}`,
  );
  const choices = question?.choices.map(({ id, meaning }) => `${id}: ${meaning}`);
  return paragraphs(
    standing,
    recommendation !== null && `## Recommendation\n\n${recommendation}`,
    section('Dissent', dissent),
    status !== 'converged' && section('Last positions', stances),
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
