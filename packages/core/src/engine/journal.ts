import type { BudgetCaps } from './budget.js';
import { PlenumError } from './errors.js';
import type { Instructions } from './run.js';
import { isAmong, type Fact } from './fact.js';
import type { Json } from './json.js';
import type { UsageTotals } from './usage.js';

/** The port that keeps a run's facts. One append is the only point at which a turn is accepted. */
export interface Journal {
  readonly texts: TextStore;
  /** What the run was started with, or `undefined` for a new run. */
  readManifest(): Promise<Manifest | undefined>;
  writeManifest(manifest: Manifest): Promise<void>;
  /** Every fact, oldest first. */
  read(): Promise<Fact[]>;
  /** Resolves once the fact would survive a crash. */
  append(fact: Fact): Promise<void>;
  /**
   * Appends several facts in order, in one commit, which saves trips to a database. If any offer is
   * waiting, it appends nothing and resolves to `false`. It may call `meanwhile` as it waits for the
   * database, which lets the runner use that time.
   */
  appendUnlessOffered?(facts: readonly Fact[], meanwhile?: () => void): Promise<boolean>;
  /**
   * Takes the run's lock, or rejects with `RUN_LOCKED`. Resolves to the function that frees it. A
   * lock that can pass to another runner is a lease: the journal then calls `onLost`, and rejects
   * each later fact and manifest with `LEASE_LOST`.
   */
  lock(onLost?: () => void): Promise<() => Promise<void>>;
  /**
   * Rejects with `LEASE_LOST` unless the lock is still held. It is called before each agent call,
   * fact, publication and outcome. Without it, the runner reads the journal instead, and stops if
   * it finds a fact that it did not write.
   */
  confirmLock?(): Promise<void>;
  /** Leaves a fact for the lock's holder to append. Needs no lock. */
  offer(fact: Fact): Promise<void>;
  /** The offered facts that have not been appended yet, oldest first. */
  offers(): Promise<Offer[]>;
  /**
   * Permanently reserves one call number, and resolves to `true` for only one caller. Needs no
   * lock. This is how parallel processes stay within `maxCalls`.
   */
  reserveCall?(number: number): Promise<boolean>;
}

/** The error of a runner whose lock has passed to another. */
export function leaseLost(): PlenumError {
  return new PlenumError(
    'LEASE_LOST',
    "This runner no longer holds the run's lease, and stopped.",
    {
      next: 'Another runner may have the run now. Read its status, and resume it if none has.',
    },
  );
}

/** Wraps a journal so that it writes facts and manifests only while the wrapper holds the lock. */
export function fenced(journal: Journal): Journal {
  let holds = false;
  async function confirmLock(): Promise<void> {
    if (!holds) throw leaseLost();
    await journal.confirmLock?.();
  }
  return {
    ...journal,
    confirmLock,
    append: (fact) => confirmLock().then(() => journal.append(fact)),
    writeManifest: (manifest) => confirmLock().then(() => journal.writeManifest(manifest)),
    async lock(onLost) {
      const free = await journal.lock(onLost);
      holds = true;
      return () => {
        holds = false;
        return free();
      };
    },
  };
}

/** The journal's facts, followed by the offers that have not been appended yet. */
export async function factsAndOffers(journal: Journal): Promise<Fact[]> {
  // Read the offers first. An offer that a runner appends meanwhile is then in at least one list.
  const offers = await journal.offers();
  const facts = [...(await journal.read())];
  for (const { fact } of offers) if (!isAmong(facts, fact)) facts.push(fact);
  return facts;
}

/** A fact from a process without the lock. It waits for the lock's holder to append it. */
export interface Offer {
  fact: Fact;
  remove(): Promise<void>;
}

/** Texts by their SHA-256, so that facts and contexts hold references and stay small. */
export interface TextStore {
  /**
   * Resolves to the hash. The text must be durable by the time the next fact, offer or manifest is.
   */
  put(text: string): Promise<string>;
  /** Rejects with `TEXT_MISSING` if the text is absent or no longer has that hash. */
  get(hash: string): Promise<string>;
}

/** The settings that are stored with a run, and apply again on every resume. */
export interface RunSettings {
  protocol: string;
  /** Absent in runs from before protocols had versions, which count as version 1. */
  protocolVersion?: string;
  budget?: BudgetCaps;
  instructions?: Instructions;
  parent?: StoredParent;
  images?: StoredImage[];
}

/** An image among a run's context. */
export interface StoredImage {
  name: string;
  mediaType: string;
  /** Of its base64 text, which is in the text store. */
  hash: string;
}

/** The run that another follows on from. */
export interface ParentName {
  protocol: string;
  /** An id, a slug or a directory. `null` for a run in memory. */
  reference: string | null;
}

export interface StoredParent extends ParentName {
  /** Identifies the parent, even among runs of the same name. */
  id: string;
  /**
   * Its outcome, which is added to every prompt. Absent if the protocol's `followUp` handled it.
   */
  text?: string;
}

export function nameOfParent(parent: ParentName | undefined): ParentName | undefined {
  return parent && { protocol: parent.protocol, reference: parent.reference };
}

/** What a run was started with. It is stored beside the facts. */
export interface Manifest extends RunSettings {
  /** The version of the manifest's format. */
  version: 1;
  /**
   * How many facts the run had when it finished. If a replay of them does not finish, the protocol
   * has changed.
   */
  finishedAfter?: number;
  /** Written when the run ends, so that a list need not replay it. */
  summary?: RunSummary;
  createdAt: string;
  /** Binds the run to its inputs: resuming with others is refused. */
  inputHash: string;
  /** The protocol's own settings. Long texts are in the text store. */
  input: Json;
  agents: AgentRecord[];
  /** The agents that the user has since replaced, or given another model. */
  formerAgents?: (AgentRecord & { until: string })[];
}

export interface RunSummary {
  /** The start of what was asked. */
  subject: string;
  status: string;
  usage: UsageTotals;
}

/** Enough to find an agent again. Never a key or a token. */
export interface AgentRecord {
  id: string;
  adapter: string;
  model?: string;
  effort?: string;
  /** Its speed profile, in a Parley idea. */
  speed?: string;
}
