import { systemClock } from '../engine/clock.js';
import { answers, type Fact } from '../engine/fact.js';
import type { Manifest } from '../engine/journal.js';
import { openQuestions } from '../engine/outside.js';
import { isNewPhase, phaseOf, type Phase } from '../engine/protocol.js';
import { skipUnjournaledSteps } from '../engine/replay.js';
import { loadInput, RunState } from '../engine/run-state.js';
import { manifestOf } from './places.js';
import type { PreparedRun } from './prepare-run.js';
import { endingOf } from './run-ending.js';
import { eventCursor, happeningOf, invalidCursor, positionOf } from './stored-events.js';
import type { EventOptions, Happening, StoredEvent, TranscriptEntry } from './stored-events.js';

// A cursor stays valid because the journal only grows, and the events up to its nth fact depend
// only on its first n facts. Offers are left out until they have been appended.

const POLL_MS = 250;

/** Is given the journal's facts in order, and derives the events between them. */
interface Narrator {
  /** Refreshes what is stored outside the journal, and then reads the journal. */
  read(): Promise<Fact[]>;
  /** Takes the next fact. Returns its turn's role, and whether it repeats an earlier answer. */
  add(fact: Fact): { role?: string; isRepeat?: boolean };
  /** What came after the first `count` facts, and before the next. */
  after(count: number, facts: readonly Fact[]): Promise<Happening[]>;
  hasEnded(): Promise<boolean>;
}

/** A run's stored events after a cursor. With `follow`, it polls for more until the run ends. */
export async function* readEvents(
  run: PreparedRun,
  manifest: Manifest | undefined,
  { after, follow = false, signal }: EventOptions = {},
): AsyncGenerator<StoredEvent> {
  let [count, nth] = after ? positionOf(after) : [0, 0];
  const narrator = manifest ? await fromJournal(run, manifest) : fromRecord(run);
  let taken = 0;
  let last: ReturnType<Narrator['add']> = {};

  while (!signal?.aborted) {
    const facts = await narrator.read();
    if (count > facts.length) throw invalidCursor(after ?? '');
    for (; ; taken++) {
      const following = await narrator.after(taken, facts);
      if (taken >= count) {
        if (taken > count) [count, nth] = [taken, -1];
        const fact = nth < 0 && !last.isRepeat ? facts[taken - 1] : undefined;
        const own = fact && (await happeningOf(fact, run.journal.texts, last.role));
        for (const [place, event] of [own, ...following].entries()) {
          if (signal?.aborted) return;
          if (event && place > nth) yield { ...event, cursor: eventCursor([count, place]) };
        }
        nth = Math.max(nth, following.length);
      }
      const next = facts[taken];
      if (!next) break;
      last = narrator.add(next);
    }
    if (!follow || (await narrator.hasEnded())) return;
    await systemClock.sleep(POLL_MS, signal);
  }
}

export async function readTranscript(events: AsyncIterable<StoredEvent>) {
  const said = ['turn_completed', 'question_answered', 'direction_given'];
  const entries: TranscriptEntry[] = [];
  for await (const event of events) {
    if (said.includes(event.event)) entries.push(event as TranscriptEntry);
  }
  return entries;
}

/** Replays the machine, which gives the phases, the questions and the ending. */
async function fromJournal(run: PreparedRun, manifest: Manifest): Promise<Narrator> {
  const state = new RunState(run, await loadInput(run), []);
  const asked = new Set<string>();
  const roles = new Map<string, string | undefined>();
  let phase: Phase | undefined;
  let status: string | undefined;
  let told: Happening[] | undefined;

  async function tell(): Promise<Happening[]> {
    skipUnjournaledSteps(state);
    for (const task of state.answerable) if (task.type === 'turn') roles.set(task.id, task.role);
    const at = state.facts.at(-1)?.at ?? manifest.createdAt;
    const events: Happening[] = [];
    if (state.facts.length === 0) {
      const agents = manifest.agents.map(({ id }) => id);
      events.push({ event: 'run_started', at, protocol: manifest.protocol, agents });
    }
    const now = phaseOf(run.protocol, state.snapshot);
    if (isNewPhase(now, phase)) events.push({ event: 'phase_changed', at, ...now });
    phase = now;
    for (const question of openQuestions(state)) {
      if (!asked.has(question.id)) events.push({ event: 'question_asked', at, question });
      asked.add(question.id);
    }
    const before = status;
    status = (await endingOf(state))?.result.status;
    if (status !== undefined && status !== before)
      events.push({ event: 'run_completed', at, status });
    return events;
  }

  return {
    async read() {
      const facts = await run.journal.read();
      // Only a deleted run loses its facts.
      if (facts.length === 0) await manifestOf(run.place);
      return facts;
    },
    add(fact) {
      // If two answers arrive at once, both are in the journal but only the first counts.
      const isRepeat =
        (fact.type === 'user.answered' || fact.type === 'turn.accepted') &&
        !state.answerable.some((task) => answers(fact, task)) &&
        state.facts.some(({ type, task }) => type === fact.type && task === fact.task);
      state.add(fact);
      told = undefined;
      return { role: roles.get(fact.task), isRepeat };
    },
    after: async () => (told ??= await tell()),
    hasEnded: () => Promise.resolve(status !== undefined),
  };
}

/** A record that others edit cannot be replayed. It says itself when the run started and ended. */
function fromRecord(run: PreparedRun): Narrator {
  let milestones: Happening[] = [];
  let isFinished = false;
  return {
    async read() {
      // Read the journal last, so that a finished run is never seen without its final facts.
      isFinished = (await RunState.restore(run)).snapshot.status === 'done';
      milestones = (await run.protocol.record?.milestones?.(run.ports)) ?? [];
      return run.journal.read();
    },
    add: () => ({}),
    after(count, facts) {
      const placeOf = ({ event, at }: Happening): number => {
        const later = event === 'run_started' ? 0 : facts.findIndex((fact) => fact.at > at);
        return later === -1 ? facts.length : later;
      };
      return Promise.resolve(milestones.filter((milestone) => placeOf(milestone) === count));
    },
    hasEnded: () => Promise.resolve(isFinished),
  };
}
