import type { Git } from './git.js';

/** The git settings that name a fork's remote and its parent's. Plenum or the user sets them. */
export const PUSH_REMOTE = 'plenum.pushRemote';
export const BASE_REMOTE = 'plenum.baseRemote';

export interface Remotes {
  /** The remote to which an idea's branches are pushed. */
  push: string;
  /** The remote that has the base branch and receives the pull requests. */
  base: string;
  /** Whether a setting names either. */
  isSet: boolean;
}

export async function remoteNames(git: Git): Promise<string[]> {
  return (await git.find(['remote']))?.split('\n') ?? [];
}

export async function findRemotes(git: Git): Promise<Remotes | undefined> {
  const names = await remoteNames(git);
  const usual = names.includes('origin') ? 'origin' : names[0];
  if (usual === undefined) return undefined;
  const [push, base] = await Promise.all(
    [PUSH_REMOTE, BASE_REMOTE].map(async (key) => {
      const named = await git.find(['config', key]);
      return names.find((name) => name === named);
    }),
  );
  return { push: push ?? usual, base: base ?? usual, isSet: (push ?? base) !== undefined };
}
