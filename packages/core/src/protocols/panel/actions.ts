import type { PanelContext, PanelEvent } from './context.js';
import { answerTurns } from './tasks.js';

/** How a fact changes the context. No fact removes an answer. */
export function record(context: PanelContext, fact: PanelEvent): Partial<PanelContext> {
  const { agents, answers, failed, excluded } = context;
  switch (fact.type) {
    case 'turn.accepted': {
      const { agent } = fact;
      if (fact.kind === 'compare') return { comparison: { agent, said: fact.value.said } };
      const all = [...answers, { ...fact.value, agent }];
      return { answers: all.sort((a, b) => agents.indexOf(a.agent) - agents.indexOf(b.agent)) };
    }
    case 'turn.failed': {
      const isOwed = answerTurns(context).some(({ id }) => id === fact.task);
      return fact.final && isOwed ? { failed: [...failed, fact.agent] } : {};
    }
    case 'user.directed': {
      const agent = fact.amendment?.exclude;
      if (agent === undefined) return {};
      return { excluded: [...excluded, agent], failed: failed.filter((it) => it !== agent) };
    }
    case 'published':
      return { isReported: true };
    default:
      return {};
  }
}
