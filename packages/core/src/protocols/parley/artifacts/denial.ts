// Recognises a denial: a text that says "no findings" and nothing more. Only known words are
// allowed, since an unknown one could describe a defect.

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
const CURRENT =
  'new, further, additional, remaining, open, outstanding, actionable, updated, real, concrete, reproducible, material, substantive';
const GRADES = 'critical, major, minor, nit, high, medium, low';
const SOME = `${GRADES}, other, more, blocking, significant, serious, severity`;
const WORK = `(?:the |this |my )?${upTo(1, 'reviewed, current')}${any(
  'commit, changes?, diff, code, implementation, patch, fix up, review, round, cycle, time',
)}`;
const SCOPE = any(
  '(?:(?:is|are|was|were|have been) )?(?:found|identified|noted|observed|detected|introduced|left|open), ' +
    'remains?, remaining, outstanding, new, further, to (?:report|raise|flag|fix|add), ' +
    `(?:of|at) any severity, at all, here, (?:after|survived) (?:review|testing|refutation), from (?:me|my side), (?:(?:in|at|for|with|on|from|during) )?${WORK}, ` +
    '(?:in|for) round \\d{1,3}, (?:at|in) (?:commit )?[0-9a-f]{7,64}, against (?:the acceptance criteria|final md), ' +
    'that (?:i could (?:find|reproduce)|needs? (?:to change|fixing))',
);
const FOUND = `(?:i |we |${WORK} )?(?:have |ve )?${any('found, find, see, saw, identified, have, has')}`;
const NOT_FOUND = `(?:i |we )?${any('did not, didn t, could not, couldn t, do not, don t')} (?:find|see|identify)`;
const NO = `(?:(?:${FOUND} |there (?:are|is|were) )?(?:no|zero|0)|${NOT_FOUND} any)`;
const NONE = `(?:(?:${FOUND} |there (?:are|is) )?(?:none|nothing|nil|n a|not applicable|0)|${NOT_FOUND} anything)`;
const denying = (kinds: string): string =>
  `${NO} ${upTo(8, `${kinds}, or, and`)}${DEFECTS}(?: or ${DEFECTS})?`;

const EARLIER =
  'all, both, of, the, my, earlier, previous, prior, previously, reported, agreed, round \\d{1,3}';
const resolved = (earlier: string): string =>
  `(?:${any(earlier)} ){1,7}(?:${DEFECTS}|fix|fixes)(?: earlier finding)?(?: (?:from|of|in) (?:the )?(?:round \\d{1,3}|(?:last|previous|first) round))? ` +
  upTo(3, 'is, are, was, were, has, have, been, now, all, fully') +
  any('resolved, fixed, addressed, made, applied, verified, closed');

/** Praise has at least one of these words. All its others must be in `NEUTRAL`. */
const APPROVING = new Set(
  wordsOf(`lgtm good nice great clean clear correct correctly fine sound solid complete well ready
    approve approved met meets hold holds held pass passes passed passing green satisfied satisfies
    match matches follows works covered covers tested verified implements applied primary`),
);
const NEUTRAL = new Set(
  wordsOf(`i it this the my all both each every everything in as with and is are was were has have
    been looks now fully overall work job done commit change changes diff code implementation patch
    fix fixes up plan spec specification final md design acceptance criterion criteria requirements
    test tests suite checks edge cases behaviour behavior specified expected intended described
    implemented agreed`),
);
const REQUEST =
  /^(?:fix|test|change|patch|complete|correct|clean|match) (?:up )?(?:the|all|each|every|both|it)\b/;
const ASIDES = any(
  `i tried hard, i (?:could not|couldn t|was unable to) break (?:it|anything|${WORK}), ${WORK} is (?:small|minimal), ` +
    'see (?:the )?refutation attempts(?: above)?, (?:all |my ){1,2}refutation attempts failed, ' +
    `(?:${WORK}|the fix(?:es)?) introduce[ds]? no ${upTo(1, 'new')}${DEFECTS}, ` +
    `(?!two of|three of)${resolved(`${EARLIER}, two, three, ${GRADES}`)}, the fix(?: up|es)? (?:resolves?|address(?:es)?) ${upTo(6, EARLIER)}${DEFECTS}, ` +
    `(?:0 ${any(GRADES)}s? ?){1,4}`,
);
/** A deck may use another language. In those, only the shortest denials are recognised. */
const IN_OTHER_LANGUAGES = new RegExp(
  `^${any(
    'keine(?: (?:befunde|probleme)(?: gefunden)?)?, aucune?(?: (?:problème|constat)(?: trouvé)?)?, ' +
      'ningun[oa], sin hallazgos, nenhuma?, nessun[oa], geen, brak, žiadne, žádné, нет(?: замечаний)?, ' +
      '无, 無, 未发现问题, 特?に?なし, 없음',
  )}$`,
);

// Four, because V8 unrolls a repeat of up to three, which would double the time to compile these.
const clause = (pattern: string): RegExp => new RegExp(`^(?:${pattern})(?: ${SCOPE}){0,4}$`);
const CLAUSES: readonly [Denial, RegExp][] = [
  [
    'whole',
    clause(
      `${NONE}|${denying(CURRENT)}|${resolved(EARLIER)}|no changes (?:are )?(?:requested|required|needed)`,
    ),
  ],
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
  ['aside', clause(ASIDES)],
];
/** What a denial may follow, as in "Findings: none" or "CRITICAL: none". */
const SUBJECT = new RegExp(
  `^${upTo(4, `${CURRENT}, ${GRADES}, blockers?, total, or, ${DEFECTS}`)}$`,
);
const OTHER_SYMBOL = /[^a-z\d\s.,:;!'’"“”*_`()[\]/✅✔✓👍🎉—–+-]/iu;

export function readDenial(text: string): Denial | undefined {
  if (text.length > LONGEST_TEXT) return undefined;
  const plain = text.replaceAll('\uFE0F', '').replace(/^\s{0,8}(?:>|\d{1,3}[.)]\s)/, '');
  const bare = plain.toLowerCase().replace(/[*_.。-]/g, '');
  if (IN_OTHER_LANGUAGES.test(bare.trim())) return 'whole';
  if (OTHER_SYMBOL.test(plain)) return undefined;
  const clauses = plain
    .replace(/(critical|major|minor)(\W?),/gi, '$1$2')
    .split(/[,:;!()—–]|\.(?!md\b)| - | and (?=i |all |both |the |no |found )/i)
    .map((part) => wordsOf(part).join(' '))
    .filter((part) => part !== '');

  const kinds = clauses.map((part, index) => {
    const next = clauses[index + 1] ?? '';
    // "Criteria met: none" is neither praise nor a denial.
    if (isPraise(part) && /^(?:none|nothing|0|n a)$/.test(next)) return undefined;
    if (SUBJECT.test(`${part} `) && /^(?:none|nothing|n a|0|no)\b/.test(next)) return 'aside';
    const unlabelled = part.replace(/^(?:critical|major|minor|nit) (?=none|n a)/, '');
    const kind = CLAUSES.find(([, pattern]) => pattern.test(unlabelled))?.[0];
    return kind ?? (isPraise(part) ? 'aside' : undefined);
  });
  if (kinds.includes(undefined)) return undefined;
  return CLAUSES.map(([kind]) => kind).find((kind) => kinds.includes(kind));
}

function isPraise(clause: string): boolean {
  const words = clause
    .replace(/ to (?:me|merge|ship)$/, '')
    .replace(/\b([1-9]\d{0,5}) (?:of )?\1\b/, 'all')
    .replace(/\b[1-9]\d{0,5} /, '')
    .split(' ')
    .filter((word) => !NEUTRAL.has(word));
  return words.length > 0 && words.every((word) => APPROVING.has(word)) && !REQUEST.test(clause);
}

/** The words and numbers of a text, in lower case. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
