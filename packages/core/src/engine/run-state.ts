import type { AnyMachineSnapshot } from 'xstate';
import { timeOf } from './clock.js';
import { messageOf, PlenumError } from './errors.js';
import { emit, type RunEvent } from './events.js';
import { answers, isCall, type Fact } from './fact.js';
import { factsAndOffers } from './journal.js';
import { pending, tasksOnHold } from './owing.js';
import type { AnySnapshot, Scope } from './protocol.js';
import type { Run } from './run.js';
import { firstSnapshot, nextSnapshot } from './snapshots.js';
import type { Task } from './task.js';
import { addCall, totalUsage, type UsageTotals } from './usage.js';

/** The key in `#unused` of facts that answer no task: direction, and final failures. */
const UNSOLICITED = '';

/**
 * A run's machine and the facts that it has had. Whenever a pending task already has an answer in
 * the journal, the machine gets that answer, oldest first. So a restart from a changed record keeps
 * every turn that still applies, and repeats none.
 */
export class RunState<TSnapshot extends AnySnapshot = AnySnapshot, TPorts = unknown> {
  readonly run: Run<TPorts>;
  readonly facts: Fact[] = [];
  /** The facts that moved the machine, in the order in which it got them. */
  readonly counted: Fact[] = [];
  /** The failed attempts among `facts`. A validator is told their problems. */
  readonly failures: Fact[] = [];
  usage: UsageTotals;
  snapshot: TSnapshot;
  pending: Task[] = [];
  /** By task id, the positions of the facts that the machine has not been given yet. */
  #unused = new Map<string, number[]>();
  #lastStep: { from: TSnapshot; fact: Fact } | undefined;
  /** Steps that were worked out early, by the snapshot that each starts from. */
  readonly #foreseen = new Map<TSnapshot, { fact: Fact; to: TSnapshot }>();

  /** Starts the machine from what is stored. It takes no lock and writes nothing. */
  static async restore<TSnapshot extends AnySnapshot = AnySnapshot, TPorts = unknown>(
    run: Run<TPorts>,
  ): Promise<RunState<TSnapshot, TPorts>> {
    // Read the journal before the record. A fact that a runner publishes meanwhile is then in at
    // least one of them.
    const facts = await factsAndOffers(run.journal);
    return new RunState<TSnapshot, TPorts>(run, await loadInput(run), facts);
  }

  constructor(run: Run<TPorts>, input: unknown, facts: readonly Fact[]) {
    this.run = run;
    const journaled = new Set(facts.map(({ task, at }) => task + at));
    const lost = run.recordedCalls?.filter(({ task, at }) => !journaled.has(task + at));
    this.usage = totalUsage(lost ?? []);
    this.snapshot = this.#start(input);
    for (const fact of facts) this.#remember(fact);
    this.#catchUp();
  }

  /** Starts the machine again, because its record was changed from outside. */
  async restart(): Promise<void> {
    this.snapshot = this.#start(await loadInput(this.run));
    this.counted.length = 0;
    this.#unused.clear();
    this.facts.forEach((fact, position) => this.#index(fact, position));
    this.#catchUp();
  }

  /** Takes in a fact that is in the journal. */
  add(fact: Fact): void {
    this.#remember(fact);
    this.#catchUp();
  }

  /** Works out the steps for facts that are still being saved. The machine stays where it is. */
  foresee(facts: readonly Fact[]): void {
    this.#foreseen.clear();
    let from = this.snapshot;
    try {
      for (const fact of facts) {
        const to = this.#after(from, fact) as TSnapshot;
        this.#foreseen.set(from, { fact, to });
        from = to;
      }
    } catch {
      // The real step fails too, and reports it.
    }
  }

  /** Takes in a fact that the journal does not keep. */
  apply(fact: Fact): void {
    this.#step(fact);
    this.#catchUp();
  }

  /** The tasks that are owed, and those on hold, whose answers count too. */
  get answerable(): Task[] {
    return [...this.pending, ...tasksOnHold(this.snapshot)];
  }

  now(): string {
    return timeOf(this.run);
  }

  emit(event: RunEvent): void {
    emit(this.run, event);
  }

  scope(): Scope<TSnapshot['context'], TPorts> {
    return {
      snapshot: this.snapshot,
      context: this.snapshot.context,
      ports: this.run.ports,
      texts: this.run.journal.texts,
      facts: this.facts,
      counted: this.counted,
      signal: this.run.signal,
      now: () => this.now(),
      emit: (event) => this.emit(event),
      hasListener: this.run.onEvent !== undefined,
    };
  }

  #start(input: unknown): TSnapshot {
    return this.#moveTo(firstSnapshot(this.run.protocol.machine, input));
  }

  #step(fact: Fact): void {
    const last = this.#lastStep;
    if (
      this.snapshot.status === 'done' &&
      fact.type === 'user.directed' &&
      fact.amendment &&
      last
    ) {
      // A finished machine ignores events. So undo its last step, amend, and redo that step.
      this.snapshot = last.from;
      this.#step(fact);
      this.#step(last.fact);
      return;
    }
    if (this.snapshot.status === 'active') this.#lastStep = { from: this.snapshot, fact };
    this.snapshot = this.#moveTo(this.#after(this.snapshot, fact));
  }

  #after(from: TSnapshot, fact: Fact): unknown {
    const known = this.#foreseen.get(from);
    if (known?.fact === fact) return known.to;
    const current = from as unknown as AnyMachineSnapshot;
    return nextSnapshot(this.run.protocol.machine, current, fact);
  }

  #moveTo(next: unknown): TSnapshot {
    const { status, error: cause } = next as { status: string; error: unknown };
    if (status === 'error') {
      const message = `The ${this.run.protocol.name} machine failed: ${messageOf(cause)}`;
      throw new PlenumError('PROTOCOL_FAILED', message, { cause });
    }
    this.pending = pending(next as TSnapshot);
    return next as TSnapshot;
  }

  #remember(fact: Fact): void {
    if (isCall(fact)) this.usage = addCall(this.usage, fact);
    if (fact.type === 'turn.failed') this.failures.push(fact);
    this.#index(fact, this.facts.push(fact) - 1);
  }

  #index(fact: Fact, position: number): void {
    if (fact.type === 'turn.failed' && !fact.final) return;
    const key = ['user.directed', 'turn.failed'].includes(fact.type) ? UNSOLICITED : fact.task;
    this.#unused.set(key, [...(this.#unused.get(key) ?? []), position]);
  }

  #catchUp(): void {
    for (let fact = this.#takeOldest(); fact; fact = this.#takeOldest()) {
      const before = this.snapshot;
      this.#step(fact);
      if (this.snapshot !== before) this.counted.push(fact);
    }
  }

  #takeOldest(): Fact | undefined {
    if (this.#unused.size === 0) return undefined;
    let oldest = { key: UNSOLICITED, position: this.#unused.get(UNSOLICITED)?.[0] ?? Infinity };
    for (const task of this.answerable) {
      const position = this.#unused.get(task.id)?.find((candidate) => {
        const fact = this.facts[candidate];
        return fact !== undefined && answers(fact, task);
      });
      if (position !== undefined && position < oldest.position) oldest = { key: task.id, position };
    }
    const rest = this.#unused.get(oldest.key)?.filter((position) => position > oldest.position);
    if (rest?.length) this.#unused.set(oldest.key, rest);
    else this.#unused.delete(oldest.key);
    return this.facts[oldest.position];
  }
}

/** Reads the machine's input. A run resumes from this and its journal alone. */
export async function loadInput({ protocol, ports }: Run): Promise<unknown> {
  return protocol.load ? await protocol.load(ports) : (ports as { input?: unknown }).input;
}
