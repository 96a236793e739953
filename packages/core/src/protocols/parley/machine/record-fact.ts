import type { ChecksRan, UserAnswered } from '../../../engine/fact.js';
import { quoteFailures } from '../base-checks.js';
import { sameCommit } from '../paths.js';
import { entryOf, without, type IdeaInput, type IdeaRecord } from '../record.js';
import { update, type ParleyContext } from './context.js';
import { isDeferred, type Deferred, type Delivered, type ParleyFact } from './facts.js';
import { owesFixes, reviewStarted } from './guards.js';
import { MERGE, QUESTION_PREFIX } from './questions.js';

/** Applies the fact that answers a pending task. */
export function recordFact(context: ParleyContext, fact: ParleyFact): ParleyContext {
  const { idea } = context;
  switch (fact.type) {
    case 'published':
      return { ...context, outbox: context.outbox.slice(1) };
    case 'turn.accepted':
      if (isDeferred(fact)) {
        const asked = { ...notesOf(idea, fact), ...afterDeferral(idea, fact.agent) };
        return update(context, asked, { type: 'defer', fact });
      }
      return update(
        { ...context, held: [...context.held, fact] },
        { ...delivery(idea, fact), sentBack: without(idea.sentBack, fact.agent) },
      );
    case 'checks.ran': {
      const change = { type: 'check', fact, commit: idea.build.commit ?? '' } as const;
      return update(context, afterChecks(idea, fact), change);
    }
    case 'user.answered':
      return recordRuling(context, fact);
    default:
      return context;
  }
}

/**
 * Ends a step: queues its held turns for publication, in the order of delivery, and applies their
 * notes.
 */
export function release(context: ParleyContext): ParleyContext {
  return context.held.reduce<ParleyContext>(
    (next, fact) => update(next, notesOf(next.idea, fact), { type: 'deliver', fact }),
    { ...context, held: [] },
  );
}

// The functions below are shared with `reading/replay.ts`, so a fact and its receipt have one
// effect.

/** An empty list is not a pass, since nothing ran. */
export const allPassed = ({ results }: Pick<ChecksRan, 'results'>): boolean =>
  results.length > 0 && results.every(({ passed }) => passed);

export function afterChecks({ build }: IdeaRecord, run: Pick<ChecksRan, 'task' | 'results'>) {
  const failures = allPassed(run) ? 0 : (build.checks?.failures ?? 0) + 1;
  return { build: { checks: { task: run.task, failures, output: quoteFailures(run.results) } } };
}

/**
 * The build after a delivery of code. Changed code outdates the reviews. A fix-up opens the next
 * review round, and is `idle` if it changed nothing.
 */
export function afterCode(
  idea: IdeaRecord,
  commit: string | undefined,
  { isFixUp = false, changed = !sameCommit(commit, idea.build.commit) } = {},
): IdeaInput['build'] {
  const { build } = idea;
  return {
    commit,
    movedTo: undefined,
    movedToEmpty: undefined,
    empty: undefined,
    deliveries: build.deliveries + 1,
    idle: (isFixUp || build.idle) && !changed,
    outdated: build.outdated || (changed && reviewStarted(build)),
    ...(isFixUp && { ...nextReviewRound(idea), fixUps: build.fixUps + 1 }),
  };
}

export function afterDeferral({ deferrals }: IdeaRecord, agent: string): IdeaInput {
  return { deferrals: { ...deferrals, [agent]: (entryOf(deferrals, agent) ?? 0) + 1 } };
}

export function nextReviewRound({ build }: IdeaRecord): IdeaInput['build'] {
  const round = build.round + 1;
  return { round, reviews: {}, consensus: undefined, outdated: false, goal: undefined };
}

function delivery(idea: IdeaRecord, fact: Delivered): IdeaInput {
  const { design, build } = idea;
  const { agent } = fact;
  const { hash } = fact.value;
  switch (fact.kind) {
    case 'translation':
      return { translateTo: undefined };
    case 'analysis': {
      const filed = { ...design.filed, [agent]: { objects: false, floor: fact.value.floor } };
      return { design: { filed, firstToDeliver: design.firstToDeliver ?? agent } };
    }
    case 'cross-review': {
      const { objects, floor } = fact.value;
      return { design: { filed: { ...design.filed, [agent]: { objects, floor } } } };
    }
    case 'observation':
      return { design: { observed: { ...design.observed, [agent]: design.round } } };
    case 'consensus': {
      const draft = { hash, signoffs: {}, collapsed: fact.value.collapsed };
      return { design: { draft, drafter: agent } };
    }
    case 'signoff': {
      const signoffs = { ...design.draft?.signoffs, [agent]: fact.value.verdict };
      return { design: { draft: design.draft && { ...design.draft, signoffs } } };
    }
    case 'final':
      return { design: { final: hash, drafter: agent } };
    case 'implement':
    case 'fix-up': {
      const isFixUp = fact.kind === 'fix-up' && owesFixes(idea);
      return { build: { ...afterCode(idea, fact.value.commit, { isFixUp }), implementer: agent } };
    }
    case 'review': {
      const { findings, floor } = fact.value;
      return { build: { reviews: { ...build.reviews, [agent]: { findings, floor } } } };
    }
    case 'review-consensus': {
      const { fixes, setAside = [] } = fact.value;
      return { build: { consensus: { hash, signoffs: {}, fixes, setAside } } };
    }
    case 'review-signoff': {
      const signoffs = { ...build.consensus?.signoffs, [agent]: fact.value.verdict };
      return { build: { consensus: build.consensus && { ...build.consensus, signoffs } } };
    }
    case 'goal-check':
      return { build: { goal: fact.value.verdict } };
  }
}

function notesOf(idea: IdeaRecord, fact: Delivered | Deferred): IdeaInput {
  const { notes = [] } = fact.value;
  const asked = notes.flatMap(({ blocking }) => blocking ?? []);
  const claims = notes.some((note) => note.claimsImplementation) ? [fact.agent] : [];
  return {
    attended: idea.attended || !isDeferred(fact),
    questions: [...idea.questions, ...asked].sort((a, b) => (a.topic < b.topic ? -1 : 1)),
    policy: { claims: [...new Set([...idea.policy.claims, ...claims])].sort() },
  };
}

function recordRuling(context: ParleyContext, fact: UserAnswered): ParleyContext {
  const { rulings, raised, questions } = context.idea;
  const topic = fact.task.slice(QUESTION_PREFIX.length);
  const settled = {
    rulings: { ...rulings, [topic]: fact.choice },
    raised: raised.filter((open) => open !== topic),
    questions: questions.filter((open) => open.topic !== topic),
  };
  // Publish no approval of a merge: a commit would restart the forge's checks and clear its
  // approvals.
  if (topic.startsWith(`${MERGE}-`) && fact.choice === 'approve') return update(context, settled);
  return update(context, settled, { type: 'rule', fact, topic });
}
