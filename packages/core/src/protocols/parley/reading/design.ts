import { textField, type Field } from '../../../documents/frontmatter.js';
import { sha256 } from '../../../documents/hash.js';
import { findSection } from '../../../documents/markdown.js';
import { readDenial, wordsOf } from '../artifacts/denial.js';
import type { SignedDocument } from '../artifacts/signoffs.js';
import { CONSENSUS, FINAL } from '../paths.js';
import type { Design, IdeaRecord, Policy } from '../record.js';
import { asTrack, TRACK_NAMES } from '../tracks.js';
import type { Folder, IdeaFile } from './folder.js';
import { designRound, planNeedsSignoffs } from './progress.js';
import { draftOf, readSignatures, type Signed } from './signatures.js';

const NO_OBJECTIONS = /^(?:no|none|false|closed|resolved)?\.?$/i;

/** Phases 1 to 4: what the files add to the receipts. */
export function readDesign(folder: Folder, replayed: IdeaRecord) {
  const { policy } = replayed;
  const round = designRound(folder, replayed);
  const filed = folder.filed('design', round);
  const { final, draft } = readPlan(folder, policy);
  const author = (final ?? draft?.file)?.document;
  const design: Design = {
    ...replayed.design,
    round,
    openedBy: round === replayed.design.round ? replayed.design.openedBy : undefined,
    filed: Object.fromEntries(filed.map(({ agent, file }) => [agent, positionOf(file, round)])),
    firstToDeliver: folder.turns('analysis').find((it) => policy.participants.includes(it.agent))
      ?.agent,
    draft: draft && { ...draftOf(draft), collapsed: isCollapsed(draft) },
    final: final && (final === draft?.file ? draft.hash : sha256(final.text)),
    drafter: author && textField(author, 'drafted-by', 'author', 'drafter'),
  };
  return { design, draft };
}

export function positionOf({ document }: Pick<IdeaFile, 'document'>, round: number) {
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

/** Returns a problem if a file has a `track-floor` in a form that `positionOf` would not read. */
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

/** On the fast track FINAL.md carries the signoffs, and is a draft until they all accept. */
function readPlan(
  folder: Folder,
  { participants, track }: Policy,
): { final?: IdeaFile; draft?: Signed } {
  const consensus = folder.file(CONSENSUS);
  const final = folder.file(FINAL);
  const written = folder.turns('final').length > 0;
  const signed = consensus ?? (written ? undefined : final);
  const draft = signed && readSignatures(folder, signed);
  if (!final || written) return { final, draft };

  const accepting = draft?.valid.filter(({ verdict }) => verdict !== 'block') ?? [];
  if (participants.every((id) => accepting.some(({ agent }) => agent === id)))
    return { final, draft };
  // In an idea that Plenum opened, dropping a FINAL.md into the deck must not skip the signoffs.
  if (planNeedsSignoffs(folder)) {
    if (!consensus && draft?.blocks.length) return { draft };
    folder.warn(final.path, 'does not count until everyone has signed');
    return consensus ? { draft } : {};
  }
  if (consensus) return { final, draft };
  return track !== 'fast' && draft?.blocks.length === 0 ? { final } : { draft };
}
