import { isCall, type Fact } from '../../engine/fact.js';
import { nameOfParent, type ParentName } from '../../engine/journal.js';
import type { RunState } from '../../engine/run-state.js';
import type { QuestionTask } from '../../engine/task.js';
import { totalUsage, type UsageTotals } from '../../engine/usage.js';
import { displayNames } from '../../roster/display-name.js';
import { USER } from './artifacts/notes.js';
import { cautionsOf, recordedCalls, settingsIn } from './artifacts/receipts.js';
import { guards } from './machine/guards.js';
import { phaseOf, type ParleySnapshot } from './machine/machine.js';
import type { Phase } from './machine/setup.js';
import { INBOX_DIR, inProject } from './paths.js';
import type { ParleyPorts } from './ports.js';
import { reviewsPassedOnDelivery, uncountedWarnings } from './reading/findings.js';
import { answerTo, isPauseNote, type Idea } from './reading/idea.js';
import type { Verdict } from './record.js';
import { implementerOf, reviewersShareFamily } from './roles.js';
import type { Track } from './tracks.js';

export interface IdeaStatus {
  slug: string;
  track: Track;
  phase: Phase;
  /**
   * The design round (0 for the user's own plan), or the review round once the review has begun.
   */
  round: number;
  participants: readonly string[];
  /** Names such as `claude_opus_high`, by id, of the agents that have a model or an effort. */
  displayNames?: Record<string, string>;
  /** If the idea opened with the user's own plan: it is being signed, is final, or was sent back. */
  userPlan?: 'draft' | 'final' | 'reopened';
  /** Who owes a turn now, sorted. */
  owed: string[];
  /** On the draft that is being signed, or was signed last. */
  signoffs: Partial<Record<string, Verdict>>;
  waitingFor: 'approval' | 'answer' | 'retry' | 'budget' | 'outside' | 'merge' | null;
  warnings: string[];
  finished: boolean;
  /** What the idea waits for the user to decide. */
  questions: QuestionTask[];
  /** The open notes to the user, blocking or not. */
  notes: string[];
  /** Files and signoffs that count although Plenum did not collect them. */
  unattested: string[];
  /** What the user changed: exclusions, replacements, models. */
  amendments: string[];
  usage: UsageTotals;
  /**
   * The transport that the idea's prompt names, if any. It is only shown: the deck's transport is
   * used.
   */
  transport?: string;
  /** The run that it follows on from, if it does. */
  parent?: ParentName;
}

/**
 * Where an idea stands. It advances `state` past its pending publications, so do not reuse that.
 */
export function ideaStatus(idea: Idea, state: RunState<ParleySnapshot, ParleyPorts>): IdeaStatus {
  const standing = phaseOf(state.snapshot);
  skipPublications(state);
  const isMerging = (): boolean => state.snapshot.context.outbox[0]?.type === 'merge';
  const record = state.snapshot.context.idea;
  const { design, build, policy } = record;
  const owed = state.pending.filter((task) => task.type === 'turn').map(({ agent }) => agent);
  const questions = state.pending.filter((task) => task.type === 'question');
  const toUser = idea.ownNotes.filter((note) => note.to === USER);
  const pauses = toUser.filter(isPauseNote).map(({ topic }) => topic);
  const waitingFor = (): IdeaStatus['waitingFor'] => {
    if (questions[0]) return questions[0].kind === 'gate' ? 'approval' : 'answer';
    if (isMerging()) return 'merge';
    if (owed.some((agent) => pauses.includes(`failed-${agent}`))) return 'retry';
    if (owed.length > 0 && pauses.includes('budget')) return 'budget';
    return owed.some((agent) => policy.manual.includes(agent)) ? 'outside' : null;
  };
  const answered = toUser.filter((note) => answerTo(idea, note) !== undefined);
  return {
    slug: idea.slug,
    track: policy.track,
    ...standing,
    participants: policy.participants,
    displayNames: displayNames(idea.folder.settings),
    userPlan: userPlanStatus(idea),
    owed: [...new Set(owed)].sort(),
    signoffs: { ...(build.commit === undefined ? design.draft : build.consensus)?.signoffs },
    waitingFor: waitingFor(),
    warnings: [
      ...ideaWarnings(idea, { trustsReceipts: true }),
      ...Object.values(record.sentBack).flatMap((problems) => problems ?? []),
      ...answered.map(({ name }) => `${INBOX_DIR}/${name} is answered. Resuming takes that in.`),
    ],
    finished: state.snapshot.status === 'done',
    questions,
    notes: toUser.map(({ name }) => `${INBOX_DIR}/${name}`),
    unattested: unattested(idea),
    amendments: idea.folder.all('roster').flatMap(({ changes }) => changes),
    usage: totalUsage([...callsNotIn(state.facts, idea), ...state.facts.filter(isCall)]),
    transport: idea.prompt.transport,
    parent: nameOfParent(settingsIn(idea.folder.receipts).parent),
  };
}

export function userPlanStatus({ folder, record }: Idea): IdeaStatus['userPlan'] {
  if (!folder.userPlan) return undefined;
  if (!guards.onUserPlan(record)) return 'reopened';
  return guards.hasFinal(record) ? 'final' : 'draft';
}

/**
 * Marks the pending publications as done in memory, to see which tasks come after them. Never use
 * it on a state that is being run.
 */
export function skipPublications(state: RunState<ParleySnapshot, ParleyPorts>): void {
  for (let [task] = state.pending; task?.type === 'publish'; [task] = state.pending) {
    // A forge may refuse a merge, so never assume that one succeeds.
    if (state.snapshot.context.outbox[0]?.type === 'merge') return;
    state.apply({ type: 'published', task: task.id, at: state.now() });
  }
}

/**
 * What is odd about an idea's files, or weakens its outcome. `trustsReceipts` saves searching the
 * reviews that passed the same search on delivery.
 */
export function ideaWarnings(idea: Idea, { trustsReceipts = false } = {}): string[] {
  const { slug, folder, record, drafts } = idea;
  const isSearched = trustsReceipts && reviewsPassedOnDelivery(folder);
  const warnings = [
    ...folder.warnings,
    ...(isSearched ? [] : uncountedWarnings(idea)),
    ...cautionsOf(folder.receipts),
  ];
  if (record.status !== 'open') return warnings;
  const counted = drafts.flatMap(({ valid }) => valid);
  for (const path of folder.texts.keys()) {
    const agent = /(?:^|\/)signoff\d*-([^/]+)\.md$/.exec(path)?.[1];
    if (agent === undefined || counted.some((signoff) => signoff.agent === agent)) continue;
    warnings.push(`${inProject(slug, path)} does not count until it is appended to the consensus.`);
  }
  const { participants, designOnly } = record.policy;
  if (participants.length > 1 && !designOnly && reviewersShareFamily(record)) {
    const implementer = implementerOf(record);
    warnings.push(
      `Every reviewer shares the model family of the implementer, ${implementer}, so they may share its blind spots.`,
    );
  }
  return warnings;
}

/** The calls that only the receipts know of, as in a fresh clone or after `git clean`. */
export function callsNotIn(facts: readonly Fact[], { folder }: Idea) {
  const journaled = new Set(facts.map(({ task, at }) => task + at));
  return recordedCalls(folder.receipts).filter(({ task, at }) => !journaled.has(task + at));
}

function unattested({ slug, folder, prompt, drafts }: Idea): string[] {
  const names = ['consensus', 'FINAL', 'IMPLEMENTATION', ...prompt.participants].map(
    (name) => `${name}.md`,
  );
  const files = [...folder.texts.keys()].filter(
    (path) =>
      names.includes(path.slice(path.lastIndexOf('/') + 1)) &&
      !folder.hasReceipt(path) &&
      folder.file(path),
  );
  const signoffs = drafts.flatMap(({ file, valid }) =>
    valid.filter((it) => !it.attested).map((it) => `${file.path}:${it.line + 1}`),
  );
  return [...files, ...signoffs].map((place) => inProject(slug, place));
}
