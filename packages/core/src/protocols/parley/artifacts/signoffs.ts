import { sha256 } from '../../../documents/hash.js';
import { hasTitle, outline, type Heading, type Outline } from '../../../documents/markdown.js';
import { sameName } from '../paths.js';
import type { Verdict } from '../record.js';
import { readVerdict } from './verdict.js';

/** A consensus, a review consensus or a fast FINAL.md: a draft, and the blocks appended to it. */
export interface SignedDocument {
  outline: Outline;
  /** The first line of the cycle that counts. Earlier cycles may stand above it. */
  cycleStart: number;
  /** Everything down to the Signoffs heading: the bytes that a signoff binds to. */
  draft: string;
  hash: string;
  blocks: SignoffBlock[];
}

export interface SignoffBlock {
  /** As the participant list spells it, if it is there. */
  agent: string;
  /** Absent when the block is ambiguous. */
  verdict?: Verdict;
  text: string;
  hash: string;
  /** The block's lines, counted from 0. `end` is exclusive. */
  line: number;
  end: number;
}

const SECTION = /^[\W\d]*(((participant|agent|reviewer)s?'? )?sign[- ]?offs?\b|signatures$)/i;
const NAMED_BLOCK = /^\W*sign[- ]?off[*_ ]*[:：](.*)$/is;
const CYCLE = /^(review )?cycle \d+/i;
const STATUS = /^[\s*_-]{0,8}(?:status|verdict)[*_ ]{0,4}[:：](.*)$/is;
/** The block was taken back, or is a template that nobody filled in. */
const DISOWNED = /[❌⛔]|~~|\b(withdrawn|revoked|retracted|void|superseded|yyyy)\b/iu;
const DATE = /\d{4}-\d\d-\d\d/g;

export function readSigned(text: string, participants: readonly string[]): SignedDocument {
  const document = outline(text);
  const { headings, lines } = document;
  const cycleStart = lastCycle(headings);
  const first = signoffsStart(headings.filter(({ line }) => line >= cycleStart));
  const draftEnd = first ? first.line + Number(!NAMED_BLOCK.test(first.title)) : lines.length;
  const draft = lines.slice(0, draftEnd).join('\n').trimEnd();

  const blocks = headings.flatMap((heading, index) => {
    const signer = heading.line >= draftEnd ? signerOf(heading, participants) : undefined;
    if (!signer) return [];
    const { line } = heading;
    const end = headings[index + 1]?.line ?? lines.length;
    const block = lines.slice(line, end).join('\n').trim();
    const verdict = verdictOf(signer.rest, document.prose.slice(line + 1, end));
    return [{ agent: signer.agent, verdict, text: block, hash: sha256(block), line, end }];
  });
  return { outline: document, cycleStart, draft, hash: sha256(draft), blocks };
}

/** The document with this block at its end, and without the signer's earlier, void ones. */
export function appendSignoff(text: string, agent: string, block: string): string {
  const { blocks } = readSigned(text, [agent]);
  const lines: (string | undefined)[] = text.split('\n');
  for (const earlier of blocks) {
    if (earlier.agent === agent) lines.fill(undefined, earlier.line, earlier.end);
  }
  const kept = lines.filter((line) => line !== undefined).join('\n');
  const gap = kept.endsWith('\n\n') ? '' : kept.endsWith('\n') ? '\n' : '\n\n';
  return `${kept}${gap}${block}\n`;
}

/** Where there is a `## Signoffs`, a "Signatures" above it is part of the draft. */
function signoffsStart(headings: readonly Heading[]): Heading | undefined {
  const exact = headings.find(({ level, title }) => level === 2 && title === 'Signoffs');
  return headings.find((it) =>
    exact ? it === exact || NAMED_BLOCK.test(it.title) : SECTION.test(it.title),
  );
}

/**
 * The line where the last cycle starts. A heading such as "Cycle 1 recap" inside a draft does not
 * count, since it would hide the fixes above it.
 */
function lastCycle(headings: readonly Heading[]): number {
  const cycles = headings.filter(({ level, title }) => level <= 2 && CYCLE.test(title));
  if (cycles.length === 0) return 0;
  const signedFrom = signoffsStart(headings)?.line ?? Infinity;
  const fixesUntil = headings.findLast((it) => hasTitle(it, 'Agreed fixes'))?.line ?? -1;
  return cycles.findLast(({ line }) => line > signedFrom || line < fixesUntil)?.line ?? 0;
}

/** The id is the first word after `Signoff:`. Without that label it must be a participant's. */
function signerOf(
  { title }: Heading,
  participants: readonly string[],
): { agent: string; rest: string } | undefined {
  const labelled = NAMED_BLOCK.exec(title)?.[1];
  const [, name = '', rest = ''] = /^[\s*`@]*([^\s*`—–(,:]+)(.*)$/s.exec(labelled ?? title) ?? [];
  const agent = participants.find((participant) => sameName(participant, name));
  if (agent !== undefined) return { agent, rest };
  return labelled === undefined ? undefined : { agent: name, rest };
}

/** Every place that states a verdict must state the same one. */
function verdictOf(afterName: string, body: readonly string[]): Verdict | undefined {
  const stated = body.flatMap((line) => STATUS.exec(line)?.slice(1) ?? []).map(readVerdict);
  const inHeading = readVerdict(afterName.replace(DATE, '').replace(/^[\s*`]*\([^)]*\)/, ''));
  if (inHeading) stated.push(inHeading);
  if (inHeading !== 'block' && DISOWNED.test(afterName)) stated.push(undefined);
  return new Set(stated).size === 1 ? stated[0] : undefined;
}
