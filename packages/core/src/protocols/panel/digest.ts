import type { Digest, Stance } from '../../authoring.js';
import { paragraphs, quotedText } from '../../text.js';
import { DOCUMENT } from './documents.js';
import type { PanelGroup } from './groups.js';
import { entryOf, headlineOf, markdownOf } from './markdown.js';
import type { PanelScope } from './record.js';
import { outcomeOf } from './result.js';

export async function digest(scope: PanelScope): Promise<Partial<Digest>> {
  const outcome = await outcomeOf(scope);
  const { question, answers, missing, comparer, summary, caveats } = outcome;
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
    subject: question,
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
      text: rest.map((group) => entryOf(group)).join('\n') || 'None.',
    },
    dissent: contested.map((group) => ({
      who: group.opposedBy.join(', '),
      label: 'contested',
      tone: 'against',
      text: entryOf(group),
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
