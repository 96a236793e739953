import path from 'node:path';
import { inertOnForge } from '@plenum/adapters';
import { totalUsage, type Objection, type RunReport } from '@plenum/adapters/library';
import { blockQuote, displayName, oneLine, paragraphs, plural, titleOf } from '@plenum/core/text';
import { besideId, formatParent, formatUsage } from '../views/format.js';
import { caveatsOf, scriptedNotice, unfinished, wording } from './standing.js';

/** Ends each report, so that `report --output` overwrites only an earlier report. */
export const FOOTER =
  "<sub>Made by Plenum. Quoted texts are their authors' own; counts are computed from the record.</sub>";

/** The limit for each of the six parts. GitHub takes 65,536 characters in a description. */
const LONGEST_PART = 9000;
const LONGEST_ENTRY = 2000;
const SEE_MORE = 'The HTML report has the rest.';

/**
 * A report to paste into a pull request. Agents' text is escaped, so it cannot mention people,
 * close issues or pass for Plenum's.
 */
export function reportMarkdown(report: RunReport, root: string): string {
  const { substance, dissent, earlier, verification, reviews = [] } = report;
  const { label, summary } = report.outcome ?? unfinished(report);
  const violations = verification.violations.map((note) => item(wording(note, root)));
  const caveats = caveatsOf(report, root).map(item);
  const findings = reviews.flatMap(({ round, findings: raised }) =>
    raised.map((it) => item(`Round ${round}, ${it.severity}: ${it.title} (${it.reviewer})`)),
  );
  const notice = scriptedNotice(report);
  return paragraphs(
    `## ${line(titleOf(report.subject) || 'Untitled')}`,
    `**${line(label)}.** ${violations.length > 0 ? '**The record does not verify:**' : 'The record was verified offline.'}`,
    listed(violations),
    notice && `**${notice}**`,
    summary !== '' && quote(summary, LONGEST_PART),
    // A council's summary has its decisions already.
    substance &&
      !hasEveryLine(summary, substance.text) &&
      folded(line(substance.title), quote(substance.text, LONGEST_PART)),
    '### Open dissent',
    listed(dissent.map(objection), '\n\n') ||
      `None is on record${report.outcome ? '' : ' so far'}.`,
    caveats.length > 0 && paragraphs('### Caveats', listed(caveats)),
    findings.length > 0 && folded(plural(findings.length, 'review finding'), listed(findings)),
    earlier.length > 0 &&
      folded(plural(earlier.length, 'earlier objection'), listed(earlier.map(objection), '\n\n')),
    '### The run',
    listed(factsOf(report).map(item)),
    FOOTER,
  );
}

function factsOf({ status, agents, calls }: RunReport): string[] {
  const name = (reference: string) => path.basename(reference);
  const who = agents.map((it) =>
    besideId(it.id, status.protocol === 'parley' ? displayName(it) : it.model),
  );
  return [
    `Protocol: ${status.protocol}, as ${name(status.reference ?? '')}`,
    ...(status.parent ? [`Follows on from ${formatParent(status.parent, name)}`] : []),
    `Agents: ${who.join(', ')}`,
    ...(calls.length > 0 ? [`Usage: ${formatUsage(totalUsage(calls))}`] : []),
  ];
}

function hasEveryLine(summary: string, text: string): boolean {
  return text.split('\n').every((part) => summary.includes(part.trim()));
}

const line = (text: string): string => inertOnForge(oneLine(text));

const item = (text: string): string => `- ${line(shortened(text, LONGEST_ENTRY))}`;

const quote = (text: string, most: number): string =>
  blockQuote(inertOnForge(shortened(text, most)));

function objection({ who, label, text }: Objection): string {
  return `**${line(who)}** (${line(label)})\n\n${quote(text, LONGEST_ENTRY)}`;
}

function shortened(text: string, most: number): string {
  if (text.length <= most) return text;
  return `${text.slice(0, most).replace(/\s\S{0,80}$|[\uD800-\uDBFF]$/, '')} … (Cut here. ${SEE_MORE})`;
}

/** As many entries as fit, and the count of the others. */
function listed(entries: readonly string[], gap = '\n'): string {
  let room = LONGEST_PART;
  const shown = entries.filter(({ length }) => (room -= length + gap.length) >= 0);
  const left = entries.length - shown.length;
  return shown.join(gap) + (left > 0 ? `\n\nAnd ${left} more. ${SEE_MORE}` : '');
}

function folded(title: string, content: string): string {
  return `<details><summary>${title}</summary>\n\n${content}\n\n</details>`;
}
