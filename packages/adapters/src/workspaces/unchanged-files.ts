import { join } from 'node:path';
import { statOf } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import { SCRATCH_DIR } from '../system/scratch.js';
import { isAttributes, StoredFiles, storedSource } from './commit-source.js';
import { eachListed, type Found, type IndexEntry, type Listed } from './project-files.js';
import { holdsAnyOf } from './stamps.js';

const PLAIN_MODE = '100644';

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
  const stored = new StoredFiles();
  const rest: Found[] = [];
  const [edited, converted, autocrlf = 'false'] = await Promise.all([
    git.list(['diff-files', '-z', '--name-only', '--ignore-submodules']),
    git.list(['ls-files', '-z', '--', CONVERTED]),
    git.find(['config', 'core.autocrlf']),
    eachListed(git, (entry) => {
      if (entry.mode !== undefined) stored.noteRules(entry);
      if (isPlainFile(entry)) stored.add(entry.path, entry);
      else rest.push(entry);
    }),
  ]);

  const { stamps, write } = storedSource(repository, stored);
  const differing = new Set([...edited, ...converted]);
  const allDiffer = autocrlf !== 'false' || edited.some(isAttributes);
  const differs = (path: string): boolean => allDiffer || differing.has(path);
  const [changed, unchanged] = stamps.split(differs, allDiffer ? undefined : holdsAnyOf(differing));
  for (const path of changed.keys()) rest.push({ path, mode: PLAIN_MODE });
  return { unchanged: { stamps: unchanged, write }, rest };
}

function isPlainFile(entry: Listed): entry is IndexEntry {
  return (
    entry.mode !== undefined &&
    entry.mode.startsWith('100') &&
    !(entry.isSkipped || entry.isAssumedUnchanged || entry.path.startsWith(`${SCRATCH_DIR}/`))
  );
}
