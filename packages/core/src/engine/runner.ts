import { missedOf, spentBudget, uncountedFailure, type BlindSpot } from './budget.js';
import { concurrencyLimit } from './concurrency-limit.js';
import { hasCode, InterruptedError } from './errors.js';
import { isAmong, isCall, type Answer, type Fact, type Published } from './fact.js';
import { leaseLost } from './journal.js';
import type { Hold } from './pause.js';
import { loadInput, RunState } from './run-state.js';
import type { Run } from './run.js';
import type { QuestionTask, Task, TurnTask } from './task.js';

/** How long a publication's fact may stay unsaved. Too short for a reader of the run to notice. */
const SAVE_AFTER_MS = 20;

/** Works on a run while it holds the lock. It is the only writer of the journal. */
export class Runner {
  readonly state: RunState;
  readonly #startedAt: number;
  readonly #warned = new Set<string>();
  /** The tasks whose call has started and is not yet counted in the usage. */
  readonly #calling = new Set<string>();
  /** The questions that wait for `onQuestion`, each with the controller that withdraws it. */
  readonly #asking = new Map<string, AbortController>();
  readonly #appending = concurrencyLimit(1);
  /** The turns that wait for the next commit, which has not begun yet. */
  readonly #batch: Fact[] = [];
  #nextCommit: Promise<boolean> | undefined;
  /** Publication facts that the machine already has, but that are not in the journal yet. */
  readonly #unsaved: Published[] = [];
  readonly #takingOffers = concurrencyLimit(1);
  /** The queued `takeOffers`, if it has not started yet. Later callers share it. */
  #nextTakeOffers: Promise<void> | undefined;
  #revision: string | undefined;
  /** The most facts that the journal can hold if nobody else writes it. */
  #ownFacts: number;

  static async open(run: Run): Promise<Runner> {
    const revision = await run.protocol.revision?.(run.ports);
    const state = new RunState(run, await loadInput(run), await run.journal.read());
    const runner = new Runner(state, revision);
    await runner.takeOffers();
    return runner;
  }

  private constructor(state: RunState, revision: string | undefined) {
    this.state = state;
    this.#revision = revision;
    this.#ownFacts = state.facts.length;
    this.#startedAt = Date.parse(state.now());
  }

  /**
   * Rejects with `LEASE_LOST` if another runner has taken over. For a journal without
   * `confirmLock`, the sign of that is a fact that this runner did not write.
   */
  async confirmLock(): Promise<void> {
    const { journal } = this.state.run;
    if (journal.confirmLock) await journal.confirmLock();
    else if ((await journal.read()).length > this.#ownFacts) throw leaseLost();
  }

  /** The commit point. Appends are queued, so the machine gets facts in the journal's order. */
  accept(fact: Fact): Promise<void> {
    return this.#appending(async () => {
      await this.confirmLock().catch((error: unknown) => {
        // A read that fails is no reason to drop a paid turn.
        if (hasCode(error, 'LEASE_LOST', 'STORE_UNAVAILABLE')) throw error;
      });
      await this.#appendUnsaved();
      this.#ownFacts++;
      await this.state.run.journal.append(fact);
      this.#addToState(fact);
    });
  }

  /**
   * A publication can be made again for free, so the next turns need not wait for a trip to a
   * database. Its fact is saved a moment later, or with the next fact, or by `save`.
   */
  acceptPublication(fact: Published): Promise<void> {
    if (!this.state.run.journal.appendUnlessOffered) return this.accept(fact);
    return this.#appending(async () => {
      this.#ownFacts++;
      this.#unsaved.push(fact);
      this.#addToState(fact);
      // Whoever is asked a question, or told the outcome, must find it in the journal.
      const { pending } = this.state;
      const turnsFollow = pending.length > 0 && pending.every(({ type }) => type === 'turn');
      if (!turnsFollow) return this.#appendUnsaved();
      // What fails here stays unsaved, and the next write reports it.
      setTimeout(() => void this.save().catch(() => undefined), SAVE_AFTER_MS);
    });
  }

  /** Resolves once the journal has every fact that the machine has had. */
  save(): Promise<void> {
    return this.#appending(() => this.#appendUnsaved());
  }

  async #appendUnsaved(): Promise<void> {
    for (const fact of [...this.#unsaved]) {
      await this.state.run.journal.append(fact);
      this.#unsaved.shift();
    }
  }

  /**
   * Accepts a turn after any waiting offers. The turn may end the run, and the user's direction
   * must reach the machine before that.
   */
  async acceptTurn(fact: Fact): Promise<void> {
    if (this.state.run.journal.appendUnlessOffered && (await this.#acceptInBatch(fact))) return;
    await this.takeOffers().finally(() => this.accept(fact));
  }

  #acceptInBatch(fact: Fact): Promise<boolean> {
    this.#batch.push(fact);
    return (this.#nextCommit ??= this.#appending(async () => {
      // Wait a tick, so that replies that arrived together share this commit.
      await Promise.resolve();
      this.#nextCommit = undefined;
      const facts = this.#batch.splice(0);
      this.#ownFacts += facts.length;
      const { journal } = this.state.run;
      const meanwhile = () => this.state.foresee(facts);
      const all = [...this.#unsaved, ...facts];
      if (!(await journal.appendUnlessOffered?.(all, meanwhile))) return false;
      this.#unsaved.length = 0;
      for (const appended of facts) this.#addToState(appended);
      return true;
    }));
  }

  #addToState(fact: Fact): void {
    this.state.add(fact);
    this.#calling.delete(fact.task);
    const { budget } = this.state.run;
    if (fact.type === 'turn.failed' && !fact.usage && fact.failure.code !== 'INVALID_REPLY') {
      const message = uncountedFailure(budget, fact);
      if (message) this.warn(message);
    } else if (isCall(fact)) this.warnOf(missedOf(budget, fact));
  }

  /** Appends the facts that others have offered. Calls are queued, so no offer is taken twice. */
  takeOffers(): Promise<void> {
    return (this.#nextTakeOffers ??= this.#takingOffers(async () => {
      // Wait a tick, so that callers that arrive together share one read.
      await Promise.resolve();
      this.#nextTakeOffers = undefined;
      for (const offer of await this.state.run.journal.offers()) {
        if (!isAmong(this.state.facts, offer.fact)) await this.accept(offer.fact);
        await offer.remove();
      }
    }));
  }

  /** Makes one call to an agent, within the shared limit, if the budget still allows it. */
  call<TResult>(task: TurnTask, make: () => Promise<TResult>): Promise<TResult | Hold> {
    const { run } = this.state;
    const admit = async (): Promise<TResult | Hold> => {
      // After a long stall, another runner may have taken over and paid for this turn.
      if (run.journal.confirmLock) await run.journal.confirmLock();
      if (run.signal?.aborted) throw new InterruptedError();
      const budget = spentBudget(run.budget ?? {}, {
        usage: this.state.usage,
        callsInFlight: this.#calling.size,
        elapsedMs: Date.parse(this.state.now()) - this.#startedAt,
      });
      if (budget) return { reason: 'budget', budget };
      this.#calling.add(task.id);
      try {
        const spent = run.reserveCall && (await run.reserveCall(this.state.usage));
        return spent ? { reason: 'budget', budget: spent } : await make();
      } finally {
        this.#calling.delete(task.id);
      }
    };
    return run.limit ? run.limit(admit) : admit();
  }

  /** Asks `onQuestion`. Resolves to `undefined` if the question is withdrawn first. */
  async ask(question: QuestionTask): Promise<Answer | undefined> {
    const withdrawal = new AbortController();
    const { state } = this;
    const read = state.run.overview?.bind(state.run);
    const overview = read && (() => read(question, state.scope(), state.usage));
    const answer = state.run.onQuestion?.(question, withdrawal.signal, overview);
    if (!answer || !('then' in answer)) return answer;
    this.#asking.set(question.id, withdrawal);
    const withdrawn = new Promise<undefined>((resolve) => {
      withdrawal.signal.addEventListener('abort', () => resolve(undefined));
    });
    return Promise.race([answer, withdrawn]).finally(() => this.#asking.delete(question.id));
  }

  get isAsking(): boolean {
    return this.#asking.size > 0;
  }

  withdrawQuestionsExcept(wanted: readonly Task[]): void {
    for (const [id, withdrawal] of this.#asking) {
      if (!wanted.some((task) => task.id === id)) withdrawal.abort();
    }
  }

  /** Starts the machine again if someone else changed its record. Says whether it did. */
  async refresh(): Promise<boolean> {
    const known = this.#revision;
    await this.noteRevision();
    if (this.#revision === known) return false;
    await this.state.restart();
    return true;
  }

  async noteRevision(): Promise<void> {
    const { protocol, ports } = this.state.run;
    this.#revision = await protocol.revision?.(ports);
  }

  warnOf(spots: readonly BlindSpot[]): void {
    for (const { agent, limit, message } of spots) this.warn(message, `${limit} ${agent}`);
  }

  /** Warns once of each topic. */
  warn(message: string, topic = message): void {
    if (this.#warned.has(topic)) return;
    this.#warned.add(topic);
    this.state.emit({ event: 'warning', message });
  }
}
