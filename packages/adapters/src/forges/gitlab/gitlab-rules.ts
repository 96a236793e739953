import { matchesRule } from '../rule-pattern.js';
import type { Project } from './gitlab-api.js';

export const DEVELOPER = 30;
export const MAINTAINER = 40;

/** The values of `detailed_merge_status` that GitLab replaces by itself in a moment. */
export const STILL_CHECKING = ['unchecked', 'checking', 'preparing', 'approvals_syncing'];

const REASONS: Partial<Record<string, string>> = {
  conflict: 'It conflicts with its target branch',
  not_approved: 'It lacks a required approval',
  discussions_not_resolved: 'It has unresolved threads',
  draft_status: 'It is a draft',
  ci_still_running: 'Its pipeline is still running',
  ci_must_pass: 'Its pipeline must pass',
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

/** A train runs only on pipelines of merged results, whatever its own setting says. */
export function hasMergeTrain(project: Project): boolean {
  return project.merge_trains_enabled === true && project.merge_pipelines_enabled !== false;
}

export interface PushRule {
  author_email_regex?: string | null;
  /** The author must be a user of the server. */
  member_check?: boolean | null;
}

export function refusesAuthor(rule: PushRule, email: string): boolean {
  return rule.member_check === true || matchesRule(rule.author_email_regex ?? '', email) === false;
}

/** Notes on the steps that the project's settings leave to a person. */
export function gitlabRules(
  project: Project,
  level: number | undefined,
  base: { name: string; can_push?: boolean; developers_can_merge?: boolean } | undefined,
  approvalRules: readonly { approvals_required: number }[],
): string[] {
  const mayNotMerge = level === DEVELOPER && base?.can_push === false && !base.developers_can_merge;
  return [
    hasMergeTrain(project)
      ? 'The project has a merge train, which decides when and how a merge request is merged.'
      : forbidsMergeCommits(project),
    project.only_allow_merge_if_pipeline_succeeds && 'A merge waits for its pipeline.',
    mayNotMerge && `${base.name} is protected, so a maintainer must merge.`,
    approvalRules.some((rule) => rule.approvals_required > 0) &&
      'The project requires approvals, and one token gives one at most.',
  ].filter((note) => typeof note === 'string');
}
