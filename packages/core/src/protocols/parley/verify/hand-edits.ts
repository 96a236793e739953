import { DECK_DIR, inDeck, inProject, PROMPT, RECEIPTS, REVIEW_CONSENSUS } from '../paths.js';
import type { ParleyPorts, PastVersion } from '../ports.js';
import { readIdea, type Idea } from '../reading/idea.js';
import { implementerOf } from '../roles.js';
import { verifyAdditions, verifyReceiptedArtifacts } from './attestation.js';
import { verifyFinal } from './design.js';
import { verifyReceipts, verifyTerms } from './ledger.js';
import { verifierOf, type IdeaNote } from './verifier.js';

/**
 * The receipts as they last passed. If lines were only added since, the slow history is not read.
 */
const soundReceipts = new WeakMap<ParleyPorts, string>();
const MOST_VERSIONS_TRIED = 20;

/**
 * Says what was changed by hand that `verify` would refuse, and how to put it right. A draft that
 * is being signed may be edited, since everyone then signs the new text.
 */
export async function describeHandEdits(
  idea: Idea,
  ports: ParleyPorts,
  beingSigned?: string,
): Promise<{ message: string; next: string } | undefined> {
  const { slug, folder, deck } = idea;
  const historyOf = async (path: string) => (await ports.transport.history?.(slug, path)) ?? [];
  const receipts = folder.texts.get(RECEIPTS) ?? '';
  const onlyGrew = receipts.startsWith(soundReceipts.get(ports) ?? '\0');
  const history = onlyGrew ? [] : await historyOf(inDeck(slug, RECEIPTS));
  const edits = editsIn(idea, history).filter(
    (it) => it.file !== inProject(slug, beingSigned ?? ''),
  );
  if (edits.length === 0) return void soundReceipts.set(ports, receipts);

  // Plenum's next commit may already include the edit, so look for the last version that passes.
  const undo = async (file: string): Promise<string> => {
    const path = file.slice(DECK_DIR.length + 1);
    const sound = (await historyOf(path)).slice(-MOST_VERSIONS_TRIED).findLast(({ text }) => {
      const restored = readIdea(slug, { ...deck, texts: new Map(deck.texts).set(path, text) });
      return editsIn(restored, history).every((it) => it.file !== file);
    });
    return sound
      ? `Run \`git restore --source=${sound.commit.slice(0, 12)} ${file}\`.`
      : `Undo the edit to ${file}.`;
  };
  const files = [...new Set(edits.map(({ file }) => file))];
  const next = [
    ...(await Promise.all(files.map(undo))),
    `To have your change made, on record, run \`plenum answer ${slug} "WHAT YOU WANT"\`.`,
    `Then run \`plenum resume ${slug}\`.`,
    ...(files.includes(inProject(slug, PROMPT))
      ? ['To change the terms, resume with --track, --checks, --setup, --exclude or --replace.']
      : []),
  ];
  const message = [
    `The record of ${slug} was changed by hand, so the idea could not pass \`plenum verify\`.`,
    ...edits.map((it) => `- ${it.file}: ${it.message}`),
  ];
  return { message: message.join('\n'), next: next.join(' ') };
}

function editsIn(idea: Idea, receiptsHistory: readonly PastVersion[]): IdeaNote[] {
  const { slug, folder, record } = idea;
  const verifier = verifierOf(idea);
  verifyReceipts(verifier, receiptsHistory);
  verifyReceiptedArtifacts(verifier);
  if (verifier.isStrict) {
    verifyTerms(verifier);
    verifyAdditions(verifier);
    if (record.design.final !== undefined) verifyFinal(verifier);
  }
  // A manual implementer may move a cycle's consensus away itself, and then writes the next.
  const isMoved = !folder.file(REVIEW_CONSENSUS) && folder.mayWriteByHand(implementerOf(record));
  return verifier.violations.filter(
    (it) => !isMoved || it.file !== inProject(slug, REVIEW_CONSENSUS),
  );
}
