import { SEVERITIES } from '../../../findings/severity.js';
import { positionOf } from '../reading/design.js';
import type { Idea } from '../reading/idea.js';
import { findingsOfRound } from '../reading/open-findings.js';

/** Round by round, whether the idea is converging or churning. */
export function trajectory(idea: Idea): string {
  const { folder, record } = idea;
  const stage = record.build.commit ? 'review' : 'design';
  const rounds = folder.rounds(stage).filter((round) => folder.filed(stage, round).length > 0);
  const lines = rounds.map((round) => (stage === 'review' ? reviewLine : designLine)(idea, round));
  const blockers = idea.drafts
    .flatMap(({ valid }) => valid)
    .filter(({ verdict }) => verdict === 'block')
    .map(({ agent }) => `- ${agent} blocks the draft.`);
  return [...lines, ...blockers].join('\n');
}

function designLine({ folder }: Idea, round: number): string {
  const files = folder.filed('design', round);
  const objecting = files
    .filter(({ file }) => positionOf(file, round).objects)
    .map((it) => it.agent);
  const objections =
    objecting.length > 0 ? `open objections from ${objecting.join(', ')}` : 'no open objections';
  const analyses = folder.userPlan ? "analyses of the user's plan" : 'independent analyses';
  return `- Round ${round}: ${round === 1 ? `${files.length} ${analyses}` : objections}.`;
}

function reviewLine({ folder }: Idea, round: number): string {
  const findings = findingsOfRound(folder, round);
  const counts = SEVERITIES.flatMap((tag) => {
    const count = findings.filter(({ severity }) => severity === tag).length;
    return count > 0 ? [`${count} ${tag}`] : [];
  });
  return `- Review round ${round}: ${counts.join(', ') || 'no findings'}.`;
}
