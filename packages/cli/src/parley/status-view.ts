import type { BudgetCaps, DeckOverview, DeckStatus, Overview } from '@plenum/adapters/library';
import { columnsOf, type Context } from '../shell/context.js';
import { fitRows, fitTable, wrap } from '../views/fit.js';
import { capRows, formatParent, formatPhase, formatUsage, listAgents } from '../views/format.js';
import { estimateRow, formatCommands, formatSections } from '../views/overview.js';

type Idea = DeckStatus['ideas'][number];

const USER_PLAN = {
  draft: 'your own, as the draft',
  final: 'your own, signed with no round',
  reopened: 'your own was sent back, and rounds took its place',
};

export function tableOfIdeas(ideas: DeckOverview['ideas'], columns = Infinity): string {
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
  const table = fitTable([['IDEA', 'TRACK', 'PHASE', 'OWED', 'NEXT'], ...rows], columns);
  return [table, ...warnings.map((it) => wrap(it, columns))].join('\n');
}

export function describeIdea(
  context: Context,
  idea: Idea & { budget?: BudgetCaps; overview?: Overview },
): string {
  const { budget, overview } = idea;
  const columns = columnsOf(context);
  const commands = overview ? formatCommands(overview, columns) : [];
  const each = (label: string, items: readonly string[]) => items.map((item) => [label, item]);
  const ifAny = (label: string, text?: string) => (text ? [[label, text]] : []);
  const signoffs = Object.entries(idea.signoffs).map(([who, verdict]) => `${who} ${verdict ?? ''}`);
  const standing = [
    ['Idea:', `${idea.slug}, on the ${idea.track} track`],
    ['Phase:', idea.finished ? idea.phase : formatPhase(idea)],
    ['Participants:', listAgents(idea.participants, idea.displayNames) || 'none'],
    ...ifAny('Plan:', idea.userPlan && USER_PLAN[idea.userPlan]),
    ...ifAny('Record:', idea.recordedOn && `on the branch ${idea.recordedOn}`),
    ...each('From:', idea.parent ? [formatParent(idea.parent)] : []),
    ...each('Changed:', idea.amendments),
    ...ifAny('Signoffs:', signoffs.join(', ')),
    ...ifAny('Owed:', idea.owed.join(', ')),
  ];
  const waiting = [
    ...idea.questions.flatMap(({ text, choices }, at) => [
      ['Question:', text],
      // The commands are the first question's choices.
      ...(at === 0 && commands.length > 0 ? [] : choices).map(({ id, meaning }) => [
        '',
        `${id}: ${meaning}`,
      ]),
    ]),
    ...each('Note:', idea.notes),
    ...each('Unattested:', idea.unattested),
    ['Usage:', formatUsage(idea.usage)],
    ...(overview ? [estimateRow(overview)] : []),
    ...capRows(budget),
    ...each('Warning:', idea.warnings),
    ...ifAny('Next:', idea.finished ? mergeStep(idea) : nextStep(idea)),
  ];
  if (!overview) return fitRows([...standing, ...waiting], columns);
  const sections = formatSections(context, overview, columns);
  return [fitRows(standing, columns), ...sections, fitRows(waiting, columns), ...commands].join(
    '\n\n',
  );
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
