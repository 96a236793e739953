import path from 'node:path';
import {
  checkRequest,
  codeBranch,
  earlierSlug,
  launchSettings,
  openIdea,
  promptText,
  readIdea,
} from '@plenum/core';
import {
  normalizeText,
  refuseTakenSlug,
  scrubSecrets,
  secretsIn,
  systemClock,
  UsageError,
} from '@plenum/core';
import { MOST_ATTEMPTS, turnCounts } from '@plenum/core';
import type { Agent, AgentRecord, IdeaRequest, ParleyPorts, Track } from '@plenum/core';
import fs from 'fs-extra';
import { runnerOf } from '../../stores/file-journal.js';
import { agentsOf } from '../agent-like.js';
import { conduct, reportingFailure } from '../conduct.js';
import { contextFiles, contextSources } from '../context-files.js';
import { recordOf } from '../manifest.js';
import { placeOf, portsOf, transportOf } from './deck.js';
import { refuseForgeOptions } from './forge.js';
import type { ParleyOptions, ParleyResult } from './options.js';
import { planIdea, type IdeaPlanOptions } from './plan.js';

export interface ParleyPlan {
  slug: string;
  track: Track;
  agents: AgentRecord[];
  callsPerRound: number;
  /** If nobody objects. */
  fewestCalls: number;
  /** Up to the track's caps, if every reply is valid. */
  mostTurns: number;
  /** The same if every turn uses up its repairs and retries, within `maxCalls`. */
  mostCalls: number;
  warnings: string[];
}

/**
 * Runs a Parley idea: independent analyses, cross-review, a signed consensus, an implementation on
 * `feature/<slug>`, reviews and fix-ups, each committed. Without `onQuestion` it pauses at the
 * first gate, which `openRun(slug)` can answer from any process.
 */
export async function parley(options: ParleyOptions): Promise<ParleyResult> {
  const { slug, plan } = await reportingFailure(options, prepare);
  return { ...(await conduct(plan, options)), slug };
}

/** What `parley` would do with a new idea. It checks it, calls nobody and writes nothing. */
export async function planParley(options: ParleyOptions & { task: string }): Promise<ParleyPlan> {
  const request = await checkIdea({ ...options, slug: options.slug ?? options.runId });
  const { track, least, most } = turnCounts(request);
  return {
    slug: request.slug,
    track,
    agents: request.participants.map(recordOf),
    callsPerRound: request.participants.length,
    fewestCalls: least,
    mostTurns: most,
    mostCalls: Math.min(most * MOST_ATTEMPTS, options.budget?.maxCalls ?? Infinity),
    warnings: request.warnings,
  };
}

async function prepare(options: ParleyOptions) {
  const { task, runId, slug: given = runId } = options;
  const { participants, observers } = castOf(options);
  const agents = [...participants, ...observers];
  const known = given !== undefined && (await transportOf(options).listIdeas()).includes(given);
  const opens = task !== undefined && !(known && runId !== undefined);
  const request = opens ? await checkIdea({ ...options, task, slug: given }) : undefined;
  const slug = request?.slug ?? given;
  if (slug === undefined) {
    throw new UsageError('EMPTY_TASK', 'There is no task.', {
      next: 'Pass a task, or the slug of an idea to resume.',
    });
  }
  const ports = portsOf(slug, options);
  if (request) await retireJournal(slug, options);
  else await refuseAnotherIdea(ports, options);

  const first = request && kickoff(ports, request, options);
  const amendment = { merge: options.merge };
  return { slug, plan: planIdea(slug, { ...options, ...ports, agents, first, amendment }) };
}

type CheckedIdea = IdeaRequest & { slug: string; warnings: string[] };

async function checkIdea(options: ParleyOptions & { task: string }): Promise<CheckedIdea> {
  const { files, warnings } = await contextFiles(
    options.context ?? [],
    contextSources(options, []),
  );
  const slug = options.slug ?? (await earlierSlug(transportOf(options), options.task));
  const request = checkRequest({ ...options, ...castOf(options), slug, context: files });
  const ports = portsOf(request.slug, options);
  refuseForgeOptions(ports.transport, options);
  await refuseLeftovers(ports, request, options);
  return { ...request, warnings };
}

/** Observers get their ids after the participants have theirs. */
function castOf(options: ParleyOptions): { participants: Agent[]; observers: Agent[] } {
  const [participants] = agentsOf('participants', options.participants);
  const [all] = agentsOf('observers', [...participants, ...(options.observers ?? [])]);
  return { participants, observers: all.slice(participants.length) };
}

function kickoff(
  ports: ParleyPorts,
  request: CheckedIdea,
  options: ParleyOptions,
): IdeaPlanOptions['first'] {
  const { slug, participants, observers = [], branchPrefix } = request;
  const { cwd, liveness } = options;
  return async (run) => {
    const at = (run.clock ?? systemClock).now().toISOString();
    const designOnly = request.until !== 'final' && !(await ports.codebase.isVersioned());
    const written = promptText(designOnly ? { ...request, until: 'final' } : request, at);
    const prompt = scrubbed(written, options);
    const warnings = [
      ...request.warnings,
      ...((await ports.transport.forge?.preflight(slug, branchPrefix)) ?? []),
      designOnly && 'This project is not in git, so the idea ends with its design.',
      prompt !== written && 'What looked like a secret was removed from the task.',
    ];
    for (const message of warnings) if (message) run.onEvent?.({ event: 'warning', message, at });

    const workspace = cwd === undefined ? undefined : path.basename(path.resolve(cwd));
    const agents = [...participants, ...observers].map(launchSettings);
    const solo =
      participants.length < 2 ? request.solo && scrubbed(request.solo, options) : undefined;
    await openIdea(ports.transport, {
      slug,
      prompt,
      agents,
      at,
      liveness,
      workspace,
      solo,
      branchPrefix,
    });
  };
}

async function refuseLeftovers(
  { slug, transport, codebase }: ParleyPorts,
  request: IdeaRequest,
  options: ParleyOptions,
): Promise<void> {
  const { dir } = placeOf(slug, options);
  const runner = dir === null ? undefined : await runnerOf(dir);
  if (runner !== undefined) {
    throw new UsageError(
      'IDEA_EXISTS',
      `The idea "${slug}" exists, and process ${runner} is running it.`,
      {
        next: `Watch it with \`plenum status ${slug}\`, or name the new one with --slug.`,
      },
    );
  }
  await refuseTakenSlug(transport, slug);
  const branch = codeBranch(slug, request.branchPrefix);
  if (request.until === 'final' || (await codebase.tip(branch)) === undefined) return;
  throw new UsageError(
    'BRANCH_EXISTS',
    `The branch ${branch.name} exists, and the idea would build on it.`,
    {
      next: 'Name the idea otherwise with --slug, or rename that branch.',
    },
  );
}

async function refuseAnotherIdea(
  { slug, transport }: ParleyPorts,
  options: ParleyOptions,
): Promise<void> {
  const { prompt } = readIdea(slug, await transport.read(slug));
  if (prompt.body.includes(scrubbed(normalizeText(options.task ?? '').trim(), options))) return;
  throw new UsageError('RUN_MISMATCH', `The idea "${slug}" was opened with another task.`, {
    next: 'Leave the task out to resume it, or choose another runId.',
  });
}

/** An idea of this name was deleted. Its answers and approvals must not count for the new one. */
async function retireJournal(slug: string, options: ParleyOptions): Promise<void> {
  const { dir, journal } = placeOf(slug, options);
  if ((await journal.read()).length + (await journal.offers()).length === 0) return;
  if (dir !== null && !options.journal) return fs.move(dir, `${dir}.replaced-${Date.now()}`);
  throw new UsageError('RUN_MISMATCH', 'That journal belongs to another run.', {
    next: 'Pass an empty one.',
  });
}

function scrubbed(text: string, { env = process.env }: ParleyOptions): string {
  return scrubSecrets(text, secretsIn(env));
}
