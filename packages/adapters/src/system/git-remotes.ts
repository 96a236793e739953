import type { Git } from './git.js';

/** The git settings that part a fork from its parent. Plenum writes them, and a user may. */
export const PUSH_REMOTE = 'plenum.pushRemote';
export const BASE_REMOTE = 'plenum.baseRemote';

export interface Remotes {
  /** Gets an idea's branches. */
  push: string;
  /** Has the base branch, and gets the requests. */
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
