import { firstSnapshot } from '../../../engine/snapshots.js';
import type { ForgeView, PullRequestView } from '../forge.js';
import { parleyMachine, phaseOf, type ParleySnapshot } from '../machine/machine.js';
import { reviewSignoffTurns, reviewTurns, signoffTurns } from '../machine/tasks.js';
import { FINAL, inDeck, PROMPT, REPORT, roundDir } from '../paths.js';
import { CLOSE_DESIGN } from '../publishing/deliver.js';
import { sectionOf } from '../reading/folder.js';
import type { Idea } from '../reading/idea.js';
import { drafterOf, implementerOf } from '../roles.js';
import { buildRemarks, designRemarks } from './remarks.js';

/** What a forge should show of an idea. The files alone decide it, so any runner gets the same. */
export function forgeView(idea: Idea): ForgeView {
  const snapshot = firstSnapshot(parleyMachine, idea.record);
  const hasBegun = idea.record.build.implementer !== undefined;
  return {
    slug: idea.slug,
    handles: idea.prompt.handles,
    requests: [design(idea, snapshot), ...(hasBegun ? [implementation(idea, snapshot)] : [])],
  };
}

function design(idea: Idea, snapshot: ParleySnapshot): PullRequestView {
  const { slug, record } = idea;
  const moved = snapshot.context.idea;
  const isFinal = record.design.final !== undefined;
  const isSigning = !isFinal && moved.design.draft !== undefined;
  const isDrafting = snapshot.hasTag('consensus') || snapshot.hasTag('finalization');
  const phase = isFinal ? 'final' : isDrafting ? 'consensus' : roundDir(moved.design.round);
  return {
    stage: 'design',
    title: `[${slug}] design`,
    summary: summaryOf(idea, PROMPT, 'Problem / idea'),
    participants: record.policy.participants,
    files: filesOf(idea, PROMPT, FINAL),
    labels: ['idea', `phase:${phase}`],
    state: record.status === 'abandoned' ? 'abandoned' : isFinal ? 'agreed' : 'draft',
    awaited: isSigning ? signoffTurns(moved).map(({ agent }) => agent) : [],
    remarks: designRemarks(idea, moved),
    mergeMessage: `[${drafterOf(record)}] ${slug}: ${CLOSE_DESIGN}`,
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
    stage: 'implementation',
    title: `[${slug}] implementation`,
    summary: summaryOf(idea, REPORT, 'Summary of work'),
    participants: record.policy.participants,
    files: filesOf(idea, REPORT, FINAL),
    labels: ['implementation', `phase:${labels[phase] ?? phase}`],
    state: status === 'abandoned' ? status : status === 'complete' ? 'agreed' : open,
    awaited: (phase === 'review' ? reviewTurns(moved) : signing).map(({ agent }) => agent),
    remarks: buildRemarks(idea, moved),
    mergeMessage: `[${implementerOf(record)}] ${slug}: implementation — complete`,
  };
}

/** The whole body, if the file lacks that section. */
function summaryOf({ folder }: Idea, name: string, title: string): string {
  return sectionOf(folder.file(name), title) ?? folder.file(name)?.document.body ?? '';
}

function filesOf({ slug, folder }: Idea, ...names: string[]): string[] {
  return names.flatMap((name) => folder.file(name) ?? []).map(({ path }) => inDeck(slug, path));
}
