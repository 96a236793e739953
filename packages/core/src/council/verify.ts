import { sha256 } from '../documents/hash.js';
import { sentBack } from '../engine/briefing.js';
import { answers, type Fact, type TurnAccepted } from '../engine/fact.js';
import type { TextStore } from '../engine/journal.js';
import { isObject } from '../engine/json.js';
import { asViolation, judgeAgain, type Fault } from '../engine/judge-reply.js';
import { pending } from '../engine/owing.js';
import type { TurnTask } from '../engine/task.js';
import { firstSnapshot, nextSnapshot } from '../engine/snapshots.js';
import type { CouncilEvent, CouncilInput } from './context.js';
import { councilMachine, type CouncilSnapshot } from './machine.js';
import { councilProtocol } from './protocol.js';
import type { CouncilScope } from './record.js';

export interface CouncilAudit {
  /** Where the facts lead, up to the first that does not hold. */
  snapshot: CouncilSnapshot;
  violation?: string;
  warnings: string[];
}

/**
 * Holds the meeting again from its journal. Each stored reply goes through its turn's gate once
 * more, and must yield the very fields that the journal says it did.
 */
export async function auditCouncil(
  input: CouncilInput,
  facts: readonly Fact[],
  store: TextStore,
): Promise<CouncilAudit> {
  let snapshot = firstSnapshot(councilMachine, input);
  const answered = new Set<string>();
  const warnings: string[] = [];
  const texts: TextStore = {
    get: (hash) => store.get(hash),
    put: (text) => Promise.resolve(sha256(text)),
  };

  for (const [position, fact] of facts.entries()) {
    if (fact.type === 'turn.failed' || answered.has(fact.task)) continue;
    const task = pending(snapshot).find((owed) => answers(fact, owed));
    let fault: Fault = {};
    if (task?.type === 'turn' && fact.type === 'turn.accepted') {
      const scope: CouncilScope = {
        context: snapshot.context,
        facts: facts.slice(0, position),
        ports: { input },
        texts,
        signal: undefined,
        now: () => fact.at,
        emit: () => undefined,
      };
      fault = await faultOf(fact, task, scope).catch(asViolation);
    } else if (!task && fact.type !== 'user.directed') {
      fault = { violation: 'It answers nothing that was owed at that point.' };
    }
    const { violation, warning } = fault;
    if (violation) return { snapshot, violation: `${fact.task}: ${violation}`, warnings };
    if (warning) warnings.push(`${fact.task}: ${warning}`);
    answered.add(fact.task);
    snapshot = nextSnapshot(councilMachine, snapshot, fact as CouncilEvent);
  }
  return { snapshot, warnings };
}

async function faultOf(fact: TurnAccepted, task: TurnTask, scope: CouncilScope): Promise<Fault> {
  const plan = await councilProtocol.turns[task.kind]?.(task as never, scope, 'reply');
  if (!plan) return { violation: 'A council has no such turn.' };
  const recorded = isObject(fact.value) ? fact.value : {};
  // The findings were scrubbed of secrets that only the runner knew.
  const isBrief = task.kind === 'brief';
  const matches = (fields: unknown): boolean =>
    isBrief ||
    Object.entries(fields as object).every(([field, value]) =>
      // A direction may have come in while the seat was speaking.
      field === 'heard'
        ? Number(recorded.heard) <= Number(value)
        : JSON.stringify(recorded[field]) === JSON.stringify(value),
    );
  const reply = await scope.texts.get(fact.reply);
  const fault = await judgeAgain(plan, reply, sentBack(scope.facts, task), matches);
  if (!fault.violation && !isBrief)
    await scope.texts.get(String(recorded.statement ?? recorded.hash));
  return fault;
}
