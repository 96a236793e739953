import { pending } from '../../engine/owing.js';
import type { Task } from '../../engine/task.js';
import { firstSnapshot, nextSnapshot } from '../../engine/snapshots.js';
import { changesNothing } from '../change/diff.js';
import { guards } from '../machine/guards.js';
import { parleyMachine, phaseOf, type ParleySnapshot } from '../machine/machine.js';
import { cite } from '../machine/questions.js';
import { REPORT, REVIEW_CONSENSUS } from '../paths.js';
import type { Codebase } from '../ports.js';
import { UNRECORDED } from '../reading/build.js';
import type { Folder } from '../reading/folder.js';
import { claimsCompletion } from '../reading/idea.js';
import type { IdeaRecord } from '../record.js';
import { findingsOfAbsent } from '../roles.js';
import type { Audit } from './audit.js';

/**
 * The phase that the record earns. A claim of completion is not taken on trust: the machine is
 * started on the same record, open again, and must complete it with nothing more to be done.
 */
export function earnedPhase(audit: Audit, given: unknown = parleyMachine): string {
  const machine = given as typeof parleyMachine;
  const start = (record: IdeaRecord): ParleySnapshot => firstSnapshot(machine, record);
  const { folder, record } = audit.idea;
  if (!isSaidToBeComplete(folder, record)) return phaseOf(start(record)).phase;

  const closed = asOthersClosedIt(audit);
  const { consensus } = closed.build;
  // Ideas were completed before this was asked of the user, so it only warns.
  const isUnruled = guards.overrulesAbsentReviewer(record);
  for (const finding of isUnruled ? findingsOfAbsent(record) : []) {
    audit.warn(REVIEW_CONSENSUS, `Neither its reviewer nor the user let this go: ${cite(finding)}`);
  }
  const build = {
    ...closed.build,
    ...(isUnruled && consensus && { consensus: { ...consensus, setAside: [] } }),
  };
  const reopened = { ...closed, build, status: 'open', questions: [] } as const;
  const snapshot = start(reopened);
  if (snapshot.context.idea.status !== 'complete') {
    audit.violation(REPORT, `It says \`status: complete\`, but ${obstacle(reopened, snapshot)}.`);
  }
  return snapshot.context.idea.status === 'complete' ? 'complete' : phaseOf(snapshot).phase;
}

/** Completion is earned by one commit, and the branch is what gets merged. */
export async function checkBranch(audit: Audit, codebase: Codebase): Promise<void> {
  const { branch, folder, record } = audit.idea;
  const { commit } = record.build;
  if (!isSaidToBeComplete(folder, record) || commit === undefined || commit === UNRECORDED) return;
  const base = folder.all('begun').at(-1)?.commit;
  if (await changesNothing(audit.idea, codebase, commit)) {
    audit.warn(REPORT, `The reviewed commit ${commit} changes no code.`);
  }
  const drift = await codebase.drift(branch, commit, base);
  if (drift === 'changed') {
    audit.violation(
      REPORT,
      `${branch.name} holds code that the reviewed commit ${commit} does not.`,
    );
  } else if (drift === 'unknown') {
    audit.warn(
      REPORT,
      `${branch.name} cannot be compared with the reviewed commit ${commit}, which this repository does not have.`,
    );
  }
  for (const { severity, message } of (await codebase.mergeProblems?.(branch, commit, base)) ??
    []) {
    if (severity === 'violation') audit.violation(REPORT, message);
    else audit.warn(REPORT, message);
  }
}

function isSaidToBeComplete(folder: Folder, { status }: IdeaRecord): boolean {
  return (status === 'open' || status === 'complete') && claimsCompletion(folder);
}

/** Other tools keep no receipts of approvals, checks or goal checks, so none can be asked for. */
function asOthersClosedIt(audit: Audit): IdeaRecord {
  const { folder, record } = audit.idea;
  const { policy, build } = record;
  if (audit.isStrict || folder.all('closed').length > 0) return record;
  const unchecked = guards.checksOwed(record);
  if (unchecked) audit.warn(REPORT, 'No receipt shows that the checks passed.');
  return {
    ...record,
    attended: false,
    policy: { ...policy, checks: unchecked ? undefined : policy.checks },
    build: { ...build, goal: build.goal ?? 'unsure' },
  };
}

function obstacle(record: IdeaRecord, from: ParleySnapshot): string {
  if (guards.anyoneBlockedReview(record)) return 'the review consensus is blocked';
  if (guards.hasAgreedFixes(record)) return 'agreed fixes are outstanding';
  if (guards.checksFailed(record)) return 'the checks failed';
  let snapshot = from;
  for (let [task] = pending(snapshot); task?.type === 'publish'; [task] = pending(snapshot)) {
    snapshot = nextSnapshot(from.machine as typeof parleyMachine, snapshot, {
      type: 'published',
      task: task.id,
      at: '',
    });
  }
  return `it still needs ${pending(snapshot).map(describe).join(' and ') || 'to be reopened'}`;
}

function describe(task: Task): string {
  if (task.type === 'turn') return `the ${task.kind} of ${task.agent}`;
  return task.type === 'question' ? `the user's ruling on ${task.topic}` : 'a run of the checks';
}
