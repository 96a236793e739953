import type { Turn } from '@plenum/core';

/** Where a scripted Parley reply departs from plain agreement. */
export interface ParleyStance {
  objections?: 'open' | 'none';
  verdict?: 'accept' | 'reserve' | 'block';
  /** Headings such as `[MAJOR] Empty input crashes`. */
  findings?: readonly string[];
  /** What the review consensus does with every finding. Defaults to `agreed`. */
  disposition?: 'agreed' | 'deferred' | 'dismissed';
  goal?: 'pass' | 'fail' | 'unsure';
  trackFloor?: string;
  /** Goes into the artifact's text. */
  says?: string;
}

/** The fields of a Parley turn's `data`. */
interface Data {
  slug: string;
  date: string;
  participants: string[];
  peers: string[];
  directions?: string[];
  reservations?: string[];
  language?: string;
  collapsed?: boolean;
  commit?: string;
  cycle?: number;
  findings?: { reviewer: string; severity: string; title: string }[];
}

type Fields = Record<string, string | number | undefined>;
type Sections = Record<string, string | undefined>;

const STATUS = { accept: '✅ ACCEPT', reserve: '🟡 ACCEPT-WITH-RESERVATIONS', block: '❌ BLOCK' };

/**
 * A valid scripted reply for any Parley turn. For a turn that appends to a file, it is the new
 * part.
 */
export function parleyReply(
  turn: Pick<Turn, 'kind' | 'agent' | 'round' | 'data'>,
  stance: ParleyStance = {},
): string {
  const { kind, agent, round } = turn;
  const data = turn.data as unknown as Data;
  const { date, peers, commit, cycle = 1 } = data;
  const { says = 'Scripted text.', verdict = 'accept', objections = 'none' } = stance;
  const { findings = [], disposition = 'agreed' } = stance;
  const direction = data.directions?.length ? data.directions.map(quoted).join('\n\n') : undefined;
  const file = (fields: Fields, sections: Sections): string => {
    const header = Object.entries({ idea: data.slug, ...fields, 'track-floor': stance.trackFloor });
    const lines = header.filter(([, value]) => value !== undefined).map((it) => it.join(': '));
    // Whatever is to be signed names its drafter.
    const Signoffs = 'drafted-by' in fields ? '' : undefined;
    const body = render('##', { ...sections, 'User direction': direction, Signoffs });
    return `---\n${lines.join('\n')}\n---\n\n${body}`;
  };
  const drafted = { 'drafted-by': agent, date };
  const filled = (...titles: string[]): Sections =>
    Object.fromEntries(titles.map((title) => [title, says]));
  const responses = peers.map((peer) => `### @${peer}\n\n${says}`).join('\n\n');
  const answering = (folder: string): string =>
    `[${(peers.length > 0 ? peers : [agent]).map((peer) => `${peer}/${folder}-${String(round - 1).padStart(2, '0')}`).join(', ')}]`;
  const planFields = {
    status: 'final',
    author: agent,
    'consensus-date': date,
    participants: `[${data.participants.join(', ')}]`,
  };
  const plan = {
    'Final plan / specification': `1. ${says}\n2. Build it.\n3. Test it.`,
    ...filled(
      'Purpose / user-visible outcome',
      'Context & orientation',
      'Observable acceptance criteria',
    ),
    ...filled('Idempotence & recovery', 'Known risks / de-risking', 'References'),
    Reservations: data.reservations?.length
      ? `Reserved by ${data.reservations.join(', ')}.`
      : undefined,
  };

  switch (kind) {
    case 'translation':
      return `${file({ 'translated-by': agent, language: data.language ?? 'English', date }, {})}\n# Translation\n\n${says}\n`;
    case 'analysis':
      return file(
        { agent, round, date },
        {
          ...filled('Summary', 'Proposed approach'),
          'Existing alternatives': `${says} (inherited)`,
          ...filled('Concerns / open questions', 'Risks'),
        },
      );
    case 'cross-review':
      return file(
        { agent, round, date, 'responding-to': answering('round'), objections },
        {
          ...filled('Position changes since prior round'),
          'Responses to others': responses,
          ...filled('New concerns / questions', 'Adversarial alternative', 'Current proposal'),
        },
      );
    case 'consensus': {
      const sections = filled(
        'Agreed decisions',
        'Agreed trade-offs',
        'Open items deferred to implementation',
        'Comparison & blind spots',
      );
      return data.collapsed ? file({ ...planFields, ...drafted }, plan) : file(drafted, sections);
    }
    case 'final':
      return file(planFields, plan);
    case 'implement':
      return file(
        { status: 'implemented', implementer: agent, started: date, completed: date },
        filled(
          'Summary of work',
          'Implementation plan / checklist',
          'Deviations from FINAL.md',
          'Notes for reviewers',
        ),
      );
    case 'review':
      return file(
        {
          agent,
          'review-round': round,
          date,
          'reviewed-commit': commit,
          'responding-to': round > 1 ? answering('review/round') : undefined,
        },
        {
          ...filled('Summary', 'Refutation attempts'),
          'Responses to other reviewers': responses || undefined,
          Findings: findings.map((finding) => `### ${finding}\n\n${says}`).join('\n\n') || 'None.',
          ...filled('Open questions'),
        },
      );
    case 'review-consensus': {
      const items = (data.findings ?? []).map(
        ({ reviewer, severity, title }) => `- ${reviewer} [${severity}] ${title}`,
      );
      const listing = (as: string): string => (as === disposition && items.join('\n')) || 'None.';
      const fixes = disposition === 'agreed' ? items.length : 0;
      const fields = { 'review-cycle': cycle, ...drafted, 'reviewed-commit': commit };
      return file(
        { ...fields, outstanding_agreed_fixes: fixes },
        {
          'Agreed fixes': listing('agreed'),
          'Deferred follow-ups': listing('deferred'),
          'Dismissed findings': listing('dismissed'),
        },
      );
    }
    case 'fix-up':
      return `## Fix-up cycle ${cycle}\n\n${render('###', { ...filled('Fixes applied', 'Deviations from agreed fixes'), 'User direction': direction })}`;
    case 'observation':
      return says;
    case 'goal-check':
      return JSON.stringify({ verdict: stance.goal ?? 'pass', reason: says });
    default:
      return `### Signoff: ${agent} — ${date}\nStatus: ${STATUS[verdict]}\nNotes: ${says}\n${verdict === 'block' ? `Counter-proposal: ${says}\n` : ''}`;
  }
}

function render(marks: string, sections: Sections): string {
  const present = Object.entries(sections).filter(([, text]) => text !== undefined);
  return `${present.map(([title, text = '']) => `${marks} ${title}\n\n${text}`.trim()).join('\n\n')}\n`;
}

const quoted = (text: string): string => text.replace(/^/gm, '> ');
