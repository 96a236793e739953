import type { ChecksRan, UserAnswered } from '../../../engine/fact.js';
import type { QuestionTask } from '../../../engine/task.js';
import { amended, type IdeaInput, type IdeaRecord } from '../record.js';
import type { Track } from '../tracks.js';
import type { Deferred, Delivered } from './facts.js';

export interface ParleyContext {
  /** The idea as it will stand once `held` and `outbox` are published. */
  idea: IdeaRecord;
  /** Accepted turns of the open step, kept from the deck so that no peer sees them. */
  held: readonly Delivered[];
  /** What the deck does not show yet, oldest first. Each becomes one commit. */
  outbox: readonly Change[];
}

export type Change =
  | { type: 'deliver'; fact: Delivered }
  | { type: 'defer'; fact: Deferred }
  | { type: 'check'; fact: ChecksRan; commit: string }
  | { type: 'escalate'; question: QuestionTask }
  | { type: 'rule'; fact: UserAnswered; topic: string }
  | { type: 'raise-track'; track: Track; reason: string }
  | { type: 'reopen'; round: number; cause: 'block' | 'user' }
  | { type: 'reopen-review'; round: number; cause: ReviewCause }
  | { type: 'promote-candidate' }
  | { type: 'promote-draft' }
  | { type: 'begin'; implementer: string }
  | { type: 'adopt'; commit: string; empty?: boolean }
  | { type: 'reopen-idea' }
  /**
   * `early` merges only the design, before it is built. This is the one change that adds no commit
   * to the deck.
   */
  | { type: 'merge'; early: boolean; round: number }
  | { type: 'close'; status: 'final' | 'complete' | 'abandoned' };

export type ReviewCause = 'block' | 'user' | 'new-commit' | 'strict-gate';

/** Updates the record, and queues the change to publish so that the deck shows it. */
export function update(context: ParleyContext, to: IdeaInput, change?: Change): ParleyContext {
  const outbox = change ? [...context.outbox, change] : context.outbox;
  return { ...context, outbox, idea: amended(context.idea, to) };
}
