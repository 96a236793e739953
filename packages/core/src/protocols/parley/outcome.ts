import { textField } from '../../documents/frontmatter.js';
import { DISPOSITIONS, readListing } from './artifacts/dispositions.js';
import { FINAL, inProject, PROMPT, REPORT } from './paths.js';
import type { Idea } from './reading/idea.js';

/** How an idea ended. Paths are relative to the project. */
export interface IdeaOutcome {
  /** `final`: it ended with its design, as asked, or was sent back as `supersededBy`. */
  status: 'complete' | 'final' | 'abandoned';
  slug: string;
  /** The artifact to read first. */
  document: string;
  /** The implementation, which is left for the user to merge. */
  branch: string | null;
  commit: string | null;
  /** The checks that passed on that commit. */
  checks: string[];
  /** The reservations that participants signed with, each in its author's words. */
  reservations: { agent: string; text: string }[];
  /** Findings of the last review that were put off. */
  followUps: string[];
  supersededBy: string | null;
}

export function outcomeOf(idea: Idea): IdeaOutcome {
  const { slug, branch, record, folder, drafts, reviewConsensus } = idea;
  const status =
    record.status === 'complete' || record.status === 'abandoned' ? record.status : 'final';
  const { commit = null } = record.build;
  const checks = folder.all('checks').findLast((run) => run.passed && run.commit === commit);
  const deferred = reviewConsensus && readListing(reviewConsensus, DISPOSITIONS[1]);
  const prompt = folder.file(PROMPT)?.document;
  return {
    status,
    slug,
    document: inProject(slug, { complete: REPORT, final: FINAL, abandoned: PROMPT }[status]),
    branch: commit && branch.name,
    commit,
    checks: checks?.results.map(({ command }) => command) ?? [],
    reservations: drafts
      .flatMap(({ valid }) => valid)
      .filter(({ verdict }) => verdict === 'reserve')
      .map(({ agent, text }) => ({ agent, text: signoffNotes(text) })),
    followUps:
      deferred?.saysNone === false
        ? deferred.items.map((item) => item.replace(/^[-*+] /, '').trim())
        : [],
    supersededBy: (prompt && textField(prompt, 'superseded-by')) ?? null,
  };
}

/** The text of a signoff block after `Notes:`, or all but its heading if it has no such line. */
export function signoffNotes(block: string): string {
  return (/^Notes:(.*)/ms.exec(block)?.[1] ?? block.replace(/^#.*/, '')).trim();
}
