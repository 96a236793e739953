import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '@plenum/core';
import { cached } from '../system/cache.js';
import { linkStaysInside, makeWayFor } from '../system/confined.js';
import { encodeNames } from '../system/file-names.js';
import type { Repository } from '../system/git-repository.js';
import { ON_ALL_CORES } from '../system/git.js';
import { eachInTree, LINK_MODE, SUBMODULE_MODE, type StoredFile } from './project-files.js';
import type { Source } from './sources.js';
import { leftOutBySparse } from './sparse.js';
import { folderOf, Packer, Stamps, unpack } from './stamps.js';
import { findSubmodule, missingSubmodule, type Store } from './submodules.js';

const PLAIN = ['core.sparseCheckout=false', 'core.fsmonitor=false', 'core.splitIndex=false'];

/** The files of the repository, or of a submodule in it. */
interface Tree {
  store: Store;
  /** Its path from the top of the repository: empty, or ending in `/`. */
  from: string;
  /** Its `.gitattributes` files, as lines of an index. */
  rules: string[];
}

export function isAttributes(path: string): boolean {
  return path === '.gitattributes' || path.endsWith('/.gitattributes');
}

/**
 * Collects the files of one tree. A file's stamp is its mode, its blob and its attributes, since
 * those can change the bytes on disk.
 */
export class StoredFiles {
  readonly #packer = new Packer();
  readonly #rules = new Map<string, string>();

  /** Must see every entry of the tree, added or not. */
  noteRules({ mode, id, path }: StoredFile): void {
    if (isAttributes(path)) this.#rules.set(folderOf(path), `${mode} ${id}\t${path}`);
  }

  add(inProject: string, { mode, id }: StoredFile): void {
    this.#packer.add(inProject, `${mode} ${id} `);
  }

  finish(inTree: (folder: string) => string = (folder) => folder) {
    const hashes = new Map<string, string>();
    const hashOf = (folder: string): string =>
      cached(hashes, folder, () => {
        const above = folder === '' ? '' : hashOf(folderOf(folder.slice(0, -1)));
        const own = this.#rules.get(folder);
        return own ? sha256(`${above} ${own}`) : above;
      });
    const stamps = this.#packer.finish((folder) => hashOf(inTree(folder)));
    return { stamps, rules: [...this.#rules.values()] };
  }
}

/** The project as a checkout of a commit holds it, with the submodules that are on disk. */
export async function commitSource(repository: Repository, commit: string): Promise<Source> {
  const { prefix } = repository;
  const leftOut = await leftOutBySparse(repository);
  let all = new Stamps();
  const trees: Tree[] = [];
  const warnings: string[] = [];

  async function add(store: Store, head: string, from: string): Promise<void> {
    const files = new StoredFiles();
    const special: [string, StoredFile][] = [];
    await eachInTree(store.git, head, (entry) => {
      files.noteRules(entry);
      const fromTop = from + entry.path;
      if (!fromTop.startsWith(prefix) || leftOut.get(fromTop) === entry.id) return;
      const path = fromTop.slice(prefix.length);
      if (entry.mode === SUBMODULE_MODE || entry.mode === LINK_MODE) special.push([path, entry]);
      else files.add(path, entry);
    });
    for (const [path, entry] of special) {
      if (entry.mode === SUBMODULE_MODE) {
        const inner = await findSubmodule(store, head, entry);
        if (inner) await add(inner, entry.id, `${from}${entry.path}/`);
        else warnings.push(missingSubmodule(path));
      } else if (linkStaysInside(path, await store.git.run(['cat-file', 'blob', entry.id]))) {
        files.add(path, entry);
      }
    }
    const { stamps, rules } = files.finish((folder) => (prefix + folder).slice(from.length));
    all = all.plus(stamps);
    trees.push({ store, from, rules });
  }

  await add(storeOf(repository), commit, '');
  return { stamps: all, write: writerOf(trees, prefix), warnings };
}

/** A source of some stored files. The project must be the whole repository. */
export function storedSource(repository: Repository, files: StoredFiles) {
  const { stamps, rules } = files.finish();
  return { stamps, write: writerOf([{ store: storeOf(repository), from: '', rules }], '') };
}

function storeOf({ git, gitDir }: Repository): Store {
  return { git, checkout: git.dir, gitDirs: [gitDir] };
}

/** In `trees`, a submodule comes before the tree that holds it. */
function writerOf(trees: readonly Tree[], prefix: string) {
  return async (files: Stamps, dir: string): Promise<string[]> => {
    // The attributes of the folders above a project apply to it, so git needs its whole path.
    const top = prefix ? `${dir}.top` : dir;
    const treeAt = (path: string) => trees.find(({ from }) => (prefix + path).startsWith(from));
    for (const tree of trees.toReversed()) {
      const own = [...files.folders]
        .filter(([folder]) => treeAt(folder) === tree)
        .map(([folder, packed]) => [(prefix + folder).slice(tree.from.length), packed] as const);
      if (own.length === 0) continue;
      await checkOut(tree, new Stamps(new Map(own)), join(top, tree.from), `${dir}.index`);
    }
    if (!prefix) return [];
    for (const path of files.keys()) {
      renameSync(encodeNames(join(top, prefix, path)), encodeNames(makeWayFor(dir, path)));
    }
    rmSync(top, { recursive: true, force: true });
    return [];
  };
}

/** Checks files out through a temporary index, so that git applies the filters and line endings. */
async function checkOut({ store, rules }: Tree, files: Stamps, dir: string, index: string) {
  function* inputOf(lineOf: (path: string, stamp: string) => string, more: string[] = []) {
    for (const [folder, packed] of files.folders) {
      const lines = unpack(packed).map(([name, stamp]) => lineOf(folder + name, stamp));
      yield `${lines.join('\0')}\0`;
    }
    for (const line of more) yield `${line}\0`;
  }
  const entryOf = (path: string, stamp: string): string =>
    `${stamp.slice(0, stamp.lastIndexOf(' '))}\t${path}`;

  mkdirSync(dir, { recursive: true });
  const env = { GIT_DIR: store.gitDirs[0], GIT_WORK_TREE: dir, GIT_INDEX_FILE: index };
  const git = store.git.at(dir).with([...PLAIN, ON_ALL_CORES], env);
  try {
    await git.run(['update-index', '-z', '--index-info'], { input: () => inputOf(entryOf, rules) });
    await git.run(['checkout-index', '-f', '-z', '--stdin'], { input: () => inputOf((it) => it) });
  } finally {
    rmSync(index, { force: true });
  }
}
