import { sha256 } from '../../../documents/hash.js';
import { outline } from '../../../documents/markdown.js';
import { plural } from '../../../documents/text.js';
import { readFindings } from '../artifacts/findings.js';
import { PLENUM } from '../artifacts/notes.js';
import type { Remark } from '../forge.js';
import { inDeck, reviewDir, roundDir } from '../paths.js';
import { commitNamedIn } from '../reading/build.js';
import type { RoundFile } from '../reading/folder.js';
import type { Idea } from '../reading/idea.js';
import { isSerious } from '../reading/open-findings.js';
import { asksForFixes } from '../reading/review-consensus.js';
import { readSignatures, type Signed } from '../reading/signatures.js';
import type { IdeaRecord } from '../record.js';
import { reviewersOf } from '../roles.js';

const HEADLINES = { accept: '✅ ACCEPT', reserve: '🟡 reservation', block: '❌ BLOCK' };
const ABORTED_DRAFT = /^round-\d+-consensus-aborted-\d+\.md$/;
/** A word such as `src/http.ts:42`. */
const PLACE = /^(?:\.\/)?([^:#]+)(?::|#L)(\d{1,7})\b/;

/** Every signoff on every draft of the design. `record` is the idea as the machine has moved it on. */
export function designRemarks(idea: Idea, { design }: IdeaRecord): Remark[] {
  const aborted = [...idea.folder.texts.keys()].filter((path) => ABORTED_DRAFT.test(path)).sort();
  const drafts = [
    ...aborted.flatMap((path) => signedAt(idea, path)),
    ...(idea.draft ? [idea.draft] : []),
  ];
  const opening = announcement('round-1', 'Round 1 complete — cross-review opens.');
  return supersedeOldVerdicts([
    ...(design.round > 1 ? [opening] : []),
    ...drafts.flatMap((draft, nth) => signoffs(idea, draft, nth, draft === idea.draft)),
  ]);
}

/** Round by round: the reviews, the signoffs on their consensus, and the fix-up that followed. */
export function buildRemarks(idea: Idea, record: IdeaRecord): Remark[] {
  const { build } = idea.record;
  const written = idea.folder.rounds('review', [...idea.folder.authors, 'consensus']);
  const rounds = [...new Set([...written, build.round])];
  const missesGoal = build.goal === 'fail' && idea.record.status === 'open';

  function remarksOf(round: number): Remark[] {
    const isOpen = round === build.round && !build.outdated;
    const current = round === build.round && idea.reviewConsensus;
    const consensuses = current ? [current] : signedAt(idea, `${reviewDir(round)}/consensus.md`);
    const fixUp = idea.folder.turns('fix-up').find((it) => it.round === round);
    const pushed = `Fix-up cycle ${fixUp?.cycle ?? round} is pushed at ${fixUp?.commit ?? ''}. Please review it.`;
    return [
      ...idea.folder.filed('review', round).map((it) => review(idea, it, isOpen)),
      ...consensuses.flatMap((consensus) => {
        const given = signoffs(idea, consensus, round, isOpen && !missesGoal);
        return asksForFixes(idea.folder, consensus) ? given.map(asCommentOnFixes) : given;
      }),
      ...(fixUp
        ? [{ ...announcement(`fix-up-${round}`, pushed), calls: reviewersOf(record) }]
        : []),
    ];
  }
  return supersedeOldVerdicts(rounds.sort((a, b) => a - b).flatMap(remarksOf));
}

function signoffs({ slug, record }: Idea, signed: Signed, nth: number, isOpen: boolean): Remark[] {
  const inOrder = signed.valid.toSorted((a, b) => a.line - b.line);
  return inOrder.map(({ agent, verdict, hash, text }) => ({
    key: keyOf('signoff', nth, signed.hash, hash),
    author: agent,
    verdict,
    // A block stands until its author signs again, whatever becomes of the draft.
    stands: isOpen || (verdict === 'block' && record.status === 'open'),
    headline: `${HEADLINES[verdict]} — ${agent}'s signoff`,
    text: text.split('\n').slice(1).join('\n'),
    file: inDeck(slug, signed.file.path),
  }));
}

/**
 * Makes a signoff on a list of fixes a mere comment: it must not approve the code, or lift a
 * request for changes.
 */
function asCommentOnFixes(signoff: Remark): Remark {
  if (signoff.verdict === 'block') return signoff;
  const headline = `${signoff.headline} on the fixes to make`;
  return { ...signoff, verdict: 'comment', stands: false, headline };
}

function review({ slug }: Idea, { round, agent, file }: RoundFile, isOpen: boolean): Remark {
  const document = outline(file.document.body);
  const findings = readFindings(document);
  const placed = findings.flatMap(({ line: start }, index) => {
    const section = document.headings.find(({ line }) => line === start);
    const end = Math.min(section?.end ?? start + 1, findings[index + 1]?.line ?? Infinity);
    const text = document.lines.slice(start, end).join('\n');
    const places = text.split(/[\s`*()[\]<>,"']+/).map((word) => PLACE.exec(word));
    const [, path, line] = places.find((place) => place && /[./]/.test(place[1] ?? '')) ?? [];
    return path === undefined ? [] : { path, line: Number(line), text };
  });
  return {
    key: keyOf('review', round, agent),
    author: agent,
    verdict: findings.some(isSerious) ? 'block' : 'comment',
    stands: isOpen,
    headline: `${agent}'s review, ${roundDir(round)}: ${plural(findings.length, 'finding')}`,
    text: file.document.body,
    file: inDeck(slug, file.path),
    commit: commitNamedIn(file),
    findings: placed,
  };
}

function announcement(occasion: string, headline: string): Remark {
  return {
    key: keyOf(occasion),
    author: PLENUM,
    verdict: 'comment',
    stands: true,
    headline,
    text: '',
  };
}

/** Only an author's latest verdict stands. */
function supersedeOldVerdicts(remarks: Remark[]): Remark[] {
  const latest = new Map(
    remarks.filter((it) => it.verdict !== 'comment').map((it) => [it.author, it]),
  );
  return remarks.map((it) =>
    it.verdict === 'comment' || latest.get(it.author) === it ? it : { ...it, stands: false },
  );
}

function signedAt({ folder }: Idea, path: string): Signed[] {
  const file = folder.file(path);
  return file ? [readSignatures(folder, file)] : [];
}

const keyOf = (...parts: (string | number)[]): string => sha256(parts.join(' ')).slice(0, 16);
