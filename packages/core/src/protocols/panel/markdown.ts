import { blockQuote, inlineText, oneLine, paragraphs, plural, quotedText } from '../../text.js';
import { STANDINGS, type PanelGroup } from './groups.js';
import type { PanelOutcome } from './result.js';

export const UNFINISHED = 'The panel is not finished.';

/** How a model's text is escaped or quoted, so that it cannot pass for Plenum's own. */
const MARKDOWN = { line: inlineText, block: quotedText };
const PLAIN = { line: oneLine, block: blockQuote };

/** The outcome in a sentence. It holds only counts, and no model's words. */
export function headlineOf(outcome: PanelOutcome, isFinished = true): string {
  const { answers, missing, comparer, groups } = outcome;
  const asked = missing.length > 0 ? ` of ${answers.length + missing.length}` : '';
  const answered = `${plural(answers.length, 'answer')}${asked}`;
  if (!isFinished) return `${UNFINISHED} So far: ${answered}.`;
  if (comparer === null) return `${answered}, not compared.`;
  const counts = STANDINGS.flatMap((standing) => {
    const count = groups.filter((group) => group.standing === standing).length;
    return count > 0 ? `${count} ${standing}` : [];
  });
  return `${answered}. Points: ${counts.join(', ')}.`;
}

export function markdownOf(outcome: PanelOutcome, isFinished = true): string {
  return paragraphs(
    '# Panel',
    quotedText(outcome.question),
    `**${headlineOf(outcome, isFinished)}**`,
    comparisonOf(outcome),
    outcome.answers.length > 0 && '## Answers',
    ...outcome.answers.map(
      ({ agent, answer }) => `### ${inlineText(agent)}\n\n${quotedText(answer)}`,
    ),
  );
}

/** The comparison for a terminal, without markdown's escapes. */
export function overviewOf(outcome: PanelOutcome): string {
  return comparisonOf(outcome, PLAIN).trim();
}

function comparisonOf({ caveats, summary, comparer, groups }: PanelOutcome, style = MARKDOWN) {
  const sections = STANDINGS.map((standing) => {
    const entries = groups.filter((it) => it.standing === standing).map((it) => entryOf(it, style));
    const title = standing.charAt(0).toUpperCase() + standing.slice(1);
    return comparer !== null && entries.length > 0 && `## ${title}\n\n${entries.join('\n')}`;
  });
  return paragraphs(
    caveats.map((caveat) => `- ${style.line(caveat)}`).join('\n'),
    summary !== null &&
      `## Summary, in the words of ${style.line(comparer ?? '')}\n\n${style.block(summary)}`,
    ...sections,
  );
}

/** The comparer's wording never stands alone: under it is each claim as its author wrote it. */
function entryOf({ text, from, against, heldBy }: PanelGroup, { line }: typeof MARKDOWN): string {
  if (from.length + against.length === 1) return `- ${line(heldBy.join())}: ${line(text)}`;
  const side = against.length > 0 ? ', for' : '';
  return [
    `- ${line(text)}`,
    ...from.map((claim) => `  - ${line(claim.agent)}${side}: ${line(claim.text)}`),
    ...against.map((claim) => `  - ${line(claim.agent)}, against: ${line(claim.text)}`),
  ].join('\n');
}
