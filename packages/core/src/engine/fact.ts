import type { Failure, Usage } from './launcher.js';
import type { Task } from './task.js';

/** Something that happened. Facts are plain JSON: the machines' events and the journal's lines. */
export type Fact<TAccepted extends TurnAccepted = TurnAccepted> =
  TAccepted | TurnFailed | Published | ChecksRan | UserAnswered | UserDirected;

interface FactOf<TType extends string> {
  type: TType;
  /** The id of the task that this fact answers. */
  task: string;
  /** ISO 8601. Machines have no clock of their own. */
  at: string;
}

/** One call to an agent, as it is counted and billed. */
export interface Call {
  agent: string;
  kind: string;
  round: number;
  attempt: number;
  model?: string;
  /** The agent's settings that the call went without, since its model refuses them: `effort`, say. */
  refused?: readonly string[];
  usage?: Usage;
  startedAt?: string;
  /** The reply was handed in from outside: nothing was launched. */
  submitted?: boolean;
}

export interface TurnAccepted<TKind extends string = string, TValue = unknown>
  extends FactOf<'turn.accepted'>, Call {
  kind: TKind;
  /** The SHA-256 under which the reply's text is stored. */
  reply: string;
  /** The validated fields that the machine decides on. */
  value: TValue;
}

/** One attempt failed. The turn is still pending, unless `final` is set. */
export interface TurnFailed extends FactOf<'turn.failed'>, Call {
  failure: Failure;
  /** What was wrong with the reply, if there was one to judge. */
  problems?: string[];
  /** The hash of that reply, if its validator asked to `keep` it. */
  reply?: string;
  /** The turn is `optional`, and no further attempt follows. */
  final?: boolean;
}

export type Published = FactOf<'published'>;

export interface ChecksRan extends FactOf<'checks.ran'> {
  results: CheckResult[];
}

export interface CheckResult {
  name: string;
  command: string;
  passed: boolean;
  /** `null` if the command was killed. */
  exitCode: number | null;
  /** The end of its output, without secrets. If the start was cut off, the text says so. */
  output: string;
}

export interface Answer {
  /** The id of one of the question's choices. Defaults to the first. */
  choice?: string;
  text?: string;
  /** Who decided, for the record, if not the user in person: `--yes`, `resume`. */
  by?: string;
}

export interface UserAnswered extends FactOf<'user.answered'>, Answer {
  choice: string;
}

/**
 * Guidance that the user gave without being asked. It answers no task, so `task` is only a unique
 * id.
 */
export interface UserDirected extends FactOf<'user.directed'> {
  text: string;
  /** A change that the protocol lists among its `amendments`, as `{ exclude: 'codex' }`. */
  amendment?: Readonly<Partial<Record<string, string>>>;
}

/** Whether `fact` is an answer to `task`: the same id, and for a turn the same agent and kind. */
export function answers(fact: Fact, task: Task): boolean {
  if (fact.task !== task.id) return false;
  switch (task.type) {
    case 'turn':
      return fact.type === 'turn.accepted' && fact.agent === task.agent && fact.kind === task.kind;
    case 'publish':
      return fact.type === 'published';
    case 'checks':
      return fact.type === 'checks.ran';
    case 'question':
      return fact.type === 'user.answered' && task.choices.some(({ id }) => id === fact.choice);
  }
}

export function isCall(fact: Fact): fact is TurnAccepted | TurnFailed {
  return fact.type === 'turn.accepted' || fact.type === 'turn.failed';
}

/** Whether the list has this fact already, judged by its type, task and time. */
export function isAmong(facts: readonly Fact[], { type, task, at }: Fact): boolean {
  return facts.some((fact) => fact.task === task && fact.type === type && fact.at === at);
}
