import { paragraphs } from '../../../documents/framing.js';
import { readDocument } from '../../../documents/frontmatter.js';
import { blockQuote, codeBlock, findSection, outline } from '../../../documents/markdown.js';
import { oneLine } from '../../../documents/text.js';
import type { CheckResult } from '../../../engine/fact.js';

// IMPLEMENTATION.md has several authors: the implementer wrote its opening and each fix-up
// section, and Plenum keeps some of its fields and one marked block of evidence.

const EVIDENCE_START = '<!-- plenum:checks -->';
const EVIDENCE_END = '<!-- /plenum:checks -->';
const UNFINISHED =
  /\?|n['’]t\b|\b(?:except|but|apart|save|minus|modulo|not|only|without|unless|until|once|if|still|yet|pending|open|left|todo|wip|almost|mostly|needs?|missing|blocked|outstanding|(?:exclud|await|part|remain|fail|untest|unreview)\w*)\b/i;
const FIX_UP = /^fix[- ]?up cycle (\d{1,4})\b/i;

export function readReport(text: string, { body } = readDocument(text)) {
  const { lines, headings } = outline(withoutEvidence(body));
  const starts = headings.flatMap(({ level, title, line }) => {
    const cycle = level <= 2 ? FIX_UP.exec(title)?.[1] : undefined;
    return cycle === undefined ? [] : [{ cycle: Number(cycle), line }];
  });
  const between = (from: number, to?: number): string => lines.slice(from, to).join('\n').trim();
  return {
    /** The frontmatter with its fences. */
    header: text.slice(0, text.length - body.length),
    /** The body above the first fix-up, without Plenum's evidence. */
    opening: between(0, starts[0]?.line),
    fixUps: starts.map(({ cycle, line }, index) => ({
      cycle,
      text: between(line, starts[index + 1]?.line),
    })),
  };
}

/** Whether a status says only that the work is done. Plenum then replaces it with its own. */
export function saysImplemented(status: string): boolean {
  return /^(implemented|completed?|done|finished|ready([- _]for[- _]review)?)\.?$/i.test(status);
}

/**
 * Whether a status closes an idea. A remark may follow "complete", unless it says that work is
 * left.
 */
export function saysComplete(status: string): boolean {
  const remark = status.replace(/\b(?:no|zero|0|nothing)(?: \w{1,20}){1,3}/gi, '');
  return /^completed?\s*($|[.(—–]|-\s)/i.test(status) && !UNFINISHED.test(remark);
}

/**
 * The report as it stood before fix-up `cycle`. The evidence is dropped, since new code outdates
 * it.
 */
export function beforeFixUp(text: string, cycle: number): string {
  const { header, opening, fixUps } = readReport(text);
  const earlier = fixUps.filter((fixUp) => fixUp.cycle < cycle).map((fixUp) => fixUp.text);
  return paragraphs(header, opening, ...earlier);
}

/**
 * Replaces Plenum's block of check results. It goes at the end of "Validation evidence", if the
 * report has that section.
 */
export function withEvidence(
  text: string,
  commit: string,
  results: readonly CheckResult[],
): string {
  const { header, opening, fixUps } = readReport(text);
  const document = outline(opening);
  const section = findSection(document, 'Validation evidence', 2);
  const block = paragraphs(
    EVIDENCE_START,
    !section && '## Validation evidence',
    `Plenum ran the checks on commit ${commit}.`,
    ...results.map(describe),
    EVIDENCE_END,
  );
  const at = section?.end ?? document.lines.length;
  const lines = document.lines.toSpliced(at, 0, '', block.trimEnd(), '');
  return paragraphs(header, lines.join('\n'), ...fixUps.map((fixUp) => fixUp.text));
}

export function withoutEvidence(text: string): string {
  const lines = text.split('\n');
  const start = lines.indexOf(EVIDENCE_START);
  const end = lines.indexOf(EVIDENCE_END, start);
  if (start === -1 || end === -1) return text;
  // The blank line on either side came with the block.
  const from = start - Number(lines[start - 1] === '');
  const to = end + 1 + Number(lines[end + 1] === '');
  return lines.toSpliced(from, to - from).join('\n');
}

function describe({ name, command, passed, exitCode, output }: CheckResult): string {
  const verdict = passed
    ? 'passed'
    : `FAILED (${exitCode === null ? 'killed' : `exit ${exitCode}`})`;
  // Quoted, so that no line of output can pass for a heading or for the end of this block.
  const transcript = blockQuote(codeBlock(`$ ${command}\n${output}`, 'text'));
  return `Check "${oneLine(name)}" ${verdict}:\n\n${transcript}`;
}
