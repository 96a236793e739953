import type { PublishTask, TurnTask } from '../../engine/task.js';
import type { PanelContext } from './context.js';

export function withoutAnswer({ agents, answers }: PanelContext): string[] {
  return agents.filter((agent) => !answers.some((it) => it.agent === agent));
}

export function answerTurns(context: PanelContext): TurnTask<'answer'>[] {
  const { agents, minAnswers, failed, excluded } = context;
  const optional = minAnswers < agents.length;
  return withoutAnswer(context)
    .filter((agent) => !failed.includes(agent) && !excluded.includes(agent))
    .map((agent) => ({ ...turn('answer', 1, agent, context), optional }));
}

/** If the comparer is missing, the first that answered takes its place. */
export function compareTurns(context: PanelContext): TurnTask<'compare'>[] {
  const { comparer, comparison, answers, agents, excluded } = context;
  if (comparer === null || comparison) return [];
  if (answers.filter(({ hasClaims }) => hasClaims).length < 2) return [];
  const absent = [...withoutAnswer(context), ...excluded];
  const agent = [comparer, ...agents].find((it) => !absent.includes(it));
  return agent === undefined ? [] : [turn('compare', 2, agent, context)];
}

export function report({ isReported }: PanelContext): PublishTask[] {
  return isReported ? [] : [{ type: 'publish', id: 'report' }];
}

function turn<TKind extends string>(
  kind: TKind,
  round: number,
  agent: string,
  { question }: PanelContext,
): TurnTask<TKind> {
  return { type: 'turn', id: `${kind}:${agent}:${question.slice(0, 16)}`, kind, agent, round };
}
