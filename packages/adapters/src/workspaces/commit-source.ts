import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sha256 } from '@plenum/core';
import { cached } from '../system/cache.js';
import { linkStaysInside, makeWayFor } from '../system/confined.js';
import { encodeNames } from '../system/file-names.js';
import type { Repository } from '../system/git-repository.js';
import { ON_ALL_CORES } from '../system/git.js';
import { LINK_MODE, SUBMODULE_MODE, treeEntries, type TreeEntry } from './project-files.js';
import type { Source } from './sources.js';
import { leftOutBySparse } from './sparse.js';
import { findSubmodule, missingSubmodule, type Store } from './submodules.js';

const PLAIN = ['core.sparseCheckout=false', 'core.fsmonitor=false', 'core.splitIndex=false'];

type StoredFile = TreeEntry & { path: string };

/** The files of the repository, or of a submodule in it. */
interface Tree {
  store: Store;
  /** Its path from the top of the repository: empty, or ending in `/`. */
  from: string;
  /** Its `.gitattributes` files, as lines of an index. */
  rules: string[];
  /**
   * A file's stamp: its mode, its blob and its attributes, since those can change the bytes on
   * disk.
   */
  stampOf(file: StoredFile): string;
}

export function isAttributes(path: string): boolean {
  return path === '.gitattributes' || path.endsWith('/.gitattributes');
}

/** The project as a checkout of a commit holds it, with the submodules that are on disk. */
export async function commitSource(repository: Repository, commit: string): Promise<Source> {
  const { prefix } = repository;
  const leftOut = await leftOutBySparse(repository);
  const stamps = new Map<string, string>();
  const trees: Tree[] = [];
  const warnings: string[] = [];

  async function add(store: Store, head: string, from: string): Promise<void> {
    const entries = await treeEntries(store.git, head);
    const tree = treeOf(store, from, entries);
    trees.unshift(tree);
    for (const entry of entries) {
      const { mode, id } = entry;
      const fromTop = from + entry.path;
      if (!fromTop.startsWith(prefix) || leftOut.get(fromTop) === id) continue;
      const path = fromTop.slice(prefix.length);
      if (mode === SUBMODULE_MODE) {
        const inner = await findSubmodule(store, head, entry);
        if (inner) await add(inner, id, `${fromTop}/`);
        else warnings.push(missingSubmodule(path));
      } else if (
        mode !== LINK_MODE ||
        linkStaysInside(path, await store.git.run(['cat-file', 'blob', id]))
      ) {
        stamps.set(path, tree.stampOf(entry));
      }
    }
  }

  await add(storeOf(repository), commit, '');
  return { ...sourceOf(stamps, trees, prefix), warnings };
}

/**
 * A source of some stored files, stamped as a commit's are. The project must be the whole
 * repository.
 */
export function storedSource(repository: Repository, files: StoredFile[], rules: StoredFile[]) {
  const tree = treeOf(storeOf(repository), '', rules);
  const stamps = new Map<string, string>();
  for (const file of files) stamps.set(file.path, tree.stampOf(file));
  return sourceOf(stamps, [tree], '');
}

function storeOf({ git, gitDir }: Repository): Store {
  return { git, checkout: git.dir, gitDirs: [gitDir] };
}

function treeOf(store: Store, from: string, entries: readonly StoredFile[]): Tree {
  const rules = new Map(
    entries.filter(({ path }) => isAttributes(path)).map((it) => [dirname(it.path), it]),
  );
  const hashes = new Map<string, string>();
  const hashOf = (folder: string): string =>
    cached(hashes, folder, () => {
      const [above, own] = [folder === '.' ? '' : hashOf(dirname(folder)), rules.get(folder)];
      return own ? sha256(`${above} ${own.mode} ${own.id} ${own.path}`) : above;
    });
  return {
    store,
    from,
    rules: [...rules.values()].map(({ mode, id, path }) => `${mode} ${id}\t${path}`),
    // Unlike a template, `join` makes a string that does not keep git's whole listing in memory.
    stampOf: ({ mode, id, path }) => [mode, id, hashOf(dirname(path))].join(' '),
  };
}

/** In `trees`, a submodule comes before the tree that holds it. */
function sourceOf(stamps: Map<string, string>, trees: readonly Tree[], prefix: string) {
  async function write(paths: readonly string[], dir: string): Promise<string[]> {
    // The attributes of the folders above a project apply to it, so git needs its whole path.
    const top = prefix ? `${dir}.top` : dir;
    const treeAt = (path: string) => trees.find(({ from }) => (prefix + path).startsWith(from));
    for (const tree of trees.toReversed()) {
      const own = paths.filter((path) => treeAt(path) === tree);
      if (own.length === 0) continue;
      const inTree = own.map((path) => (prefix + path).slice(tree.from.length));
      const blobs = own.map((path) => stamps.get(path)?.split(' ', 2).join(' '));
      const lines = inTree.map((path, at) => `${blobs[at] ?? ''}\t${path}`);
      await checkOut(tree, lines, inTree, join(top, tree.from), `${dir}.index`);
    }
    if (!prefix) return [];
    for (const path of paths) {
      renameSync(encodeNames(join(top, prefix, path)), encodeNames(makeWayFor(dir, path)));
    }
    rmSync(top, { recursive: true, force: true });
    return [];
  }
  return { stamps, write };
}

/** Checks files out through a temporary index, so that git applies the filters and line endings. */
async function checkOut(tree: Tree, lines: string[], paths: string[], dir: string, index: string) {
  const { store, rules } = tree;
  mkdirSync(dir, { recursive: true });
  const env = { GIT_DIR: store.gitDirs[0], GIT_WORK_TREE: dir, GIT_INDEX_FILE: index };
  const git = store.git.at(dir).with([...PLAIN, ON_ALL_CORES], env);
  try {
    await git.run(['update-index', '-z', '--index-info'], {
      input: `${lines.concat(rules).join('\0')}\0`,
    });
    await git.feed(['checkout-index', '-f'], paths);
  } finally {
    rmSync(index, { force: true });
  }
}
