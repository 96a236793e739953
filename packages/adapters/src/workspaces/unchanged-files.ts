import { join } from 'node:path';
import { statOf } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import { SCRATCH_DIR } from '../system/scratch.js';
import { isAttributes, storedSource } from './commit-source.js';
import { listedBy, type IndexEntry, type Listed } from './project-files.js';

/** About 1,000 files. With fewer, copying them takes less time than asking git. */
const SMALLEST_INDEX_BYTES = 100_000;
/** Whatever the user has set, git must look at each file, and at its mode too. */
const THOROUGH = ['fsmonitor=false', 'fileMode=true', 'trustctime=true', 'checkStat=default'];
const CONVERTED = ':(exclude,attr:!text !crlf !eol !filter !ident !working-tree-encoding)';

/**
 * Splits a large project into the files that git has stored byte for byte, and the `rest`. git
 * writes the first kind faster than they can be copied, and a copy can keep them when it moves to a
 * commit.
 */
export async function splitOffUnchanged(repository: Repository) {
  const { gitDir, prefix } = repository;
  if (prefix || (statOf(join(gitDir, 'index'))?.size ?? 0) < SMALLEST_INDEX_BYTES) return undefined;
  const git = repository.git.with(THOROUGH.map((setting) => `core.${setting}`));
  const [listed, edited, converted, autocrlf = 'false'] = await Promise.all([
    listedBy(git),
    git.list(['diff-files', '-z', '--name-only', '--ignore-submodules']),
    git.list(['ls-files', '-z', '--', CONVERTED]),
    git.find(['config', 'core.autocrlf']),
  ]);
  if (autocrlf !== 'false' || edited.some(isAttributes)) return { rest: listed };

  const differing = new Set([...edited, ...converted]);
  const isUnchanged = (entry: Listed): entry is IndexEntry =>
    entry.mode !== undefined &&
    entry.mode.startsWith('100') &&
    !(entry.isSkipped || entry.isAssumedUnchanged || differing.has(entry.path)) &&
    !entry.path.startsWith(`${SCRATCH_DIR}/`);
  const rules = listed.filter(
    (it): it is IndexEntry => it.mode !== undefined && isAttributes(it.path),
  );
  return {
    unchanged: storedSource(repository, listed.filter(isUnchanged), rules),
    rest: listed.filter((entry) => !isUnchanged(entry)),
  };
}
