import { pending } from '../engine/owing.js';
import { defineProtocol, type Scope } from '../engine/protocol.js';
import { decisionOf, type Decision } from './decision.js';
import { disclosures, renderDecision, standing } from './document/render.js';
import { decideMachine, type DecideSnapshot } from './machine.js';
import { recordOf, type Provenance } from './record.js';
import { replay } from './replay.js';
import type { DecideSettings } from './settings.js';
import { draftTurn } from './turns/draft.js';
import { stored } from './turns/replies.js';
import { synthesisTurn } from './turns/synthesis.js';

export interface DecidePorts {
  settings: DecideSettings;
  provenance: Provenance;
  /** Receives the whole document each time that the peers stop or a ruling changes it. */
  write(document: string): Promise<void>;
}

export const decideProtocol = defineProtocol<typeof decideMachine, DecidePorts>({
  name: 'decide',
  machine: decideMachine,
  pending,
  phase: (snapshot) => ({ phase: phaseOf(snapshot), round: snapshot.context.round }),
  turns: { draft: draftTurn, synthesis: synthesisTurn },
  load: ({ settings }) => settings,
  async publish(_task, scope) {
    const reached = await reachedDecision(scope);
    if (reached) await scope.ports.write(reached.document);
  },
});

export interface ReachedDecision {
  decision: Decision;
  document: string;
  /** One or two sentences on how far the decision can be relied on. */
  standing: string;
  /** What weakens the agreement, although no rule forbids it. */
  notes: string[];
  /** The number of entries in the document's log. */
  records: number;
  startedAt: string;
}

/** The decision that a journal holds. `undefined` while the peers deliberate. */
export async function reachedDecision(
  scope: Pick<Scope<unknown, DecidePorts>, 'ports' | 'facts' | 'texts'>,
): Promise<ReachedDecision | undefined> {
  const record = await recordOf(scope.ports, scope);
  const replayed = stored(replay(record));
  const decision = decisionOf(replayed);
  if (!decision) return undefined;
  const decided = { record, replayed, decision };
  return {
    decision,
    document: renderDecision(decided),
    standing: standing(decided),
    notes: disclosures(record),
    records: record.entries.length,
    startedAt: record.startedAt,
  };
}

function phaseOf(snapshot: DecideSnapshot): string {
  if (snapshot.matches({ deliberating: 'synthesizing' })) return 'synthesis';
  if (snapshot.hasTag('deliberating')) return 'draft';
  if (snapshot.matches('unresolved')) return 'unresolved';
  return snapshot.context.stop ? 'settled' : 'converged';
}
