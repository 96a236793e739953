import { textField, type Field } from '../../documents/frontmatter.js';
import { sha256 } from '../../documents/hash.js';
import { findSection } from '../../documents/markdown.js';
import { readDenial, wordsOf } from '../artifacts/denial.js';
import { ofType } from '../artifacts/receipts.js';
import type { SignedDocument } from '../artifacts/signoffs.js';
import { CONSENSUS, FINAL, sameName } from '../paths.js';
import type { Design, Policy } from '../record.js';
import { asTrack, TRACK_NAMES } from '../tracks.js';
import type { Folder, IdeaFile } from './folder.js';
import { draftOf, readSignatures, type Signed } from './signatures.js';

const ABORTED = /^round-(\d{1,4})-consensus-aborted-\d+\.md$/i;
const NO_OBJECTIONS = /^(?:no|false|closed|resolved)?\.?$/i;

/** Phases 1 to 4, as far as the furthest artifact. */
export function readDesign(folder: Folder, policy: Policy): { design: Design; draft?: Signed } {
  const { participants } = policy;
  const { round, openedBy } = openRound(folder, policy);
  const filed = folder.authors(participants).flatMap((agent) => {
    const file = folder.roundFile('design', round, agent);
    return file ? [[agent, positionOf(file, round)] as const] : [];
  });
  const { final, draft } = readPlan(folder, policy);
  const author = (final ?? draft?.file)?.document;
  const design: Design = {
    round,
    openedBy,
    filed: Object.fromEntries(filed),
    observed: Object.fromEntries(
      ofType(folder.receipts, 'turn').flatMap((it) =>
        it.kind === 'observation' ? [[it.agent, it.round] as const] : [],
      ),
    ),
    firstToDeliver: ofType(folder.receipts, 'turn').find(
      ({ kind, agent }) => kind === 'analysis' && participants.includes(agent),
    )?.agent,
    draft: draft && { ...draftOf(draft), collapsed: isCollapsed(draft) },
    final: final && (final === draft?.file ? draft.hash : sha256(final.text)),
    drafter: author && textField(author, 'drafted-by', 'author', 'drafter'),
    concluded: ofType(folder.receipts, 'closed').some(({ status }) => status === 'final'),
  };
  return { design, draft };
}

export function positionOf(
  { document }: Pick<IdeaFile, 'document'>,
  round: number,
): NonNullable<Design['filed'][string]> {
  // A missing key means none. Any word but a clear "none" keeps the round going.
  const objections = document.fields.get('objections') ?? '';
  const isNone = (value: Field): boolean =>
    typeof value === 'string' && (NO_OBJECTIONS.test(value) || readDenial(value) === 'whole');
  const agrees = [objections].flat().every(isNone) && !document.repeated.includes('objections');
  return {
    objects: round > 1 && !agrees,
    floor: asTrack(textField(document, 'track-floor')?.match(/[a-z]+/i)?.[0]),
  };
}

/** Says so if a file asks for a stricter track in a way that `positionOf` would pass over. */
export function unreadFloor(file: Pick<IdeaFile, 'document'>): string | undefined {
  const { floor } = positionOf(file, 1);
  const isUnread = [...file.document.fields].some(([key, value]) => {
    if (key.replace(/[\W_]/g, '') !== 'trackfloor') return false;
    const words = wordsOf(JSON.stringify(value));
    const strictest = TRACK_NAMES.findLast((track) => words.includes(track));
    return strictest ? strictest !== floor : !/^(?:none|no|n a|null|)$/.test(words.join(' '));
  });
  return isUnread
    ? 'Write `track-floor: standard` or `track-floor: deliberation`, or leave the line out.'
    : undefined;
}

/** A draft with FINAL.md's sections, as the fast track asks for. */
export function isCollapsed(draft: SignedDocument): boolean {
  return findSection(draft.outline, 'Final plan') !== undefined;
}

function openRound(folder: Folder, policy: Policy): Pick<Design, 'round' | 'openedBy'> {
  const authors = folder.authors(policy.participants);
  const written = folder.rounds('design', (name) =>
    authors.some((id) => sameName(name, `${id}.md`)),
  );
  const aborted = [...folder.texts.keys()].map((path) => Number(ABORTED.exec(path)?.[1] ?? 0));
  const reopened = ofType(folder.receipts, 'reopened').findLast(({ stage }) => stage === 'design');
  const round = policy.openedByPlenum
    ? earnedRound(folder, policy, written, reopened?.round ?? 1)
    : [...written, ...aborted].reduce((a, b) => Math.max(a, b), reopened?.round ?? 1);
  if (reopened?.round !== round) return { round };
  return { round, openedBy: reopened.cause === 'user' ? 'user' : 'block' };
}

/** The last round on record. A file without a receipt opens another only after a finished one. */
function earnedRound(folder: Folder, policy: Policy, written: number[], from: number): number {
  const turns = ofType(folder.receipts, 'turn');
  const isFinished = (round: number): boolean =>
    policy.participants.every((agent) => folder.roundFile('design', round, agent)) &&
    policy.observers.every((id) => turns.some((it) => it.agent === id && it.round === round));
  const wasDrafted = (round: number): boolean =>
    turns.some((it) => /^(consensus|signoff)$/.test(it.kind) && it.round === round);
  let round = turns
    .filter(({ kind }) => /^(cross-review|observation|consensus|signoff|final)$/.test(kind))
    .reduce((most, it) => Math.max(most, it.round), from);
  while (written.includes(round + 1) && isFinished(round) && !wasDrafted(round)) round++;
  return round;
}

/** On the fast track FINAL.md carries the signoffs, and is a draft until they all accept. */
function readPlan(
  folder: Folder,
  { participants, track, openedByPlenum }: Policy,
): { final?: IdeaFile; draft?: Signed } {
  const consensus = folder.file(CONSENSUS);
  const final = folder.file(FINAL);
  const written = ofType(folder.receipts, 'turn').some(({ kind }) => kind === 'final');
  const signed = consensus ?? (written ? undefined : final);
  const draft = signed && readSignatures(folder, signed, participants);
  if (!final || written) return { final, draft };

  const accepting = draft?.valid.filter(({ verdict }) => verdict !== 'block') ?? [];
  if (participants.every((id) => accepting.some(({ agent }) => agent === id)))
    return { final, draft };
  // Where Plenum keeps the record, no file that is dropped into the deck can skip the signing.
  if (openedByPlenum && ofType(folder.receipts, 'begun').length === 0) {
    if (!consensus && draft?.blocks.length) return { draft };
    folder.warn(final.path, 'does not count until everyone has signed');
    return consensus ? { draft } : {};
  }
  if (consensus) return { final, draft };
  return track !== 'fast' && draft?.blocks.length === 0 ? { final } : { draft };
}
