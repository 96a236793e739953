import { textField, type Document } from '../../documents/frontmatter.js';
import { hasTitle, outline, type Heading, type Outline } from '../../documents/markdown.js';
import { readDenial, wordsOf } from './denial.js';
import { findingsSections, namesGroup, readFindings, type Finding } from './findings.js';
import { isWorse } from '../../findings/severity.js';
import { labelsIn } from './severity.js';

// `readFindings` counts, and this module proves the count complete. It never adds to the count, so
// a stricter rule here sends more reviews back but changes the meaning of none that is on record.

/** Something in a review that may be a finding, and is not counted as written. */
export interface Uncounted {
  /** In the body, from 0. Absent if the fault is in no single line. */
  line?: number;
  problem: string;
  /** It stands under a `###` without a tag, which is no finding to other Parley tools. */
  untagged?: boolean;
}

interface Review extends Outline {
  findings: Finding[];
  headingAt: Map<number, Heading>;
  /** The titles of the findings of earlier rounds, or `undefined` in the first. */
  earlier?: readonly string[];
}

/** Each must be cited in the consensus, which has to fit in one reply. */
const MOST_FINDINGS = 200;
const MOST_PROBLEMS = 10;

const RESPONSES = /^\W{0,4}(?:responses?\b|@)/i;
const ABOUT_DEFECTS =
  /\b(?:findings?|issues?|bugs?|defects?|problems?|blockers?|nits?|concerns$|vulnerabilit(?:y|ies)|(?:required|requested) (?:changes|fixes)|(?:changes|fixes) (?:required|requested|needed))\b/i;
/** The sections of the template, and those that reviewers add for other things than defects. */
const ABOUT_THE_REVIEW =
  /^[\W\d]{0,8}(?:(?:overall|final|review|acceptance|user|open|agreed|earlier) )?(?:summary|refutation|questions|responses?|position|direction|scope|context|method|verif|validation|evidence|provenance|criteria|tests? (?:run|results)|checks|what I (?:checked|ran|read|tested|reviewed)|commands|dispositions|strengths|verdict|conclusion|assessment|recommendation$|references|track|sign-?off)|^agreed fixes|^review (?:of|by)\b/i;
/** The parts into which one finding is divided. */
const PART_OF_FINDING =
  /^\W{0,4}(?:(?:suggested|proposed|recommended|possible|the) )?(?:fix|why|how|what|where|impact|evidence|repro|steps|example|location|file|input|expected|actual|observed|cause|root|detail|description|problem|issue|suggest|recommend|remed|solution|test|note|context|severity|output|result)/i;
const RESOLVED =
  /\b(?:resolved|fixed|addressed|closed|made|verified|withdrawn?|concur|gone|no longer)\b/i;
const UNRESOLVED = /\b(?:not|never|still|but|however|partly|partially|new)\b|n['’]t\b/i;
const LOOKS_BACK = /\b(?:earlier|previous|prior|last round|round[ -]\d)/i;
const INTRODUCTION =
  /^(?:i found |there (?:is|are) )?(one|two|three|four|five|\d{1,3}) (?:new )?(?:findings?|issues?|defects?|problems?)$/;
const NUMBERS = ['zero', 'one', 'two', 'three', 'four', 'five'];
const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)])\s/;

export function uncounted(document: Document, earlier?: readonly string[]): Uncounted[] {
  const body = outline(document.body);
  const findings = readFindings(body);
  if (findings.length > MOST_FINDINGS) {
    return [{ problem: `Group the findings into at most ${MOST_FINDINGS}.` }];
  }
  const headingAt = new Map(body.headings.map((heading) => [heading.line, heading]));
  const review = { ...body, findings, headingAt, earlier };
  const found = [...miscounted(document, findings), ...badTitles(findings)];
  for (const it of checkLines(review)) if (found.push(it) >= MOST_PROBLEMS) break;
  return found.slice(0, MOST_PROBLEMS);
}

function miscounted(document: Document, findings: readonly Finding[]): Uncounted[] {
  if (!document.fields.has('findings')) return [];
  const stated = textField(document, 'findings') ?? 'no number';
  if ((/^none$/i.test(stated) ? 0 : Number(stated)) === findings.length) return [];
  const problem = `The frontmatter's \`findings\` is ${quote(stated)}, but the count of tagged findings is ${findings.length}.`;
  return [{ problem }];
}

/** The consensus cites a finding by its title, so each needs one of its own. */
function badTitles(findings: readonly Finding[]): Uncounted[] {
  const titles = findings.map(({ title }) => wordsOf(title).join(' '));
  return findings.flatMap(({ line, severity, title }, index) =>
    namesGroup(title) || titles.indexOf(titles[index] ?? '') < index
      ? [
          {
            line,
            problem: `The finding ${quote(`[${severity}] ${title}`)} needs a title of its own.`,
          },
        ]
      : [],
  );
}

/** Each line belongs to a finding, to the rest of Findings, or to another section. */
function* checkLines(review: Review): Generator<Uncounted> {
  const { lines, findings, headingAt } = review;
  const owners = ownersOf(review);
  const sections = new Set(findingsSections(review));
  let section: Heading | undefined;
  let subsection: Heading | undefined;
  let reported: Heading | undefined;
  let isDirection = false;
  let denied = false;
  let hasLooseText = false;

  for (const [line, text] of lines.entries()) {
    const heading = headingAt.get(line);
    if (heading && heading.level <= 2) [section, subsection] = [heading, undefined];
    else if (heading?.level === 3) subsection = heading;
    const within = subsection ?? section;
    if (heading) isDirection = within !== undefined && hasTitle(within, 'User direction');
    const quotesUser = isDirection && (heading ?? /^\s*>/.test(text));
    if (quotesUser || /^[\s*_=-]*$/.test(text)) continue;

    const owner = owners[line];
    let problem: string | undefined;
    if (owner) problem = insideFinding(review, line, owner);
    else if (!section || !sections.has(section)) problem = elsewhere(review, line, section, within);
    else {
      const said =
        heading === section
          ? section.title.replace(/^.{0,24}?findings/i, '')
          : (heading?.title ?? text);
      const denial = readDenial(withoutEarlierTitles(said, review));
      denied ||= denial === 'whole';
      if (denial || isSignpost(said, review, heading !== undefined)) continue;
      hasLooseText = true;
      const isGraded = [subsection?.title ?? '', text].some((it) => labelsIn(it).length > 0);
      const untagged = subsection !== undefined && !isGraded;
      // A heading that is reported speaks for its text, unless that text is graded.
      if (!heading && untagged && reported === subsection) continue;
      reported = heading ?? reported;
      yield { line, problem: looseText(text, heading === section ? undefined : heading), untagged };
    }
    if (problem) yield { line, problem: `${quote(text)} ${problem}.` };
  }
  if (sections.size > 0 && findings.length === 0 && !denied && !hasLooseText) {
    yield { problem: 'Findings neither holds a finding nor says that there are none.' };
  }
}

function looseText(text: string, heading?: Heading): string {
  return heading
    ? `The finding ${quote(heading.title)} needs a title and one of the tags before it.`
    : `${quote(text)} stands under Findings, but is part of no tagged finding.`;
}

/** The finding that each line belongs to. */
function ownersOf({ lines, prose, findings, headingAt }: Review): (Finding | undefined)[] {
  const owners = new Array<Finding | undefined>(lines.length);
  for (const finding of findings) {
    const level = Math.max(headingAt.get(finding.line)?.level ?? 6, 2);
    const isItem = LIST_ITEM.test(lines[finding.line] ?? '');
    const ends = (line: number): boolean =>
      (headingAt.get(line)?.level ?? 7) <= level || (isItem && LIST_ITEM.test(prose[line] ?? ''));
    let end = finding.line + 1;
    while (end < lines.length && !ends(end)) end++;
    owners.fill(finding, finding.line, end);
  }
  return owners;
}

/** Text that only announces what follows: `### Major issues`, `(round 2)` or "I found two issues". */
function isSignpost(text: string, { findings }: Review, isHeading: boolean): boolean {
  if (/[^\w\s*:.()[\]—–🔴🟠🟡🟢🔵-]/u.test(text)) return false;
  const words = wordsOf(text).join(' ');
  if (isHeading && /^[\s*_:]*$/.test(text)) return true;
  if (isHeading && /^(?:(?:review )?round \d{1,3}|by severity)$/.test(words)) return true;
  const count = isHeading && /^\d+$/.test(words) ? words : INTRODUCTION.exec(words)?.[1];
  if (count) return [String(findings.length), NUMBERS[findings.length]].includes(count);
  const [, grade, rest = ''] =
    /^(critical|blocker|major|minor|nit|high|medium|low|new)s?\b(.*)$/.exec(words) ?? [];
  return grade !== undefined && namesGroup(rest);
}

function insideFinding(review: Review, line: number, finding: Finding): string | undefined {
  const { severity, title } = finding;
  const text = statedAt(review, line);
  const isFirst = line === finding.line;
  const labels = [...labelsIn(text), ...(isFirst ? labelsIn(title) : [])];
  const worse = labels.find((it) => it.severity && isWorse(it.severity, severity));
  if (worse && (isFirst || !isSettled(review, text))) {
    return `reads as ${worse.severity ?? ''}, but is counted within a ${severity}`;
  }
  if (isFirst) return undefined;

  const [, bold, rest = ''] = /^\W{0,8}?\*\*([^*]{20,300})\*\*(.*)$/s.exec(text) ?? [];
  const standsOut = severity === 'NIT' || (severity === 'MINOR' && rest.length <= 1);
  const subtitle = review.headingAt.get(line)?.title ?? (standsOut ? bold : undefined);
  const opensAnother =
    (subtitle !== undefined && !PART_OF_FINDING.test(subtitle)) ||
    (labels.some((it) => it.leads && it.severity) &&
      wordsOf(text).length > 2 &&
      !isSettled(review, text));
  return opensAnother ? `reads as another finding inside ${quote(title)}` : undefined;
}

function elsewhere(
  review: Review,
  line: number,
  section?: Heading,
  within?: Heading,
): string | undefined {
  const text = statedAt(review, line);
  // An answer to a peer names that peer's findings.
  const answers = review.earlier && [section, within].some((it) => it && RESPONSES.test(it.title));
  if (answers && !/^\W{0,8}new\b/i.test(text)) return undefined;
  if (isSettled(review, text)) return undefined;

  const heading = review.headingAt.get(line);
  if (heading) {
    if (holdsNothingElse(review, heading)) return undefined;
    const { level, title } = heading;
    const looksBack = review.earlier && LOOKS_BACK.test(title);
    const isUnknown =
      level <= 2 &&
      !ABOUT_THE_REVIEW.test(title) &&
      !(level === 1 && line === review.headings[0]?.line);
    const namesDefects =
      level > 1 &&
      wordsOf(title).length <= 4 &&
      ABOUT_DEFECTS.test(title) &&
      !/questions/i.test(title);
    if (!looksBack && (isUnknown || namesDefects)) {
      return 'is no section of a review, and nothing in it is counted';
    }
  }
  const labels = labelsIn(text);
  if (labels.length === 0) return undefined;
  const words = new Set(wordsOf(text).filter((word) => word.length > 3));
  const isStray = labels.some(({ severity, leads }) => {
    const alike = review.findings.filter((it) => (severity ?? it.severity) === it.severity);
    // A summary may repeat a finding that is counted.
    const repeats = ({ title }: Finding): boolean => wordsOf(title).some((word) => words.has(word));
    return leads && severity ? !alike.some(repeats) : alike.length === 0;
  });
  return isStray ? 'reads as a finding, but is not counted there' : undefined;
}

/** Down to the next heading there is no text, or only a denial. */
function holdsNothingElse({ lines, headingAt }: Review, heading: Heading): boolean {
  let hasText = false;
  for (let line = heading.line + 1; line < lines.length && !headingAt.has(line); line++) {
    const text = lines[line]?.trim() ?? '';
    if (text !== '' && !readDenial(text)) return false;
    hasText ||= text !== '';
  }
  return hasText;
}

/** Code is quoted output, unless it is set as a review would be. */
function statedAt({ lines, code }: Review, line: number): string {
  const text = lines[line] ?? '';
  return !code[line] || /^\s{0,12}(?:#{2,6} |(?:- )?\*\*|- \[|\[[A-Z]{3,8}\] )/.test(text)
    ? text
    : '';
}

/** The line says that a finding of an earlier round is dealt with. */
function isSettled(review: Review, text: string): boolean {
  if (!review.earlier || !RESOLVED.test(text)) return false;
  const rest = withoutEarlierTitles(text, review);
  const verdict = RESOLVED.exec(rest);
  if (!verdict || /\b(?:be|to|get) $/i.test(rest.slice(0, verdict.index).slice(-5))) return false;
  // What follows the verdict's own sentence is its evidence, which may well hold a "not".
  const stop = rest.slice(verdict.index).search(/[.:;(]/);
  const claim = stop === -1 ? rest : rest.slice(0, verdict.index + stop);
  const isVerdict = /(?:\b(?:is|are|was|were|been|now|both|i)|[:—–(|*✅-]) ?$/iu.test(
    rest.slice(0, verdict.index).slice(-8),
  );
  return !UNRESOLVED.test(claim) && (rest !== text || LOOKS_BACK.test(rest) || isVerdict);
}

function withoutEarlierTitles(text: string, { earlier = [] }: Review): string {
  return earlier
    .reduce((rest, title) => rest.replace(title, 'earlier finding'), text)
    .replace(/finding["”*]{0,3}(?::| [—–-]) (?=resolved|fixed)/i, 'finding ');
}

function quote(text: string): string {
  const line = text.trim();
  return `"${line.length > 80 ? `${line.slice(0, 80)}…` : line}"`;
}
