import { textField } from '../../../documents/frontmatter.js';
import { readSigned, type SignedDocument, type SignoffBlock } from '../artifacts/signoffs.js';
import { contradiction } from '../artifacts/verdict.js';
import { sameName } from '../paths.js';
import type { Draft } from '../record.js';
import type { Folder, IdeaFile } from './folder.js';
import { isOnRecord } from './progress.js';

export interface Signed extends SignedDocument {
  file: IdeaFile;
  /** The one block of each participant that counts for this draft. */
  valid: ValidSignoff[];
}

export type ValidSignoff = Required<SignoffBlock> & {
  /** Plenum collected it from the signer. */
  attested: boolean;
  /** A receipt ties it to this draft. */
  bound: boolean;
};

/** Decides which signoffs count: those that are unambiguous, unaltered and on these very bytes. */
export function readSignatures(folder: Folder, file: IdeaFile): Signed {
  const { authors, prompt } = folder;
  const signed = readSigned(file.text, authors);
  for (const { agent, line } of signed.blocks) {
    if (authors.includes(agent)) continue;
    folder.warn(`${file.path}:${line + 1}`, `is signed by "${agent}", who is no participant`);
  }
  const valid = authors
    .flatMap((agent) => validSignoff(folder, file, signed, agent) ?? [])
    // A former participant's signoff no longer counts, except for a reservation that has a receipt.
    .filter(
      (it) => prompt.participants.includes(it.agent) || (it.bound && it.verdict === 'reserve'),
    );
  return { ...signed, file, valid };
}

export function draftOf({ hash, valid }: Signed): Draft {
  return {
    hash,
    signoffs: Object.fromEntries(valid.map(({ agent, verdict }) => [agent, verdict])),
  };
}

function validSignoff(
  folder: Folder,
  file: IdeaFile,
  { blocks, hash: draft }: SignedDocument,
  agent: string,
): ValidSignoff | undefined {
  const receipts = folder.receipts
    .filter((it) => it.type === 'turn' || it.type === 'seen')
    .filter((it) => it.agent === agent && it.path === file.path && it.draft !== undefined);
  const attestation = receipts.findLast((it) => it.type === 'turn' && it.draft === draft);
  const own = blocks.filter((block) => block.agent === agent);
  const collected = own.find(({ hash }) => hash === attestation?.sha256);
  const latest = own.at(-1);
  // A hand-written block overrides an acceptance that Plenum collected. The reverse is never
  // allowed.
  if (collected && latest?.verdict === 'block' && collected.verdict !== 'block') {
    return { ...latest, verdict: 'block', attested: false, bound: true };
  }
  const block = attestation ? collected : latest;
  const reject = (why: string): ValidSignoff | undefined => {
    folder.warn(block ? `${file.path}:${block.line + 1}` : file.path, why);
    return undefined;
  };

  if (!block) return attestation && reject(`no longer holds the signoff that ${agent} gave`);
  const { verdict } = block;
  if (!verdict) return reject(`holds an ambiguous signoff by ${agent}, which does not count`);
  if (contradiction(verdict, block.text) !== undefined) {
    const why = `holds a signoff by ${agent} whose text contradicts its status`;
    const wasSeen = receipts.some((it) => it.sha256 === block.hash);
    if (!isOnRecord(folder, wasSeen)) return reject(`${why}, which does not count`);
    folder.warn(`${file.path}:${block.line + 1}`, why);
  }
  if (attestation) return { ...block, verdict, attested: true, bound: true };

  const signedDrafts = receipts.filter((it) => it.sha256 === block.hash).map((it) => it.draft);
  if (signedDrafts.length > 0 && !signedDrafts.includes(draft)) {
    return reject(`holds a void signoff: the draft changed after ${agent} signed`);
  }
  if (!folder.mayWriteByHand(agent)) {
    return reject(`holds a signoff with no receipt, and ${agent} is not a manual participant`);
  }
  const idea = textField(file.document, 'idea') ?? folder.slug;
  if (!sameName(idea, folder.slug)) return reject(`signs another idea, "${idea}"`);
  return { ...block, verdict, attested: false, bound: signedDrafts.length > 0 };
}
