import { UsageError } from '../engine/errors.js';
import type { TurnName } from '../engine/events.js';
import type { CheckResult, Fact, UserDirected } from '../engine/fact.js';
import type { TextStore } from '../engine/journal.js';
import type { FailureCode, Usage } from '../engine/launcher.js';
import type { QuestionTask } from '../engine/task.js';

/** Something that a stored run has on record. Neither its cursor nor its content ever changes. */
export type StoredEvent = Happening & {
  /** Pass it as `after` to get what follows. Do not take it apart. */
  cursor: string;
};

/** A stored event without its cursor. */
export type Happening = { at: string } & (
  | { event: 'run_started'; protocol: string; agents: string[] }
  | { event: 'phase_changed'; phase: string; round: number }
  /** `text` is the reply that was accepted. */
  | ({ event: 'turn_completed'; text: string; model?: string; usage?: Usage } & TurnName)
  | ({ event: 'turn_failed'; code: FailureCode; message: string; usage?: Usage } & TurnName)
  | { event: 'checks_completed'; results: CheckResult[] }
  | { event: 'question_asked'; question: QuestionTask }
  | { event: 'question_answered'; question: string; choice: string; text?: string; by?: string }
  | ({ event: 'direction_given' } & Pick<UserDirected, 'text' | 'amendment'>)
  | { event: 'run_completed'; status: string }
);

/** What was said in a run: an agent's accepted reply, or the user's answer or direction. */
export type TranscriptEntry = Extract<
  Happening,
  { event: 'turn_completed' | 'question_answered' | 'direction_given' }
>;

export type Milestone = Extract<Happening, { event: 'run_started' | 'run_completed' }>;

export interface EventOptions {
  /** The cursor of the last event that you have. Without it, the events start with the first. */
  after?: string | null;
  /** Waits for more, through pauses and restarts, until the run ends or `signal` aborts. */
  follow?: boolean;
  /** Ends the events, without an error. */
  signal?: AbortSignal;
}

/** An event's place: after how many facts it comes, and after how many events since the last. */
export type Position = readonly [facts: number, nth: number];

export const eventCursor = (position: Position): string => position.join('.');

export function positionOf(cursor: string): Position {
  const [, facts, nth] = /^(\d+)\.(\d+)$/.exec(cursor) ?? [];
  if (facts === undefined) throw invalidCursor(cursor);
  return [Number(facts), Number(nth)];
}

export function invalidCursor(cursor: string): UsageError {
  return new UsageError('INVALID_CURSOR', `"${cursor}" is no cursor of this run.`, {
    next: 'Pass the `cursor` of one of its events, or leave `after` out.',
  });
}

/** The event for a fact. A publication has none, because it tells a reader nothing new. */
export async function happeningOf(
  fact: Fact,
  texts: TextStore,
  role?: string,
): Promise<Happening | undefined> {
  const { task, at } = fact;
  switch (fact.type) {
    case 'turn.accepted':
    case 'turn.failed': {
      const { agent, kind, round, attempt, model, usage } = fact;
      const call = { at, turn: task, agent, role, kind, round, attempt, usage };
      if (fact.type === 'turn.accepted')
        return { event: 'turn_completed', ...call, model, text: await texts.get(fact.reply) };
      const { code, message } = fact.failure;
      return { event: 'turn_failed', ...call, code, message };
    }
    case 'checks.ran':
      return { event: 'checks_completed', at, results: fact.results };
    case 'user.answered': {
      const { choice, text, by } = fact;
      return { event: 'question_answered', at, question: task, choice, text, by };
    }
    case 'user.directed':
      return { event: 'direction_given', at, text: fact.text, amendment: fact.amendment };
    case 'published':
      return undefined;
  }
}
