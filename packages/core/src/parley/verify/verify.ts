import type { AnyStateMachine } from 'xstate';
import { inDeck, PROMPT, RECEIPTS } from '../paths.js';
import type { ParleyPorts } from '../ports.js';
import { readScreened } from '../reading/by-hand.js';
import { ideaWarnings } from '../status.js';
import { checkReceiptedArtifacts, checkUnattested } from './attestation.js';
import { Audit, type IdeaNote } from './audit.js';
import { checkBranch, earnedPhase } from './completion.js';
import { checkFinal, checkOwnership, checkQuorum, checkRounds } from './design-gates.js';
import { checkDiscipline } from './discipline.js';
import { checkReceipts, checkTerms } from './ledger.js';
import { checkReviewedCommits, checkReviewRounds } from './review-gates.js';

export interface IdeaVerification {
  /** The phase that the record earns, whatever its files claim. */
  outcome: string;
  violations: IdeaNote[];
  warnings: (IdeaNote | { message: string })[];
}

/**
 * Recomputes an idea's outcome from its files, its receipts and git. It reads no journal, runs no
 * command from the deck and writes nothing. An unfinished idea passes if it is sound so far.
 */
export async function verifyIdea(
  ports: ParleyPorts,
  machine?: AnyStateMachine,
): Promise<IdeaVerification> {
  const { slug, transport, codebase } = ports;
  const audit = new Audit(readScreened(slug, await transport.read(slug)));
  const { record } = audit.idea;
  if (!audit.isStrict) {
    audit.warn(PROMPT, 'Plenum did not open this idea. Files with no receipt are taken on trust.');
  }

  checkReceipts(audit, (await transport.history?.(slug, inDeck(slug, RECEIPTS))) ?? []);
  checkTerms(audit);
  checkReceiptedArtifacts(audit);
  checkUnattested(audit);
  checkQuorum(audit);
  checkOwnership(audit);
  checkRounds(audit);
  checkFinal(audit);
  checkReviewRounds(audit);
  await checkReviewedCommits(audit, codebase);
  const outcome = earnedPhase(audit, machine);
  await checkBranch(audit, codebase);
  checkDiscipline(audit);

  const sentBack = Object.values(record.sentBack).flatMap((problems) => problems ?? []);
  const oddities = [...ideaWarnings(audit.idea), ...sentBack].map((message) => ({ message }));
  return { outcome, violations: audit.violations, warnings: [...audit.warnings, ...oddities] };
}
