import { pending } from '../../../engine/owing.js';
import type { Task } from '../../../engine/task.js';
import { firstSnapshot, nextSnapshot } from '../../../engine/snapshots.js';
import { baseOf, changesNothing } from '../change/diff.js';
import { guards } from '../machine/guards.js';
import { parleyMachine, phaseOf, type ParleySnapshot } from '../machine/machine.js';
import { cite } from '../machine/questions.js';
import { REPORT, REVIEW_CONSENSUS } from '../paths.js';
import type { Codebase } from '../../../engine/codebase.js';
import { UNRECORDED } from '../reading/build.js';
import { claimsCompletion } from '../reading/idea.js';
import { amended, type IdeaRecord } from '../record.js';
import { findingsOfAbsent } from '../roles.js';
import type { Verifier } from './verifier.js';

/**
 * The phase that the record supports. A claim of completion is not taken on trust: the machine is
 * started on the same record, set to open, and must complete it with no further work.
 */
export function earnedPhase(verifier: Verifier, machine = parleyMachine): string {
  const { record, warn, violation } = verifier;
  if (!isSaidToBeComplete(verifier)) return phaseOf(firstSnapshot(machine, record)).phase;

  if (record.build.goal === 'unsure') warn(REPORT, 'The goal check was inconclusive.');
  const reopened = { ...withoutUnprovable(verifier), status: 'open', questions: [] } as const;
  const snapshot = firstSnapshot(machine, reopened);
  if (snapshot.context.idea.status === 'complete') return 'complete';
  violation(REPORT, `It says \`status: complete\`, but ${obstacle(reopened, snapshot)}.`);
  return phaseOf(snapshot).phase;
}

/** Checks that the branch, which is what gets merged, holds only the code that was reviewed. */
export async function verifyBranch(verifier: Verifier, codebase: Codebase): Promise<void> {
  const { branch, record, warn, violation } = verifier;
  const { commit } = record.build;
  if (!isSaidToBeComplete(verifier) || commit === undefined || commit === UNRECORDED) return;
  const base = baseOf(verifier);
  if (await changesNothing(verifier, codebase, commit)) {
    warn(REPORT, `The reviewed commit ${commit} changes no code.`);
  }
  const drift = await codebase.drift(branch, commit, base);
  if (drift === 'changed') {
    violation(REPORT, `${branch.name} holds code that the reviewed commit ${commit} does not.`);
  } else if (drift === 'unknown') {
    warn(
      REPORT,
      `${branch.name} cannot be compared with the reviewed commit ${commit}, which this repository does not have.`,
    );
  }
  const problems = (await codebase.mergeProblems?.(branch, commit, base)) ?? [];
  for (const { severity, message } of problems) {
    if (severity === 'violation') violation(REPORT, message);
    else warn(REPORT, message);
  }
}

function isSaidToBeComplete({ folder, record: { status } }: Verifier): boolean {
  return (status === 'open' || status === 'complete') && claimsCompletion(folder);
}

/**
 * The record without the requirements that cannot be proved, because whoever closed the idea kept
 * no receipts for them.
 */
function withoutUnprovable({ folder, record, isStrict, warn }: Verifier): IdeaRecord {
  const { consensus, goal = 'unsure' } = record.build;
  // Earlier versions completed ideas without asking the user this, so it is only a warning.
  if (consensus && guards.overrulesAbsentReviewer(record)) {
    for (const it of findingsOfAbsent(record)) {
      warn(REVIEW_CONSENSUS, `Neither its reviewer nor the user let this go: ${cite(it)}`);
    }
    record = amended(record, { build: { consensus: { ...consensus, setAside: [] } } });
  }
  if (isStrict || folder.all('closed').length > 0) return record;
  // Other tools keep no record of approvals, checks or goal checks.
  const unchecked = guards.checksOwed(record);
  if (unchecked) warn(REPORT, 'No receipt shows that the checks passed.');
  const policy = unchecked ? { checks: undefined } : {};
  return amended(record, { attended: false, policy, build: { goal } });
}

function obstacle(record: IdeaRecord, from: ParleySnapshot): string {
  if (guards.anyoneBlockedReview(record)) return 'the review consensus is blocked';
  if (guards.hasAgreedFixes(record)) return 'agreed fixes are outstanding';
  if (guards.checksFailed(record)) return 'the checks failed';
  let snapshot = from;
  for (let [task] = pending(snapshot); task?.type === 'publish'; [task] = pending(snapshot)) {
    const fact = { type: 'published', task: task.id, at: '' } as const;
    snapshot = nextSnapshot(from.machine as typeof parleyMachine, snapshot, fact);
  }
  return `it still needs ${pending(snapshot).map(describe).join(' and ') || 'to be reopened'}`;
}

function describe(task: Task): string {
  if (task.type === 'turn') return `the ${task.kind} of ${task.agent}`;
  return task.type === 'question' ? `the user's ruling on ${task.topic}` : 'a run of the checks';
}
