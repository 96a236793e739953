import { textField } from '../../documents/frontmatter.js';
import { uncited } from '../artifacts/citations.js';
import { countFixes, disposedItems, DISPOSITIONS, readListing } from '../artifacts/dispositions.js';
import { readSigned, type SignedDocument } from '../artifacts/signoffs.js';
import { reviewDir, sameCommit } from '../paths.js';
import type { Codebase } from '../ports.js';
import { commitNamedIn, UNRECORDED } from '../reading/build.js';
import { placeOf, type IdeaFile } from '../reading/folder.js';
import { fewestReviewers } from '../reading/review-history.js';
import { implementerOf, reviewersOf } from '../roles.js';
import { openFindings, unaccounted } from '../reading/open-findings.js';
import type { Audit } from './audit.js';

// The quality gates of Phases 6 and 7.

interface ClosedRound {
  round: number;
  file: IdeaFile;
  consensus: SignedDocument;
}

export function checkReviewRounds(audit: Audit): void {
  for (const closed of closedRounds(audit)) {
    checkReviewers(audit, closed.round);
    checkFindings(audit, closed);
    checkFixCount(audit, closed);
  }
}

/** The open round must judge the idea's commit, and any other a commit that was once delivered. */
export async function checkReviewedCommits(audit: Audit, codebase: Codebase): Promise<void> {
  const { branch, folder, record, reviewConsensus } = audit.idea;
  const { commit, round: open, outdated } = record.build;
  if (commit === undefined || commit === UNRECORDED) return;
  const delivered = folder.receipts.flatMap((it) =>
    it.type === 'adopted' || (it.type === 'turn' && /^(implement|fix-up)$/.test(it.kind))
      ? (it.commit ?? [])
      : [],
  );
  // People name the last commit, where the rule names the last that changed code.
  const isSameCode = async (other: string): Promise<boolean> =>
    (await codebase.diff(branch, commit, other)) === '' &&
    (await codebase.diff(branch, other, commit)) === '';

  const judging = [
    ...audit.roundFiles.filter(({ stage }) => stage === 'review'),
    ...(reviewConsensus ? [{ round: open, file: reviewConsensus.file }] : []),
  ];
  for (const { round, file } of judging) {
    const named = commitNamedIn(file);
    if (named === undefined) {
      if (round === open) audit.strictly(file.path, 'It names no `reviewed-commit`.');
      continue;
    }
    const superseded = round !== open || (outdated && record.status !== 'complete');
    if (sameCommit(named, commit)) continue;
    if (superseded && (!record.policy.openedByPlenum || delivered.length === 0)) continue;
    if (superseded && delivered.some((it) => sameCommit(it, named))) continue;
    if (await isSameCode(named)) continue;
    audit.violation(file.path, `It judges commit ${named}, but the implementation is ${commit}.`);
  }
}

function closedRounds({ idea }: Audit): ClosedRound[] {
  const { folder, record, reviewConsensus: current } = idea;
  const archived = [...folder.texts.keys()].flatMap((path) => {
    const place = placeOf(path);
    const closes = place?.stage === 'review' && place.name.toLowerCase() === 'consensus.md';
    const file = closes ? folder.file(path) : undefined;
    return place && file
      ? [{ round: place.round, file, consensus: readSigned(file.text, []) }]
      : [];
  });
  const open = current && { round: record.build.round, file: current.file, consensus: current };
  return open ? [...archived, open] : archived;
}

function checkReviewers(audit: Audit, round: number): void {
  const { folder, record } = audit.idea;
  const { participants } = record.policy;
  const implementer = implementerOf(record);
  const filed = audit
    .filesOf('review', round)
    .map(({ agent }) => agent)
    .filter((agent) => agent !== implementer || participants.length === 1);
  if (filed.length >= fewestReviewers(folder, record.policy)) return;
  for (const agent of reviewersOf(record).filter((id) => !filed.includes(id))) {
    const path = `${reviewDir(round)}/${agent}.md`;
    audit.violation(path, `Review round ${round} was closed without a review by ${agent}.`);
  }
}

function checkFindings(audit: Audit, { round, file, consensus }: ClosedRound): void {
  const listsAny = DISPOSITIONS.some((title) => countFixes(readListing(consensus, title)) > 0);
  const findings = openFindings(audit.idea, round);
  const missing = new Set(unaccounted(consensus, findings));
  for (const it of uncited(disposedItems(consensus), findings)) {
    if (missing.has(it)) continue;
    audit.warn(file.path, `What cites "${it.title}" may not mean the finding of ${it.reviewer}.`);
  }
  for (const { reviewer, severity, title } of missing) {
    const message = `The finding "[${severity}] ${title}" of ${reviewer} is not agreed, deferred or dismissed.`;
    if (listsAny) audit.strictly(file.path, message);
    else audit.violation(file.path, message);
  }
}

function checkFixCount(audit: Audit, { file, consensus }: ClosedRound): void {
  const stated = textField(file.document, 'outstanding_agreed_fixes');
  const listed = countFixes(readListing(consensus, 'Agreed fixes'));
  if (stated === undefined || Number(stated) === listed || consensus.cycleStart > 0) return;
  const message = `\`outstanding_agreed_fixes\` is ${stated}, but Agreed fixes lists ${listed}.`;
  audit.strictly(file.path, message);
}
