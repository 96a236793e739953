import { textField } from '../../../documents/frontmatter.js';
import { ruling } from '../machine/guards.js';
import { escalations } from '../machine/questions.js';
import { CONSENSUS, FINAL, PROMPT, roundDir, sameName } from '../paths.js';
import type { Verifier } from './verifier.js';

// The rules of Phases 1 to 4.

export function verifyQuorum(verifier: Verifier): void {
  const { record } = verifier.idea;
  const { policy, design, build, status } = record;
  if (policy.participants.length > 1 || status === 'abandoned') return;
  if (policy.soloException || ruling(record, escalations.solo) === 'solo') {
    verifier.warn(PROMPT, 'It runs under a solo exception, so nobody checks the work.');
  } else if ((design.final ?? build.implementer) !== undefined) {
    verifier.violation(PROMPT, 'It has fewer than two participants, and no solo exception.');
  }
}

export function verifyOwnership(verifier: Verifier): void {
  const seen = new Map<string, string>();
  for (const { stage, round, agent, file } of verifier.idea.folder.roundFiles()) {
    const author = textField(file.document, 'agent')?.match(/[^\s`"'@]+/)?.[0] ?? agent;
    if (!sameName(author, agent)) {
      verifier.violation(
        file.path,
        `It is the file of ${agent}, but says that ${author} wrote it.`,
      );
    }
    const idea = textField(file.document, 'idea') ?? verifier.idea.slug;
    if (!sameName(idea, verifier.idea.slug)) verifier.strictly(file.path, `It is about "${idea}".`);

    const place = `${stage}:${round}:${agent}`;
    const twin = seen.get(place);
    if (twin) verifier.violation(file.path, `${agent} has a second file in this round: ${twin}.`);
    seen.set(place, file.path);
  }
}

export function verifyRounds(verifier: Verifier): void {
  const { design, policy } = verifier.idea.record;
  const drafted = (design.draft ?? design.final) !== undefined;
  for (const round of new Set([1, ...verifier.idea.folder.rounds('design')])) {
    if (round >= design.round && !drafted) continue;
    const filed = verifier.idea.folder.filed('design', round).map(({ agent }) => agent);
    for (const agent of absent(verifier, policy.participants, filed)) {
      const path = `${roundDir(round)}/${agent}.md`;
      verifier.violation(path, `The idea went past round ${round} without a file from ${agent}.`);
    }
  }
}

export function verifyFinal(verifier: Verifier): void {
  const { folder, record, draft } = verifier.idea;
  const final = folder.file(FINAL);
  const building = record.build.implementer !== undefined;
  if (!final) {
    if (building) verifier.violation(FINAL, 'The implementation began, but there is no plan.');
    return;
  }
  // A fast FINAL.md is the draft itself, for as long as nothing is built on it.
  const concluded = building || record.design.concluded;
  if (draft?.file === final && record.design.final === undefined && !concluded) return;
  if (!draft) {
    verifier.violation(final.path, `It rests on no signed ${CONSENSUS}.`);
    return;
  }

  const { path } = draft.file;
  const isFormer = (agent: string): boolean => verifier.former.some((id) => sameName(id, agent));
  const signoffs = [...draft.valid, ...draft.blocks.filter(({ agent }) => isFormer(agent))];
  const signers = signoffs.map(({ agent }) => agent);
  for (const agent of absent(verifier, record.policy.participants, signers)) {
    verifier.violation(path, `${FINAL} was published without a signoff by ${agent} on this draft.`);
  }
  for (const { agent, verdict, line } of draft.valid) {
    if (verdict !== 'block') continue;
    verifier.violation(
      path,
      `${FINAL} was published over the block of ${agent} on line ${line + 1}.`,
    );
  }
}

/** Who of `owing` did not deliver. A replacement need not redo what its forerunner did. */
function absent(
  verifier: Verifier,
  owing: readonly string[],
  delivered: readonly string[],
): string[] {
  const forerunner = delivered.some((agent) => verifier.former.includes(agent));
  return owing.filter((it) => !delivered.includes(it) && !(forerunner && verifier.joinedLate(it)));
}
