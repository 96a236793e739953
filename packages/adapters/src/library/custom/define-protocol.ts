import path from 'node:path';
import { auditRun, messageOf, UsageError, type Agent, type Json } from '@plenum/core';
import type { AnyMachineSnapshot, AnyStateMachine, InputFrom, OutputFrom } from 'xstate';
import { projectWorkspace } from '../../workspaces/project-workspace.js';
import { agentsOf, type AgentLike } from '../agent-like.js';
import { conduct, reportingFailure, runOf, type RunPlan } from '../conduct.js';
import { checkWritable, locate, portablePath } from '../paths.js';
import type { RunKind } from '../run-kind.js';
import { RUN_KINDS } from '../run-kinds.js';
import type { PausedResult, RunOptions, RunResult } from '../run-options.js';
import { runPlace, type RunPlace } from '../run-place.js';
import type { ProtocolDefinition } from './definition.js';
import { engineProtocol, type CustomPorts } from './engine-protocol.js';

export interface ProtocolOptions<TInput> extends RunOptions {
  /** The machine's input, as JSON. A run is bound to it. */
  input: TInput;
  /** One for each id that the machine's turns name. */
  agents: readonly AgentLike[];
}

interface Completed<TOutput> {
  status: 'completed';
  /** The machine's output. */
  output: TOutput;
}

export type ProtocolResult<TOutput> = (Completed<TOutput> & RunResult) | PausedResult;

/** Runs a protocol of your own, just as `council` runs a council. */
export interface Protocol<TInput = never, TOutput = unknown> {
  (options: ProtocolOptions<TInput>): Promise<ProtocolResult<TOutput>>;
  readonly protocol: string;
  /** @internal */
  readonly kind: RunKind;
}

/** The manifest's input. Its path is for `locate`. */
type Stored = Readonly<{ input: Json; project: string | null }>;

/**
 * Puts a protocol of your own on the engine, which gives it a journal, resumption, repairs,
 * retries, budgets and events. Pass it to `openRun` among `protocols` to open its stored runs.
 */
export function defineProtocol<TMachine extends AnyStateMachine>(
  definition: ProtocolDefinition<TMachine>,
): Protocol<NonNullable<InputFrom<TMachine>>, OutputFrom<TMachine>> {
  const name = checkedName(definition.name);
  const protocol = engineProtocol(definition);

  function plan(
    stored: Stored,
    place: RunPlace,
    options: RunOptions & { agents: readonly Agent[] },
  ): RunPlan<AnyMachineSnapshot, CustomPorts, Completed<OutputFrom<TMachine>>> {
    const { agents, env = process.env, signal } = options;
    const root = locate(place, stored.project) ?? undefined;
    return {
      protocol,
      place,
      agents,
      ports: { input: stored.input, hasProject: root !== undefined },
      workspace: projectWorkspace({ root, runDir: place.dir, env, signal }),
      conclude({ snapshot }) {
        const output = snapshot.output as OutputFrom<TMachine>;
        return { result: { status: 'completed', output }, report: { output } };
      },
    };
  }

  function prepare(options: ProtocolOptions<unknown>) {
    const [agents] = agentsOf('agents', options.agents);
    const place = runPlace(name, options);
    if (place.dir !== null) checkWritable(place.dir, 'the run');
    const root = path.resolve(options.cwd ?? '.');
    const project = options.cwd === undefined ? null : portablePath(root, place.dir, root);
    const stored = { input: asJson(options.input), project };
    const binding = { input: stored, identity: [stored.input] };
    return { ...plan(stored, place, { ...options, agents }), binding };
  }

  const kind: RunKind = {
    protocol: name,
    plan: ({ manifest, place }, options) => plan(manifest?.input as Stored, place, options),
    async verify({ manifest, place }, options) {
      const restored = runOf(plan(manifest?.input as Stored, place, options), options);
      const { snapshot, violation, warnings } = await auditRun(restored);
      const unfinished = `unfinished: ${protocol.phase(snapshot).phase}`;
      return {
        outcome: snapshot.status === 'done' ? 'completed' : unfinished,
        violations: violation === undefined ? [] : [{ message: violation }],
        warnings: warnings.map((message) => ({ message })),
      };
    },
  };

  const run = async (options: ProtocolOptions<unknown>) =>
    conduct(await reportingFailure(options, prepare), options);
  return Object.assign(run, { protocol: name, kind });
}

function checkedName(name: string): string {
  if (/^[a-z\d]+(-[a-z\d]+)*$/.test(name) && !Object.hasOwn(RUN_KINDS, name)) return name;
  throw new UsageError('INVALID_OPTION', `A protocol cannot be named "${name}".`, {
    next: 'Use lower-case words joined by hyphens, and no name of a built-in protocol.',
  });
}

/** The first sitting gets the input as every later one will read it. */
function asJson(input: unknown): Json {
  try {
    return JSON.parse(JSON.stringify(input ?? null)) as Json;
  } catch (cause) {
    throw new UsageError('INVALID_OPTION', `The input is not JSON: ${messageOf(cause)}`, {
      next: 'Pass plain data, so that the run can be stored.',
      cause,
    });
  }
}
