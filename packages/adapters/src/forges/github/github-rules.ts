import { plural } from '@plenum/core';
import { ForgeError, unless } from '../http.js';
import type { Api } from './github-api.js';

/** What the repository's settings will leave to a person. */
export async function githubRules(
  api: Api,
  at: { owner: string; repo: string },
  branch: string,
): Promise<string[]> {
  const { data: repository } = await api('GET /repos/{owner}/{repo}', at);
  if (repository.archived || repository.permissions?.push === false) {
    throw new ForgeError(403, 'The repository is archived, or the token may not write to it.');
  }
  // Rules need a paid plan on a private repository, and a recent Enterprise server.
  const path = 'GET /repos/{owner}/{repo}/rules/branches/{branch}';
  const rules = await unless([403, 404], api(path, { ...at, branch, per_page: 100 }));
  const found = await unless(
    [403, 404],
    api('GET /repos/{owner}/{repo}/branches/{branch}', { ...at, branch }),
  );

  const byHand = 'so a person must merge';
  const plainRules = new Map([
    ['required_linear_history', `${branch} requires a linear history, ${byHand}.`],
    ['merge_queue', `${branch} has a merge queue, ${byHand}.`],
    ['required_status_checks', `A merge into ${branch} waits for its status checks.`],
  ]);
  const notes = (rules?.data ?? []).flatMap((rule) => {
    if (rule.type !== 'pull_request') return plainRules.get(rule.type) ?? [];
    const { required_approving_review_count: count = 0, allowed_merge_methods: methods } =
      rule.parameters ?? {};
    return [
      count > 0 &&
        `${branch} requires ${plural(count, 'approval')}, which the account that opens a pull request cannot give.`,
      methods?.includes('merge') === false && `${branch} takes no merge commits, ${byHand}.`,
    ].filter((note) => note !== false);
  });
  if (notes.length === 0 && found?.data.protected) {
    notes.push(`${branch} is protected, so a merge may need a person's approval.`);
  }
  if (repository.allow_merge_commit === false) notes.push(`Merge commits are disabled, ${byHand}.`);
  return notes;
}
