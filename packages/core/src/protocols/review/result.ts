import type { CheckResult, PausedResult, RunResult } from '../../authoring.js';
import { isWorse, SEVERITIES, type Severity } from '../../findings/severity.js';
import { sha256 } from '../../text.js';
import type { Evidence, Tracked, Verdict } from './context.js';
import { identityOf } from './finding.js';
import { notReviewed } from './prepare.js';
import { readJson, readSubject, type FindingText, type Place, type ReviewScope } from './record.js';
import { runsOf } from './reproduce.js';
import {
  anyStands,
  groupsOf,
  isIncomplete,
  severityOfGroup,
  stands,
  statusOf,
  statusOfGroup,
} from './status.js';
import type { FindingStatus, ReviewStatus } from './status.js';
import { unmendedFindings } from './turns/find.js';

/** One reviewer's account of a finding, and what became of it. */
export interface FindingReport extends FindingText {
  id: string;
  raisedBy: string[];
  status: FindingStatus;
  evidence: Evidence;
  /** What its reproduction gave, on the head and on the control. */
  runs: CheckResult[];
  verdicts: { agent: string; verdict: Verdict['verdict']; reason: string }[];
}

/** A finding with its duplicates. */
export interface ReviewFinding {
  id: string;
  status: FindingStatus;
  severity: Severity;
  title: string;
  /** Both are `null` for a finding without a place in the subject. */
  file: string | null;
  line: number | null;
  place: Place | null;
  /** The file that its author named, even if `place` is `null`. */
  named: string;
  raisedBy: string[];
  evidence: Evidence;
  /** Identifies the finding across reviews, even when its line moves. */
  fingerprint: string;
  /** The user's reason, if they dismissed it. */
  dismissed?: string;
  /** What each reviewer wrote about it: those that stand first, and the worst first. */
  reports: FindingReport[];
}

export interface ReviewOutcome {
  /** `findings`: one stands. `incomplete`: none does, but a reviewer is missing or no file was seen. */
  status: ReviewStatus;
  subject: { title: string; base: string | null; head: string | null };
  /** All that were raised: those that stand first, and the worst first. */
  findings: ReviewFinding[];
  reviewers: string[];
  /** The reviewers that the user chose to go on without. */
  missing: string[];
  /**
   * Findings from replies that were sent back for repair and never repaired. Nobody checked them.
   */
  unmended: (FindingText & { agent: string })[];
  files: string[];
  notReviewed: { file: string; why: string }[];
  /** There was only one reviewer, so it checked its own findings in a fresh call. */
  selfChecked: boolean;
  /** With `failOn`: a standing finding reaches it, or the review is incomplete. */
  failed: boolean;
}

export type ReviewResult =
  (ReviewOutcome & RunResult & { markdown: string; outputPath: string | null }) | PausedResult;

/** Where a review stands. Until it has finished, `status` means nothing. */
export async function outcomeOf(scope: ReviewScope): Promise<ReviewOutcome> {
  const { context } = scope;
  const subject = await readSubject(scope);
  const findings = await Promise.all(
    groupsOf(context.findings).map((members) => findingOf(members, scope)),
  );
  const status = anyStands(context) ? 'findings' : isIncomplete(context) ? 'incomplete' : 'clean';
  const { failOn } = scope.ports.input.settings;
  const reaches = (it: ReviewFinding) =>
    failOn !== null && stands(it.status) && !isWorse(failOn, it.severity);
  return {
    status,
    subject: { title: subject.title, base: subject.base, head: subject.head },
    findings: findings.sort(worstFirst),
    ...{
      reviewers: context.reviewers,
      missing: context.missing,
      unmended: await unmendedFindings(scope),
      notReviewed: notReviewed(subject),
    },
    files: subject.files.filter(({ skipped }) => !skipped).map(({ path }) => path),
    selfChecked: context.findings.some(
      (it) => !it.earlier && it.verdicts.some(({ agent }) => it.raisedBy.includes(agent)),
    ),
    // A nit that stands must not hide that a reviewer is missing.
    failed: failOn !== null && (isIncomplete(context) || findings.some(reaches)),
  };
}

async function findingOf(members: Tracked[], scope: ReviewScope): Promise<ReviewFinding> {
  const reports = (await Promise.all(members.map((member) => reportOf(member, scope)))).sort(
    worstFirst,
  );
  const [{ title, named, id }] = reports as [FindingReport];
  const place = reports.find((it) => it.place)?.place ?? null;
  const has = (evidence: Evidence) => reports.some((it) => it.evidence === evidence) && evidence;
  const status = statusOfGroup(members);
  return {
    // An earlier finding keeps its id, so that its comment on a pull request is not posted again.
    id: members.find(({ earlier }) => earlier)?.id ?? id,
    ...{ status, severity: severityOfGroup(members), title },
    ...{ file: place?.file ?? null, line: place?.line ?? null, place, named },
    raisedBy: [...new Set(members.flatMap(({ raisedBy }) => raisedBy))].sort(),
    evidence: has('reproduced') || has('not-reproduced') || 'none',
    fingerprint: sha256(`${identityOf({ named, title })}\n${place?.code ?? ''}`).slice(0, 32),
    dismissed:
      status === 'dismissed'
        ? members.find((it) => it.dismissed !== undefined)?.dismissed
        : undefined,
    reports,
  };
}

async function reportOf(finding: Tracked, scope: ReviewScope): Promise<FindingReport> {
  const { id, raisedBy, evidence = 'none' } = finding;
  const verdicts = await Promise.all(
    finding.verdicts.map(async ({ agent, verdict, reasons }) => {
      return {
        agent,
        verdict,
        reason: (await readJson<Record<string, string>>(scope, reasons))[id] ?? '',
      };
    }),
  );
  return {
    ...(await readJson<FindingText>(scope, finding.text)),
    ...{ id, raisedBy, status: statusOf(finding), evidence, runs: runsOf(id, scope) },
    verdicts: verdicts.sort((a, b) => (a.agent < b.agent ? -1 : 1)),
  };
}

type Ranked = Pick<FindingReport, 'id' | 'status' | 'severity' | 'evidence'>;

function worstFirst(a: Ranked, b: Ranked): number {
  const rank = ({ status, severity, evidence, id }: Ranked): string =>
    [
      Number(!stands(status)),
      SEVERITIES.indexOf(severity),
      Number(evidence !== 'reproduced'),
      status,
      id,
    ].join();
  return rank(a) < rank(b) ? -1 : 1;
}
