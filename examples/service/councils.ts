import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { council, openRun, PlenumError } from 'plenum';
import type { Agent, LiveEvent, RunStore } from 'plenum';

const SEATS = [
  { title: 'Builder', lens: 'what it takes to build' },
  { title: 'Operator', lens: 'what it takes to run' },
  { title: 'Customer', lens: 'what it is like to use' },
];

/** Starts councils and carries them on. All that must outlast the process is in the store. */
export class Councils {
  /** Emits each live event under the id of its run. */
  readonly live = new EventEmitter<Record<string, [LiveEvent]>>().setMaxListeners(0);

  constructor(
    private readonly store: RunStore,
    readonly agents: Agent[],
  ) {}

  open(id: string) {
    return openRun(id, { store: this.store, protocol: council });
  }

  /** Resolves to the run's id once it is stored, and leaves it running. */
  start(topic: string): Promise<string> {
    const runId = crypto.randomUUID();
    return new Promise((resolve, reject) => {
      council({
        ...this.#controls(runId),
        store: this.store,
        runId,
        topic,
        seats: SEATS,
        maxRounds: 2,
        onEvent: ({ event }) => event === 'run_started' && resolve(runId),
      }).catch((error: unknown) => {
        reject(error);
        console.error(`${runId}: ${String(error)}`);
      });
    });
  }

  /** Gives the user's answer to a pause. With no question open, it only tries the run again. */
  async answer(id: string, text: string): Promise<void> {
    const run = await this.open(id);
    const [question] = (await run.status()).questions;
    if (question) await run.answer({ question: question.id, choice: 'continue', text });
    void this.#carryOn(id);
  }

  /** Takes up the runs that an earlier process left. */
  async recover(after?: string): Promise<void> {
    const { runs, next } = await this.store.list({ after });
    for (const { reference, protocol } of runs) {
      const isOpen = protocol === 'council' && !(await (await this.open(reference)).result());
      if (isOpen) void this.#carryOn(reference);
    }
    if (next !== null) await this.recover(next);
  }

  /** A run that waits for the user is left waiting. */
  async #carryOn(id: string): Promise<void> {
    try {
      const run = await this.open(id);
      if ((await run.status()).questions.length === 0) await run.resume(this.#controls(id));
    } catch (error) {
      if (!(error instanceof PlenumError) || error.code !== 'RUN_LOCKED')
        return console.error(`${id}: ${String(error)}`);
      // Another runner has it, or had it: a dead one's lease must run out first.
      await sleep(1000);
      return this.#carryOn(id);
    }
  }

  #controls(id: string) {
    const onLive = (event: LiveEvent) => this.live.emit(id, event);
    return { agents: this.agents, onLive, keepPause: true };
  }
}
