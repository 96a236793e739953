import type { BudgetCaps, DeckOverview, DeckStatus } from '@plenum/adapters/library';
import { capRows, formatParent, formatPhase, formatTable, formatUsage } from '../views/format.js';

type Idea = DeckStatus['ideas'][number];

const USER_PLAN = {
  draft: 'your own, as the draft',
  final: 'your own, signed with no round',
  reopened: 'your own was sent back, and rounds took its place',
};

export function tableOfIdeas(ideas: DeckOverview['ideas']): string {
  const rows = ideas.map((idea) => [
    idea.slug,
    idea.track,
    idea.finished ? idea.phase : formatPhase(idea),
    idea.finished ? '-' : idea.owed.join(', ') || '-',
    (idea.finished ? mergeStep(idea) : nextStep(idea)) ?? '-',
  ]);
  const warnings = ideas.flatMap((idea) =>
    'warnings' in idea ? idea.warnings.map((it) => `Warning (${idea.slug}): ${it}`) : [],
  );
  const table = formatTable([['IDEA', 'TRACK', 'PHASE', 'OWED', 'NEXT'], ...rows]);
  return [table, ...warnings].join('\n');
}

export function describeIdea(idea: Idea, caps?: BudgetCaps): string {
  const each = (label: string, items: readonly string[]) => items.map((item) => [label, item]);
  const ifAny = (label: string, text?: string) => (text ? [[label, text]] : []);
  const signoffs = Object.entries(idea.signoffs).map(([who, verdict]) => `${who} ${verdict ?? ''}`);
  return formatTable([
    ['Idea:', `${idea.slug}, on the ${idea.track} track`],
    ['Phase:', idea.finished ? idea.phase : formatPhase(idea)],
    ['Participants:', idea.participants.join(', ') || 'none'],
    ...ifAny('Plan:', idea.userPlan && USER_PLAN[idea.userPlan]),
    ...ifAny('Record:', idea.recordedOn && `on the branch ${idea.recordedOn}`),
    ...each('From:', idea.parent ? [formatParent(idea.parent)] : []),
    ...each('Changed:', idea.amendments),
    ...ifAny('Signoffs:', signoffs.join(', ')),
    ...ifAny('Owed:', idea.owed.join(', ')),
    ...idea.questions.flatMap(({ text, choices }) => [
      ['Question:', text],
      ...choices.map(({ id, meaning }) => ['', `${id}: ${meaning}`]),
    ]),
    ...each('Note:', idea.notes),
    ...each('Unattested:', idea.unattested),
    ['Usage:', formatUsage(idea.usage)],
    ...capRows(caps),
    ...each('Warning:', idea.warnings),
    ...ifAny('Next:', idea.finished ? mergeStep(idea) : nextStep(idea)),
  ]);
}

function mergeStep({ slug, phase, recordedOn }: DeckOverview['ideas'][number]) {
  return recordedOn && phase !== 'abandoned' ? `plenum merge ${slug}` : undefined;
}

function nextStep({ slug, runner, waitingFor }: Idea): string {
  if (waitingFor === 'approval') return `plenum approve ${slug}`;
  if (waitingFor === 'answer') return `plenum answer ${slug} TEXT`;
  if (runner !== null) return `running in process ${runner}`;
  return `plenum ${waitingFor === 'outside' ? 'next' : 'resume'} ${slug}`;
}
