import { severityOf, VOCABULARY, type Severity } from '../../../findings/severity.js';

/** A severity label found in a line, such as `[MAJOR]`, `High:` or `P1`. */
export interface Label {
  /** The lowest severity that it can mean. Absent for a label such as `Bug:`, which gives none. */
  severity?: Severity;
  /** It opens the line, as the heading of a finding would. */
  leads: boolean;
}

const MARKS: readonly [Severity, RegExp][] = [
  ['CRITICAL', /[🚨🛑⛔]/u],
  ['MAJOR', /[🔴🟥🟠]|\[(?:important|security)\]|\*\*security (?:issue|bug|hole|flaw)/iu],
  ['MAJOR', /\bis (?:\w{1,12}ly )?a (?:\w{1,12} )?blocker\b/i],
];

const GRADE = `(${Object.values(VOCABULARY).join('|')})`;
const DEFECT = '(?:findings?|issues?|bugs?|defects?|problems?|flaws?|vulnerabilit(?:y|ies))';
const GRADED = `${GRADE}(?:[ -](?:severity|priority|risk|security))?(?: ${DEFECT})?(?: #?\\d{1,3})?`;
const LEAD_IN =
  '(?:(?:also|and|plus|new|another|one more|a second|second|separately)\\W{1,4}){0,2}';
const LABEL_END = '[*_`]{0,3}(?: ?[:：|—–]| - |$)';

/** Each form captures the grade. These are tried where a line's own text starts. */
const LEADING = [
  new RegExp(`^${LEAD_IN}${GRADED}(?:${LABEL_END}|[.!]?[*_\`\\])]| \\()`, 'i'),
  /^(CRITICAL|BLOCKER|MAJOR|HIGH|MINOR|NIT|P[0-3])\b(?![._]\w)/,
];
const UNGRADED = new RegExp(`^${LEAD_IN}(?:security )?${DEFECT}(?: #?\\d{1,3})?${LABEL_END}`, 'i');
const ANYWHERE = [
  new RegExp(`(?<!\\w)[[(【][*_]{0,2}${GRADED}[*_]{0,2}[\\])】:]`, 'gi'),
  new RegExp(`(?:\\*\\*|__|[.;!:—–] )${LEAD_IN}${GRADED}[*_]{0,2}(?::| ?[—–]| - )`, 'gi'),
  new RegExp(`[|>] ?[*_]{0,2}${GRADED}[*_:]{0,3} ?[|<]`, 'gi'),
  new RegExp(`(?<!(?:risk|confidence) )[—–-] [*_]{0,2}${GRADED}[*_.]{0,3}$`, 'gi'),
  new RegExp(`\\*\\*(?:an? )?${GRADE}\\*{0,2} (?:\\w{1,20} )?${DEFECT}`, 'gi'),
  new RegExp(`(?:\\bseverity|(?<![a-z] )priority)[*_"']{0,3} ?[:= ]\\W{0,6}${GRADE}\\b`, 'gi'),
  new RegExp(`\\b(CRITICAL|MAJOR|HIGH|MINOR)[*_]{0,2} (?:\\w{1,20} )?${DEFECT}`, 'g'),
  new RegExp(
    `\\b(?:found|has|is|are|contains|introduces) (?:\\w{1,12}ly |also |still )?(?:an?|one|two|three|\\d{1,2}) (critical|major) (?:\\w{1,20} )?(?:${DEFECT}|hole)`,
    'gi',
  ),
  /\b(?:upgrad|rais|escalat|treat|rat|class|consider)\w{0,6} (?:\w{1,12} ){0,2}(CRITICAL|MAJOR)\b/g,
  /(?:\bis \*{0,2}|\*\*)(CRITICAL|BLOCKER|MAJOR|HIGH|MINOR)\b/g,
];
/** "No [CRITICAL] or [MAJOR] findings", "not MAJOR" and "Blockers: none" grade nothing. */
const DENIED = [
  /\blow[ -]risk\b/gi,
  new RegExp(
    `\\b(?:no|not|nothing|zero|(?<![\\w.:])0|than)(?:[ ,/*[]{1,4}(?:(?:or|nor|an?|new)\\b|${GRADE}\\b[\\]*]{0,3})){1,8}`,
    'gi',
  ),
  new RegExp(
    `\\b(?:${GRADED}|${DEFECT})[\\]*_ :|—–-]{1,6}(?:none(?: found)?|no|n/a|0)[*_]{0,2} ?(?:[.,;|]|$)`,
    'gi',
  ),
];
/** A quick test, so that most lines skip the patterns above. */
const ANY_WORD = new RegExp(`${GRADE}|${DEFECT}`, 'i');
/** Bullets, numbers, marks, tags and ids such as `F1`. */
const DECORATION = /^(?:<\/?[a-z]{1,10}\d?>|\[[ x]\]|(?!p\d|s[01])[a-z]-?\d|[^\p{L}]){0,40}/iu;

/**
 * The severity labels in a line. "Critical" as a word in a sentence is not one, nor is anything in
 * a code span.
 */
export function labelsIn(line: string): Label[] {
  if (!ANY_WORD.test(line) && !MARKS.some(([, mark]) => mark.test(line))) return [];
  const start = DECORATION.exec(line)?.[0].length ?? 0;
  const withoutCode = line.replace(/`([^`]{1,200})`/g, (_, code: string, at: number) =>
    at < start && severityOf(code.replace(/\W/g, '')) ? `[${code}]` : 'code',
  );
  const text = DENIED.reduce((rest, denial) => rest.replace(denial, 'none '), withoutCode.trim());
  const own = text.replace(DECORATION, '');
  const leading = LEADING.flatMap((form) => form.exec(own)?.[1] ?? []);
  const others = ANYWHERE.flatMap((form) => [...text.matchAll(form)].map(([, word = '']) => word));
  return [
    ...leading.map((word) => ({ severity: severityOf(word), leads: true })),
    ...others.map((word) => ({ severity: severityOf(word), leads: false })),
    ...MARKS.filter(([, mark]) => mark.test(text)).map(([severity]) => ({
      severity,
      leads: false,
    })),
    ...(UNGRADED.test(own) ? [{ leads: true }] : []),
  ];
}
