import { textField, type Document } from '../../../documents/frontmatter.js';
import { hasTitle, outline, type Heading, type Outline } from '../../../documents/markdown.js';
import { readDenial, wordsOf } from './denial.js';
import { isSettled, restates, staysOpen, withoutTitles } from './earlier.js';
import { findingsSections, namesGroup, readFindings, type Finding } from './findings.js';
import { isWorse } from '../../../findings/severity.js';
import { labelsIn } from './severity.js';

// Looks for findings that `readFindings` missed. It never adds to the count, so a stricter rule
// here sends more reviews back, but cannot change what a stored review means.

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

/** Each finding must be cited in the consensus, which has to fit in one reply. */
const MOST_FINDINGS = 200;
const MOST_PROBLEMS = 10;

const RESPONSES = /^\W{0,4}(?:responses?\b|@)/i;
const ABOUT_DEFECTS =
  /\b(?:findings?|issues?|bugs?|defects?|problems?|blockers?|nits?|failures$|concerns$|vulnerabilit(?:y|ies)|(?:required|requested) (?:changes|fixes)|(?:changes|fixes) (?:required|requested|needed)|before merg\w{1,3})\b/i;
/** The sections of the template, and those that reviewers add for other things than defects. */
const ABOUT_THE_REVIEW =
  /^[\W\d]{0,8}(?:(?:overall|final|review|reviewer|acceptance|user|open|agreed|earlier|fix|fix-up|additional) )?(?:summary|overview|refutation|questions|responses?|position|direction|scope|context|environment|method|verif|validation|evidence|provenance|criteria|testing$|tests? (?:run|results|coverage)|checks|what I (?:checked|ran|read|tested|reviewed)|files (?:read|reviewed)|commands|dispositions|strengths|positive|what .{0,12}(?:well|good)$|notes$|verdict|conclusion|assessment|recommendation$|references|track|sign-?off)|^agreed fixes|^review (?:of|by)\b/i;
/** The parts into which one finding is divided. */
const PART_OF_FINDING =
  /^(?:fix|why|how|what|where|impact|effect|consequence|risk|evidence|proof|repro|steps|scenario|trigger|example|location|affected|file|line|code|input|fail|current|before|after|expected|actual|observ|behavio|cause|root|reason|rationale|detail|descri|explan|problem|issue|suggest|recommend|propos|possible|minimal|concrete|change|remed|solution|option|alternative|test|case|verif|confirm|note|context|category|severity|priority|confidence|provenance|primary|status|criteri|output|result|(?:the|to|and|or|vs)$)/;
/** What a reviewer who has found nothing would not say. */
const REJECTS = [
  /(?<!\b(?:no|not|t|without|reason to|need to) )\b(?:request(?:ing)? changes|changes (?:are )?(?:requested|required)|needs (?:work|changes))\b/i,
  /\b(?:do not|don['’]t|cannot|can['’]t|not ready (?:to|for)) (?:merge|ship|approve)(?: (?:this|it|yet))?(?:\W{0,3}$|[.,;:]| until)/i,
  /(?:^|(?:verdict|recommendation|status):)\W{0,8}(?:block|reject)(?:ed)?(?:\W{0,3}$| until)/i,
  /(?<!\b(?:no|nothing) .{0,40})\bmust (?:be fixed\b|fix(?::|\*| before))/i,
  /(?<!\b(?:if|whether|round[ -]\d,?) )\b(?:I found|there (?:is|are)) (?:an?|one|two|three|several|[1-9]\d?) (?:\w{1,20} )?(?:bug|defect|issue|problem)s?\b/i,
  /\b(?:AC|[Cc]riterion)[ -]?\d{1,3}\b[^.]{0,120}?(?:(?<![a-z] )(?:❌|\bFAIL(?:S|ED)?\b(?! to))|\b(?:not met|NOT MET)\b)/u,
];
const INTRODUCTION =
  /^(?:i (?:found|have) |there (?:is|are) )?(one|two|three|four|five|\d{1,3}|the following) (?:new |minor |small )?(?:finding|issue|defect|problem|nit)s?(?: (?:ordered |sorted )?by severity| below)?$/;
/** A heading, bold text or a tag at the start of a line, or bold text after an "Also:". */
const OWN_TITLE =
  /^(?:#{3,6} (.*)|(?:[^\p{L}*]{0,8}(?:\* )?|.{0,400}?\b(?:Also|Separately|Worse)\W{1,2})(?:\*\*|__)([^*]{2,300}?)(?:\*\*|__)|\W{0,4}\[([A-Z]{4,12})\] )/u;
const NUMBERED = /^(?:(?:second|another) (?:finding|issue|bug)|(?:finding|issue|bug) \d)/;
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
  return findings
    .filter(({ title }, index) => namesGroup(title) || titles.indexOf(titles[index] ?? '') < index)
    .map(({ line, severity, title }) => ({
      line,
      problem: `The finding ${quote(`[${severity}] ${title}`)} needs a title of its own.`,
    }));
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
    if (owner) problem = problemInsideFinding(review, line, owner);
    else if (!section || !sections.has(section))
      problem = problemOutsideFindings(review, line, section, within);
    else {
      const said =
        heading === section
          ? section.title.replace(/^.{0,24}?findings/i, '')
          : (heading?.title ?? text);
      const denial = readDenial(withoutTitles(said, review.earlier));
      denied ||= denial === 'whole';
      const isFiller = (it: string) => readDenial(it) ?? isSignpost(it, review, !!heading);
      if (denial || sentencesOf(said).every(isFiller)) continue;
      hasLooseText = true;
      const isGraded = [subsection?.title ?? '', text].some((it) => labelsIn(it).length > 0);
      const untagged = subsection !== undefined && !isGraded;
      // Once a heading is reported, do not report its text too, unless that text has a severity.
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
  if (/[^\w\s*:.,()[\]—–🔴🟠🟡🟢🔵-]/u.test(text)) return false;
  const words = wordsOf(text).join(' ');
  if (isHeading && /^[\s*_:]*$/.test(text)) return true;
  if (isHeading && /^(?:(?:review )?round \d{1,3}|by severity)$/.test(words)) return true;
  const count = isHeading && /^\d+$/.test(words) ? words : INTRODUCTION.exec(words)?.[1];
  if (count === 'the following') return findings.length > 0;
  if (count) return [String(findings.length), NUMBERS[findings.length]].includes(count);
  const [, grade, rest = ''] =
    /^(critical|blocker|major|minor|nit|high|medium|low|new)s?\b(.*)$/.exec(words) ?? [];
  return grade !== undefined && namesGroup(rest);
}

function problemInsideFinding(review: Review, line: number, finding: Finding): string | undefined {
  const { severity, title } = finding;
  const isFirst = line === finding.line;
  const text = isFirst ? statedAt(review, line) : withoutSettled(review, statedAt(review, line));
  const labels = [...labelsIn(text), ...(isFirst ? labelsIn(title) : [])];
  const worse = labels.find((it) => it.severity && isWorse(it.severity, severity));
  if (worse) return `reads as ${worse.severity ?? ''}, but is counted within a ${severity}`;
  if (isFirst) return undefined;

  const isGraded = labels.some((it) => it.leads && it.severity) && wordsOf(text).length > 2;
  return isGraded || opensAnother(text, severity)
    ? `reads as another finding inside ${quote(title)}`
    : undefined;
}

/**
 * Whether a line seems to start another finding. The test is stricter inside a MINOR or a NIT,
 * where a serious defect could hide.
 */
function opensAnother(text: string, within: Finding['severity']): boolean {
  const [, heading, bold, tag] = OWN_TITLE.exec(text) ?? [];
  const title = heading ?? bold ?? tag?.replace(/SECONDARY|RECALL/, '') ?? '';
  const plain = title.replace(/`[^`]*`|[\w/-]{1,80}\.\w[\w:-]{0,20}/g, '');
  const words = wordsOf(plain);
  if (NUMBERED.test(words.join(' '))) return true;
  // "Fix:" is a part of the finding. A title that merely starts with such a word is not.
  const [first = ''] = words;
  const introduces =
    /^(?:wh|how|sugg|repro|fix)/.test(first) || (words.length > 2 && plain.endsWith(':'));
  const isPart = (word: string): boolean => PART_OF_FINDING.test(word);
  if (words.every(isPart) || (introduces && isPart(first))) return false;
  if (heading !== undefined) return within === 'NIT' || words.length > 1;
  if (within !== 'NIT' && within !== 'MINOR') return false;
  // A word or two in lower case are emphasis.
  return (
    words.length > 3 || (!/^\p{Ll}/u.test(title) && (within === 'NIT' || !LIST_ITEM.test(text)))
  );
}

function problemOutsideFindings(
  review: Review,
  line: number,
  section?: Heading,
  within?: Heading,
): string | undefined {
  const { findings, earlier, lines } = review;
  const stated = statedAt(review, line);
  const open = earlier ? staysOpen(stated, earlier) : [];
  const isFiled = (old: string): boolean => findings.some(({ title }) => restates(title, old));
  if (open.length > 0 && !open.some(isFiled)) {
    return 'says that an earlier finding still stands, so it needs a tagged heading again';
  }
  const answers = [section, within].some((it) => it && RESPONSES.test(it.title));
  const text = withoutSettled(review, stated, answers);
  if (text === '') return undefined;

  const heading = review.headingAt.get(line);
  if (heading && holdsNothingElse(review, heading)) return undefined;
  if (heading && !(earlier && answers) && isStraySection(review, heading)) {
    return 'is no section of a review, and nothing in it is counted';
  }
  if (findings.length === 0 && !answers && REJECTS.some((form) => form.test(text))) {
    return 'speaks against the change, but no finding is counted';
  }
  const isTableHead = /^\|[ :]{0,3}-/.test(lines[line + 1] ?? '');
  const isTally = /^\W{0,8}\w{1,12}\W{1,8}\d{1,3}\W{0,8}$/.test(text);
  const isStray = labelsIn(text).some(({ severity, leads }) => {
    if (isTableHead && !severity) return false;
    const alike = findings.filter((it) => (severity ?? it.severity) === it.severity);
    // A summary may repeat a finding that is counted.
    return leads && severity && !isTally
      ? !alike.some(({ title }) => restates(text, title))
      : alike.length === 0;
  });
  return isStray ? 'reads as a finding, but is not counted there' : undefined;
}

function isStraySection({ earlier, headings }: Review, { level, title, line }: Heading): boolean {
  const looksBack = earlier && /\b(?:earlier|previous|prior|last round|round[ -]\d)/i.test(title);
  if (looksBack) return /\b(?:left|open|remaining|unresolved|outstanding|new)\b/i.test(title);
  if (level === 1 && line === headings[0]?.line) return false;
  const namesDefects = ABOUT_DEFECTS.test(title) && !/questions/i.test(title);
  if (level <= 2) return namesDefects || !ABOUT_THE_REVIEW.test(title);
  return namesDefects && wordsOf(title).length <= 4;
}

/** A line without its sentences about what is dealt with, or about the findings of a peer. */
function withoutSettled({ earlier }: Review, text: string, answersPeer = false): string {
  if (!earlier) return text;
  return sentencesOf(text)
    .filter((sentence) => !isSettled(sentence, earlier, answersPeer))
    .join(' ');
}

/** A verdict such as "Fixed." stays with the sentence that it is about. */
function sentencesOf(text: string): string[] {
  return text.split(
    /(?<=[^\d][.!]) (?!\W{0,4}(?:fixed|resolved|verified|addressed|status|agree))/i,
  );
}

/** Whether the text under a heading, down to the next one, only says that there are no findings. */
function holdsNothingElse({ lines, headingAt }: Review, heading: Heading): boolean {
  let hasText = false;
  for (let line = heading.line + 1; line < lines.length && !headingAt.has(line); line++) {
    const text = lines[line]?.trim() ?? '';
    if (text !== '' && !readDenial(text)) return false;
    hasText ||= text !== '';
  }
  return hasText;
}

/** A line's text. A line of a code block counts as empty, unless it is formatted like a review. */
function statedAt({ lines, code }: Review, line: number): string {
  const text = lines[line] ?? '';
  return !code[line] ||
    /^\s{0,12}(?:#{2,6} |(?:- )?\*\*|- \[|\[[A-Z]{3,8}\] |\{\s?"findings")/.test(text)
    ? text
    : '';
}

function quote(text: string): string {
  const line = text.trim();
  return `"${line.length > 80 ? `${line.slice(0, 80)}…` : line}"`;
}
