import type { Digest, Tone } from '../../authoring.js';
import { inertText, inlineText, paragraphs } from '../../text.js';
import {
  descriptionOf,
  detailsOf,
  headlineOf,
  markdownOf,
  notesOf,
  statusLabel,
  titleOf,
  whereOf,
} from './markdown.js';
import type { ReviewScope } from './record.js';
import { outcomeOf, type ReviewFinding } from './result.js';
import { stands } from './status.js';

const OUTCOMES = {
  findings: { label: 'Findings', tone: 'against' },
  incomplete: { label: 'Incomplete', tone: 'reserved' },
  clean: { label: 'Clean', tone: 'for' },
} as const;

const STANCES: Record<string, { label: string; tone: Tone }> = {
  confirm: { label: 'confirms', tone: 'against' },
  refute: { label: 'refutes', tone: 'for' },
  unsure: { label: 'unsure', tone: 'reserved' },
};

export async function digest(scope: ReviewScope): Promise<Partial<Digest>> {
  const outcome = await outcomeOf(scope);
  const { findings, reviewers, subject } = outcome;
  const isFinished = scope.snapshot.status === 'done';
  const nameOf = ({ id, title }: ReviewFinding): string => `${id}: ${title}`;
  const objection = (it: ReviewFinding) => ({
    who: it.raisedBy.join(', '),
    label: `${it.severity}, ${statusLabel(it)}`,
    tone:
      it.status === 'confirmed'
        ? ('against' as const)
        : stands(it.status)
          ? ('reserved' as const)
          : ('neutral' as const),
    text: paragraphs(
      `**${inlineText(it.title)}** (${inlineText(whereOf(it))})`,
      inertText(descriptionOf(it)),
      it.reports[0]?.fix && inertText(`Suggested fix:\n${it.reports[0].fix}`),
      ...it.reports
        .flatMap(({ verdicts }) => verdicts)
        .filter(({ verdict }) => verdict !== 'confirm')
        .map(
          ({ verdict, reason }) =>
            `A checker ${verdict === 'refute' ? 'refutes it' : 'is unsure'}: ${inlineText(reason)}`,
        ),
    ),
    artifact: nameOf(it),
  });

  return {
    subject: `Review of ${subject.title}`,
    outcome: isFinished ? { ...OUTCOMES[outcome.status], summary: headlineOf(outcome) } : undefined,
    dissent: findings.filter(({ status }) => stands(status)).map(objection),
    earlier: findings.filter(({ status }) => !stands(status)).map(objection),
    caveats: notesOf(outcome),
    grid: {
      speakers: reviewers,
      rows: findings.map((finding) => ({
        stage: finding.id,
        title: nameOf(finding),
        stances: reviewers.map((agent) => {
          const said = finding.reports
            .flatMap(({ verdicts }) => verdicts)
            .find((it) => it.agent === agent);
          const raised = finding.raisedBy.includes(agent)
            ? ({ label: 'raised', tone: 'against' } as const)
            : undefined;
          const stance = raised ?? STANCES[said?.verdict ?? ''];
          return stance && { ...stance, artifact: nameOf(finding) };
        }),
      })),
    },
    artifacts: [
      { name: 'review.md', group: 'Papers', text: markdownOf(outcome, isFinished) },
      ...findings.map((it) => ({
        name: nameOf(it),
        group: 'Findings',
        text: `# ${titleOf(it)}\n\n${detailsOf(it)}`,
      })),
    ],
  };
}
