import { assign, not, setup } from 'xstate';
import { owes } from '../../../engine/owing.js';
import type { PublishTask, Task } from '../../../engine/task.js';
import type { IdeaInput, IdeaRecord } from '../record.js';
import { update, type Change, type ParleyContext } from './context.js';
import type { ParleyFact } from './facts.js';
import { guards, ruling } from './guards.js';
import { escalate, steps, type Step } from './actions.js';
import { agentQuestion, type Question } from './questions.js';
import { recordFact, release } from './record-fact.js';

export const PHASES = [
  'candidate',
  'round',
  'consensus',
  'finalization',
  'final',
  'implementation',
  'review',
  'review-consensus',
  'fix-up',
  'complete',
  'abandoned',
] as const;

export type Phase = (typeof PHASES)[number];

const assignContext = <TParams = undefined>(
  next: (context: ParleyContext, event: ParleyFact, params: TParams) => ParleyContext,
) =>
  assign<ParleyContext, ParleyFact, TParams & (object | undefined), ParleyFact, never>(
    ({ context, event }, params) => next(context, event, params),
  );

const asGuard = (rule: (idea: IdeaRecord) => boolean) => (args: { context: ParleyContext }) =>
  rule(args.context.idea);

const asAction = (step: (idea: IdeaRecord) => Step) =>
  assignContext((context) => update(context, ...step(context.idea)));

const types = {} as {
  context: ParleyContext;
  events: ParleyFact;
  input: IdeaInput | undefined;
  tags: Phase;
};

export const parleySetup = setup({
  types,
  guards: {
    ...mapValues(guards, asGuard),
    allPublished: ({ context }) => context.outbox.length === 0,
    turnAccepted: ({ context }) => context.held.length > 0,
    // `abandon` does not count as an answer: the machine's top-level transition handles it.
    answered: ({ context }, { question }: { question: Question }) =>
      (ruling(context.idea, question) ?? 'abandon') !== 'abandon',
  },
  actions: {
    ...mapValues(steps, asAction),
    release: assignContext(release),
    record: assignContext(recordFact),
    escalate: assignContext((context, _, { question }: { question: Question }) =>
      update(context, ...escalate(context.idea, question)),
    ),
  },
});

/**
 * A state that is owed some work. Two things always come first: bringing the deck up to date,
 * since prompts are made from it, and a participant's blocking question.
 */
export function awaits(work: (idea: IdeaRecord) => Task[] = () => []) {
  const mustAsk = (idea: IdeaRecord): boolean =>
    idea.questions.length > 0 && idea.status === 'open';
  return owes<ParleyContext>(
    ({ idea, outbox: [change] }) => {
      if (change) return [publication(change)];
      return mustAsk(idea) ? idea.questions.map(agentQuestion) : work(idea);
    },
    // While a question is open, still accept the journaled turns, so that a block survives a
    // restart.
    ({ idea, outbox }) =>
      outbox.length === 0 && mustAsk(idea) ? work(idea).filter(({ type }) => type === 'turn') : [],
  );
}

/** A state that is owed turns. They are held back until it is left. */
export function collects(turns: (idea: IdeaRecord) => Task[]) {
  return { ...awaits(turns), exit: 'release' } as const;
}

/** A state that waits for the user's ruling, and then goes to the state `then`. */
export function asks(question: Question, then: string, what: string) {
  return {
    description: `Asks the user ${what}.`,
    ...awaits((idea) => [question(idea)]),
    entry: { type: 'escalate', params: { question } },
    always: { guard: { type: 'answered', params: { question } }, target: then },
  } as const;
}

/** A state that waits until the deck shows the last step. */
export function publishes(what: string, target: string) {
  const always = { guard: 'allPublished', target } as const;
  return { description: `Publishes ${what}.`, ...awaits(), always };
}

/** A state that keeps an idea from going past a participant's blocking question. */
export function listens(target: string) {
  return parleySetup.createStateConfig({
    description: "Waits for the answer to a participant's question.",
    ...awaits(),
    always: { guard: not('questionOpen'), target },
  });
}

function publication(change: Change): PublishTask {
  const nth = change.type === 'merge' && !change.early ? `:${change.round}` : '';
  const subject = 'fact' in change ? `:${change.fact.task}` : nth;
  return { type: 'publish', id: `publish:${change.type}${subject}`, canonical: true };
}

function mapValues<TKey extends string, TFrom, TTo>(
  table: Record<TKey, TFrom>,
  map: (value: TFrom) => TTo,
): Record<TKey, TTo> {
  const entries = Object.entries<TFrom>(table).map(([key, value]) => [key, map(value)]);
  return Object.fromEntries(entries) as Record<TKey, TTo>;
}
