import { firstFew } from '../../../documents/text.js';
import { PlenumError } from '../../../engine/errors.js';
import { PLENUM } from '../artifacts/notes.js';
import { cautionsOf } from '../artifacts/receipts.js';
import { withEvidence } from '../artifacts/report.js';
import { cautionsAbout } from '../change/cautions.js';
import { diffOf } from '../change/diff.js';
import type { Change } from '../machine/context.js';
import { guards } from '../machine/guards.js';
import { allPassed } from '../machine/record-fact.js';
import { merge, withLinks } from '../mirror/mirror.js';
import { signoffNotes } from '../outcome.js';
import * as paths from '../paths.js';
import type { Publication } from '../ports.js';
import { twoDigits } from '../record.js';
import type { ParleyScope } from '../turns/context.js';
import { describeHandEdits } from '../verify/hand-edits.js';
import { abandon, complete, concludeDesign } from './close.js';
import { archiveReviewConsensus, CLOSE_DESIGN, defer, deliver, finalizerOf } from './deliver.js';
import { startEdit, type Edit } from './edit.js';
import { escalate, rule, takeDirections } from './inbox.js';

/** Publishes the oldest change that the deck does not show yet. */
export async function publishChange(scope: ParleyScope): Promise<{ refused: string } | undefined> {
  const { context, ports } = scope;
  const [change] = context.outbox;
  if (change?.type === 'merge') {
    const refused = await merge(scope, change.early);
    return refused === undefined ? undefined : { refused };
  }
  if (!change) return undefined;
  const objection = change.type === 'begin' && (await ports.transport.forge?.objection(ports.slug));
  if (objection) return { refused: `The implementation cannot begin. ${objection}` };
  if (change.type === 'promote-draft') await makeRoomForFinal(scope);
  const edit = await startAfterDirections(scope);
  const builds = change.type === 'begin' || change.type === 'check';
  const ends = change.type === 'close' && change.status !== 'abandoned';
  const edits = builds || ends ? await describeHandEdits(edit.idea, ports) : undefined;
  if (edits) return { refused: `${edits.message}\n${edits.next}` };
  await recordCautions(edit, change, scope);
  const publication = await publicationFor(edit, change, scope);
  await ports.transport.publish(withLinks(publication, ports));
  return undefined;
}

/** Moves aside a FINAL.md that does not count, since the signed draft is to take that name. */
async function makeRoomForFinal(scope: ParleyScope): Promise<void> {
  const edit = await startEdit(scope.ports, scope.now());
  const { folder, record, draft } = edit.idea;
  const path = edit.pathOf(paths.FINAL);
  if (record.design.final || draft?.file.path === path || !folder.texts.has(path)) return;
  edit.move(path, (nth) => `FINAL-earlier-${twoDigits(nth)}.md`);
  await scope.ports.transport.publish(edit.publication(`set aside ${path}, which does not count`));
}

/** Warns, and writes a receipt, if the change could make the checks pass without being right. */
async function recordCautions(edit: Edit, change: Change, scope: ParleyScope) {
  const { ports } = scope;
  const delivered = change.type === 'deliver' ? change.fact : undefined;
  const isCode = delivered?.kind === 'implement' || delivered?.kind === 'fix-up';
  const commit = isCode ? delivered.value.commit : 'commit' in change ? change.commit : undefined;
  if (commit === undefined) return;
  const diff = await diffOf(edit.idea, ports.codebase, commit);
  const changes = await cautionsAbout(edit.idea, ports.codebase, { commit, diff });
  if (changes.join() === cautionsOf(edit.idea.folder.receipts).join()) return;
  edit.receipt({ type: 'cautions', commit, changes });
  for (const message of changes) scope.emit({ event: 'warning', message });
}

/** Says why the user's plan was blocked: they may prefer mending it to paying for the rounds. */
function warnOfBlocks({ idea }: Edit, scope: ParleyScope): void {
  const blocks = idea.draft?.valid.filter(({ verdict }) => verdict === 'block') ?? [];
  if (blocks.length === 0) return;
  const reasons = blocks.map(
    ({ agent, text }) => `${agent} blocked your plan. ${signoffNotes(text)}`,
  );
  const next = `The participants now design the change in rounds. To mend the plan yourself instead, stop the run, run \`plenum abandon ${idea.slug}\`, and start again.`;
  for (const message of [...reasons, next]) scope.emit({ event: 'warning', message });
}

/** Starts an edit, once any direction that waits in the inbox is on record. */
export async function startAfterDirections(scope: ParleyScope): Promise<Edit> {
  const edit = await startEdit(scope.ports, scope.now());
  const directions = takeDirections(edit);
  if (!directions) return edit;
  await scope.ports.transport.publish(directions);
  return startEdit(scope.ports, scope.now());
}

/** Publishes the turns of a step that will never be completed, since they were paid for. */
export async function publishHeld(scope: ParleyScope, turns = scope.context.held): Promise<void> {
  for (const fact of turns) {
    const edit = await startEdit(scope.ports, scope.now());
    await scope.ports.transport.publish(await deliver(edit, fact, scope));
  }
}

function publicationFor(
  edit: Edit,
  change: Exclude<Change, { type: 'merge' }>,
  scope: ParleyScope,
) {
  const { record, draft } = edit.idea;
  switch (change.type) {
    case 'deliver':
      return deliver(edit, change.fact, scope);
    case 'defer':
      return defer(edit, change.fact, scope);
    case 'escalate':
      return escalate(edit, change.question);
    case 'rule':
      rule(edit, { ...change.fact, topic: change.topic });
      return edit.publication(`the user's ruling on ${change.topic} (${change.fact.choice})`);
    case 'check': {
      const { task, results } = change.fact;
      const passed = allPassed(change.fact);
      edit.write(paths.REPORT, withEvidence(edit.text(paths.REPORT), change.commit, results));
      edit.receipt({ type: 'checks', task, commit: change.commit, passed, results });
      return edit.publication(`checks ${passed ? 'passed' : 'failed'}`);
    }
    case 'raise-track': {
      const { track: to, reason } = change;
      edit.setFields(paths.PROMPT, { track: to });
      edit.receipt({ type: 'track', from: record.policy.track, to, by: PLENUM, reason });
      return edit.publication(`raise track to ${to}`);
    }
    case 'reopen': {
      const round = paths.roundDir(change.round);
      if (guards.onUserPlan(record)) warnOfBlocks(edit, scope);
      if (draft)
        edit.move(draft.file.path, (nth) => `${round}-consensus-aborted-${twoDigits(nth)}.md`);
      edit.receipt({ type: 'reopened', stage: 'design', round: change.round, cause: change.cause });
      return edit.publication(`open ${round} (${change.cause})`);
    }
    case 'reopen-review':
      archiveReviewConsensus(edit);
      edit.receipt({ type: 'reopened', stage: 'review', round: change.round, cause: change.cause });
      return edit.publication(`open review ${paths.roundDir(change.round)} (${change.cause})`);
    case 'promote-candidate':
      edit.setFields(paths.PROMPT, { status: paths.roundDir(1) });
      return edit.publication('open candidate');
    case 'promote-draft':
      if (draft && !record.design.final) edit.move(draft.file.path, () => paths.FINAL);
      edit.setFields(paths.PROMPT, { status: 'final' });
      return edit.publication(CLOSE_DESIGN, finalizerOf(record));
    case 'begin':
      return begin(edit, change.implementer, scope);
    case 'adopt':
      edit.setFields(paths.REPORT, { 'head-commit': change.commit });
      edit.receipt({ type: 'adopted', commit: change.commit, empty: change.empty });
      return edit.publication(`follow the branch to ${change.commit.slice(0, 12)}`);
    case 'reopen-idea':
      edit.markUnderReview();
      return edit.publication('reopen before the merge');
    case 'close':
      if (change.status === 'abandoned') return abandon(edit);
      return change.status === 'final' ? concludeDesign(edit, scope) : complete(edit, scope);
  }
}

async function begin(edit: Edit, implementer: string, scope: ParleyScope): Promise<Publication> {
  const { slug, codebase, transport } = scope.ports;
  if (!(await codebase.isVersioned())) {
    throw new PlenumError('NOT_A_REPOSITORY', 'The design is final, but building it needs git.', {
      next: `Run \`git init\`, commit your files, then \`plenum resume ${slug}\`.`,
    });
  }
  const { name } = edit.idea.branch;
  const from = (await transport.forge?.branchOut(slug)) ?? (await transport.baseOf?.(slug));
  const { base, leftOut } = await codebase.begin(name, from);
  if (leftOut.length > 0) {
    const files = firstFew(leftOut, 5);
    const message = `Your uncommitted work is not part of ${name}, which starts from your last commit: ${files}.`;
    scope.emit({ event: 'warning', message });
  }
  edit.receipt({ type: 'begun', implementer, branch: name, commit: base });
  return edit.publication(`begin implementation on ${name}`);
}
