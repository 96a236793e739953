import { uncited } from '../artifacts/citations.js';
import { countFixes, disposedItems, DISPOSITIONS, readListing } from '../artifacts/dispositions.js';
import { reviewDir, sameCommit } from '../paths.js';
import type { Codebase } from '../../../engine/codebase.js';
import { commitNamedIn, UNRECORDED } from '../reading/build.js';
import { fewestReviewers } from '../reading/progress.js';
import {
  archivedConsensuses,
  listedIn,
  miscountIn,
  type Listed,
} from '../reading/review-consensus.js';
import { implementerOf, reviewersOf } from '../roles.js';
import { openFindings, unaccounted } from '../reading/open-findings.js';
import type { Verifier } from './verifier.js';

// The rules of Phases 6 and 7.

export function verifyReviewRounds(verifier: Verifier): void {
  const { folder, record, reviewConsensus: current, violationIfStrict } = verifier;
  const open = current ? [{ round: record.build.round, consensus: current }] : [];
  const archived = archivedConsensuses(folder).map((it) => ({
    ...it,
    consensus: listedIn(it.file),
  }));
  for (const { round, consensus } of [...archived, ...open]) {
    verifyReviewers(verifier, round);
    verifyFindings(verifier, round, consensus);
    const miscount = consensus.cycleStart === 0 && miscountIn(consensus, consensus.file.document);
    if (miscount) violationIfStrict(consensus.file.path, miscount);
  }
}

/** The open round must judge the idea's commit, and any other a commit that was once delivered. */
export async function verifyReviewedCommits(verifier: Verifier, codebase: Codebase): Promise<void> {
  const { branch, folder, record, reviewConsensus, isStrict, violation, violationIfStrict } =
    verifier;
  const { commit, round: open, outdated } = record.build;
  if (commit === undefined || commit === UNRECORDED) return;
  const delivered = [...folder.all('adopted'), ...folder.turns('implement', 'fix-up')];
  // People often name the branch's last commit, so accept any commit that has the same code.
  const isSameCode = async (other: string): Promise<boolean> =>
    (await codebase.diff(branch, commit, other)) === '' &&
    (await codebase.diff(branch, other, commit)) === '';

  const judging = [
    ...folder.roundFiles().filter(({ stage }) => stage === 'review'),
    ...(reviewConsensus ? [{ round: open, file: reviewConsensus.file }] : []),
  ];
  for (const { round, file } of judging) {
    const named = commitNamedIn(file);
    if (named === undefined) {
      if (round === open) violationIfStrict(file.path, 'It names no `reviewed-commit`.');
      continue;
    }
    const superseded = round !== open || (outdated && record.status !== 'complete');
    if (sameCommit(named, commit)) continue;
    if (superseded && (!isStrict || delivered.length === 0)) continue;
    if (superseded && delivered.some((it) => sameCommit(it.commit, named))) continue;
    if (await isSameCode(named)) continue;
    violation(file.path, `It judges commit ${named}, but the implementation is ${commit}.`);
  }
}

function verifyReviewers({ folder, record, violation }: Verifier, round: number): void {
  const { participants } = record.policy;
  const implementer = implementerOf(record);
  const filed = folder
    .filed('review', round)
    .map(({ agent }) => agent)
    .filter((agent) => agent !== implementer || participants.length === 1);
  if (filed.length >= fewestReviewers(folder, record.policy)) return;
  for (const agent of reviewersOf(record).filter((id) => !filed.includes(id))) {
    const path = `${reviewDir(round)}/${agent}.md`;
    violation(path, `Review round ${round} was closed without a review by ${agent}.`);
  }
}

function verifyFindings(verifier: Verifier, round: number, consensus: Listed): void {
  const { folder, warn, violation, violationIfStrict } = verifier;
  const { file } = consensus;
  const listsAny = DISPOSITIONS.some((title) => countFixes(readListing(consensus, title)) > 0);
  const findings = openFindings(folder, round);
  const missing = new Set(unaccounted(consensus, findings));
  for (const it of uncited(disposedItems(consensus), findings)) {
    if (missing.has(it)) continue;
    warn(file.path, `What cites "${it.title}" may not mean the finding of ${it.reviewer}.`);
  }
  for (const { reviewer, severity, title } of missing) {
    const message = `The finding "[${severity}] ${title}" of ${reviewer} is not agreed, deferred or dismissed.`;
    if (listsAny) violationIfStrict(file.path, message);
    else violation(file.path, message);
  }
}
