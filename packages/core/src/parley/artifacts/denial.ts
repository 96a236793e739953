// Whether a text says that there is nothing to report, and says no more than that. The grammar is
// closed: one word that it does not know could be a defect, so the whole text is then no denial.

/**
 * `whole` denies all findings, `partial` only some ("no other issues"), and `aside` reports nothing
 * ("all tests pass").
 */
export type Denial = 'whole' | 'partial' | 'aside';

const LONGEST_TEXT = 600;
const any = (words: string): string => `(?:${words.replaceAll(', ', '|')})`;
const upTo = (count: number, words: string): string => `(?:${any(words)} ){0,${count}}`;

const DEFECTS = any(
  'findings?, issues?, defects?, problems?, bugs?, concerns?, regressions?, objections?, nits?',
);
const CURRENT = 'new, further, additional, remaining, open, outstanding, actionable, updated, real';
const GRADES = 'critical, major, minor, nit, high, medium, low';
const SOME = `${GRADES}, other, more, blocking, significant, serious, severity`;
const WORK = `(?:the |this |my )?${upTo(1, 'reviewed, current')}${any(
  'commit, changes?, diff, code, implementation, patch, fix up, review, round, cycle, time',
)}`;
const SCOPE = any(
  'found, identified, noted, observed, detected, remains?, remaining, left, open, outstanding, ' +
    'new, further, (?:is|are|was|were) (?:found|identified|left|open), to (?:report|raise|flag|fix|add), ' +
    `of any severity, at all, here, so far, after (?:review|testing), from (?:me|my side), (?:(?:in|at|for|with|on|from|during) )?${WORK}, ` +
    '(?:in|for) round \\d{1,3}, at (?:commit )?[0-9a-f]{7,64}',
);
const FOUND = `(?:i |we )?(?:have |ve )?${any('found, find, see, saw, identified, have')}`;
const NOT_FOUND = `(?:i |we )?${any('did not, didn t, could not, couldn t, do not, don t')} (?:find|see|identify)`;
const NO = `(?:(?:${FOUND} |there (?:are|is|were) )?(?:no|zero|0)|${NOT_FOUND} any)`;
const NONE = `(?:(?:${FOUND} |there (?:are|is) )?(?:none|nothing|nil|n a|not applicable|0)|${NOT_FOUND} anything)`;
const denying = (kinds: string): string =>
  `${NO} ${upTo(8, `${kinds}, or, and`)}${DEFECTS}(?: or ${DEFECTS})?`;

const EARLIER = any(
  `all, both, of, the, my, two, three, earlier, previous, prior, previously, reported, agreed, round \\d{1,3}, ${GRADES}`,
);
const RESOLVED =
  `(?:${EARLIER} ){1,7}(?:${DEFECTS}|fix|fixes)(?: earlier finding)?(?: (?:from|of|in) (?:the )?(?:round \\d{1,3}|(?:last|previous|first) round))? ` +
  upTo(3, 'is, are, was, were, has, have, been, now, all, fully') +
  any('resolved, fixed, addressed, made, applied, verified, closed');
const PRAISE = any(
  `lgtm, all (?:good|clear), (?:${WORK} |everything |it )?(?:looks|is) (?:good|correct|fine|sound)(?: to me)?, ` +
    `(?:all |the |every )?(?:\\d{1,4} )?(?:acceptance )?(?:criteria|criterion|tests|checks) (?:(?:are|is) )?(?:met|holds?|held|pass|passed|satisfied), ` +
    `${WORK} (?:matches|meets|satisfies|follows) ${upTo(3, 'all, the, every, acceptance')}(?:criteria|criterion|plan|spec|specification|final md), ` +
    'i tried hard, i (?:could not|couldn t) break (?:it|anything), see (?:the )?refutation attempts(?: above)?, primary',
);

const clause = (pattern: string): RegExp => new RegExp(`^(?:${pattern})(?: ${SCOPE}){0,3}$`);
const CLAUSES: readonly [Denial, RegExp][] = [
  ['whole', clause(`${NONE}|${denying(CURRENT)}|${RESOLVED}`)],
  [
    'whole',
    clause(
      `${NO} (?:critical major minor (?:or |and )?nit|blocking or non blocking)(?: ${DEFECTS})?`,
    ),
  ],
  [
    'partial',
    clause(`${denying(`${CURRENT}, ${SOME}`)}|no blockers|nothing (?:else|${any(SOME)})`),
  ],
  ['aside', clause(PRAISE)],
];
/** What a denial may follow, as in "Findings: none" or "CRITICAL: none". */
const SUBJECT = new RegExp(
  `^${upTo(4, `${CURRENT}, ${GRADES}, blockers?, total, or, ${DEFECTS}`)}$`,
);
const OTHER_SYMBOL = /[^a-z\d\s.,:;!'’"“”*_`()[\]/✅✔✓👍🎉—–+-]/iu;

export function readDenial(text: string): Denial | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  const plain = text.replaceAll('\uFE0F', '').replace(/^\s{0,8}(?:>|\d{1,3}[.)]\s)/, '');
  if (OTHER_SYMBOL.test(plain)) return undefined;
  const clauses = plain
    .replace(/(critical|major|minor)(\W?),/gi, '$1$2')
    .split(/[,:;!()—–]|\.(?!md\b)| - | and (?=i |all |both |the |no |found )/i)
    .map((part) => wordsOf(part).join(' '))
    .filter((part) => part !== '');

  const kinds = clauses.map((part, index) => {
    const next = clauses[index + 1] ?? '';
    if (SUBJECT.test(`${part} `) && /^(?:none|nothing|n a|0|no)\b/.test(next)) return 'aside';
    const unlabelled = part.replace(/^(?:critical|major|minor|nit) (?=none|n a)/, '');
    return CLAUSES.find(([, pattern]) => pattern.test(unlabelled))?.[0];
  });
  if (kinds.includes(undefined)) return undefined;
  return CLAUSES.map(([kind]) => kind).find((kind) => kinds.includes(kind));
}

/** The words and numbers of a text, in lower case. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
