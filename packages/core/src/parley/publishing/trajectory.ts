import { SEVERITIES } from '../../findings/severity.js';
import { positionOf } from '../reading/design.js';
import type { Idea } from '../reading/idea.js';
import { findingsOfRound } from '../reading/open-findings.js';

/** Round by round, whether the idea is converging or churning. */
export function trajectory(idea: Idea): string {
  const { design, build } = idea.record;
  const lines = build.commit
    ? upTo(build.round).map((it) => reviewLine(idea, it))
    : upTo(design.round).map((it) => designLine(idea, it));
  const blockers = [idea.draft, idea.reviewConsensus]
    .flatMap((signed) => signed?.valid ?? [])
    .filter(({ verdict }) => verdict === 'block')
    .map(({ agent }) => `- ${agent} blocks the draft.`);
  return [...lines.filter((line) => line !== undefined), ...blockers].join('\n');
}

function designLine({ folder, prompt }: Idea, round: number): string | undefined {
  const files = folder.authors(prompt.participants).flatMap((agent) => {
    const file = folder.roundFile('design', round, agent);
    return file ? [{ agent, ...positionOf(file, round) }] : [];
  });
  if (files.length === 0) return undefined;
  const objecting = files.filter(({ objects }) => objects).map(({ agent }) => agent);
  const objections =
    objecting.length > 0 ? `open objections from ${objecting.join(', ')}` : 'no open objections';
  return `- Round ${round}: ${round === 1 ? `${files.length} independent analyses` : objections}.`;
}

function reviewLine(idea: Idea, round: number): string | undefined {
  const authors = idea.folder.authors(idea.prompt.participants);
  if (!authors.some((agent) => idea.folder.roundFile('review', round, agent))) {
    return undefined;
  }
  const findings = findingsOfRound(idea, round);
  const counts = SEVERITIES.flatMap((tag) => {
    const count = findings.filter(({ severity }) => severity === tag).length;
    return count > 0 ? [`${count} ${tag}`] : [];
  });
  return `- Review round ${round}: ${counts.join(', ') || 'no findings'}.`;
}

const upTo = (last: number): number[] => Array.from({ length: last }, (_, index) => index + 1);
