import type { Caps, Track } from './tracks.js';

export type Verdict = 'accept' | 'reserve' | 'block';

export type ByAgent<TValue> = Readonly<Partial<Record<string, TValue>>>;

/**
 * All that the machine knows of an idea: counts, verdicts and hashes, never texts. Applying a fact
 * to a record gives the same result as publishing that fact and reading the deck again.
 */
export interface IdeaRecord {
  slug: string;
  status: 'candidate' | 'open' | 'abandoned' | 'complete';
  /** The hash of the task that the rounds answer. */
  task: string;
  /** The language that the task is yet to be translated into. */
  translateTo?: string;
  policy: Policy;
  design: Design;
  build: Build;
  /** The user's choices at gates and escalations, by topic. */
  rulings: Readonly<Partial<Record<string, string>>>;
  /** The topics of Plenum's own escalations that lie in the inbox. */
  raised: readonly string[];
  /** Participants' blocking questions that the user has not answered. */
  questions: readonly AgentQuestion[];
  /** How often each participant has asked the user in place of delivering. */
  deferrals: ByAgent<number>;
  /** By agent, the problems that keep its hand-written file from counting. */
  sentBack: ByAgent<readonly string[]>;
  /** Plenum has run a turn of this idea. Until then, it asks for no approval between phases. */
  attended: boolean;
  /** Only on a forge: the base branch has all of the idea. */
  merged?: boolean;
}

export interface Policy {
  participants: readonly string[];
  /** They write a note after each design round, and are no part of the quorum. */
  observers: readonly string[];
  track: Track;
  /** For a program that runs the machine itself. A deck sets none. */
  caps?: Caps;
  /** The track that the user last lowered the idea from. Only a stricter floor raises it again. */
  overruledFloor?: Track;
  /** The author, if that is an agent, or else a volunteer. */
  drafter?: string;
  implementer?: string;
  /** Participants that have claimed the implementation. */
  claims: readonly string[];
  /** The hash of the commands that gate a commit. Absent if there are none. */
  checks?: string;
  designOnly: boolean;
  strictGate: boolean;
  autoImplement: boolean;
  requireDiversity: boolean;
  soloException: boolean;
  openedByPlenum: boolean;
  families: ByAgent<string>;
  /** Participants with no file tools. They cannot implement. */
  replyOnly: readonly string[];
  /** Participants that write into the deck themselves. */
  manual: readonly string[];
}

/** The user's own plan is signed before any round, and a block opens round 1. */
export const PLAN_ROUND = 0;

/** Phases 1 to 4. */
export interface Design {
  /** From 1, or 0 for as long as the user's own plan is the draft. */
  round: number;
  /** Why this round was opened. Absent for an ordinary round. */
  openedBy?: 'block' | 'user';
  filed: ByAgent<{ objects: boolean; floor?: Track }>;
  /** The last round that each observer has written about. */
  observed: ByAgent<number>;
  firstToDeliver?: string;
  draft?: Draft & { collapsed: boolean };
  /** The hash of FINAL.md. */
  final?: string;
  drafter?: string;
  /** A design-only idea has been closed. */
  concluded: boolean;
  /** The user asked for changes instead, and a second version holds them. */
  superseded?: boolean;
}

export interface Draft {
  hash: string;
  /** Only the signoffs that were given on this `hash`. */
  signoffs: ByAgent<Verdict>;
}

/** Phases 5 to 8. */
export interface Build {
  /** Set once the implementation has begun. */
  implementer?: string;
  /** The commit that checks and reviews judge. Absent until code is delivered. */
  commit?: string;
  /** Where the branch stands, if someone has moved it past `commit`. */
  movedTo?: string;
  /** How often code has been delivered, repairs included. */
  deliveries: number;
  fixUps: number;
  /** The last fix-up changed no code. */
  idle: boolean;
  /** The code at `commit`, or at `movedTo`, is as it was before the idea. */
  empty?: boolean;
  movedToEmpty?: boolean;
  /** The last run of the checks, how many in a row have failed, and the end of what failed. */
  checks?: { task: string; failures: number; output?: string };
  round: number;
  reviews: ByAgent<{ findings: number; floor?: Track }>;
  /** The code has changed since this round's reviews. */
  outdated: boolean;
  /**
   * The strict gate has opened its one extra review round, which does not count against the cap.
   */
  closingReview: boolean;
  consensus?: Draft & { fixes: number; setAside?: readonly SetAside[] };
  goal?: 'pass' | 'fail' | 'unsure';
}

/** A CRITICAL or MAJOR finding that a review consensus defers or dismisses. */
export interface SetAside {
  reviewer: string;
  severity: string;
  title: string;
}

export interface AgentQuestion {
  topic: string;
  from: string;
  text: string;
}

/** A partial record. Whatever is left out has the value of a newly opened idea. */
export type IdeaInput = Partial<Omit<IdeaRecord, 'policy' | 'design' | 'build'>> & {
  policy?: Partial<Policy>;
  design?: Partial<Design>;
  build?: Partial<Build>;
};

export function ideaRecord(input: IdeaInput = {}): IdeaRecord {
  return {
    slug: 'idea',
    status: 'open',
    task: '',
    rulings: {},
    raised: [],
    questions: [],
    deferrals: {},
    sentBack: {},
    attended: false,
    ...input,
    policy: {
      participants: [],
      observers: [],
      track: 'standard',
      claims: [],
      designOnly: false,
      strictGate: false,
      autoImplement: false,
      requireDiversity: false,
      soloException: false,
      openedByPlenum: true,
      families: {},
      replyOnly: [],
      manual: [],
      ...input.policy,
    },
    design: { round: 1, filed: {}, observed: {}, concluded: false, ...input.design },
    build: {
      deliveries: 0,
      fixUps: 0,
      idle: false,
      round: 1,
      reviews: {},
      outdated: false,
      closingReview: false,
      ...input.build,
    },
  };
}

/**
 * A copy of the record with these changes. `policy`, `design` and `build` are merged field by
 * field.
 */
export function amended(idea: IdeaRecord, to: IdeaInput): IdeaRecord {
  const policy = to.policy ? { ...idea.policy, ...to.policy } : idea.policy;
  const design = to.design ? { ...idea.design, ...to.design } : idea.design;
  const build = to.build ? { ...idea.build, ...to.build } : idea.build;
  return { ...idea, ...to, policy, design, build };
}

/** An agent may be called `constructor`, so only a table's own keys count. */
export function entryOf<TValue>(table: ByAgent<TValue>, agent: string): TValue | undefined {
  return Object.hasOwn(table, agent) ? table[agent] : undefined;
}

export function without<TValue>(table: ByAgent<TValue>, agent: string): ByAgent<TValue> {
  return Object.fromEntries(Object.entries(table).filter(([key]) => key !== agent));
}

export function missingFrom(table: ByAgent<unknown>, agents: readonly string[]): string[] {
  return agents.filter((agent) => entryOf(table, agent) === undefined);
}

export function twoDigits(round: number): string {
  return String(round).padStart(2, '0');
}

/** Whether the idea is not open, or has concluded the design that was all it was for. */
export function hasEnded({ status, design, policy }: IdeaRecord): boolean {
  return status !== 'open' || (design.concluded && policy.designOnly);
}
