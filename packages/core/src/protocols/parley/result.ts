import { inlineText } from '../../documents/inline-text.js';
import { oneLine, titleOf } from '../../documents/text.js';
import type { Scope } from '../../engine/protocol.js';
import type { Conclusion } from '../../runtime/definition.js';
import { hostOf } from '../../runtime/host.js';
import { commandFor } from '../../runtime/next-step.js';
import { inRoot, type IdeaPorts } from './host.js';
import { lastMirror, toDo } from './mirror/follow.js';
import { outcomeOf, type IdeaOutcome } from './outcome.js';
import { loadIdea } from './reading/idea.js';
import { userPlanStatus } from './status.js';

/** The summary cuts each follow-up short. The full text is in the record. */
const LONGEST_FOLLOW_UP = 200;

export async function result(scope: Scope<unknown, IdeaPorts>): Promise<Conclusion<IdeaOutcome>> {
  const { slug, transport, options } = scope.ports;
  const idea = await loadIdea(scope.ports);
  const outcome = outcomeOf(idea);
  const { branch, commit, reservations, followUps } = outcome;
  const { branch: recordedOn } = idea.deck;
  const file = options.cwd === undefined || recordedOn ? null : inRoot(options, outcome.document);
  const userPlan = userPlanStatus(idea);
  const lines = [
    describe(outcome),
    ...(userPlan === 'final' ? ['- The plan is yours, and was signed with no round.'] : []),
    ...(userPlan === 'reopened' ? ['- Your plan was sent back, and rounds took its place.'] : []),
    ...reservations.map(({ agent, text }) => `- Reservation of ${agent}: ${inlineText(text)}`),
    ...followUps.map(
      (item) => `- Deferred: ${inlineText(titleOf(oneLine(item), LONGEST_FOLLOW_UP))}`,
    ),
    ...(recordedOn ? [`To read it, run \`git show ${recordedOn}:./${outcome.document}\`.`] : []),
  ];
  const report = {
    slug,
    branch,
    commit,
    reservations,
    summary: lines.join('\n'),
    next: nextStep(outcome, recordedOn !== undefined),
  };

  // A caller that only reads the idea holds no lock, so it must not update the forge.
  const remaining = scope.ports.mirroring ? await lastMirror(scope) : [];
  const { merged } = idea.record;
  if (merged === undefined) return { result: outcome, outputPath: file, report };

  const links = transport.forge?.links(slug) ?? {};
  lines.push(...Object.entries(links).map(([stage, url]) => `- The ${stage}: ${url}`));
  if (remaining.length > 0) lines.push(`\n${toDo(remaining)}`);
  const resume = commandFor('resume', slug);
  const unmerged =
    remaining.length > 0
      ? `Do that, then run ${resume} so that Plenum sees it.`
      : `Its base branch does not have all of it yet. Run ${resume} to go on.`;
  const afterwards = merged ? 'It is merged. Run `git pull` to get it.' : unmerged;
  // Until the user pulls, the idea's files are only on a branch.
  const isHere = file !== null && (await hostOf(options).files?.read(file)) !== undefined;
  return {
    result: outcome,
    outputPath: isHere ? file : null,
    report: {
      ...{ ...report, pull_requests: links, merged, remaining_actions: remaining },
      summary: lines.join('\n'),
      next: outcome.status === 'complete' || remaining.length > 0 ? afterwards : report.next,
    },
  };
}

function describe({ status, slug, branch, checks, supersededBy }: IdeaOutcome): string {
  if (status === 'abandoned') return `${slug} is abandoned.`;
  if (supersededBy !== null) return `${slug} is superseded by ${supersededBy}.`;
  if (status === 'final') return `The design of ${slug} is final.`;
  const checked =
    checks.length > 0 ? `, where ${checks.map((it) => `\`${it}\``).join(' and ')} passed` : '';
  return `${slug} is complete on ${branch ?? 'no branch'}${checked}.${checks.length > 0 ? '' : ' No checks were run.'}`;
}

function nextStep({ status, slug, branch, supersededBy }: IdeaOutcome, isOnOwnBranch: boolean) {
  if (supersededBy !== null) return `Run \`plenum resume ${supersededBy}\`.`;
  const build = `To build it, run \`plenum resume ${slug} --until complete\`.`;
  const keep = `To bring its record onto your branch, run \`plenum merge ${slug}\`.`;
  if (status === 'final') return isOnOwnBranch ? `${build} ${keep}` : build;
  return status === 'complete' && branch
    ? `Look it over, then run \`plenum merge ${slug}\`, with --squash for one commit.`
    : undefined;
}
