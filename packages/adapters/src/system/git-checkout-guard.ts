import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeNames, encodeNames } from './file-names.js';
import { orUndefined } from './files.js';
import { dirtyPaths, gitPath } from './git-repository.js';
import type { Git } from './git.js';

/** How much of a checkout is held in memory. Past it, a tracked file is restored from the index. */
const HELD_BYTES = 128 * 2 ** 20;
const LARGEST_HELD = 16 * 2 ** 20;

interface SavedFile {
  name: string;
  file: string;
  stats: fs.Stats;
  bytes: Buffer | undefined;
}

/**
 * Runs a hook, and undoes what it did to the checkout's files. The user may save a file at the same
 * time, so a change counts as the hook's only if a second run changes that file again.
 */
export async function undoingEdits<T>(git: Git, hook: () => Promise<T>): Promise<T> {
  const [head, saved] = await Promise.all([git.commitOf('HEAD'), saveFiles(git)]);
  const result = await hook();
  const touched = saved.filter(wasTouched);
  // After a switch or a pull, the files differ because the user wanted them to.
  if (touched.length === 0 || head !== (await git.commitOf('HEAD'))) return result;

  const edits = [];
  for (const each of touched) {
    const [before, after] = [each.bytes ?? (await fromIndex(git, each.name)), bytesOf(each.file)];
    if (before && !after?.equals(before)) edits.push({ ...each, before, after });
  }
  if (edits.length === 0) return result;

  // Save the edited version too, in case of a crash or of a file that both the user and the hook
  // changed.
  const aside = await gitPath(git, 'plenum-undone');
  for (const { name, file, stats, before, after } of edits) {
    put(join(aside, name), after, stats.mode);
    put(file, before, stats.mode);
  }
  await hook();
  if (head !== (await git.commitOf('HEAD'))) return result;
  for (const { name, file, stats, before, after } of edits) {
    const again = bytesOf(file);
    const isUsers = again?.equals(before) === true;
    put(file, isUsers ? after : before, stats.mode);
    if (isUsers || (after && again?.equals(after))) put(join(aside, name), undefined, 0);
  }
  return result;
}

/** The tracked and untracked files. Uncommitted work comes first, as git has no copy of it. */
async function saveFiles(git: Git): Promise<SavedFile[]> {
  const [listing, dirty] = await Promise.all([
    git.attempt(['ls-files', '-zco', '--exclude-standard']),
    dirtyPaths(git),
  ]);
  const uncommitted = new Set(dirty.map(({ path }) => path));
  const names = new Set([...uncommitted, ...decodeNames(listing.bytes).split('\0')]);
  let room = HELD_BYTES;
  return [...names].flatMap((name) => {
    const file = join(git.dir, name);
    const stats = statsOf(file);
    if (!stats?.isFile()) return [];
    const bytes = stats.size <= Math.min(room, LARGEST_HELD) ? bytesOf(file) : undefined;
    room -= bytes?.length ?? 0;
    return bytes || !uncommitted.has(name) ? { name, file, stats, bytes } : [];
  });
}

function wasTouched({ file, stats }: SavedFile): boolean {
  const now = statsOf(file);
  return !now || (now.isFile() && (now.ctimeMs !== stats.ctimeMs || now.size !== stats.size));
}

async function fromIndex(git: Git, name: string): Promise<Buffer | undefined> {
  const { ok, bytes } = await git.attempt(['cat-file', '--filters', `:0:${name}`]);
  return ok ? bytes : undefined;
}

function put(file: string, bytes: Buffer | undefined, mode: number): void {
  if (!bytes) {
    fs.rmSync(encodeNames(file), { force: true });
    return;
  }
  fs.mkdirSync(encodeNames(dirname(file)), { recursive: true });
  fs.writeFileSync(encodeNames(file), bytes, { mode });
}

const statsOf = (file: string) => orUndefined(() => fs.lstatSync(encodeNames(file)));
const bytesOf = (file: string) => orUndefined(() => fs.readFileSync(encodeNames(file)));
