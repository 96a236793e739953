/** The severities of a finding, worst first. */
export const SEVERITIES = ['CRITICAL', 'MAJOR', 'MINOR', 'NIT'] as const;

export type Severity = (typeof SEVERITIES)[number];

/**
 * Patterns for the words of other scales. Each word is listed under the mildest that it can mean.
 */
export const VOCABULARY: Record<Severity, string> = {
  CRITICAL: 'critical|crit|blockers?|showstopper|fatal|p0|s0|sev[ -]?[01]|must[ -]fix',
  MAJOR: 'major|high|severe|serious|blocking|p1|s1|sev[ -]?2|should[ -]fix',
  MINOR: 'minor|medium|moderate|p2|sev[ -]?3',
  NIT: 'nits?|nitpicks?|low|trivial|p3|p4',
};

const MEANINGS = SEVERITIES.map((it) => [it, new RegExp(`^(?:${VOCABULARY[it]})$`, 'i')] as const);

/** The severity that a word such as `high` or `p0` means, or `undefined` if it is not known. */
export function severityOf(word: string): Severity | undefined {
  return MEANINGS.find(([, words]) => words.test(word))?.[0];
}

export function isWorse(severity: Severity, than: Severity): boolean {
  return SEVERITIES.indexOf(severity) < SEVERITIES.indexOf(than);
}

export function worstOf(first: Severity, ...others: readonly Severity[]): Severity {
  return others.reduce((worst, severity) => (isWorse(severity, worst) ? severity : worst), first);
}
