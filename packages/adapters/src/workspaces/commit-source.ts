import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { sha256 } from '@plenum/core';
import { linkStaysInside, makeWayFor } from '../system/confined.js';
import { encodeNames } from '../system/file-names.js';
import type { Repository } from '../system/git-repository.js';
import { LINK_MODE, SUBMODULE_MODE, treeEntries } from './project-files.js';
import type { Source } from './sources.js';
import { leftOutBySparse } from './sparse.js';
import { findSubmodule, missingSubmodule, type Store } from './submodules.js';

const PLAIN = ['core.sparseCheckout=false', 'core.fsmonitor=false', 'core.splitIndex=false'];

/** The repository's commit, or that of a submodule in it. */
interface Tree {
  store: Store;
  commit: string;
  /** The way from the top of the repository: empty, or ending in `/`. */
  from: string;
}

/** The project as a checkout of a commit holds it, with the submodules that are on disk. */
export async function commitSource(repository: Repository, commit: string): Promise<Source> {
  const { git, gitDir, prefix } = repository;
  const leftOut = await leftOutBySparse(repository);
  const stamps = new Map<string, string>();
  const trees = new Map<string, Tree>();
  const warnings: string[] = [];

  async function add(tree: Tree): Promise<void> {
    const entries = await treeEntries(tree.store.git, tree.commit);
    // Other attributes can make other bytes of the same blob.
    const rules = entries.filter(({ path }) => basename(path) === '.gitattributes');
    const attributes = sha256(JSON.stringify(rules));
    for (const entry of entries) {
      const { mode, id } = entry;
      const fromTop = tree.from + entry.path;
      if (!fromTop.startsWith(prefix) || leftOut.get(fromTop) === id) continue;
      const path = fromTop.slice(prefix.length);
      if (mode === SUBMODULE_MODE) {
        const store = await findSubmodule(tree.store, tree.commit, entry);
        if (store) await add({ store, commit: id, from: `${fromTop}/` });
        else warnings.push(missingSubmodule(path));
        continue;
      }
      const target = mode === LINK_MODE ? await tree.store.git.run(['cat-file', 'blob', id]) : '';
      if (!linkStaysInside(path, target)) continue;
      stamps.set(path, `${mode} ${id} ${attributes}`);
      trees.set(path, tree);
    }
  }

  async function write(paths: readonly string[], dir: string): Promise<string[]> {
    // The attributes of the folders above a project apply to it, so git needs its whole path.
    const top = prefix ? `${dir}.top` : dir;
    for (const tree of new Set(trees.values())) {
      const own = paths.filter((path) => trees.get(path) === tree);
      const inTree = own.map((path) => (prefix + path).slice(tree.from.length));
      if (own.length > 0) await checkOut(tree, inTree, join(top, tree.from), `${dir}.index`);
    }
    if (!prefix) return [];
    for (const path of paths) {
      renameSync(encodeNames(join(top, prefix, path)), encodeNames(makeWayFor(dir, path)));
    }
    rmSync(top, { recursive: true, force: true });
    return [];
  }

  await add({ store: { git, checkout: git.dir, gitDirs: [gitDir] }, commit, from: '' });
  return { stamps, warnings, write };
}

/** Through an index of its own, so that git applies the filters and line endings. */
async function checkOut({ store, commit }: Tree, paths: string[], dir: string, index: string) {
  mkdirSync(dir, { recursive: true });
  const env = { GIT_DIR: store.gitDirs[0], GIT_WORK_TREE: dir, GIT_INDEX_FILE: index };
  const git = store.git.at(dir).with(PLAIN, env);
  try {
    await git.run(['read-tree', '--no-recurse-submodules', commit]);
    await git.feed(['checkout-index', '-f'], paths);
  } finally {
    rmSync(index, { force: true });
  }
}
