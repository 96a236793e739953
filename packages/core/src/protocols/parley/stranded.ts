import type { Fact } from '../../engine/fact.js';
import { RunState } from '../../engine/run-state.js';
import type { Task } from '../../engine/task.js';
import { isDesignRound, type Delivered } from './machine/facts.js';
import type { ParleySnapshot } from './machine/machine.js';
import type { ParleyPorts, Publication } from './ports.js';

type State = RunState<ParleySnapshot, ParleyPorts>;

/**
 * The accepted, unpublished turns that this amendment would lose, because the amended idea never
 * asks for them again. It finds them by running the amended idea in memory.
 */
export async function turnsLostBy({ writes }: Publication, state: State): Promise<Delivered[]> {
  let stranded = unpublished(state);
  if (stranded.length === 0) return [];
  const { run } = state;
  const deck = await run.ports.transport.read(run.ports.slug);
  const texts = new Map([...deck.texts, ...Object.entries(writes)]);
  const transport = { ...run.ports.transport, read: () => Promise.resolve({ ...deck, texts }) };
  const amended: State = await RunState.restore({ ...run, ports: { ...run.ports, transport } });
  for (;;) {
    const kept = new Set(unpublished(amended).map(({ task }) => task));
    stranded = stranded.filter(({ task }) => !kept.has(task));
    const [step] = amended.pending.flatMap((task) => assumedAnswer(task) ?? []);
    if (stranded.length === 0 || !step) return stranded;
    amended.apply(step);
  }
}

function unpublished({ snapshot: { context } }: State): Delivered[] {
  const queued = context.outbox.flatMap((it) => (it.type === 'deliver' ? [it.fact] : []));
  return [...queued, ...context.held];
}

/** The answer to assume for a step that only delays a held turn, such as a gate or a late file. */
function assumedAnswer(task: Task): Fact | undefined {
  const about = { task: task.id, at: '' };
  if (task.type === 'publish') return { ...about, type: 'published' };
  if (task.type === 'question' && task.kind === 'gate') {
    return { ...about, type: 'user.answered', choice: 'approve' };
  }
  if (task.type !== 'turn' || !isDesignRound(task)) {
    return undefined;
  }
  const { kind, agent, round } = task;
  const value = { hash: '', objects: false };
  return { ...about, type: 'turn.accepted', kind, agent, round, attempt: 1, reply: '', value };
}
