import { paragraphs } from '../../../documents/framing.js';
import { textField } from '../../../documents/frontmatter.js';
import { normalizeText } from '../../../documents/text.js';
import { isCall } from '../../../engine/fact.js';
import { PLENUM } from '../artifacts/notes.js';
import { recordedCalls, type ReceiptCall, type TurnReceipt } from '../artifacts/receipts.js';
import { beforeFixUp, withoutEvidence } from '../artifacts/report.js';
import { appendSignoff } from '../artifacts/signoffs.js';
import { isCode, isSignoff, type Deferred, type Delivered } from '../machine/facts.js';
import { guards } from '../machine/guards.js';
import * as paths from '../paths.js';
import type { Publication } from '../ports.js';
import { statedCycle } from '../reading/review-consensus.js';
import { twoDigits, type IdeaRecord } from '../record.js';
import { drafterOf } from '../roles.js';
import type { ParleyScope } from '../turns/context.js';
import type { Edit } from './edit.js';

export const CLOSE_DESIGN = `${paths.FINAL} + close idea`;

/** In whose name a signed draft becomes FINAL.md. The user's own plan is no agent's work. */
export function finalizerOf(idea: IdeaRecord): string {
  return guards.onUserPlan(idea) ? PLENUM : drafterOf(idea);
}

/** Publishes an accepted turn. The author's bytes go into the deck as they are. */
export async function deliver(
  edit: Edit,
  fact: Delivered,
  scope: ParleyScope,
): Promise<Publication> {
  const { task, kind, agent, round, value } = fact;
  const appended = isSignoff(fact) || kind === 'fix-up';
  const text = await scope.texts.get(appended ? value.hash : fact.reply);
  const { path, description } = writeTurn(edit, fact, text);
  await postNotes(edit, fact, scope);
  const { hash: sha256, saw, quotes } = value;
  const { draft, verdict, reason, commit, cycle } = value as Partial<TurnReceipt>;
  const isIdle = isCode(fact) && paths.sameCommit(commit, edit.idea.record.build.commit);
  const details = { path, draft, verdict, reason, commit, unchanged: isIdle || undefined, cycle };
  const calls = callsOf(task, scope);
  const mail = { ...(saw?.length && { saw }), ...(quotes?.length && { quotes }) };
  edit.receipt({ type: 'turn', task, kind, agent, round, sha256, ...details, ...mail, calls });
  return edit.publication(description, agent);
}

export async function defer(edit: Edit, fact: Deferred, scope: ParleyScope): Promise<Publication> {
  const { task, agent } = fact;
  await postNotes(edit, fact, scope);
  edit.receipt({ type: 'deferral', task, agent, calls: callsOf(task, scope) });
  return edit.publication('question for the user', agent);
}

/** Moves the review consensus, current or stale, into the folder of the round that it closed. */
export function archiveReviewConsensus(edit: Edit): void {
  const { folder, record, reviewConsensus } = edit.idea;
  const file = folder.file(paths.REVIEW_CONSENSUS);
  if (!file) return;
  const stated = statedCycle({ file }) || 1;
  const round = reviewConsensus ? record.build.round : Math.min(stated, record.build.round - 1);
  edit.move(
    file.path,
    (nth) => `${paths.reviewDir(round)}/consensus${nth > 1 ? `-${nth}` : ''}.md`,
  );
}

/** Writes the turn's part. Returns its file, if it has one, and the commit's description. */
function writeTurn(
  edit: Edit,
  fact: Delivered,
  text: string,
): { path?: string; description: string } {
  const { idea } = edit;
  const { agent, round } = fact;
  const file = (name: string, description: string, content = text) => {
    setAside(edit, name);
    edit.write(name, content);
    return { path: edit.pathOf(name), description };
  };
  switch (fact.kind) {
    case 'translation':
      return file(paths.TRANSLATION, 'translate the task');
    case 'analysis':
    case 'cross-review':
      return file(`${paths.roundDir(round)}/${agent}.md`, `${paths.roundDir(round)} ${fact.kind}`);
    case 'observation':
      return { description: `observer's note on ${paths.roundDir(round)}` };
    case 'consensus':
      return file(paths.CONSENSUS, 'draft consensus');
    case 'final':
      edit.setFields(paths.PROMPT, { status: 'final' });
      return file(paths.FINAL, CLOSE_DESIGN);
    case 'review':
      return file(`${paths.reviewDir(round)}/${agent}.md`, `review ${paths.roundDir(round)}`);
    case 'review-consensus':
      archiveReviewConsensus(edit);
      return file(paths.REVIEW_CONSENSUS, 'draft review consensus');
    case 'signoff':
    case 'review-signoff': {
      const design = fact.kind === 'signoff';
      const signed = design ? idea.draft : idea.reviewConsensus;
      const path = signed?.file.path ?? (design ? paths.CONSENSUS : paths.REVIEW_CONSENSUS);
      edit.write(path, appendSignoff(edit.text(path), agent, text));
      return { path, description: `${design ? '' : 'review '}signoff (${fact.value.verdict})` };
    }
    case 'implement': {
      const report = withoutEvidence(normalizeText(text));
      const placed = file(paths.REPORT, `${paths.REPORT} — ready for review`, report);
      stampReport(edit, fact.value.commit, 'implemented');
      return placed;
    }
    case 'fix-up': {
      const { commit, cycle } = fact.value;
      if (cycle > idea.record.build.fixUps) archiveReviewConsensus(edit);
      edit.write(paths.REPORT, paragraphs(beforeFixUp(edit.text(paths.REPORT), cycle), text));
      stampReport(edit, commit, `fix-up-cycle-${cycle}`);
      const description = `${paths.REPORT} fix-up cycle ${cycle} — ready for re-review`;
      return { path: edit.pathOf(paths.REPORT), description };
    }
    case 'goal-check':
      return { description: `goal check (${fact.value.verdict})` };
  }
}

/**
 * Renames a file that Plenum did not write, so that it is never overwritten, even if it does not
 * count.
 */
function setAside(edit: Edit, name: string): void {
  const { folder } = edit.idea;
  const path = edit.pathOf(name);
  // A review consensus has an archive of its own.
  const archived = name === paths.REVIEW_CONSENSUS && folder.file(name) !== undefined;
  if (folder.hasReceipt(path) || archived || !folder.texts.get(path)?.trim()) return;
  edit.move(path, (nth) => path.replace(/\.md$/i, `-earlier-${twoDigits(nth)}.md`));
}

/** Sets the report's status, branch, commit and links, whatever the implementer put there. */
function stampReport(edit: Edit, commit: string, status: string): void {
  const earlier = edit.idea.folder.file(paths.REPORT);
  const kept = (key: string): string => (earlier && textField(earlier.document, key)) ?? 'n/a';
  edit.setFields(paths.REPORT, {
    status,
    branch: edit.idea.branch.name,
    'head-commit': commit,
    'design-pr': kept('design-pr'),
    'implementation-pr': kept('implementation-pr'),
  });
}

async function postNotes(edit: Edit, { value }: Delivered | Deferred, scope: ParleyScope) {
  for (const { name, hash } of value.notes ?? []) {
    edit.writeInDeck(`${paths.INBOX}/${name}`, await scope.texts.get(hash));
  }
}

/**
 * Writes receipts for calls that have none yet, so that they count even if the journal is lost.
 * Returns whether there were any.
 */
export function receiptOpenCalls(edit: Edit, scope: ParleyScope): boolean {
  const known = new Set(recordedCalls(edit.idea.folder.receipts).map(({ task, at }) => task + at));
  const open = scope.facts
    .filter(isCall)
    .filter((it) => !it.submitted && !known.has(it.task + it.at));
  for (const { task, agent, kind, round } of new Map(open.map((it) => [it.task, it])).values()) {
    edit.receipt({ type: 'calls', task, agent, kind, round, calls: callsOf(task, scope) });
  }
  return open.length > 0;
}

function callsOf(task: string, { facts }: ParleyScope): ReceiptCall[] {
  return facts
    .filter(isCall)
    .filter((fact) => fact.task === task)
    .map(({ model, refused, usage, startedAt, submitted, at }) => ({
      model,
      refused,
      usage,
      submitted,
      startedAt,
      endedAt: at,
    }));
}
