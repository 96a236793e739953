import type { Json, Post, Subject } from '../../authoring.js';
import { paragraphs } from '../../text.js';
import { headlineOf, notesOf, statusLabel, whereOf } from './markdown.js';
import { bodyOf, memoryOf } from './memory.js';
import { changesIn } from './places.js';
import type { Place } from './record.js';
import type { ReviewFinding, ReviewOutcome } from './result.js';
import { stands } from './status.js';

/** One summary, and a comment on the line of each standing finding. */
export function postOf(outcome: ReviewOutcome, { files }: Subject): Post {
  const { subject, reviewers, findings } = outcome;
  const standing = findings.filter(({ status }) => stands(status));
  const lines = standing.map(
    (it) => `- **${it.severity}** ${it.title} (${whereOf(it)}; ${statusLabel(it)}; ${it.id})`,
  );
  return {
    summary: {
      headline: `Plenum review: ${headlineOf(outcome)}`,
      text: paragraphs(
        lines.join('\n'),
        ...standing.filter(({ place }) => !place).map((it) => `${it.id}: ${textOf(it)}`),
        ...notesOf(outcome),
        `Commit ${subject.head ?? ''}, read by ${reviewers.join(', ')}.`,
      ),
    },
    memory: memoryOf(findings, { brief: true }) as unknown as Json,
    inline: standing.flatMap((finding) => {
      const { id: key, severity, title, place } = finding;
      if (!place) return [];
      const { diff = '', oldPath = place.file } =
        files.find(({ path }) => path === place.file) ?? {};
      return {
        key,
        headline: `[${severity}] ${title}`,
        text: textOf(finding),
        file: place.file,
        oldFile: oldPath,
        ...numbersOf(place, diff),
      };
    }),
    settled: findings.flatMap(({ id, status, reports }) =>
      reports.flatMap(({ id: key }) => {
        if (!stands(status)) return { key, why: `this is ${status}.` };
        return key === id ? [] : { key, why: `this is the same as ${id}.` };
      }),
    ),
  };
}

/** A line's numbers after and before the change, also where it lies between the hunks. */
function numbersOf({ side, line }: Place, diff: string): { line?: number; oldLine?: number } {
  if (side === 'base') return { oldLine: line };
  const changes = changesIn(diff);
  const added = changes.flatMap((it) => (it.type === 'add' ? it.ln : []));
  if (added.includes(line)) return { line };
  let oldLine = line - added.filter((it) => it < line).length;
  for (const it of changes) if (it.type === 'del' && it.ln <= oldLine) oldLine++;
  return { line, oldLine };
}

function textOf(finding: ReviewFinding): string {
  const { reports, raisedBy, id } = finding;
  const doubts = reports.flatMap(({ verdicts }) =>
    verdicts.filter(({ verdict }) => verdict === 'refute'),
  );
  return paragraphs(
    bodyOf(finding),
    reports[0]?.fix && `Suggested fix: ${reports[0].fix}`,
    ...doubts.map(({ agent, reason }) => `${agent} disputes it: ${reason}`),
    `${whereOf(finding)}; ${statusLabel(finding)}; raised by ${raisedBy.join(', ')}; ${id}`,
  );
}
