import type { ChecksTask, PublishTask, TurnTask } from '../../engine/task.js';
import type { Assignment, ReviewContext } from './context.js';

export interface FindTask extends TurnTask<'find'> {
  part: number;
}

export interface CheckTask extends TurnTask<'check'>, Assignment {}

export interface ReproduceTask extends ChecksTask {
  finding: string;
}

export function presentReviewers({ reviewers, missing }: ReviewContext): string[] {
  return reviewers.filter((agent) => !missing.includes(agent));
}

export function partsOf({ parts }: ReviewContext): number[] {
  return Array.from({ length: parts }, (_, part) => part);
}

export function findTurns(context: ReviewContext): FindTask[] {
  return presentReviewers(context)
    .flatMap((agent) => partsOf(context).map((part) => turn('find', 1, { agent, part }, context)))
    .filter(({ id }) => !context.taken.includes(id));
}

export function reproductions({ findings, reproduce, head }: ReviewContext): ReproduceTask[] {
  return findings
    .filter((it) => reproduce && it.reproducible && !it.evidence && it.dismissed === undefined)
    .map(({ id }) => ({
      ...{ type: 'checks' as const, id: `reproduce:${id}:${head.slice(0, 16)}`, commit: head },
      ...{ finding: id, title: `The reproduction of ${id}` },
    }));
}

export function checkTurns(context: ReviewContext): CheckTask[] {
  return context.assignments
    .filter(({ agent }) => !context.missing.includes(agent))
    .map((assignment) => turn('check', 2, assignment, context))
    .filter(({ id }) => !context.taken.includes(id));
}

export function report({ reports, dismissals }: ReviewContext): PublishTask[] {
  return reports > dismissals ? [] : [{ type: 'publish', id: `report:${reports}` }];
}

function turn<TKind extends string, TShare extends { agent: string; part: number }>(
  kind: TKind,
  round: number,
  share: TShare,
  { subject, parts }: ReviewContext,
): TurnTask<TKind> & TShare {
  const id = `${kind}:${share.agent}:${share.part + 1}:${subject.slice(0, 16)}`;
  const role = parts > 1 ? { role: `part ${share.part + 1} of ${parts}` } : {};
  return { type: 'turn', id, kind, round, ...role, ...share };
}
