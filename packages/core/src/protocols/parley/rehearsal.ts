import { paragraphs } from '../../documents/framing.js';
import { warn } from '../../engine/events.js';
import type { Agent } from '../../engine/launcher.js';
import type { Run } from '../../engine/run.js';
import type { Amendment } from './amend.js';
import { commandsOf, connect, type IdeaPorts } from './host.js';
import type { DeckOptions } from './options.js';
import { codeBranch, designBranch } from './paths.js';
import type { ParleyPorts } from './ports.js';
import type { Idea } from './reading/idea.js';
import { checkSetup, namedChecks } from './check-request.js';
import type { IdeaRequest } from './request.js';

export interface RehearsalOptions
  extends
    DeckOptions,
    Pick<IdeaRequest, 'plan' | 'checks' | 'setup' | 'until' | 'branchPrefix' | 'record'> {
  slug: string;
  task?: string;
  /** A sealed copy of the project is tried out for the first of these that has file tools. */
  participants?: readonly Agent[];
  /** Runs `setup` and the checks, which an idea does only before its implementer's first call. */
  runChecks?: boolean;
}

type Connection = Pick<Run<ParleyPorts>, 'ports' | 'workspace'>;
type TrialOptions = Omit<RehearsalOptions, 'slug'>;

/**
 * Tries what an idea will need of the project and its forge, calling nobody and leaving nothing
 * behind. It throws what would stop the idea later, and resolves to warnings.
 */
export async function rehearseParley(options: RehearsalOptions): Promise<string[]> {
  const connection = connect(options.slug, options);
  try {
    return await rehearse(connection, options);
  } finally {
    await connection.ports.transport.close(options.slug);
    if (!options.workspace) await connection.workspace.dispose();
  }
}

/**
 * Like `rehearseParley`, but within a run, which keeps the sealed copy for the agent's first turn.
 */
export async function rehearse(connection: Connection, options: TrialOptions): Promise<string[]> {
  const { slug, transport } = connection.ports;
  const notes = (await transport.forge?.preflight(slug, options.branchPrefix)) ?? [];
  return [...notes, ...(await rehearseProject(connection, options))];
}

/**
 * Rehearses on resume if no kickoff did: another tool opened the idea, or a design-only idea is now
 * to be built.
 */
export async function rehearseOnResume(
  run: Run<IdeaPorts>,
  { slug, branch, prompt, record, folder }: Idea,
  { checks = prompt.checks, setup = prompt.setup, until }: Amendment,
): Promise<void> {
  const isForeign = !folder.openedByPlenum && record.status === 'open';
  const goesFurther = prompt.designOnly && until === 'complete';
  if (record.build.implementer !== undefined || !(isForeign || goesFurther)) return;

  const builds = until === undefined ? !prompt.designOnly : until === 'complete';
  const warnings = await rehearseProject(run, {
    ...run.ports.options,
    ...{ task: prompt.body, checks, setup, until: builds ? undefined : 'final' },
    branchPrefix: branch.name.slice(0, -slug.length),
    record: folder.all('kickoff')[0]?.record,
    participants: isForeign ? run.agents : [],
  });
  warn(run, ...warnings);
}

async function rehearseProject(
  { ports, workspace }: Connection,
  options: TrialOptions,
): Promise<string[]> {
  const { slug, transport, codebase } = ports;
  if (!codebase.rehearse) return [];
  // The plan too may say that a script is yet to be written.
  const task = options.plan === undefined ? options.task : paragraphs(options.task, options.plan);
  const { setup, base, signal, participants, runChecks: runsChecks } = options;
  checkSetup(setup);
  const checks = namedChecks(options.checks);
  const build = { branch: codeBranch(slug, options.branchPrefix), setup, checks, runsChecks };
  const warnings = await codebase.rehearse({
    ...{ slug, task, base, signal },
    designBranch: transport.forge || options.record === 'branch' ? designBranch(slug) : undefined,
    isLocal: !transport.forge,
    build: options.until === 'final' ? undefined : build,
    trust: () => options.trust?.(commandsOf(slug, build)),
  });

  const agent = participants?.find(({ launcher }) => launcher.delivery === 'workspace');
  if (participants && !agent) return warnings;
  const lease = await workspace?.lend(agent?.id ?? 'plenum', { source: { type: 'project' } });
  await lease?.release();
  // In a run, each turn reports the warnings about its own copy.
  return participants ? warnings : [...warnings, ...(lease?.warnings ?? [])];
}
