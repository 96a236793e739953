import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { prose } from './prose.js';

export const FILES = 50_000;

export const nameOf = (file) => `src/part-${file % 50}/unit-${file % 2500}/file-${file}.txt`;

/** Fills the stage's repository, and has Plenum keep its copies and worktrees in `scratch`. */
export function largeRepository(stage, files) {
  const { cwd, env } = stage;
  const git = (...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8' });
  // Packing in the background would fall into a sample.
  git('config', 'gc.auto', '0');
  for (let file = 0; file < files; file++) stage.write(nameOf(file), prose(2000, file));
  stage.commit();
  git('repack', '-adq');
  const scratch = fs.mkdtempSync(path.join(cwd, '../scratch-'));
  env.TMPDIR = env.XDG_STATE_HOME = scratch;

  /** The time of one `git worktree add`. */
  function worktree() {
    const start = performance.now();
    git('worktree', 'add', '--quiet', '--detach', '../worktree');
    const elapsed = performance.now() - start;
    git('worktree', 'remove', '--force', '../worktree');
    return elapsed;
  }

  /** Large copies are removed after Plenum has ended, which must not slow the next sample. */
  async function copiesRemoved() {
    const dirs = [scratch, path.join(scratch, 'plenum')].filter((dir) => fs.existsSync(dir));
    const isDiscarded = (name) => name.endsWith('.discarded');
    while (dirs.some((dir) => fs.readdirSync(dir).some(isDiscarded))) await sleep(100);
  }

  return { git, scratch, worktree, copiesRemoved };
}
