import { ForgeError } from '../http.js';
import type { Project } from './gitlab-api.js';

const DEVELOPER = 30;

/** The values of `detailed_merge_status` that GitLab replaces by itself in a moment. */
export const STILL_CHECKING = ['unchecked', 'checking', 'preparing', 'approvals_syncing'];

const REASONS: Partial<Record<string, string>> = {
  conflict: 'It conflicts with its target branch',
  not_approved: 'It lacks a required approval',
  discussions_not_resolved: 'It has unresolved threads',
  draft_status: 'It is a draft',
  ci_still_running: 'Its pipeline is still running',
  ci_must_pass: 'Its pipeline must pass',
  need_rebase: 'The project wants it rebased',
  requested_changes: 'A reviewer has requested changes',
};

export function mergeStatusReason(status: string): string {
  return `${REASONS[status] ?? 'GitLab holds it back'} (${status}).`;
}

/** Squashing and fast-forwarding are the project's choice, and would lose who wrote what. */
export function forbidsMergeCommits({ merge_method, squash_option }: Project): string | undefined {
  if (merge_method === 'ff') return 'The project only fast-forwards, so a person must merge.';
  if (squash_option === 'always') return 'The project always squashes, so a person must merge.';
  return undefined;
}

/** What the project's settings will leave to a person. */
export function gitlabRules(
  project: Project,
  base: { name: string; can_push?: boolean; developers_can_merge?: boolean } | undefined,
  approvalRules: readonly { approvals_required: number }[],
): string[] {
  const levels = Object.values(project.permissions ?? {}).flatMap((it) => it?.access_level ?? []);
  const level = levels.length > 0 ? Math.max(...levels) : undefined;
  if (project.archived || (level ?? DEVELOPER) < DEVELOPER) {
    throw new ForgeError(403, 'The project is archived, or the token is below the Developer role.');
  }
  const mayNotMerge = level === DEVELOPER && base?.can_push === false && !base.developers_can_merge;
  return [
    forbidsMergeCommits(project),
    project.merge_method === 'rebase_merge' &&
      'The project wants a branch rebased before it merges, which Plenum never does.',
    project.only_allow_merge_if_pipeline_succeeds && 'A merge waits for its pipeline.',
    mayNotMerge && `${base.name} is protected, so a maintainer must merge.`,
    approvalRules.some((rule) => rule.approvals_required > 0) &&
      'The project requires approvals, and one token gives one at most.',
  ].filter((note) => typeof note === 'string');
}
