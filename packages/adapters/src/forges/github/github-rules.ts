import { plural } from '@plenum/core';
import { allPages, unless } from '../http.js';
import { matchesRule } from '../rule-pattern.js';
import type { Answer, GithubApi } from './github-api.js';

const RULES = 'GET /repos/{owner}/{repo}/rules/branches/{branch}';
const BY_HAND = 'so a person must merge';

type Rules = Answer<typeof RULES>;
type Repository = Pick<GithubApi, 'api' | 'at'>;

/** Rules need a paid plan on a private repository, and a recent Enterprise server. */
export async function branchRules({ api, at }: Repository, branch: string): Promise<Rules> {
  const rules = allPages((page) => api(RULES, { ...at, branch, ...page }));
  return (await unless([403, 404], rules)) ?? [];
}

export function forbidsMergeCommits(rules: Rules, branch: string): string | undefined {
  if (rules.some(({ type }) => type === 'required_linear_history'))
    return `${branch} requires a linear history, ${BY_HAND}.`;
  const forbids = (rule: Rules[number]) =>
    rule.type === 'pull_request' &&
    rule.parameters?.allowed_merge_methods?.includes('merge') === false;
  return rules.some(forbids) ? `${branch} takes no merge commits, ${BY_HAND}.` : undefined;
}

export function refusesAuthor(rules: Rules, email: string): boolean {
  return rules.some((rule) => {
    if (rule.type !== 'commit_author_email_pattern' || !rule.parameters) return false;
    const { operator, pattern, negate = false } = rule.parameters;
    const matches = {
      starts_with: () => email.startsWith(pattern),
      ends_with: () => email.endsWith(pattern),
      contains: () => email.includes(pattern),
      regex: () => matchesRule(pattern, email),
    };
    return matches[operator]() === negate;
  });
}

/** Notes on the steps that the repository's settings leave to a person. */
export async function githubRules(
  { api, at }: Repository,
  branch: string,
  allowsMergeCommits = true,
): Promise<string[]> {
  const rules = await branchRules({ api, at }, branch);
  const found = await unless(
    [403, 404],
    api('GET /repos/{owner}/{repo}/branches/{branch}', { ...at, branch }),
  );
  const has = (wanted: string): boolean => rules.some(({ type }) => type === wanted);
  const approvals = Math.max(
    ...rules.map((rule) =>
      rule.type === 'pull_request' ? (rule.parameters?.required_approving_review_count ?? 0) : 0,
    ),
  );
  const disabled = !allowsMergeCommits && `Merge commits are disabled, ${BY_HAND}.`;
  const notes = [
    has('merge_queue')
      ? `${branch} has a merge queue, which decides when and how a pull request is merged.`
      : (forbidsMergeCommits(rules, branch) ?? disabled),
    has('required_status_checks') && `A merge into ${branch} waits for its status checks.`,
    approvals > 0 &&
      `${branch} requires ${plural(approvals, 'approval')}, which the account that opens a pull request cannot give.`,
  ].filter((note) => note !== false);
  if (notes.length === 0 && found?.data.protected) {
    notes.push(`${branch} is protected, so a merge may need a person's approval.`);
  }
  return notes;
}
