import { plural } from '@plenum/core';
import { ForgeError, unless } from '../http.js';
import type { GiteaApi } from './gitea-api.js';

interface Repository {
  full_name: string;
  parent?: { full_name: string } | null;
  archived: boolean;
  has_pull_requests: boolean;
  allow_merge_commits: boolean;
  permissions: { push: boolean };
}

/** All of a branch's protection that someone who is no admin may read. */
interface Branch {
  required_approvals: number;
  enable_status_check: boolean;
  user_can_merge: boolean;
}

export function repositoryOf({ call }: GiteaApi): Promise<Repository> {
  return call<Repository>('GET', '');
}

export function branchOf({ call }: GiteaApi, name: string): Promise<Branch | undefined> {
  return unless([404], call<Branch>('GET', `/branches/${encodeURIComponent(name)}`));
}

/**
 * Notes on the steps that the repository's settings leave to a person. `source` has the branches.
 */
export async function giteaRules(api: GiteaApi, name: string, source: GiteaApi): Promise<string[]> {
  const repository = await repositoryOf(api);
  const { permissions } = source === api ? repository : await repositoryOf(source);
  if (repository.archived || !permissions.push) {
    throw new ForgeError(403, 'The repository is archived, or the token may not write to it.');
  }
  if (!repository.has_pull_requests) {
    throw new ForgeError(403, "Pull requests are turned off in the repository's settings.");
  }
  const branch = await branchOf(api, name);
  const approvals = branch?.required_approvals ?? 0;
  return [
    !repository.allow_merge_commits && 'Merge commits are disabled, so a person must merge.',
    approvals > 0 &&
      `${name} requires ${plural(approvals, 'approval')}, which the account that opens a pull request cannot give.`,
    branch?.enable_status_check && `A merge into ${name} waits for its status checks.`,
    repository.permissions.push &&
      branch?.user_can_merge === false &&
      `The token's account may not merge into ${name}, so a person must merge.`,
  ].filter((note) => typeof note === 'string');
}
