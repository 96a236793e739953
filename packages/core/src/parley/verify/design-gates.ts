import { textField } from '../../documents/frontmatter.js';
import { ruling } from '../machine/guards.js';
import { escalations } from '../machine/questions.js';
import { CONSENSUS, FINAL, PROMPT, roundDir, sameName } from '../paths.js';
import type { Audit } from './audit.js';

// The quality gates of Phases 1 to 4.

export function checkQuorum(audit: Audit): void {
  const { record } = audit.idea;
  const { policy, design, build, status } = record;
  if (policy.participants.length > 1 || status === 'abandoned') return;
  if (policy.soloException || ruling(record, escalations.solo) === 'solo') {
    audit.warn(PROMPT, 'It runs under a solo exception, so nobody checks the work.');
  } else if ((design.final ?? build.implementer) !== undefined) {
    audit.violation(PROMPT, 'It has fewer than two participants, and no solo exception.');
  }
}

export function checkOwnership(audit: Audit): void {
  const seen = new Map<string, string>();
  for (const { stage, round, agent, file } of audit.idea.folder.roundFiles()) {
    const author = textField(file.document, 'agent')?.match(/[^\s`"'@]+/)?.[0] ?? agent;
    if (!sameName(author, agent)) {
      audit.violation(file.path, `It is the file of ${agent}, but says that ${author} wrote it.`);
    }
    const idea = textField(file.document, 'idea') ?? audit.idea.slug;
    if (!sameName(idea, audit.idea.slug)) audit.strictly(file.path, `It is about "${idea}".`);

    const place = `${stage}:${round}:${agent}`;
    const twin = seen.get(place);
    if (twin) audit.violation(file.path, `${agent} has a second file in this round: ${twin}.`);
    seen.set(place, file.path);
  }
}

export function checkRounds(audit: Audit): void {
  const { design, policy } = audit.idea.record;
  const drafted = (design.draft ?? design.final) !== undefined;
  for (const round of new Set([1, ...audit.idea.folder.rounds('design')])) {
    if (round >= design.round && !drafted) continue;
    const filed = audit.idea.folder.filed('design', round).map(({ agent }) => agent);
    for (const agent of absent(audit, policy.participants, filed)) {
      const path = `${roundDir(round)}/${agent}.md`;
      audit.violation(path, `The idea went past round ${round} without a file from ${agent}.`);
    }
  }
}

export function checkFinal(audit: Audit): void {
  const { folder, record, draft } = audit.idea;
  const final = folder.file(FINAL);
  const building = record.build.implementer !== undefined;
  if (!final) {
    if (building) audit.violation(FINAL, 'The implementation began, but there is no plan.');
    return;
  }
  // A fast FINAL.md is the draft itself, for as long as nothing is built on it.
  const concluded = building || record.design.concluded;
  if (draft?.file === final && record.design.final === undefined && !concluded) return;
  if (!draft) {
    audit.violation(final.path, `It rests on no signed ${CONSENSUS}.`);
    return;
  }

  const { path } = draft.file;
  const isFormer = (agent: string): boolean => audit.former.some((id) => sameName(id, agent));
  const signoffs = [...draft.valid, ...draft.blocks.filter(({ agent }) => isFormer(agent))];
  const signers = signoffs.map(({ agent }) => agent);
  for (const agent of absent(audit, record.policy.participants, signers)) {
    audit.violation(path, `${FINAL} was published without a signoff by ${agent} on this draft.`);
  }
  for (const { agent, verdict, line } of draft.valid) {
    if (verdict !== 'block') continue;
    audit.violation(path, `${FINAL} was published over the block of ${agent} on line ${line + 1}.`);
  }
}

/** Who of `owing` did not deliver. A replacement need not redo what its forerunner did. */
function absent(audit: Audit, owing: readonly string[], delivered: readonly string[]): string[] {
  const forerunner = delivered.some((agent) => audit.former.includes(agent));
  return owing.filter((it) => !delivered.includes(it) && !(forerunner && audit.joinedLate(it)));
}
