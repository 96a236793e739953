import { readdirSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { statOf } from '../system/confined.js';
import type { Repository } from '../system/git-repository.js';
import type { Git } from '../system/git.js';
import { SCRATCH_DIR } from '../system/scratch.js';
import { IgnoreRules } from './ignore-rules.js';

/** The project's files and links as they are now: tracked and untracked, but not ignored. */
export async function projectFiles(
  root: string,
  repository: Repository | undefined,
): Promise<Map<string, Stats>> {
  const files = new Map<string, Stats>();
  const isReal = realFolders(root);

  async function add(paths: readonly string[], from: string): Promise<void> {
    for (const listed of paths) {
      const path = from + listed.replace(/\/$/, '');
      if (path.startsWith(`${SCRATCH_DIR}/`) || !isReal(dirname(path))) continue;
      const stats = statOf(`${root}/${path}`);
      if (stats?.isFile() || stats?.isSymbolicLink()) files.set(path, stats);
      // git lists a submodule or a nested repository as one entry.
      else if (repository && stats && statOf(join(root, path, '.git'))) {
        await add(await listedBy(repository.git.at(join(root, path))).catch(() => []), `${path}/`);
      }
    }
  }

  const isOwn = repository && !(await isIgnoredWhole(repository));
  await add(isOwn ? await listedBy(repository.git.at(root)) : walk(root), '');
  return files;
}

export interface TreeEntry {
  mode: string;
  id: string;
}

export const LINK_MODE = '120000';

/** The project's files and links at a commit. Submodules are not among them. */
export async function commitFiles(
  { git, prefix }: Repository,
  commit: string,
): Promise<Map<string, TreeEntry>> {
  const files = new Map<string, TreeEntry>();
  const scope = prefix ? ['--', prefix] : [];
  for (const line of await git.list(['ls-tree', '-r', '-z', commit, ...scope])) {
    const tab = line.indexOf('\t');
    const [mode = '', type, id = ''] = line.slice(0, tab).split(' ');
    if (type === 'blob') files.set(line.slice(tab + 1 + prefix.length), { mode, id });
  }
  return files;
}

function listedBy(git: Git): Promise<string[]> {
  return git.list(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
}

/** A project in an ignored folder of some repository, such as a home of dotfiles, is on its own. */
async function isIgnoredWhole({ git, prefix }: Repository): Promise<boolean> {
  return prefix !== '' && (await git.attempt(['check-ignore', '-q', `./${prefix}`])).ok;
}

/** The index may still list files under a folder that has since become a link. */
function realFolders(root: string): (folder: string) => boolean {
  const known = new Map([['.', true]]);
  return function isReal(folder): boolean {
    const real =
      known.get(folder) ??
      (isReal(dirname(folder)) && statOf(join(root, folder))?.isDirectory() === true);
    known.set(folder, real);
    return real;
  };
}

function walk(root: string, folder = '', rules = new IgnoreRules()): string[] {
  rules.load(root, folder);
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = folder ? `${folder}/${entry.name}` : entry.name;
    if (entry.name === '.git' || rules.ignores(path, entry.isDirectory())) return [];
    return entry.isDirectory() ? walk(root, path, rules) : [path];
  });
}
