import type { AnyStateMachine } from 'xstate';
import { sha256 } from '../../documents/hash.js';
import { answers } from '../../engine/fact.js';
import { pending } from '../../engine/owing.js';
import { accepted, rejected, type Checked } from '../../engine/turn-definition.js';
import { firstSnapshot, nextSnapshot } from '../../engine/snapshots.js';
import type { DecideContext, DecideEvent } from './context.js';
import { decideMachine, type DecideSnapshot } from './machine.js';
import type { DecisionRecord, Entry } from './record.js';
import { judgeSynthesis, judgeVerdict } from './turns/replies.js';

export interface FollowedLog {
  snapshot: DecideSnapshot;
  /** Each entry, with the context in which it was made. */
  steps: { entry: Entry; before: DecideContext }[];
  /** Every draft and synthesis, by hash. */
  drafts: ReadonlyMap<string, string>;
}

/**
 * Replays a document's log through the same validators and the same machine as a live run. Writing
 * and verifying a document both start from this, so neither trusts a stored outcome.
 */
export function followLog(
  { settings, entries }: DecisionRecord,
  rules: AnyStateMachine = decideMachine,
): Checked<FollowedLog> {
  const machine = rules as typeof decideMachine;
  let snapshot = firstSnapshot(machine, settings);
  const steps: FollowedLog['steps'] = [];
  const drafts = new Map<string, string>();

  for (const [index, entry] of entries.entries()) {
    const fact = factOf(entry, snapshot, drafts);
    if (!fact.ok) return rejected(...fact.problems.map((why) => `Log entry ${index + 1}: ${why}`));
    steps.push({ entry, before: snapshot.context });
    snapshot = nextSnapshot(machine, snapshot, fact.value);
    for (const { type, id } of pending(snapshot)) {
      if (type !== 'publish') continue;
      snapshot = nextSnapshot(machine, snapshot, { type: 'published', task: id, at: '' });
    }
  }
  return accepted({ snapshot, steps, drafts });
}

/** Validates an entry and turns it into a fact. Also adds its draft, if it has one, to `drafts`. */
function factOf(
  entry: Entry,
  snapshot: DecideSnapshot,
  drafts: Map<string, string>,
): Checked<DecideEvent> {
  if (snapshot.status !== 'active') return rejected('It comes after the decision had ended.');
  const owed = pending(snapshot);
  if (entry.kind === 'intervention') {
    const { choice, text = '' } = entry;
    const fact = { task: owed[0]?.id ?? '', at: '', text };
    if (choice === 'direct') return accepted({ ...fact, type: 'user.directed' });
    const answer = { ...fact, type: 'user.answered', choice } as const;
    if (owed.some((task) => answers(answer, task))) return accepted(answer);
    return rejected(`"${choice}" answers no question that was open.`);
  }

  const { agent, kind, round } = entry;
  const task = owed
    .filter((candidate) => candidate.type === 'turn')
    .find((turn) => turn.agent === agent && turn.kind === kind && turn.round === round);
  if (!task) return rejected(`No ${kind} of round ${round} was owed by ${agent} at this point.`);
  const { context } = snapshot;
  const current = drafts.get(context.current ?? '');
  const judged =
    entry.kind === 'draft'
      ? judgeVerdict(entry.reply, context, current)
      : judgeSynthesis(entry.reply, context, current);
  if (!judged.ok) return judged;
  const { value, text } = judged.value;
  if (text !== undefined) drafts.set(sha256(text), text);
  const call = { task: task.id, at: '', agent, round, attempt: 1, reply: '' };
  return accepted({ ...call, type: 'turn.accepted', kind, value } as DecideEvent);
}
