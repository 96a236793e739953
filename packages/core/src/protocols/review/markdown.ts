import { codeBlock, inlineText, oneLine, paragraphs, plural, quotedText } from '../../text.js';
import type { FindingReport, ReviewFinding, ReviewOutcome } from './result.js';
import { stands } from './status.js';

export function whereOf({ file, line }: ReviewFinding): string {
  return file === null ? 'no place' : `${file}:${line ?? ''}`;
}

/** A finding's status and evidence in words, such as `confirmed, reproduced`. */
export function statusLabel({
  status,
  evidence,
}: Pick<ReviewFinding, 'status' | 'evidence'>): string {
  return evidence === 'none' ? status : `${status}, ${evidence.replace('-', ' ')}`;
}

/**
 * A finding's description. Those of its duplicates that still stand follow, in case a checker has
 * joined two different defects.
 */
export function descriptionOf({ reports: [first, ...others] }: ReviewFinding): string {
  const more = others.filter(({ status, body }) => stands(status) && body !== first?.body);
  return paragraphs(first?.body, ...more.map(({ title, body }) => `Also: ${title}\n${body}`));
}

/** The outcome in a sentence. */
export function headlineOf({ findings, status }: ReviewOutcome, isFinished = true): string {
  const standing = findings.filter((it) => stands(it.status)).length;
  if (!isFinished) return `The review is not finished. So far: ${plural(standing, 'finding')}.`;
  if (status === 'incomplete') return 'No finding stands, but the review is incomplete.';
  return standing === 0
    ? 'No finding stands.'
    : `${plural(standing, 'finding stands', 'findings stand')}.`;
}

/** Notes in plain text: how many findings do not stand, and what the review did not cover. */
export function notesOf({
  findings,
  missing,
  unmended,
  files,
  notReviewed,
  selfChecked,
}: ReviewOutcome): string[] {
  const counts = ['refuted', 'fixed', 'dismissed'].flatMap((status) => {
    const count = findings.filter((it) => it.status === status).length;
    return count > 0 ? `${count} ${status}` : [];
  });
  return [
    counts.length > 0 && `Also on record: ${counts.join(', ')}.`,
    missing.length > 0 && `Missing: ${missing.join(', ')}. What they would have found is unknown.`,
    ...unmended.map(
      ({ agent, severity, title, body }) =>
        `Unchecked, from a reply that its author, ${agent}, did not mend: ${severity}, ${title}: ${body}`,
    ),
    files.length === 0 && 'No file could be shown to the reviewers.',
    notReviewed.length > 0 &&
      `Not reviewed: ${notReviewed.map(({ file, why }) => `${file} (${why})`).join(', ')}.`,
    selfChecked && 'One reviewer was alone, so a fresh call to it checked its own findings.',
  ].filter((note) => note !== false);
}

/** For a terminal: what stands, worst first, and a count of the rest. */
export function summaryOf(outcome: ReviewOutcome, isFinished = true): string {
  const entries = outcome.findings
    .filter(({ status }) => stands(status))
    .map((it) => {
      const body = descriptionOf(it).replace(/^(?=.)/gm, '  ');
      return `${it.severity} ${oneLine(whereOf(it))}  ${it.title}\n  ${it.id}: ${statusLabel(it)}; raised by ${it.raisedBy.join(', ')}\n${body}`;
    });
  return paragraphs(
    ...entries,
    [headlineOf(outcome, isFinished), ...notesOf(outcome).map(oneLine)].join('\n'),
  );
}

/** The whole review. No model's text in it can open a section of its own. */
export function markdownOf(outcome: ReviewOutcome, isFinished = true): string {
  const { subject, reviewers, findings, files } = outcome;
  const section = (title: string, some: ReviewFinding[]) =>
    some.length > 0 &&
    paragraphs(`## ${title}`, ...some.map((it) => `### ${titleOf(it)}\n\n${detailsOf(it)}`));
  return paragraphs(
    `# Review of ${inlineText(subject.title)}`,
    `**${headlineOf(outcome, isFinished)}** ${plural(files.length, 'file')}, read by ${inlineText(reviewers.join(', '))}.`,
    notesOf(outcome)
      .map((note) => `- ${inlineText(note)}`)
      .join('\n'),
    section(
      'Findings',
      findings.filter(({ status }) => stands(status)),
    ),
    section(
      'Findings that do not stand',
      findings.filter(({ status }) => !stands(status)),
    ),
  );
}

export function titleOf({ severity, title }: ReviewFinding): string {
  return `[${severity}] ${inlineText(title)}`;
}

export function detailsOf(finding: ReviewFinding): string {
  const { id, reports, dismissed } = finding;
  return paragraphs(
    `${inlineText(whereOf(finding))} · ${statusLabel(finding)} · \`${id}\``,
    dismissed !== undefined && `Dismissed by the user:\n\n${quotedText(dismissed)}`,
    ...reports.map((report) => describeReport(report, reports.length > 1)),
  );
}

function describeReport(report: FindingReport, isOneOfSeveral: boolean): string {
  const { raisedBy, title, body, fix, verdicts, reproduction, runs } = report;
  const own = isOneOfSeveral
    ? ` (${report.severity}, ${statusLabel(report)}): ${inlineText(title)}`
    : ':';
  const ending = (exitCode: number | null) =>
    exitCode === null ? 'no exit code' : `exit ${exitCode}`;
  return paragraphs(
    `Raised by ${inlineText(raisedBy.join(', '))}${own}`,
    quotedText(body),
    fix && `Suggested fix:\n\n${quotedText(fix)}`,
    verdicts
      .map(
        ({ agent, verdict, reason }) => `- ${inlineText(agent)}, ${verdict}: ${inlineText(reason)}`,
      )
      .join('\n'),
    reproduction &&
      `Reproduction${runs.length > 0 ? '' : ', not run'}:\n\n${codeBlock(reproduction.command, 'sh')}`,
    ...(reproduction?.files ?? []).map(
      ({ path, content }) => `${inlineText(path)}:\n\n${codeBlock(content)}`,
    ),
    ...runs.map(({ name, exitCode, output }) =>
      paragraphs(`On the ${name}: ${ending(exitCode)}.`, output.trim() && codeBlock(output)),
    ),
  );
}
