import { sha256 } from '../documents/hash.js';
import { brief, sentBack } from './briefing.js';
import { answers, type TurnAccepted } from './fact.js';
import { asViolation, judgeAgain, type Fault } from './judge-reply.js';
import type { ProtocolSnapshot } from './owing.js';
import { RunState } from './run-state.js';
import type { Run } from './run.js';
import type { TurnTask } from './task.js';

/**
 * Replays a run whose replies are messages. Each one that counts goes through its turn's gate once
 * more, and must yield the value that the journal has. It stops at the first that does not.
 */
export async function auditRun<TSnapshot extends ProtocolSnapshot, TPorts>(
  run: Run<TSnapshot, TPorts>,
): Promise<{ snapshot: TSnapshot; violation?: string; warnings: string[] }> {
  const { protocol, ports, journal } = run;
  const texts = {
    get: (hash: string) => journal.texts.get(hash),
    put: (text: string) => Promise.resolve(sha256(text)),
  };
  const readOnly = { ...run, journal: { ...journal, texts } };
  const state = new RunState(readOnly, await protocol.load(ports), []);
  const unheard = new Set(await journal.read());
  const warnings: string[] = [];

  for (;;) {
    const fact = [...unheard].find(
      (it) => it.type === 'user.directed' || state.pending.some((task) => answers(it, task)),
    );
    if (!fact) return { snapshot: state.snapshot, warnings };
    const task = state.pending.find((owed) => answers(fact, owed));
    if (fact.type === 'turn.accepted' && task?.type === 'turn') {
      const { violation, warning } = await faultOf(state, task, fact).catch(asViolation);
      if (warning) warnings.push(`${task.id}: ${warning}`);
      if (violation) {
        return { snapshot: state.snapshot, violation: `${task.id}: ${violation}`, warnings };
      }
    }
    unheard.delete(fact);
    state.add(fact);
  }
}

async function faultOf<TSnapshot extends ProtocolSnapshot, TPorts>(
  state: RunState<TSnapshot, TPorts>,
  task: TurnTask,
  fact: TurnAccepted,
): Promise<Fault> {
  const { plan } = await brief(state, task);
  const reply = await state.run.journal.texts.get(fact.reply);
  const matches = (value: unknown) => JSON.stringify(value) === JSON.stringify(fact.value);
  return judgeAgain(plan, reply, sentBack(state.facts, task), matches);
}
