import { sha256 } from '../../../documents/hash.js';
import { oneLine } from '../../../documents/text.js';
import { type TurnReceipt } from '../artifacts/receipts.js';
import { readReport, withEvidence, withoutEvidence } from '../artifacts/report.js';
import { readSigned } from '../artifacts/signoffs.js';
import { isCode, isDraft, isSignoff, type TurnKind } from '../machine/facts.js';
import { REPORT, sameCommit } from '../paths.js';
import { commitNamedIn } from '../reading/build.js';
import type { IdeaFile } from '../reading/folder.js';
import type { Idea } from '../reading/idea.js';
import { unreceipted } from '../reading/out-of-turn.js';
import { entryOf } from '../record.js';
import { implementerOf, reviewSignersOf } from '../roles.js';
import { hashesBeforeRepair } from './repairs.js';
import type { Verifier } from './verifier.js';

// Checks that each receipt matches its file, and that each artifact has a receipt.

export function verifyReceiptedArtifacts(verifier: Verifier): void {
  const { folder, warn, violation } = verifier;
  const latest = new Map<string, TurnReceipt & { path: string }>();
  for (const receipt of folder.turns()) {
    const { kind, path, agent, cycle } = receipt;
    if (path === undefined) continue;
    const part = JSON.stringify([kind, path, isSignoff(receipt) ? agent : cycle]);
    const earlier = latest.get(part);
    // Code and signoffs may rightly be delivered again, after failed checks or a changed draft.
    if (earlier && earlier.sha256 !== receipt.sha256 && !isCode(receipt) && !isSignoff(receipt)) {
      warn(path, `It was delivered again. The first ${kind} of ${earlier.agent} is gone.`);
    }
    latest.set(part, { ...receipt, path });
  }

  const missing = new Set<string>();
  for (const receipt of latest.values()) {
    const { path, agent, kind } = receipt;
    const file = folder.file(path);
    if (file) verifyBytes(verifier, receipt, file);
    else if (!missing.has(path)) {
      missing.add(path);
      violation(path, `The ${kind} that ${agent} delivered is missing or unreadable.`);
    }
  }
  verifyUserPlan(verifier);
  verifyMechanicalParts(verifier);
}

function verifyUserPlan(verifier: Verifier): void {
  const { folder, warn, violation } = verifier;
  if (!folder.userPlan) return;
  const { path, sha256: given } = folder.userPlan;
  const file = folder.file(path);
  if (file && readSigned(file.text, []).hash === given) return;
  if (!file) violation(path, "The user's plan is missing or unreadable.");
  else if (wasSignedAnew(verifier, 'consensus', file)) {
    warn(path, "The user's plan was edited after kickoff, and signed as it is.");
  } else violation(path, 'The plan is not as the user gave it, nor signed as it is.');
}

function verifyBytes(verifier: Verifier, receipt: TurnReceipt, file: IdeaFile): void {
  if (partsOf(receipt, file).includes(receipt.sha256)) return;
  const { folder, warn, violation } = verifier;
  if (hashesBeforeRepair(folder, file).includes(receipt.sha256)) return;
  const { agent, kind, cycle } = receipt;
  if (!isDraft(receipt)) {
    const what = { implement: 'report', final: 'plan', 'fix-up': `fix-up cycle ${cycle ?? ''}` };
    violation(file.path, `The ${entryOf(what, kind) ?? kind} is not as ${agent} delivered it.`);
  } else if (wasSignedAnew(verifier, kind, file)) {
    warn(file.path, `The draft was edited after ${agent} delivered it, and signed as it is.`);
  } else {
    violation(file.path, `The draft is not as ${agent} delivered it, nor signed as it is.`);
  }
}

/** The hashes of whatever in this file could be the receipt's part. */
function partsOf(receipt: TurnReceipt, { text }: IdeaFile): string[] {
  if (isDraft(receipt)) return [readSigned(text, []).hash];
  if (isSignoff(receipt)) return readSigned(text, [receipt.agent]).blocks.map(({ hash }) => hash);
  if (!isCode(receipt)) return [sha256(text)];
  const { opening, fixUps } = readReport(text);
  if (receipt.kind === 'implement') return [sha256(opening)];
  const sections = fixUps.filter(({ cycle }) => cycle === receipt.cycle);
  return sections.length === 1 ? sections.map((section) => sha256(section.text)) : [];
}

function wasSignedAnew({ folder, record, drafts }: Idea, kind: TurnKind, file: IdeaFile) {
  const { hash } = readSigned(file.text, []);
  const onRecord = [...folder.turns(), ...folder.all('seen')].filter(
    ({ path, draft }) => path === file.path && draft === hash,
  );
  const valid = drafts.find((signed) => signed.file === file)?.valid ?? [];
  const byHand = valid.filter(({ agent }) => folder.mayWriteByHand(agent));
  const signers = new Set([...onRecord, ...byHand].map(({ agent }) => agent));
  const owing = kind === 'consensus' ? record.policy.participants : reviewSignersOf(record);
  return signers.size > 0 && owing.every((it) => signers.has(it) || folder.joinedLate(it));
}

/** No hash covers the parts of the report that Plenum writes, so they are rebuilt and compared. */
function verifyMechanicalParts({ folder, record, violation }: Verifier): void {
  const report = folder.file(REPORT);
  if (!report) return;
  const run = folder.all('checks').at(-1);
  const expected = run ? withEvidence(report.text, run.commit, run.results) : '';
  if (withoutEvidence(report.text) !== report.text && oneLine(expected) !== oneLine(report.text)) {
    violation(report.path, 'The validation evidence is not that of the last run of checks.');
  }
  const { commit, deliveries } = record.build;
  if (deliveries === 0 || commit === undefined || folder.mayWriteByHand(implementerOf(record)))
    return;
  if (!sameCommit(commitNamedIn(report), commit)) {
    violation(report.path, `\`head-commit\` is not the delivered commit, ${commit}.`);
  }
}

/** In an idea that Plenum opened, only a manual participant writes into the deck. */
export function verifyUnattested(verifier: Verifier): void {
  for (const { file, agent } of unreceipted(verifier.folder, verifier.record)) {
    verifyAuthor(verifier, file.path, agent, 'The file');
  }
  verifyAdditions(verifier);
}

function verifyAuthor({ folder, violation }: Verifier, path: string, agent: string, what: string) {
  if (folder.mayWriteByHand(agent)) return;
  violation(path, `${what} has no receipt, and ${agent} is not a manual participant.`);
}

/**
 * Checks the fix-up sections and signoffs that have no receipt, and any stray text below a draft.
 */
export function verifyAdditions(verifier: Verifier): void {
  const { folder, record, drafts, violationIfStrict } = verifier;
  const turns = folder.turns();
  for (const { cycle } of readReport(folder.file(REPORT)?.text ?? '').fixUps) {
    if (turns.some((it) => it.kind === 'fix-up' && it.cycle === cycle)) continue;
    verifyAuthor(verifier, REPORT, implementerOf(record), `Fix-up cycle ${cycle}`);
  }

  for (const signed of drafts) {
    const { path } = signed.file;
    const collected = new Set(turns.filter((it) => it.path === path).map((it) => it.sha256));
    for (const { agent, hash, line } of signed.blocks) {
      if (!collected.has(hash))
        verifyAuthor(verifier, path, agent, `The signoff on line ${line + 1}`);
    }
    const lines = [...signed.outline.lines].fill('', 0, signed.draft.split('\n').length);
    for (const { line, end } of signed.blocks) lines.fill('', line, end);
    const stray = lines.findIndex((line) => line.trim() !== '');
    if (stray !== -1 && folder.wasDelivered(path)) {
      violationIfStrict(path, `Line ${stray + 1} stands below the draft, so nobody signed it.`);
    }
  }
}
