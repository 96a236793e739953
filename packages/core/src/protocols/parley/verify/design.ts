import { textField } from '../../../documents/frontmatter.js';
import { guards, ruling } from '../machine/guards.js';
import { escalations } from '../machine/questions.js';
import { CONSENSUS, FINAL, PROMPT, roundDir, sameName } from '../paths.js';
import type { Folder } from '../reading/folder.js';
import type { Verifier } from './verifier.js';

// The rules of Phases 1 to 4.

export function verifyQuorum({ record, warn, violation }: Verifier): void {
  const { policy, design, build, status } = record;
  if (policy.participants.length > 1 || status === 'abandoned') return;
  if (policy.soloException || ruling(record, escalations.solo) === 'solo') {
    warn(PROMPT, 'It runs under a solo exception, so nobody checks the work.');
  } else if ((design.final ?? build.implementer) !== undefined) {
    violation(PROMPT, 'It has fewer than two participants, and no solo exception.');
  }
}

export function verifyOwnership({ slug, folder, violation, violationIfStrict }: Verifier): void {
  const seen = new Map<string, string>();
  for (const { stage, round, agent, file } of folder.roundFiles()) {
    const author = textField(file.document, 'agent')?.match(/[^\s`"'@]+/)?.[0] ?? agent;
    if (!sameName(author, agent)) {
      violation(file.path, `It is the file of ${agent}, but says that ${author} wrote it.`);
    }
    const idea = textField(file.document, 'idea') ?? slug;
    if (!sameName(idea, slug)) violationIfStrict(file.path, `It is about "${idea}".`);

    const place = `${stage}:${round}:${agent}`;
    const twin = seen.get(place);
    if (twin) violation(file.path, `${agent} has a second file in this round: ${twin}.`);
    seen.set(place, file.path);
  }
}

export function verifyRounds({ folder, record, warn, violation }: Verifier): void {
  const { design } = record;
  if (guards.onUserPlan(record)) {
    warn(folder.userPlan?.path ?? PROMPT, "It is the user's own plan, and no round examined it.");
    return;
  }
  const drafted = (design.draft ?? design.final) !== undefined;
  for (const round of new Set([1, ...folder.rounds('design')])) {
    if (round >= design.round && !drafted) continue;
    const filed = folder.filed('design', round).map(({ agent }) => agent);
    for (const agent of absent(folder, filed)) {
      const path = `${roundDir(round)}/${agent}.md`;
      violation(path, `The idea went past round ${round} without a file from ${agent}.`);
    }
  }
}

export function verifyFinal({ folder, record, draft, violation }: Verifier): void {
  const final = folder.file(FINAL);
  const building = record.build.implementer !== undefined;
  if (!final) {
    if (building) violation(FINAL, 'The implementation began, but there is no plan.');
    return;
  }
  // A fast FINAL.md is the draft itself, for as long as nothing is built on it.
  const concluded = building || record.design.concluded;
  if (draft?.file === final && record.design.final === undefined && !concluded) return;
  if (!draft) {
    violation(final.path, `It rests on no signed ${CONSENSUS}.`);
    return;
  }

  const { path } = draft.file;
  const isFormer = (agent: string): boolean => formerOf(folder).some((id) => sameName(id, agent));
  const signoffs = [...draft.valid, ...draft.blocks.filter(({ agent }) => isFormer(agent))];
  const signers = signoffs.map(({ agent }) => agent);
  for (const agent of absent(folder, signers)) {
    violation(path, `${FINAL} was published without a signoff by ${agent} on this draft.`);
  }
  for (const { agent, verdict, line } of draft.valid) {
    if (verdict !== 'block') continue;
    violation(path, `${FINAL} was published over the block of ${agent} on line ${line + 1}.`);
  }
}

/**
 * The participants that did not deliver. A replacement need not redo the work of the agent it
 * replaced.
 */
function absent(folder: Folder, delivered: readonly string[]): string[] {
  const formerDelivered = formerOf(folder).some((agent) => delivered.includes(agent));
  const missing = folder.prompt.participants.filter((it) => !delivered.includes(it));
  return missing.filter((it) => !(formerDelivered && folder.joinedLate(it)));
}

/** Those that the user excluded or replaced. */
function formerOf({ authors, prompt }: Folder): string[] {
  return authors.filter((id) => !prompt.participants.includes(id));
}
