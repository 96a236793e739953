import type { BudgetCaps, DeckOverview, DeckStatus } from '@plenum/adapters/library';
import { capRows, formatParent, formatPhase, formatTable, formatUsage } from '../views/format.js';

type Idea = DeckStatus['ideas'][number];

export function tableOfIdeas(ideas: DeckOverview['ideas']): string {
  const rows = ideas.map((idea) => [
    idea.slug,
    idea.track,
    idea.finished ? idea.phase : formatPhase(idea),
    idea.finished ? '-' : idea.owed.join(', ') || '-',
    idea.finished ? '-' : (nextStep(idea) ?? '-'),
  ]);
  const warnings = ideas.flatMap((idea) =>
    'warnings' in idea ? idea.warnings.map((it) => `Warning (${idea.slug}): ${it}`) : [],
  );
  return [formatTable([['IDEA', 'TRACK', 'PHASE', 'OWED', 'NEXT'], ...rows]), ...warnings].join(
    '\n',
  );
}

export function describeIdea(idea: Idea, caps?: BudgetCaps): string {
  const each = (label: string, items: readonly string[]): string[][] =>
    items.map((item) => [label, item]);
  const signoffs = Object.entries(idea.signoffs).map(
    ([agent, verdict]) => `${agent} ${verdict ?? ''}`,
  );
  const next = nextStep(idea);
  return formatTable([
    ['Idea:', `${idea.slug}, on the ${idea.track} track`],
    ['Phase:', idea.finished ? idea.phase : formatPhase(idea)],
    ['Participants:', idea.participants.join(', ') || 'none'],
    ...each('From:', idea.parent ? [formatParent(idea.parent)] : []),
    ...each('Changed:', idea.amendments),
    ...each('Signoffs:', signoffs.length > 0 ? [signoffs.join(', ')] : []),
    ...each('Owed:', idea.owed.length > 0 ? [idea.owed.join(', ')] : []),
    ...idea.questions.flatMap(({ text, choices }) => [
      ['Question:', text],
      ...each(
        '',
        choices.map(({ id, meaning }) => `${id}: ${meaning}`),
      ),
    ]),
    ...each('Note:', idea.notes),
    ...each('Unattested:', idea.unattested),
    ['Usage:', formatUsage(idea.usage)],
    ...capRows(caps),
    ...each('Warning:', idea.warnings),
    ...each('Next:', next === undefined ? [] : [next]),
  ]);
}

function nextStep({ slug, finished, runner, waitingFor }: Idea): string | undefined {
  if (finished) return undefined;
  if (waitingFor === 'approval') return `plenum approve ${slug}`;
  if (waitingFor === 'answer') return `plenum answer ${slug} TEXT`;
  if (runner !== null) return `running in process ${runner}`;
  return `plenum ${waitingFor === 'outside' ? 'next' : 'resume'} ${slug}`;
}
