import { firstSnapshot } from '../../../engine/snapshots.js';
import type { ForgeView, IdeaStage, PullRequestView } from '../forge.js';
import { parleyMachine, phaseOf, type ParleySnapshot } from '../machine/machine.js';
import { reviewSignoffTurns, reviewTurns, signoffTurns } from '../machine/tasks.js';
import { FINAL, inDeck, PROMPT, REPORT, roundDir, roundPhase } from '../paths.js';
import { CLOSE_DESIGN, finalizerOf } from '../publishing/deliver.js';
import { sectionOf } from '../reading/folder.js';
import type { Idea } from '../reading/idea.js';
import { implementerOf } from '../roles.js';
import { buildRemarks, designRemarks } from './remarks.js';

/** What a forge should show of an idea. The files alone decide it, so any runner gets the same. */
export function forgeView(idea: Idea, hasNewCode = false): ForgeView {
  const snapshot = firstSnapshot(parleyMachine, idea.record);
  const hasBegun = idea.record.build.implementer !== undefined;
  return {
    slug: idea.slug,
    handles: idea.prompt.handles,
    requests: [
      design(idea, snapshot),
      ...(hasBegun ? [{ ...implementation(idea, snapshot), hasNewCode }] : []),
    ],
  };
}

function design(idea: Idea, snapshot: ParleySnapshot): PullRequestView {
  const { slug, record } = idea;
  const moved = snapshot.context.idea;
  const isFinal = record.design.final !== undefined;
  const isSigning = !isFinal && moved.design.draft !== undefined;
  const isDrafting = snapshot.hasTag('consensus') || snapshot.hasTag('finalization');
  const phase = isFinal ? 'final' : isDrafting ? 'consensus' : roundPhase(moved.design.round);
  return {
    ...commonFields(idea, 'design', PROMPT, 'Problem / idea'),
    labels: ['idea', `phase:${phase}`],
    state: record.status === 'abandoned' ? 'abandoned' : isFinal ? 'agreed' : 'draft',
    awaited: isSigning ? signoffTurns(moved).map(({ agent }) => agent) : [],
    remarks: designRemarks(idea, moved),
    mergeMessage: `[${finalizerOf(record)}] ${slug}: ${CLOSE_DESIGN}`,
  };
}

function implementation(idea: Idea, snapshot: ParleySnapshot): PullRequestView {
  const { slug, record } = idea;
  const moved = snapshot.context.idea;
  const { status, build } = record;
  const { phase, round } = phaseOf(snapshot);
  const labels: Partial<Record<typeof phase, string>> = {
    review: `review-${roundDir(round)}`,
    'fix-up': `fix-up-${build.fixUps + Number(build.consensus !== undefined)}`,
  };
  const signing = phase === 'review-consensus' && build.consensus ? reviewSignoffTurns(moved) : [];
  const open = build.commit === undefined ? 'draft' : 'ready';
  return {
    ...commonFields(idea, 'implementation', REPORT, 'Summary of work'),
    labels: ['implementation', `phase:${labels[phase] ?? phase}`],
    state: status === 'abandoned' ? status : status === 'complete' ? 'agreed' : open,
    awaited: (phase === 'review' ? reviewTurns(moved) : signing).map(({ agent }) => agent),
    remarks: buildRemarks(idea, moved),
    mergeMessage: `[${implementerOf(record)}] ${slug}: implementation — complete`,
  };
}

/** The summary is one section of the file `name`, or its whole body if it lacks that section. */
function commonFields(
  { slug, folder, record }: Idea,
  stage: IdeaStage,
  name: string,
  section: string,
) {
  const file = folder.file(name);
  return {
    stage,
    title: `[${slug}] ${stage}`,
    summary: sectionOf(file, section) ?? file?.document.body ?? '',
    participants: record.policy.participants,
    files: [file, folder.file(FINAL)].flatMap((it) => (it ? inDeck(slug, it.path) : [])),
  };
}
