import { plural } from '@plenum/core';
import { ForgeError, unless } from '../http.js';
import type { GiteaApi } from './gitea-api.js';

interface Repository {
  archived: boolean;
  has_pull_requests: boolean;
  allow_merge_commits: boolean;
  permissions?: { push: boolean };
}

/** All of a branch's protection that someone who is no admin may read. */
export interface Branch {
  protected: boolean;
  required_approvals: number;
  enable_status_check: boolean;
  user_can_merge: boolean;
}

export function branchOf({ call }: GiteaApi, name: string): Promise<Branch | undefined> {
  return unless([404], call<Branch>('GET', `/branches/${encodeURIComponent(name)}`));
}

/** What the repository's settings will leave to a person. */
export async function giteaRules(api: GiteaApi, name: string): Promise<string[]> {
  const repository = await api.call<Repository>('GET', '');
  if (repository.archived || repository.permissions?.push === false) {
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
    branch?.user_can_merge === false &&
      `The token's account may not merge into ${name}, so a person must merge.`,
  ].filter((note) => typeof note === 'string');
}
