import type { Document } from '../../../documents/frontmatter.js';
import { hasTitle, outline, type Heading, type Outline } from '../../../documents/markdown.js';
import { SEVERITIES } from '../../../findings/severity.js';
import { wordsOf } from './denial.js';

export interface Finding {
  severity: (typeof SEVERITIES)[number];
  title: string;
  line: number;
}

const TAGGED =
  /^[\s*_`\d.)+-]{0,12}(?:\[(critical|major|minor|nit)\]|(critical|major|minor|nit)\b)(.*)$/is;
/** A text with neither form of a tag holds no finding, and need not be parsed. */
const MAY_BE_TAG = [/\[(?:critical|major|minor|nit)\]/i, /CRITICAL|MAJOR|MINOR|NIT/];
/** A number or an id before a bracketed tag, as in `F1 [MAJOR]` or `Finding 2: [NIT]`. */
const LABEL = /^\W{0,8}(?:finding |issue )?[\w#-]{0,8}\W{1,6}?(?=\[)/i;
const NOTHING =
  /^(none|n\/a|nil|nothing|no (findings?|issues?))( (found|identified|remaining|open))?\W*$/i;

const read = new WeakMap<Document, readonly Finding[]>();

/** A review's findings. Several rules ask for them, and the review is parsed once. */
export function findingsIn(review: Document): readonly Finding[] {
  if (!MAY_BE_TAG.some((tag) => tag.test(review.body))) return [];
  const findings = read.get(review) ?? readFindings(outline(review.body));
  read.set(review, findings);
  return findings;
}

/** Tagged headings anywhere in a review, and tagged paragraphs under its Findings. */
export function readFindings(review: Outline): Finding[] {
  const headings = new Map(review.headings.map((heading) => [heading.line, heading]));
  const inFindings = new Array<boolean>(review.lines.length).fill(false);
  for (const { line, end } of findingsSections(review)) inFindings.fill(true, line, end);

  const findings: Finding[] = [];
  let explainedUntil = 0;
  review.prose.forEach((text, line) => {
    const heading = headings.get(line);
    // Text under a finding's heading belongs to that finding, and starts no new one.
    if (!heading && (!inFindings[line] || line < explainedUntil)) return;
    const finding = readFinding(heading?.title ?? text, line);
    if (!finding || isEmptyGroup(review, finding)) return;
    if (heading) explainedUntil = heading.end;
    findings.push(finding);
  });
  return findings;
}

export function findingsSections({ headings }: Outline): Heading[] {
  return headings.filter(
    (it) => it.level <= 2 && (hasTitle(it, 'Findings') || hasTitle(it, 'Updated findings')),
  );
}

export function saysNothing(text: string): boolean {
  return NOTHING.test(text.replace(/^[\s*_`(—–:-]+/, ''));
}

/** Whether a title is no more than "issues", "findings (2)" or nothing at all. */
export function namesGroup(title: string): boolean {
  return /^(?:severity ?)?(?:findings|issues)?(?: ?\d{1,3})?$/.test(wordsOf(title).join(' '));
}

/** `### [CRITICAL]` or `### MAJOR issues` above a "None", or `MINOR: 0`. */
function isEmptyGroup({ lines }: Outline, { title, line }: Finding): boolean {
  const below = lines.slice(line + 1, line + 4).find((text) => text.trim() !== '') ?? '';
  return namesGroup(title) && (/^\W{0,4}0\W{0,4}$/.test(title) || saysNothing(below));
}

function readFinding(text: string, line: number): Finding | undefined {
  const [, bracketed, bare, rest = ''] =
    TAGGED.exec(text) ?? TAGGED.exec(text.replace(LABEL, '')) ?? [];
  // A bare tag is in capitals: "Minor changes were made" is a sentence.
  const severity = SEVERITIES.find((tag) => tag === (bracketed?.toUpperCase() ?? bare));
  const title = rest.replace(/^[\s*_—–:-]+/, '').trim();
  const empty = saysNothing(title) || (title === '' && bracketed === undefined);
  return severity && !empty ? { severity, title, line } : undefined;
}
