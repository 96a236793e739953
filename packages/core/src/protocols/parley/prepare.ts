import { scrubSecrets, secretsIn } from '../../documents/secrets.js';
import { normalizeText } from '../../documents/text.js';
import { timeOf } from '../../engine/clock.js';
import { warn } from '../../engine/events.js';
import type { AgentRecord, RunSettings } from '../../engine/journal.js';
import type { Run } from '../../engine/run.js';
import { MOST_ATTEMPTS } from '../../engine/take-turn.js';
import { SPEEDS } from '../../roster/config.js';
import { agentsOf, recordOf } from '../../runtime/agent-like.js';
import type { Plan } from '../../runtime/definition.js';
import { envOf } from '../../runtime/host.js';
import { readInputs } from '../../runtime/inputs.js';
import { quotePlan } from './artifacts/user-plan.js';
import { inRoot, placeOf, portsOf, transportOf } from './host.js';
import { earlierSlug, launchSettings, openIdea, promptText, refuseTakenSlug } from './kickoff.js';
import { deckLanguage, isOtherLanguage, proseSample } from './language.js';
import { refuseForgeOptions } from './mirror/follow.js';
import type { ParleyOptions } from './options.js';
import { codeBranch, COOPERATION } from './paths.js';
import type { ParleyPorts } from './ports.js';
import { loadIdea } from './reading/idea.js';
import { refuse } from './refuse.js';
import { rehearse } from './rehearsal.js';
import { checkRequest, taskOf } from './check-request.js';
import type { IdeaRequest } from './request.js';
import { turnCounts } from './turn-counts.js';
import type { Track } from './tracks.js';

export interface ParleyPlan {
  slug: string;
  track: Track;
  agents: AgentRecord[];
  callsPerRound: number;
  /** The number of calls if nobody objects. */
  fewestCalls: number;
  /** The number of turns if the idea reaches every cap of its track. */
  mostTurns: number;
  /**
   * The number of calls if each of those turns uses all its repairs and retries. At most
   * `maxCalls`.
   */
  mostCalls: number;
  warnings: string[];
}

export interface IdeaPlan extends Plan<{ slug: string }> {
  /** Both are absent if the call goes on with an idea that exists. */
  request?: IdeaRequest & { slug: string };
  forecast?: ParleyPlan;
}

export async function prepare(options: ParleyOptions): Promise<IdeaPlan> {
  const { runId, slug: given = runId } = options;
  const task = taskOf(options);
  if (options.speed !== undefined && !SPEEDS.includes(options.speed))
    refuse('INVALID_OPTION', '`speed` is not a known speed.', `Use one of: ${SPEEDS.join(', ')}.`);
  const [participants] = agentsOf(options, 'participants', options.participants);
  // Observers get their ids after the participants have theirs.
  const [agents] = agentsOf(options, 'observers', [...participants, ...(options.observers ?? [])]);
  const known = given !== undefined && (await transportOf(options).listIdeas()).includes(given);

  if (task === undefined || (known && runId !== undefined)) {
    if (given === undefined) {
      refuse('EMPTY_TASK', 'There is no task.', 'Pass a task, or the slug of an idea to resume.');
    }
    await refuseAnotherIdea(portsOf(given, options), { ...options, task });
    return { input: { slug: given }, agents };
  }

  const { context, warnings } = await readInputs(options);
  const observers = agents.slice(participants.length);
  const slug = given ?? (await earlierSlug(transportOf(options), task));
  const request = checkRequest({ ...options, task, slug, participants, observers, context });
  const ports = portsOf(request.slug, options);
  refuseForgeOptions(ports.transport, options);
  await refuseLeftovers(ports, request, options);

  if (request.plan !== undefined && observers.length > 0) {
    warnings.push('Observers speak after a round, so they are heard only if the plan is blocked.');
  }
  if (!request.translate) warnings.push(...(await languageWarnings(ports, task)));
  const { track, least, most } = turnCounts(request);
  const forecast = {
    ...{ slug: request.slug, track, agents: participants.map(recordOf) },
    ...{ callsPerRound: participants.length, fewestCalls: least, mostTurns: most },
    mostCalls: Math.min(most * MOST_ATTEMPTS, options.budget?.maxCalls ?? Infinity),
    warnings,
  };
  return { input: { slug: request.slug }, agents, warnings, request, forecast };
}

/** Phase 0, under the lock. */
export async function kickOff(
  run: Run<ParleyPorts>,
  request: IdeaRequest & { slug: string },
  options: ParleyOptions,
  settings: RunSettings,
): Promise<void> {
  const { slug, transport, codebase } = run.ports;
  const { participants, observers = [], branchPrefix } = request;
  const at = timeOf(run);
  const designOnly = request.until !== 'final' && !(await codebase.isVersioned());
  const written = promptText(designOnly ? { ...request, until: 'final' } : request, at);
  const prompt = scrubbed(written, options);
  const plan = request.plan && scrubbed(request.plan, options);
  warn(run, ...(options.rehearsed ?? (await rehearse(run, { ...options, participants }))));
  if (designOnly) warn(run, 'This project is not in git, so the idea ends with its design.');
  if (prompt !== written) warn(run, 'What looked like a secret was removed from the task.');
  if (plan !== request.plan) warn(run, 'What looked like a secret was removed from the plan.');

  await openIdea(transport, {
    ...{ slug, prompt, plan, at, settings, branchPrefix, liveness: options.liveness },
    record: request.record,
    agents: [...participants, ...observers].map((agent) => launchSettings(agent, options.speed)),
    translate: request.translate,
    workspace: options.cwd === undefined ? undefined : inRoot(options).split(/[\\/]/).at(-1),
    solo: participants.length < 2 ? request.solo && scrubbed(request.solo, options) : undefined,
  });
}

async function languageWarnings({ slug, transport }: ParleyPorts, task: string): Promise<string[]> {
  const sample = proseSample(task);
  if (sample === undefined) return [];
  const language = deckLanguage((await transport.read(slug)).texts.get(COOPERATION));
  if (!(await isOtherLanguage(sample, language))) return [];
  return [
    `The task does not look like ${language}, the deck's language. --translate puts a translation beside it, for one more call.`,
  ];
}

async function refuseLeftovers(
  { slug, transport, codebase }: ParleyPorts,
  request: IdeaRequest,
  options: ParleyOptions,
): Promise<void> {
  const runner = await placeOf(slug, options).runner?.();
  if (runner !== undefined) {
    refuse(
      'IDEA_EXISTS',
      `The idea "${slug}" exists, and process ${runner} is running it.`,
      `Watch it with \`plenum status ${slug}\`, or name the new one with --slug.`,
    );
  }
  await refuseTakenSlug(transport, slug);
  if (request.record === 'branch') {
    if (!transport.checkOwnBranch) {
      refuse(
        'INVALID_OPTION',
        'This transport cannot keep the record on a branch.',
        'Leave `record` out.',
      );
    }
    await transport.checkOwnBranch(slug);
  }
  const { journal } = options;
  if (journal && (await journal.read()).length + (await journal.offers()).length > 0) {
    refuse('RUN_MISMATCH', 'That journal belongs to another run.', 'Pass an empty one.');
  }
  const branch = codeBranch(slug, request.branchPrefix);
  if (request.until === 'final' || (await codebase.tip(branch)) === undefined) return;
  refuse(
    'BRANCH_EXISTS',
    `The branch ${branch.name} exists, and the idea would build on it.`,
    'Give the idea another name with --slug, or rename that branch.',
  );
}

async function refuseAnotherIdea(ports: ParleyPorts, options: ParleyOptions): Promise<void> {
  const { slug, prompt, folder } = await loadIdea(ports);
  const { task = '', plan } = options;
  const draft = folder.texts.get(folder.userPlan?.path ?? '') ?? '';
  const isSameTask = prompt.body.includes(scrubbed(normalizeText(task).trim(), options));
  if (isSameTask && (!plan || draft.includes(`\n\n${quotePlan(scrubbed(plan, options))}\n\n`)))
    return;
  const what = isSameTask ? 'plan' : 'task';
  refuse(
    'RUN_MISMATCH',
    `The idea "${slug}" was opened with another ${what}.`,
    `Leave the ${what} out to resume it, or choose another runId.`,
  );
}

function scrubbed(text: string, options: ParleyOptions): string {
  return scrubSecrets(text, secretsIn(envOf(options)));
}
