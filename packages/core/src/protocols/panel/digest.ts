import type { Digest, Stance } from '../../authoring.js';
import { inlineText, paragraphs, quotedText } from '../../text.js';
import { DOCUMENT } from './documents.js';
import type { PanelGroup } from './groups.js';
import { headlineOf, markdownOf } from './markdown.js';
import type { PanelScope } from './record.js';
import { outcomeOf } from './result.js';

export async function digest(scope: PanelScope): Promise<Partial<Digest>> {
  const outcome = await outcomeOf(scope);
  const { answers, missing, comparer, summary, caveats } = outcome;
  const { agents } = scope.context;
  const isFinished = scope.snapshot.status === 'done';
  const contested = outcome.groups.filter(({ standing }) => standing === 'contested');
  const rest = outcome.groups.filter((group) => !contested.includes(group));
  const nameOf = (agent: string) => `Answer of ${agent}`;
  const stanceOf = (agent: string, { heldBy, opposedBy }: PanelGroup): Stance | undefined => {
    const artifact = nameOf(agent);
    if (opposedBy.includes(agent)) return { label: 'opposes', tone: 'against', artifact };
    return heldBy.includes(agent) ? { label: 'holds', tone: 'for', artifact } : undefined;
  };

  return {
    outcome: isFinished
      ? {
          label: 'Answered',
          tone: missing.length > 0 ? 'reserved' : 'neutral',
          summary: paragraphs(
            headlineOf(outcome),
            summary !== null && `In the comparer's words:\n\n${quotedText(summary)}`,
          ),
        }
      : undefined,
    substance: {
      title: comparer === null ? 'Claims, not compared' : 'Points that nobody contests',
      text:
        rest
          .map((group) => pointOf(group, comparer === null ? '' : `(${group.standing}) `))
          .join('\n') || 'None.',
    },
    dissent: contested.map((group) => ({
      who: group.opposedBy.join(', '),
      label: 'contested',
      tone: 'against',
      text: pointOf(group),
    })),
    caveats,
    grid: {
      speakers: agents,
      rows: outcome.groups.map((group, at) => ({
        stage: `Point ${at + 1}`,
        title: group.text,
        stances: agents.map((agent) => stanceOf(agent, group)),
      })),
    },
    artifacts: [
      { name: DOCUMENT, group: 'Papers', text: markdownOf(outcome, isFinished) },
      ...answers.map(({ agent, answer }) => ({
        name: nameOf(agent),
        group: 'Answers',
        text: answer,
      })),
    ],
  };
}

/** Names no agent, because the agents of a follow-up run read this. The grid says who holds it. */
function pointOf({ text, from, against }: PanelGroup, mark = ''): string {
  return [
    `- ${mark}${inlineText(text)}`,
    ...(from.length > 1 ? from : []).map((claim) => `  - For: ${inlineText(claim.text)}`),
    ...against.map((claim) => `  - Against: ${inlineText(claim.text)}`),
  ].join('\n');
}
