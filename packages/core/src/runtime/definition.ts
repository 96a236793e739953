import type { AnyStateMachine, ContextFrom, EventFromLogic, SnapshotFrom } from 'xstate';
import type { InputFrom, OutputFrom } from 'xstate';
import type { Digest } from '../engine/digest.js';
import type { AgentRecord, RunSettings, StoredParent, TextStore } from '../engine/journal.js';
import type { Json, JsonObject } from '../engine/json.js';
import type { Agent, Image } from '../engine/launcher.js';
import type { AtStake } from '../engine/overview.js';
import type { Pause } from '../engine/pause.js';
import type { AnySnapshot, Rules, Scope } from '../engine/protocol.js';
import type { RecordedCall, Run } from '../engine/run.js';
import type { Task, TurnTask } from '../engine/task.js';
import type { Awaitable, TurnDefinition } from '../engine/turn-definition.js';
import type { Workspace } from '../engine/workspace.js';
import type { AgentLike } from './agent-like.js';
import type { Host, Project, RunPlace } from './host.js';
import type { OptionNames, RunOptions } from './options.js';
import type { RunChanges, RunNeeds, Verification } from './run-handle.js';
import type { Milestone } from './stored-events.js';
import type { Post, PullRequest, SandboxRequest, SandboxResult } from './subject.js';
import type { RunEntry } from './summary.js';

/**
 * A protocol as one value: a machine whose states say what they are owed with `owes`, and how each
 * thing is done. Only `name`, `machine` and `turns` are required.
 */
export interface ProtocolDefinition<
  TMachine extends AnyStateMachine,
  TOptions = ProtocolOptions<NonNullable<InputFrom<TMachine>>>,
  TPlan extends Plan = Plan<{ input: InputFrom<TMachine> }>,
  TResult = Completed<OutputFrom<TMachine>>,
  TPorts = RunPorts<TPlan['input']>,
> extends Omit<Rules<SnapshotOf<TMachine>, TPorts>, 'machine' | 'turns'> {
  /** Change it when stored runs would no longer mean the same: they are then refused. Default: 1. */
  version?: string | number;
  machine: TMachine;
  /** One for each kind of `TurnAccepted` among the machine's events. */
  turns: Turns<TMachine, TPorts>;
  /**
   * Checks a call's options and returns its plan. It calls nobody and writes nothing. Without it
   * the protocol takes `input` and `agents`.
   */
  prepare?(options: TOptions, host: Host, place: RunPlace): Awaitable<TPlan>;
  /**
   * Is called in place of `prepare` when `from` names a finished run of this protocol, or of a
   * variant of it. The agents then see of the parent only what this plan holds, so put that in
   * `input` and `texts`: a resume does not read the parent again. Without this hook, and for a
   * parent of any other protocol, the parent's digest joins every prompt. Either way the run
   * records its parent, and refuses a call with another. One function can serve as both hooks:
   * `prepare(options, host, place, parent?)`.
   */
  followUp?(
    options: NoInfer<TOptions>,
    host: Host,
    place: RunPlace,
    parent: NoInfer<Parent<TResult, TPlan['input']>>,
  ): Awaitable<NoInfer<TPlan>>;
  /** The options that `prepare` reads. With this table, any other gets a warning. */
  options?: NoInfer<OptionNames<TOptions>>;
  /** What a stored run would run with the user's permissions. The CLI shows it before a resume. */
  commands?(input: TPlan['input']): string[];
  /** Extra fields for the `run_started` event. */
  announce?(ports: TPorts): JsonObject;
  /** The files to write for the run as it stands. Called at each publication, pause and result. */
  documents?(scope: ScopeOf<TMachine, TPorts>, pause?: Pause): Awaitable<RunDocument[]>;
  /**
   * The changes that the user can make on record, each with its check, which throws to refuse it.
   * The machine gets one as the `amendment` of a `user.directed` fact, also once it has finished.
   */
  amendments?: Partial<
    Record<'exclude' | 'dismiss', (amendment: Amendment, scope: ScopeOf<TMachine, TPorts>) => void>
  >;
  /** Extra fields for the `run_paused` event. A terminal shows the `summary`. */
  progress?(scope: ScopeOf<TMachine, TPorts>): Awaitable<{ summary?: string }>;
  /** What a person should see wherever the run waits, and how many calls are left. It only reads. */
  atStake?(scope: ScopeOf<TMachine, TPorts>): Awaitable<AtStake>;
  /** Whether this pause is a result to report, although an answer could take the run further. */
  concludesAt?(pause: Pause, scope: ScopeOf<TMachine, TPorts>): Awaitable<boolean>;
  /** What the call resolves to. Default: the status `completed`, with the machine's `output`. */
  result?(scope: ScopeOf<TMachine, TPorts>, pause?: Pause): Awaitable<Conclusion<TResult>>;
  /** What was asked, for lists and reports. Default: the `subject` of the digest. */
  subject?(scope: ScopeOf<TMachine, TPorts>): Awaitable<string>;
  /**
   * What a report shows, over a default that is made from the journal. A run that follows on from
   * this one is told its subject, outcome, substance, dissent and caveats.
   */
  digest?(scope: ScopeOf<TMachine, TPorts>, run: Run<TPorts>): Awaitable<Partial<Digest>>;
  /** Checks of the protocol's own, once every stored reply has passed its validator again. */
  verify?(scope: ScopeOf<TMachine, TPorts>): Awaitable<Partial<Verification>>;
  /** Verifies a document that stands alone. `undefined` means that it is of another kind. */
  verifyDocument?(file: string, text: string): Awaitable<Verification | undefined>;
  /** For a protocol that keeps its record outside the run's place, as Parley does in the deck. */
  record?: ExternalRecord<TPlan, TPorts>;
}

export interface ProtocolOptions<TInput> extends RunOptions {
  /** The machine's input, as JSON. A run is bound to it. */
  input: TInput;
  /** One for each id that the machine's turns name. */
  agents: readonly AgentLike[];
}

export interface Completed<TOutput> {
  status: 'completed';
  /** The machine's output. */
  output: TOutput;
}

export type AnyDefinition = Omit<
  ProtocolDefinition<AnyStateMachine, RunOptions, Plan, { status: string }, unknown>,
  keyof Rules | 'prepare' | 'options'
> &
  Rules & {
    prepare(options: RunOptions, host: Host, place: RunPlace): Awaitable<Plan>;
    options?: object;
  };

type ScopeOf<TMachine extends AnyStateMachine, TPorts> = Scope<ContextFrom<TMachine>, TPorts>;
type SnapshotOf<TMachine extends AnyStateMachine> = SnapshotFrom<TMachine> & AnySnapshot;

export type Turns<TMachine extends AnyStateMachine, TPorts, TOwn = never> = {
  [TKind in AcceptedBy<TMachine>['kind']]: TurnDefinition<
    ContextFrom<TMachine>,
    TPorts,
    TurnOf<TKind, TOwn>,
    ValueOf<AcceptedBy<TMachine>, TKind>
  >;
};

/** The tasks of one machine. They narrow by `type`, and turns by `kind`. */
export type TaskOf<TMachine extends AnyStateMachine, TOwn = never> =
  | Exclude<Task, TurnTask>
  | { [TKind in AcceptedBy<TMachine>['kind']]: TurnOf<TKind, TOwn> }[AcceptedBy<TMachine>['kind']];

/** `TOwn` are the turn tasks that have fields of the protocol's own, such as a seat. */
type TurnOf<TKind extends string, TOwn> = TurnTask<TKind> &
  ([Extract<TOwn, { kind: TKind }>] extends [never] ? unknown : Extract<TOwn, { kind: TKind }>);

export type AcceptedBy<TMachine extends AnyStateMachine> = Extract<
  EventFromLogic<TMachine>,
  { type: 'turn.accepted'; kind: string }
>;

type ValueOf<TAccepted, TKind> = TAccepted extends { kind: infer TKinds; value: infer TValue }
  ? TKind extends TKinds
    ? TValue
    : never
  : never;

/** The finished run that a new one follows on from. */
export interface Parent<TResult = { status: string }, TInput = object> {
  protocol: string;
  /** What commands call it. `null` in memory. */
  reference: string | null;
  /** What its call resolved to. */
  result: TResult;
  /** The input of its plan. */
  input: TInput;
  /** Holds the long texts that `input` names by their SHA-256. */
  texts: Pick<TextStore, 'get'>;
}

export interface Amendment {
  /** The id of the agent that is excluded, or of what is dismissed. */
  value: string;
  /** The user's reason. */
  text: string;
}

/** What a call will do, as a plain value. */
export interface Plan<TInput extends object = object> {
  /**
   * JSON. It is stored with the run, and is the machine's input unless `load` says otherwise.
   * The keys `project` and `output` are Plenum's.
   */
  input: TInput;
  /** What must be the same for a later call to continue this run. Default: all of `input`. */
  identity?: Json | object;
  agents: readonly Agent[];
  /** Long texts that `input` names by their SHA-256. */
  texts?: readonly string[];
  /** Whether turns and checks may use the project at `cwd`. */
  usesProject?: boolean;
  /** The file for the document that is marked `isOutput`, as `readInputs` resolved it. */
  output?: string | null;
  /** A finished run that is called again also rewrites an output that differs. */
  rewritesOutput?: boolean;
  warnings?: readonly string[];
  /** Plenum adds it where the call has `from`. It is no part of `identity`. */
  parent?: StoredParent;
  /** Plenum adds the images among `context`, which `prepare` is not given. */
  images?: readonly Image[];
}

/** A protocol's access to the outside world, unless its `record` supplies other ports. */
export interface RunPorts<TInput = object> {
  readonly input: TInput;
  /** The hash of the plan's `identity`, if the run is stored already. */
  readonly inputHash: string | undefined;
  readonly agents: readonly AgentRecord[];
  /** What commands call the run. `null` in memory. */
  readonly reference: string | null;
  /** The values of the environment's secrets, for `scrubSecrets`. */
  readonly secrets: readonly string[];
  /** Throws `NO_PROJECT` unless the plan said `usesProject`. */
  project(): Project;
  /** The file that holds a document of this name in the run's directory, if there is one. */
  fileOf(name: string): string | null;
  readonly output: string | null;
  read(file: string): Promise<string | undefined>;
  runSandboxed(request: SandboxRequest): Promise<SandboxResult>;
  post(request: PullRequest, post: Post): Promise<{ warnings: string[] }>;
}

export interface RunDocument {
  text: string;
  /** Its name in the run's directory. Without one it is not kept there. */
  name?: string;
  /** An absolute path that it is written to. */
  file?: string;
  /** It is also written to the plan's `output`. */
  isOutput?: boolean;
  /** Return `true` to keep the file's existing text instead of overwriting it. */
  spares?(existing: string): boolean;
}

export interface Conclusion<TResult> {
  result: TResult;
  outputPath?: string | null;
  /** Extra fields for the `run_completed` event. A terminal shows `summary` and `next`. */
  report?: { summary?: string; next?: string; [field: string]: unknown };
}

/**
 * Keeps runs outside any store, as Parley does in its deck. Such a run has no manifest. It is named
 * by a slug, which its results carry.
 */
export interface ExternalRecord<TPlan = Plan, TPorts = unknown> {
  list(options: RunOptions): Promise<string[]>;
  /** What a list shows of each of its runs. */
  entries?(options: RunOptions): Promise<RunEntry[]>;
  /** Fetches a run that another clone started. Resolves to a message if that fails. */
  fetch?(slug: string, options: RunOptions): Promise<string | undefined>;
  /** Ends the message about a run that was not found. */
  notFoundHint?(options: RunOptions): string;
  place(slug: string, options: RunOptions): RunPlace;
  connect(slug: string, options: RunOptions): { ports: TPorts; workspace: Workspace };
  needs(ports: TPorts): Promise<RunNeeds>;
  /** Whether another tool made the run. If so, listing its turns must write nothing. */
  isForeign?(ports: TPorts): Promise<boolean>;
  /** The changes that `open` can put on record. */
  readonly changes: readonly (keyof RunChanges)[];
  /** Under the lock, before the machine starts. `changes` is absent unless the user resumed. */
  open(
    run: Run<TPorts>,
    start: { plan?: TPlan; changes?: RunChanges; settings: RunSettings; options: RunOptions },
  ): Promise<void>;
  /** Under the lock, however the run stopped, even if `open` failed. */
  close(run: Run<TPorts>): Promise<void>;
  read(ports: TPorts): Promise<{ settings?: RunSettings; calls: RecordedCall[] }>;
  /** When the run started and each time that it ended, oldest first. The list only grows. */
  milestones?(ports: TPorts): Promise<Milestone[]>;
  writeSettings(run: Run<TPorts>, settings: RunSettings): Promise<void>;
  /** Takes direction that no question asked for. `write` runs its function under the lock. */
  direct(
    run: Run<TPorts>,
    text: string,
    write: (work: () => Promise<void>) => Promise<void>,
    options: RunOptions,
  ): Promise<void>;
  /** Recomputes the outcome from the record alone. */
  verify(ports: TPorts, machine: AnyStateMachine): Promise<Verification>;
}
