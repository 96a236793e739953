import { setFields } from '../../../documents/frontmatter.js';
import { InterruptedError } from '../../../engine/errors.js';
import type { Scope } from '../../../engine/protocol.js';
import type { ForgeView, IdeaStage, MergeResult } from '../forge.js';
import type { IdeaPorts } from '../host.js';
import { inDeck, REPORT, sameCommit } from '../paths.js';
import type { ParleyPorts, Publication } from '../ports.js';
import { loadIdea } from '../reading/idea.js';
import { verifyIdea } from '../verify/verify.js';
import { forgeView } from './view.js';

export type MirrorScope<TPorts = ParleyPorts & Pick<IdeaPorts, 'isRunning'>> = Pick<
  Scope<unknown, TPorts>,
  'ports' | 'emit' | 'signal'
>;

const SHOWN_OUTPUT = 2000;

/** Updates the forge, if there is one, to match the files. */
export async function mirrorIdea(scope: MirrorScope, last = false) {
  const { ports, emit } = scope;
  const { forge } = ports.transport;
  if (!forge) return undefined;
  const check = (commit: string) => checkMergeCommit(scope, commit, ports.isRunning === true);
  const mirrored = await forge.mirror(await currentView(ports), last, check);
  for (const message of mirrored.warnings) emit({ event: 'warning', message });
  return mirrored;
}

async function currentView(ports: ParleyPorts): Promise<ForgeView> {
  const idea = await loadIdea(ports);
  const { commit } = idea.record.build;
  const tip = commit === undefined ? undefined : await ports.codebase.tip(idea.branch);
  return forgeView(idea, tip !== undefined && !sameCommit(tip, commit));
}

/** Why nothing of the idea should be merged, by Plenum or by hand. */
export async function objectionToMerge(ports: ParleyPorts): Promise<string | undefined> {
  const { violations } = await verifyIdea(ports);
  if (violations.length === 0) return ports.transport.forge?.objection(ports.slug);
  return [
    `${ports.slug} does not pass \`plenum verify\`. Revert what was changed on its branch, and push.`,
    ...violations.map(({ file, message }) => `- ${file}: ${message}`),
  ].join('\n');
}

/**
 * Merges the idea's pull requests, or resolves to the reason why not. A refusal is not recorded,
 * since a commit would restart CI.
 */
export async function merge(scope: MirrorScope, early: boolean): Promise<string | undefined> {
  const { ports, emit } = scope;
  // Checking once is enough: the forge refuses the merge if anything is pushed after this.
  const objection = await objectionToMerge(ports);
  if (objection !== undefined) return `The merge is refused. ${objection}`;
  const view = forgeView(await loadIdea(ports));
  for (const { stage } of view.requests) {
    const result = await mergeStage(scope, view, stage);
    if (!result || result.status === 'merged') continue;
    const message = `The ${stage} is not merged. ${result.reason}`;
    // The implementation can start from the design's branch, so a mere wait need not hold it up.
    const isWait = result.status === 'unreachable' || result.cause === 'queued';
    if (!early || !isWait) return message;
    emit({ event: 'warning', message });
  }
  return undefined;
}

/**
 * Merges one stage. If the forge wants its branch up to date, merges the base in and tries once
 * more.
 */
async function mergeStage(
  scope: MirrorScope,
  view: ForgeView,
  stage: IdeaStage,
): Promise<MergeResult | undefined> {
  const { ports } = scope;
  const { forge } = ports.transport;
  const check = (commit: string) => checkMergeCommit(scope, commit);
  const result = await forge?.merge(view, stage, check);
  if (result?.status !== 'refused' || result.cause !== 'behind' || !forge?.updateBranch)
    return result;
  const checkStage = async (commit: string) => (stage === 'design' ? undefined : check(commit));
  const reason =
    (await forge.updateBranch(ports.slug, stage, checkStage)) ?? (await objectionToMerge(ports));
  return reason === undefined ? forge.merge(view, stage, check) : { status: 'refused', reason };
}

/**
 * Runs the checks on a merge with the base, and resolves to a message if they fail. It writes no
 * receipt, since receipts are about the reviewed commit.
 */
async function checkMergeCommit(
  { ports, emit, signal }: MirrorScope,
  commit: string,
  mayRun = true,
) {
  const { prompt, branch } = await loadIdea(ports);
  const { checks, setup } = prompt;
  if (checks.length === 0) return undefined;
  if (!mayRun)
    return `The checks must run on the two together: \`plenum resume ${ports.slug}\` does that.`;
  const results = await ports.codebase.runChecks({ branch, commit, checks, setup, signal });
  if (signal?.aborted) throw new InterruptedError();
  const failures = results.filter(({ passed }) => !passed);
  const failed = failures.map(({ name }) => name);
  const passed = results.length > 0 && failed.length === 0;
  emit({ event: 'checks_completed', commit, passed, failed });
  if (passed) return undefined;
  const outputs = failures.map(
    ({ name, output }) => `${name}: ${output.slice(-SHOWN_OUTPUT).trim()}`,
  );
  return ['The checks fail on the two together.', ...outputs].join('\n');
}

/** The publication, with the pull requests' addresses in IMPLEMENTATION.md if it writes that. */
export function withLinks(publication: Publication, { transport }: ParleyPorts): Publication {
  const path = inDeck(publication.slug, REPORT);
  const report = publication.writes[path];
  const links = Object.entries(transport.forge?.links(publication.slug) ?? {});
  if (report === undefined || links.length === 0) return publication;
  const fields = Object.fromEntries(links.map(([stage, url]) => [`${stage}-pr`, url]));
  return { ...publication, writes: { ...publication.writes, [path]: setFields(report, fields) } };
}
