import { secretsIn } from '../documents/secrets.js';
import { PlenumError, UsageError } from '../engine/errors.js';
import type { Manifest } from '../engine/journal.js';
import type { Agent } from '../engine/launcher.js';
import { pauseFor } from '../engine/pause.js';
import type { Run } from '../engine/run.js';
import { checkAgents, recordOf } from './agent-like.js';
import { checkSeen, takeImages } from './context-images.js';
import type { AnyDefinition, Plan, RunPorts } from './definition.js';
import { saveDocuments } from './documents.js';
import { envOf, hostOf, need, type RunPlace } from './host.js';
import { checkOptions, invalidOption, unknownOptions, type RunOptions } from './options.js';
import { planFrom } from './parent.js';
import { overviewOf } from './overview.js';
import { placeOf } from './places.js';
import type { RunChanges } from './run-handle.js';
import { checkSameRun } from './settings.js';

/** A run with its protocol, place and options, ready to start. Making one writes nothing. */
export interface PreparedRun extends Run {
  protocol: AnyDefinition;
  options: RunOptions;
  place: RunPlace;
  /** The input in the form that the manifest stores. */
  input: StoredInput;
  /** Only for a call of the protocol. A run that was opened has none. */
  plan?: Plan;
  changes?: RunChanges;
  /** Warnings about options that have no effect. */
  ignored: string[];
}

/** A plan's input, with its paths relative to the run's directory where both lie in the project. */
export interface StoredInput {
  project?: string | null;
  /** What councils stored by version 0.1 call `project`. */
  root?: string | null;
  output?: string | null;
  /** Only for a run in an external record. */
  slug?: string;
}

/** Checks the options and makes the plan. Calls, dry runs, MCP and Temporal all go through here. */
export async function planOf(protocol: AnyDefinition, options: RunOptions) {
  checkOptions(options);
  const host = hostOf(options);
  const { name, record } = protocol;
  if (record && options.store && options.from === undefined) {
    throw new UsageError(
      'STORE_UNSUPPORTED',
      `A ${name} run is recorded in its project's own files, so a store cannot keep it.`,
      { next: 'Leave out `store`. It only serves to find the run that `from` names.' },
    );
  }
  // An external record names its runs by a slug, which only the plan has.
  const place = placeOf(name, record ? { host } : options);
  const known = protocol.options ?? options;
  const { images, rest } = 'context' in known ? await takeImages(options) : { rest: options };
  const own = await (options.from === undefined
    ? protocol.prepare(rest, host, place)
    : planFrom(options.from, protocol, rest, place));
  const plan: Plan = images ? { ...own, images } : own;

  checkAgents(plan.agents);
  if (images) checkSeen(plan.agents);
  const taken = ['project', 'output'].find((key) => key in plan.input);
  if (taken !== undefined) {
    throw invalidOption(
      `The input of ${name}'s plan has the key "${taken}", which is Plenum's.`,
      'Rename it in `prepare`.',
    );
  }
  return { plan, place, ignored: unknownOptions(protocol, options, known) };
}

/** Puts together the run that a call with these options starts, or goes on with. */
export async function prepareRun(
  protocol: AnyDefinition,
  options: RunOptions,
): Promise<PreparedRun> {
  const { plan, ignored, ...planned } = await planOf(protocol, options);
  const fresh: StoredInput = plan.input;
  const place = protocol.record?.place(fresh.slug ?? '', options) ?? planned.place;
  const manifest = protocol.record ? undefined : await place.journal.readManifest();
  if (manifest) checkSameRun(protocol, manifest, plan);

  const portable = (file: string): string => {
    const files = need(hostOf(options), 'files', '`cwd`');
    const root = files.resolve(options.cwd ?? '.');
    return files.portable(root, place.dir, files.resolve(root, file));
  };
  // A run under way keeps the input that its agents have seen. Only its paths may move.
  const kept = manifest?.input as StoredInput | undefined;
  const output = plan.output ? portable(plan.output) : (kept?.output ?? null);
  const project = plan.usesProject ? portable('.') : kept ? projectOf(kept) : null;
  const isUnmoved = kept && output === (kept.output ?? null) && project === projectOf(kept);
  const placed = isUnmoved ? kept : { ...(kept ?? fresh), project, output };
  const input = protocol.record ? fresh : placed;
  return { ...assemble(protocol, place, input, plan.agents, options, manifest), plan, ignored };
}

/** Builds a run from its parts, new or stored. The agents may be stand-ins. */
export function assemble(
  protocol: AnyDefinition,
  place: RunPlace,
  input: StoredInput,
  agents: readonly Agent[],
  options: RunOptions,
  manifest?: Manifest,
): PreparedRun {
  const { clock, signal, onEvent, onQuestion, budget, timeoutMs, limit } = options;
  const { journal, transcripts } = place;
  const run: PreparedRun = {
    ...{ protocol, options, place, input, agents, journal, transcripts, ignored: [] },
    ...{ clock, signal, onEvent, onQuestion, budget, timeoutMs, limit },
    ...(options.onLive && { onLive: options.onLive, secrets: secretsIn(envOf(options)) }),
    keepPause: options.keepPause,
    allowNetwork: options.allowNetwork,
    instructions: manifest?.instructions,
    parent: manifest?.parent,
    images: manifest?.images,
    ...(protocol.record?.connect(input.slug ?? '', options) ??
      connect(place, input, agents, options, manifest)),
    overview: (task, scope, usage) =>
      overviewOf(run, scope, usage, pauseFor([{ reason: 'question', task }])),
    async saveDocuments(scope, pause) {
      await journal.confirmLock?.();
      await saveDocuments(run, scope, pause);
    },
  };
  return run;
}

function connect(
  place: RunPlace,
  input: StoredInput,
  agents: readonly Agent[],
  options: RunOptions,
  manifest: Manifest | undefined,
) {
  const host = hostOf(options);
  const files = () => need(host, 'files', 'This run');
  const locate = (path?: string | null) => (path ? files().resolve(place.dir ?? '.', path) : null);
  const root = locate(projectOf(input)) ?? undefined;
  const worker = agents.find(({ launcher }) => launcher.delivery === 'workspace');
  if (worker) need(host, 'projects', `The agent ${worker.id}, which works among files,`);

  const ports: RunPorts = {
    input,
    inputHash: manifest?.inputHash,
    agents: agents.map(recordOf),
    reference: place.reference,
    secrets: secretsIn(envOf(options)),
    project() {
      if (root !== undefined) return need(host, 'projects', 'This run').open(root, options);
      throw new PlenumError('NO_PROJECT', 'This run has no project.', { next: 'Pass cwd.' });
    },
    fileOf: (name) => (place.dir === null ? null : locate(name)),
    output: locate(input.output),
    read: (file) => files().read(file),
    runSandboxed: (request) => need(host, 'sandbox', 'This run').run(request, root ?? '.', options),
    post: (request, post) =>
      need(host, 'comments', 'This run').post(request, post, { ...options, cwd: root }),
  };
  const workspace = host.projects?.workspace(root, options, place.dir);
  return { ports, workspace, hasProject: root !== undefined };
}

function projectOf({ root = null, project = root }: StoredInput): string | null {
  return project;
}
