import { paragraphs } from '../documents/framing.js';
import type { RunReport } from './report.js';

const NAMELESS = '[agent]';

/**
 * A run's outcome, for the agents of a later run. Names are removed: an agent that recognised a
 * view as its own, or as a rival's, would not weigh it afresh.
 */
export function parentText(report: RunReport): string {
  const { status, subject, outcome, substance, dissent, caveats } = report;
  const ids = report.agents.map(({ id }) => id);
  // Replace an id everywhere only if it cannot mean anything else. `cursor` is also a word, and
  // `gpt-5` may be what the run was about.
  const unmistakable = ids.filter(
    (id) => /\P{L}/u.test(id) && !`${subject}\n${substance?.text}`.includes(id),
  );
  const unnamed = (text: string) => replaceIds(text, unmistakable, '(?<![\\w./-])', '(?![\\w/-])');
  // Plenum's own sentences set a name off by punctuation, as in "Endorsed by: a, b." and ", a chose x".
  const unlisted = (text: string) =>
    replaceIds(unnamed(text), ids, '(?<=[:,] )', '(?=[,.](?!\\w)| chose )');

  return paragraphs(
    `Protocol: ${status.protocol}`,
    `## What was asked\n\n${subject}`,
    outcome && `## Outcome: ${outcome.label}\n\n${unlisted(outcome.summary)}`,
    substance && `## ${substance.title}\n\n${substance.text}`,
    dissent.length > 0 && '## Objections and findings that still stand',
    ...dissent.map(({ label, text }, at) => `### ${at + 1}. ${label}\n\n${unnamed(text)}`),
    caveats.length > 0 && '## Caveats',
    caveats.map((text) => `- ${unlisted(text)}`).join('\n'),
  );
}

/** `before` and `after` are patterns for what must stand around an id. */
function replaceIds(text: string, ids: readonly string[], before: string, after: string): string {
  if (ids.length === 0) return text;
  const longestFirst = ids.toSorted((a, b) => b.length - a.length);
  const anyId = longestFirst.map((id) => id.replace(/\W/g, '\\$&')).join('|');
  return text.replace(new RegExp(`${before}(?:${anyId})${after}`, 'gi'), NAMELESS);
}
