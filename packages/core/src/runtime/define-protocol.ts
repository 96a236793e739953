import type { AnyStateMachine, InputFrom, OutputFrom, SnapshotFrom } from 'xstate';
import { blindSpots } from '../engine/budget.js';
import { messageOf } from '../engine/errors.js';
import { unseenImages } from '../engine/images.js';
import { pending, type ProtocolSnapshot } from '../engine/owing.js';
import { agentsOf } from './agent-like.js';
import type { AnyDefinition, Plan, ProtocolDefinition, RunPorts } from './definition.js';
import type { Completed, ProtocolOptions, TaskOf, Turns } from './definition.js';
import { hostOf } from './host.js';
import { invalidOption, type PausedResult, type RunOptions, type RunResult } from './options.js';
import { planOf, prepareRun } from './prepare-run.js';
import { refereeFor, type Referee } from './referee.js';
import { reportingFailure, runProtocol } from './run-protocol.js';
import { versionOf } from './settings.js';

export type ProtocolResult<TOutput> = (Completed<TOutput> & RunResult) | PausedResult;

/** The call of a protocol that has no `prepare` and no `result`. */
export interface Protocol<TInput = never, TOutput = unknown> {
  (options: ProtocolOptions<TInput>): Promise<ProtocolResult<TOutput>>;
  readonly protocol: string;
}

/** Whatever `defineProtocol` or `with` returned. */
export interface AnyProtocol {
  (options: never): Promise<{ status: string }>;
  readonly protocol: string;
}

/** A protocol: a function that runs it, with its machine, its turns and ways to change them. */
export interface DefinedProtocol<
  TMachine extends AnyStateMachine,
  TOptions,
  TResult,
  TPlan extends Plan = Plan,
  TPorts = RunPorts<TPlan['input']>,
  TOwn = never,
> {
  /** Runs it. Called again with the same `runId`, `runDir` or `journal`, it goes on. */
  (options: TOptions): Promise<TResult>;
  /** Its name. */
  readonly protocol: string;
  readonly version: string;
  readonly machine: TMachine;
  readonly turns: Turns<TMachine, TPorts, TOwn>;
  /** Checks the options and returns the plan. It calls nobody and writes nothing. */
  prepare(options: TOptions): Promise<TPlan>;
  /**
   * Makes a variant with another machine, or with some kinds of turn replaced. Unless you give it a
   * name or a version, its version gets `+changed`, so that its runs are not taken for the
   * original's.
   */
  with(changes: {
    machine?: AnyStateMachine;
    turns?: Partial<Turns<TMachine, TPorts, TOwn>> & Record<string, unknown>;
    name?: string;
    version?: string | number;
  }): this;
  /** What the machine is owed, typed by its kinds of turn. */
  pending(snapshot: SnapshotFrom<TMachine>): TaskOf<TMachine, TOwn>[];
  /** The real prompts and validators, for a loop of your own. */
  referee(options: TOptions): Promise<Referee<TMachine, TResult>>;
}

/** Old runs of these have no stored version. Another protocol of the same name must set one. */
const RELEASED = ['parley', 'council', 'decide'];

const DEFAULT_HOOKS = {
  options: { input: true, agents: true },
  prepare: prepareByDefault,
  load: ({ input }: RunPorts<{ input: unknown }>) => input.input,
};

/**
 * Puts a protocol on the engine, which gives it a journal, resumption, repairs, retries, budgets,
 * events, reports and verification. Pass it to `openRun` among `protocols` to open its stored runs.
 */
export function defineProtocol<
  TMachine extends AnyStateMachine,
  TOptions extends object = ProtocolOptions<NonNullable<InputFrom<TMachine>>>,
  TPlan extends Plan = Plan<{ input: InputFrom<TMachine> }>,
  TResult extends { status: string } = Completed<OutputFrom<TMachine>>,
  TPorts = RunPorts<TPlan['input']>,
  TOwn = never,
>(
  given: ProtocolDefinition<TMachine, TOptions, TPlan, TResult, TPorts>,
): DefinedProtocol<TMachine, TOptions, (TResult & RunResult) | PausedResult, TPlan, TPorts, TOwn> {
  const definition = given.prepare ? given : { ...DEFAULT_HOOKS, ...given };
  // The signature has checked that the parts fit together, so their types can be erased here.
  return protocolOf(definition as unknown as AnyDefinition) as never;
}

function protocolOf(definition: AnyDefinition): AnyProtocol {
  const { name, version, machine, turns } = definition;
  if (!/^[a-z\d]+(-[a-z\d]+)*$/.test(name) || (RELEASED.includes(name) && version === undefined)) {
    throw invalidOption(
      `A protocol cannot be named "${name}".`,
      'Use lower-case words joined by hyphens, and no name of a built-in protocol.',
    );
  }

  const call = async (options: RunOptions) =>
    hostOf(options).takeCall?.(protocol, options) ??
    runProtocol(await reportingFailure(options, () => prepareRun(definition, options)));

  const protocol: AnyProtocol = Object.assign(call, {
    ...{ protocol: name, version: versionOf(definition), machine, turns, definition },
    pending: (snapshot: ProtocolSnapshot) => pending(snapshot),
    prepare: async (options: RunOptions) => {
      const { plan, ignored } = await planOf(definition, options);
      const spots = await blindSpots(options.budget, plan.agents);
      const unseen = [
        ...spots.map(({ message }) => message),
        ...unseenImages(plan.images, plan.agents),
      ];
      return { ...plan, warnings: [...ignored, ...(plan.warnings ?? []), ...unseen] };
    },
    referee: async (options: RunOptions) => refereeFor(await prepareRun(definition, options)),
    with: (changes: Partial<AnyDefinition>) => protocolOf(variantOf(definition, changes)),
  });
  return protocol;
}

function variantOf(base: AnyDefinition, changes: Partial<AnyDefinition>): AnyDefinition {
  const { name = base.name, machine = base.machine, turns, version, ...rest } = changes;
  const [stray] = Object.keys(rest);
  if (stray !== undefined) {
    throw invalidOption(`"${stray}" cannot be changed.`, 'Change machine, turns, name or version.');
  }
  const unowed = Object.keys(turns ?? {}).find((kind) => !Object.hasOwn(base.turns, kind));
  if (unowed !== undefined && machine === base.machine) {
    const kinds = Object.keys(base.turns).join(', ');
    throw invalidOption(`${base.name} has no "${unowed}" turn.`, `Its turns are: ${kinds}.`);
  }
  const variant = { ...base, name, machine, turns: { ...base.turns, ...turns } };
  // A variant must differ in name or version, or the original would resume and verify its runs.
  const mustDiffer =
    name === base.name ? machine !== base.machine || turns !== undefined : RELEASED.includes(name);
  const own = String(version ?? versionOf(base));
  const isTaken = own === versionOf(base) || (RELEASED.includes(name) && own === '1');
  return {
    ...variant,
    version: mustDiffer && isTaken ? `${own}+changed` : (version ?? base.version),
  };
}

/** The definition that a protocol was made from. */
export function definitionOf(protocol: AnyProtocol): AnyDefinition {
  if ('definition' in protocol) return protocol.definition as AnyDefinition;
  throw invalidOption('That is no protocol.', 'Pass what `defineProtocol` or `with` returned.');
}

function prepareByDefault(options: ProtocolOptions<unknown>): Plan {
  const [agents] = agentsOf(options, 'agents', options.agents);
  try {
    // The first call gets the input as every later one will read it.
    const input: unknown = JSON.parse(JSON.stringify(options.input ?? null));
    return { input: { input }, identity: [input], agents, usesProject: options.cwd !== undefined };
  } catch (cause) {
    throw invalidOption(
      `The input is not JSON: ${messageOf(cause)}`,
      'Pass plain data, so that the run can be stored.',
    );
  }
}
