import type { Json, Post } from '../../authoring.js';
import { paragraphs } from '../../text.js';
import { headlineOf, notesOf, standingOf, whereOf } from './markdown.js';
import { memoryOf } from './memory.js';
import type { ReviewFinding, ReviewOutcome } from './result.js';
import { stands } from './status.js';

/** One summary, and a comment on the line of each standing finding. */
export function postOf(outcome: ReviewOutcome): Post {
  const { subject, reviewers, findings } = outcome;
  const standing = findings.filter(({ status }) => stands(status));
  const lines = standing.map(
    (it) => `- **${it.severity}** ${it.title} (${whereOf(it)}; ${standingOf(it)}; ${it.id})`,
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
      return {
        key,
        headline: `[${severity}] ${title}`,
        text: textOf(finding),
        file: place.file,
        line: place.line,
        side: place.side,
      };
    }),
  };
}

function textOf(finding: ReviewFinding): string {
  const { reports, raisedBy, id } = finding;
  const doubts = reports.flatMap(({ verdicts }) =>
    verdicts.filter(({ verdict }) => verdict === 'refute'),
  );
  return paragraphs(
    ...new Set(reports.map(({ body }) => body)),
    reports[0]?.fix && `Suggested fix: ${reports[0].fix}`,
    ...doubts.map(({ agent, reason }) => `${agent} disputes it: ${reason}`),
    `${standingOf(finding)}; raised by ${raisedBy.join(', ')}; ${id}`,
  );
}
