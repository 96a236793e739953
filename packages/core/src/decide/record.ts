import { isCall, type Fact } from '../engine/fact.js';
import type { AgentRecord, TextStore } from '../engine/journal.js';
import { totalUsage, type UsageTotals } from '../engine/usage.js';
import { firstSnapshot, nextSnapshot } from '../engine/snapshots.js';
import type { DecideEvent } from './context.js';
import { decideMachine } from './machine.js';
import type { DecideSettings } from './settings.js';
import { readSynthesis, readVerdict, stored } from './turns/replies.js';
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

/** What the document says about a run, although no rule depends on it. */
export interface Provenance {
  optionsPath: string | null;
  runDir: string | null;
  agents: (AgentRecord & { family?: string })[];
}

/** All that a decision document is made from. The document holds all of it in turn. */
export interface DecisionRecord extends Provenance {
  settings: DecideSettings;
  entries: Entry[];
  startedAt: string;
  endedAt: string;
  usage: UsageTotals;
}

export async function recordOf(
  { settings, provenance }: { settings: DecideSettings; provenance: Provenance },
  { facts, texts }: { facts: readonly Fact[]; texts: TextStore },
): Promise<DecisionRecord> {
  const calls = facts.filter(isCall);
  const heard = heardFacts(settings, facts);
  const endedAt = heard.at(-1)?.at ?? '';
  const starts = calls.map(({ startedAt, at }) => startedAt ?? at).sort();
  return {
    ...provenance,
    settings,
    entries: await Promise.all(heard.map((fact) => entryOf(fact, texts))),
    startedAt: starts[0] ?? endedAt,
    endedAt,
    usage: totalUsage(calls),
  };
}

type Heard = Extract<Fact, { type: 'turn.accepted' | 'user.answered' | 'user.directed' }>;

/** The turns and rulings that counted. A journal may also hold late and repeated ones. */
function heardFacts(settings: DecideSettings, facts: readonly Fact[]): Heard[] {
  let snapshot = firstSnapshot(decideMachine, settings);
  return facts.filter((fact): fact is Heard => {
    if (snapshot.status !== 'active') return false;
    const before = snapshot.context;
    snapshot = nextSnapshot(decideMachine, snapshot, fact as DecideEvent);
    return snapshot.context !== before && fact.type !== 'published';
  });
}

async function entryOf(fact: Heard, texts: TextStore): Promise<Entry> {
  if (fact.type === 'user.directed') {
    return { kind: 'intervention', choice: 'direct', text: fact.text };
  }
  if (fact.type === 'user.answered') {
    return { kind: 'intervention', choice: fact.choice, text: fact.text, by: fact.by };
  }
  const { agent, round, model } = fact;
  const text = await texts.get(fact.reply);
  return fact.kind === 'draft'
    ? { kind: 'draft', agent, round, model, reply: stored(readVerdict(text)) }
    : { kind: 'synthesis', agent, round, model, reply: stored(readSynthesis(text)) };
}
