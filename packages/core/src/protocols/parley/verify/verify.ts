import type { AnyStateMachine } from 'xstate';
import type { parleyMachine } from '../machine/machine.js';
import { inDeck, PROMPT, RECEIPTS } from '../paths.js';
import type { ParleyPorts } from '../ports.js';
import { loadScreened } from '../reading/by-hand.js';
import { ideaWarnings } from '../status.js';
import { verifyReceiptedArtifacts, verifyUnattested } from './attestation.js';
import { verifyBranch, earnedPhase } from './completion.js';
import { verifyFinal, verifyOwnership, verifyQuorum, verifyRounds } from './design.js';
import { verifyDiscipline } from './discipline.js';
import { verifyReceipts, verifyTerms } from './ledger.js';
import { verifyRepairs } from './repairs.js';
import { verifyReviewedCommits, verifyReviewRounds } from './review.js';
import { verifierOf } from './verifier.js';

/**
 * Recomputes an idea's outcome from its files, its receipts and git. It reads no journal, runs no
 * command from the deck and writes nothing. An unfinished idea passes if it is sound so far.
 */
export async function verifyIdea(ports: ParleyPorts, machine?: AnyStateMachine) {
  const { slug, transport, codebase } = ports;
  const verifier = verifierOf(await loadScreened(ports));
  const { record, isStrict, violations, warnings, warn } = verifier;
  if (!isStrict) {
    warn(PROMPT, 'Plenum did not open this idea. Files with no receipt are taken on trust.');
  }

  verifyReceipts(verifier, (await transport.history?.(slug, inDeck(slug, RECEIPTS))) ?? []);
  verifyTerms(verifier);
  verifyReceiptedArtifacts(verifier);
  verifyRepairs(verifier);
  verifyUnattested(verifier);
  verifyQuorum(verifier);
  verifyOwnership(verifier);
  verifyRounds(verifier);
  verifyFinal(verifier);
  verifyReviewRounds(verifier);
  await verifyReviewedCommits(verifier, codebase);
  const outcome = earnedPhase(verifier, machine as typeof parleyMachine | undefined);
  await verifyBranch(verifier, codebase);
  verifyDiscipline(verifier);

  const sentBack = Object.values(record.sentBack).flatMap((problems) => problems ?? []);
  const oddities = [...ideaWarnings(verifier), ...sentBack].map((message) => ({ message }));
  return { outcome, violations, warnings: [...warnings, ...oddities] };
}
