import { isCall, type Fact } from '../../engine/fact.js';
import type { TextStore } from '../../engine/journal.js';
import type { Scope } from '../../engine/protocol.js';
import { totalUsage } from '../../engine/usage.js';
import { modelFamily } from '../../roster/model-family.js';
import type { RunPorts } from '../../runtime/definition.js';
import type { DecideContext, DraftValue } from './context.js';
import type { DecideSettings } from './settings.js';
import { readSynthesis, readVerdict, unwrapStored } from './turns/replies.js';
import type { SynthesisReply, VerdictReply } from './turns/replies.js';

export interface TurnEntry<TKind, TReply> {
  kind: TKind;
  agent: string;
  round: number;
  model?: string;
  reply: TReply;
}

export type Entry =
  | TurnEntry<'draft', VerdictReply>
  | TurnEntry<'synthesis', SynthesisReply>
  | { kind: 'intervention'; choice: string; text?: string; by?: string };

/** A run's input, as its manifest has it. */
export interface StoredDecision {
  settings: DecideSettings;
  /** The two paths as the document shows them. */
  shown: { optionsPath: string | null; runDir: string | null };
}

/** Everything that a decision document is made from. It can be read back from the document. */
export type DecisionRecord = Awaited<ReturnType<typeof recordOf>>;

export type DecidePorts = RunPorts<StoredDecision>;
export type DecideScope = Scope<DecideContext, DecidePorts>;

export async function recordOf({ ports, facts, counted, texts }: DecideScope) {
  const { settings, shown } = ports.input;
  const calls = facts.filter(isCall);
  const logged = counted.filter((fact): fact is LoggedFact => fact.type !== 'published');
  const endedAt = logged.at(-1)?.at ?? '';
  const starts = calls.map(({ startedAt, at }) => startedAt ?? at).sort();
  return {
    ...shown,
    agents: ports.agents.map((it) => ({ ...it, family: modelFamily(it.model, it.adapter) })),
    settings,
    entries: await Promise.all(logged.map((fact) => entryOf(fact, texts))),
    startedAt: starts[0] ?? endedAt,
    endedAt,
    usage: totalUsage(calls),
  };
}

type LoggedFact = Extract<Fact, { type: 'turn.accepted' | 'user.answered' | 'user.directed' }>;

async function entryOf(fact: LoggedFact, texts: TextStore): Promise<Entry> {
  if (fact.type === 'user.directed') {
    return { kind: 'intervention', choice: 'direct', text: fact.text };
  }
  if (fact.type === 'user.answered') {
    return { kind: 'intervention', choice: fact.choice, text: fact.text, by: fact.by };
  }
  const { agent, round, model } = fact;
  const text = await texts.get(fact.reply);
  const { choice } = fact.value as DraftValue;
  return fact.kind === 'draft'
    ? { kind: 'draft', agent, round, model, reply: unwrapStored(readVerdict(text, choice)) }
    : { kind: 'synthesis', agent, round, model, reply: unwrapStored(readSynthesis(text, choice)) };
}
