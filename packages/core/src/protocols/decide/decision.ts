import { choiceIn } from './choices.js';
import type { DecideContext, Stop, Verdict } from './context.js';
import { sectionOf } from './document/decision-text.js';
import { letterOf, picked, questionOf } from './escalation.js';
import type { Entry } from './record.js';
import type { FollowedLog } from './follow-log.js';
import { distinct } from './turns/replies.js';

const NOT_UNANIMOUS = 'not_unanimous';

export type DecisionStatus = 'converged' | 'impasse' | 'escalation' | 'oscillation' | 'max-rounds';

/** Where a peer stood at its last turn. */
export interface PeerPosition<TId extends string = string> {
  peer: string;
  /** The letter by which an answer refers to this peer: `a`, as in `pick_a`. */
  letter: string;
  round: number;
  verdict: Verdict;
  reasoning: string;
  concerns: string[];
  /** The text that it last backed, if any. */
  draft: string | null;
  /** Only in a run with choices: what it chose at that turn. `null` at an impasse that names none. */
  choice?: TId | null;
}

/** The open question of a run that stopped without agreement. Its keys are as in the document. */
export interface Escalation {
  trigger: Stop['trigger'];
  decide_via: Stop['via'];
  decision_kinds: string[];
  promoted_from?: 'host';
  divergent: Record<string, object>;
}

/** What the peers decided, or how far they got. */
export interface Decision<TId extends string = string> {
  /** `converged` only if every peer endorsed `text`, or as many as a variant's guards ask for. */
  status: DecisionStatus;
  /** The precise reason for `status`, such as `synthesis_stability` or `max_rounds_exhausted`. */
  terminationReason: string;
  /** Only in a run with choices. `null` unless every peer endorsed `text`, which names it. */
  choice?: TId | null;
  /** The whole text, exactly as written. `null` if an impasse came before any draft. */
  text: string | null;
  recommendation: string | null;
  reasoning: string | null;
  alternatives: string | null;
  /** Who made `text` the decision. `null` while it is merely the latest text. */
  chosenBy: 'peers' | 'user' | 'host' | 'plenum' | null;
  endorsedBy: string[];
  /** The last synthesis's disagreements, each peer's last concerns and the reason of any impasse. */
  dissent: string[];
  positions: PeerPosition<TId>[];
  rounds: number;
  /** Present while an answer can take the run further. */
  escalation?: Escalation;
}

/** The decision that a log leads to, or `undefined` while the peers still deliberate. */
export function decisionOf(log: FollowedLog): Decision | undefined {
  const { snapshot, drafts } = log;
  if (snapshot.hasTag('deliberating')) return undefined;
  const { context } = snapshot;
  const { current, stop } = context;
  const text = (current && drafts.get(current)) ?? null;
  const positions = positionsOf(log);
  const disagreements = disagreementsOf(log);
  const ending = stop ? unresolved(context, stop) : converged(context);
  return {
    ...ending,
    ...(context.choices && { choice: text && isUnanimous(ending) ? choiceIn(text) : null }),
    text,
    recommendation: text && sectionOf(text, 'Recommendation'),
    reasoning: text && sectionOf(text, 'Reasoning'),
    alternatives: text && sectionOf(text, 'Alternatives'),
    chosenBy: chooser(context),
    endorsedBy: context.endorsers,
    dissent: distinct([...disagreements, ...positions.flatMap(objectionsOf)]),
    positions,
    rounds: context.round,
    ...(stop && snapshot.hasTag('waiting') && { escalation: escalationOf(log, stop) }),
  };
}

export function isUnanimous({ status, terminationReason }: Ending): boolean {
  return status === 'converged' && terminationReason !== NOT_UNANIMOUS;
}

/** The keys that an event and the document gain in a run with choices. */
export function choicesOf({ choice, positions }: Decision) {
  const last = Object.fromEntries(positions.map((position) => [position.peer, position.choice]));
  return choice === undefined ? undefined : { choice, last_choices: last };
}

export function objectionsOf({ verdict, reasoning, concerns }: PeerPosition): string[] {
  return distinct(verdict === 'IMPASSE' ? [reasoning, ...concerns] : concerns);
}

export function disagreementsOf(log: FollowedLog): string[] {
  return entriesOf(log, 'synthesis').at(-1)?.reply.unresolved_disagreements ?? [];
}

export function entriesOf<TKind extends Entry['kind']>({ steps }: FollowedLog, kind: TKind) {
  return steps
    .map(({ entry }) => entry)
    .filter((entry): entry is Extract<Entry, { kind: TKind }> => entry.kind === kind);
}

export const hashLabel = (hash: string | null): string | null => hash && `sha256:${hash}`;

type Ending = Pick<Decision, 'status' | 'terminationReason'>;

function converged({ iteration, positions, peers, endorsers }: DecideContext): Ending {
  if (endorsers.length < peers.length)
    return { status: 'converged', terminationReason: NOT_UNANIMOUS };
  const allSaid = (word: Verdict): boolean => positions.every(({ verdict }) => verdict === word);
  const reasons = {
    parallel_synthesized: 'synthesis_stability',
    parallel_revision: allSaid('ACCEPT_PEER') ? 'mutual_accept_peer' : 'parallel_hash_match',
    alternating: allSaid('ACCEPT') ? 'double_accept' : 'hash_match',
  };
  return { status: 'converged', terminationReason: reasons[iteration] };
}

function unresolved({ answer }: DecideContext, { trigger, via }: Stop): Ending {
  if (answer === 'accept_impasse') {
    return { status: 'impasse', terminationReason: 'accepted_impasse' };
  }
  if (trigger === 'impasse') return { status: 'impasse', terminationReason: 'explicit_impasse' };
  if (trigger === 'budget_exhausted') {
    return { status: 'max-rounds', terminationReason: 'max_rounds_exhausted' };
  }
  return trigger === 'oscillation' && via === 'user'
    ? { status: 'oscillation', terminationReason: 'oscillation_detected' }
    : { status: 'escalation', terminationReason: `escalation_${trigger}` };
}

function chooser(context: DecideContext): Decision['chosenBy'] {
  const { stop, answer } = context;
  if (!stop) return 'peers';
  if (picked(context)) return stop.via === 'host' ? 'host' : 'user';
  return stop.via === 'auto' && answer === null ? 'plenum' : null;
}

export function positionsOf(log: FollowedLog): PeerPosition[] {
  const { context } = log.snapshot;
  const turns = entriesOf(log, 'draft');
  return context.positions.map(({ peer, round, verdict, draft, choice }) => {
    const reply = turns.findLast(({ agent }) => agent === peer)?.reply;
    return {
      peer,
      letter: letterOf(context, peer),
      round,
      verdict,
      reasoning: reply?.reasoning ?? '',
      concerns: reply?.concerns ?? [],
      draft: (draft && log.drafts.get(draft)) ?? null,
      ...(choice !== undefined && { choice }),
    };
  });
}

function escalationOf(log: FollowedLog, stop: Stop): Escalation {
  const { context } = log.snapshot;
  const divergent: Escalation['divergent'] = {};
  for (const { peer, draft } of context.positions) {
    divergent[letterOf(context, peer)] = { agent: peer, artifact_hash: hashLabel(draft) };
  }
  if (context.synthesis) {
    divergent.synthesis = {
      artifact_hash: hashLabel(context.synthesis.draft),
      unresolved_disagreements: disagreementsOf(log),
    };
  }
  return {
    trigger: stop.trigger,
    decide_via: stop.via,
    decision_kinds: questionOf(context, stop).choices.map(({ id }) => id),
    ...(stop.promotedFrom && { promoted_from: stop.promotedFrom }),
    divergent,
  };
}
