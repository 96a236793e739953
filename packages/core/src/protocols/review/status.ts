import { worstOf, type Severity } from '../../findings/severity.js';
import type { ReviewContext, Tracked } from './context.js';

/** In the order of precedence: a group of duplicates gets the first status that any of them has. */
const STATUSES = ['confirmed', 'disputed', 'unverified', 'dismissed', 'refuted', 'fixed'] as const;

export type FindingStatus = (typeof STATUSES)[number];
export type ReviewStatus = 'findings' | 'incomplete' | 'clean';

/** Whether a finding still counts against the subject. */
export function stands(status: FindingStatus): boolean {
  return status === 'confirmed' || status === 'disputed' || status === 'unverified';
}

export function statusOf({ verdicts, evidence, earlier, dismissed }: Tracked): FindingStatus {
  if (dismissed !== undefined) return 'dismissed';
  const count = (word: string): number => verdicts.filter(({ verdict }) => verdict === word).length;
  if (count('refute') === 0) return count('confirm') > 0 ? 'confirmed' : 'unverified';
  if (count('refute') < verdicts.length || evidence === 'reproduced') return 'disputed';
  return earlier ? 'fixed' : 'refuted';
}

/** A finding and its duplicates stand if any of them does. */
export function statusOfGroup(members: readonly Tracked[]): FindingStatus {
  const statuses = members.map(statusOf);
  return STATUSES.find((status) => statuses.includes(status)) ?? 'unverified';
}

/** A checker can raise a severity, and never lower one. */
export function severityOfGroup(members: readonly Tracked[]): Severity {
  const upheld = members.flatMap(({ verdicts }) =>
    verdicts.filter(({ verdict }) => verdict !== 'refute'),
  );
  return worstOf('NIT', ...[...members, ...upheld].flatMap(({ severity }) => severity ?? []));
}

/** The findings, each with its duplicates: those that a checker joined, and an earlier one raised again. */
export function groupsOf(findings: readonly Tracked[]): Tracked[][] {
  const groups = new Map(findings.map((finding) => [finding.id, [finding]]));
  for (const { id, identity, verdicts } of findings) {
    const again = findings
      .filter((it) => it.earlier && it.identity === identity)
      .map((it) => it.id);
    for (const other of [
      ...again.slice(0, 1),
      ...verdicts.flatMap(({ duplicateOf }) => duplicateOf ?? []),
    ]) {
      const joined = [...new Set([...(groups.get(id) ?? []), ...(groups.get(other) ?? [])])];
      for (const member of joined) groups.set(member.id, joined);
    }
  }
  return [...new Set(groups.values())];
}

export function anyStands({ findings }: ReviewContext): boolean {
  return findings.some((finding) => stands(statusOf(finding)));
}

/** A review that lacks a reviewer, or that showed no file, cannot say that nothing is wrong. */
export function isIncomplete({ missing, parts, reviewers }: ReviewContext): boolean {
  return missing.length > 0 || parts === 0 || reviewers.length === 0;
}
