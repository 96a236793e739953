import type { AnyStateMachine } from 'xstate';
import { isCall, type Call, type Fact } from './fact.js';

/** A run of any protocol, laid out for a reader. No text in it may be trusted as markup. */
export interface Digest {
  /** What was asked. */
  subject: string;
  /** Absent while the run is unfinished. `summary` is markdown. */
  outcome?: { label: string; tone: Tone; summary: string };
  /** Markdown: what was agreed, or the latest proposal. */
  substance?: { title: string; text: string };
  /** What is still disputed or put off. */
  dissent: Objection[];
  /** What was objected to on the way, and no longer is. */
  earlier: Objection[];
  /** Reasons to trust the outcome less, although the run broke no rule. */
  caveats: string[];
  chart: Chart;
  calls: DigestCall[];
  moments: Moment[];
  grid: { speakers: string[]; rows: GridRow[] };
  /** Only for a protocol that has reviews. */
  reviews?: ReviewRound[];
  artifacts: Artifact[];
}

export type Tone = 'for' | 'reserved' | 'against' | 'neutral';

export interface Stance {
  label: string;
  tone: Tone;
  /** The name of the artifact that states it. */
  artifact?: string;
}

export interface Objection extends Stance {
  who: string;
  /** Markdown. */
  text: string;
}

export interface Chart {
  machine: AnyStateMachine;
  /** How many levels of states to show. */
  depth: number;
  /** The states that the run was in, in order, each as its keys joined by dots. */
  path: string[];
  /** States that are worth showing only if the path touches them. */
  aside?: readonly string[];
}

export interface DigestCall extends Omit<Call, 'attempt'> {
  endedAt: string;
  /** The seat that the agent spoke for. */
  role?: string;
  /** Why the call failed, if it did. */
  failure?: string;
}

/** An event that is not an agent's turn: a decision by the user, or a run of the checks. */
export interface Moment extends Stance {
  at: string;
  who: string;
}

/** One round or vote. A position can change only between rows of one `stage`. */
export interface GridRow {
  stage: string;
  title: string;
  /** In the order of the speakers. */
  stances: (Stance | undefined)[];
}

export interface ReviewRound {
  round: number;
  findings: { severity: string; title: string; reviewer: string; artifact?: string }[];
}

export interface Artifact {
  name: string;
  group: string;
  /** Markdown, with any frontmatter. */
  text: string;
}

/** Every agent call among the facts, failed ones included. */
export function callsIn(facts: readonly Fact[], roleOf?: (task: string) => string | undefined) {
  return facts.filter(isCall).map((fact): DigestCall => {
    const { agent, kind, round, model, usage, startedAt, submitted, at: endedAt } = fact;
    const failure = fact.type === 'turn.failed' ? fact.failure.message : undefined;
    const role = roleOf?.(fact.task);
    return { agent, role, kind, round, model, usage, startedAt, submitted, endedAt, failure };
  });
}

/** The user's answers and directions among the facts. */
export function rulingsIn(facts: readonly Fact[]): Moment[] {
  return facts.flatMap((fact) => {
    if (fact.type !== 'user.answered' && fact.type !== 'user.directed') return [];
    const choice = fact.type === 'user.answered' ? fact.choice : 'direction';
    const label = fact.text ? `${choice}: ${fact.text}` : choice;
    return [{ at: fact.at, who: 'user', label, tone: 'neutral' }];
  });
}
