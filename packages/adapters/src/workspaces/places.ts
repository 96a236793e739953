import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { isUnder } from '../system/confined.js';
import { markOwner } from '../system/exclusive.js';
import { gitRoot } from '../system/git-repository.js';
import type { Env } from '../system/git.js';

export const COPIES_PREFIX = 'plenum-copies-';
export const WORKTREE_PREFIX = 'plenum-worktree-';
export const OWNER_FILE = 'owner';
/** Names the project that a folder of copies was made for. */
export const PROJECT_FILE = 'project';

/** Where disposable copies go: never in a checkout, which git would find from inside them. */
export function temporaryDir(root: string | undefined, env: Env): string {
  return firstOutside(root, [env.TMPDIR, tmpdir(), '/tmp', '/var/tmp']) ?? tmpdir();
}

/** Where worktrees go. They hold paid work, so the place should survive a restart. */
export function stateDir(root: string, env: Env): string {
  const state = env.XDG_STATE_HOME ?? (env.HOME && join(env.HOME, '.local/state'));
  const dir = state && isAbsolute(state) ? join(state, 'plenum') : undefined;
  try {
    if (dir === undefined || isUnder(dir, [root])) return temporaryDir(root, env);
    mkdirSync(dir, { recursive: true });
    return dir;
  } catch {
    return temporaryDir(root, env);
  }
}

/** A new folder that only the user can enter, marked as this process's. */
export function makeHolder(parent: string, prefix: string): string {
  mkdirSync(parent, { recursive: true });
  const holder = realpathSync(mkdtempSync(join(parent, prefix)));
  markOwner(join(holder, OWNER_FILE));
  return holder;
}

/** A new temporary folder for copies. `plenum clean` finds it if this process is killed. */
export function holderOfCopies(root: string | undefined, env: Env): string {
  const holder = makeHolder(temporaryDir(root, env), COPIES_PREFIX);
  writeFileSync(join(holder, PROJECT_FILE), root ?? '');
  return holder;
}

function firstOutside(root: string | undefined, dirs: (string | undefined)[]): string | undefined {
  const isOutside = (dir: string): boolean => !isUnder(resolve(dir), root ? [root] : []);
  return dirs.find((dir) => dir && isOutside(dir) && gitRoot(dir) === undefined);
}
