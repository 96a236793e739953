import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Subject, SubjectFile, View } from '@plenum/core';
import { isUnder } from '../system/confined.js';
import { encodeNames } from '../system/file-names.js';
import { commitSource, isAttributes } from '../workspaces/commit-source.js';
import { LINK_MODE, SUBMODULE_MODE, type TreeEntry } from '../workspaces/project-files.js';
import { isPlainText, sizesOf } from '../workspaces/content.js';
import { isAgentSetting, isInstruction } from '../workspaces/instructions.js';
import { entriesForAgents } from './instructions.js';
import type { GitProject } from './project.js';
import type { Secrets } from './rules.js';
import { entriesWhere, isSameEntry, newIndex } from './states.js';
import type { Comparison, Entries, State } from './states.js';

/** A view is stored with its run, so its uncommitted files have a size limit. */
const MOST_OVERLAY_MIB = 32;
const EXECUTABLE_MODE = '100755';

type Listed = TreeEntry & { path: string };

/** Decides which paths a view hides or adds, beyond what differs from its commit. */
interface Exceptions {
  /** Whether a file that differs from the commit is left out. */
  isSecret(path: string): boolean;
  /** Whether a file that matches the commit is left out. */
  mustHide(path: string): boolean;
  /**
   * Whether a file that matches the commit goes into the overlay, since a workspace would withhold
   * it.
   */
  mustLay(path: string): boolean;
}

export async function viewsOf(
  project: GitProject,
  { base, head, anchor, trusted = base }: Omit<Comparison, 'title'>,
  secrets: Secrets,
  files: readonly SubjectFile[],
): Promise<NonNullable<Subject['views']>> {
  const { prefix } = project.repository;
  const [before, after] = await Promise.all([base.entries(), head.entries()]);
  const forAgents = await entriesForAgents(project, await trusted.entries(), after);
  for (const { path } of files) {
    if (isSameEntry(after.get(prefix + path), forAgents.get(prefix + path))) continue;
    project.warnings.add(`${path} can instruct agents, so their workspace lacks its new version.`);
  }

  const exceptions = exceptionsOf(secrets, files);
  const under = (state: State): State => (state.commit === null ? anchor : state);
  const agentsView = await viewOf(project, under(head), forAgents, exceptions);
  const hidden = [...agentsView.hidden, ...(await instructionsInSubmodules(project, under(head)))];
  return {
    head: await viewOf(project, under(head), after, exceptions),
    base: await viewOf(project, under(base), before, exceptions),
    forAgents: { ...agentsView, hidden },
  };
}

/**
 * A workspace follows the checkout's `.plenumignore`, which the change may have edited. These
 * exceptions make a view follow the base's.
 */
function exceptionsOf(secrets: Secrets, files: readonly SubjectFile[]): Exceptions {
  const changed = new Map(files.map(({ path, skipped }) => [path, skipped === 'secret']));
  const isSecret = (path: string): boolean => changed.get(path) ?? secrets.has(path);
  return {
    isSecret,
    mustHide: (path) => (changed.has(path) || !secrets.matchesCheckout) && isSecret(path),
    mustLay: (path) => changed.has(path) && secrets.onlyCheckoutHas(path),
  };
}

/** A view of `wanted`: the commit of `under`, plus an overlay of the files that differ. */
async function viewOf(project: GitProject, under: State, wanted: Entries, exceptions: Exceptions) {
  const { repository, warnings } = project;
  const present = await under.entries();
  const hidden: string[] = [];
  const differing: Listed[] = [];
  function compare(fromTop: string, old?: TreeEntry, entry?: TreeEntry): void {
    if (!fromTop.startsWith(repository.prefix)) return;
    const path = fromTop.slice(repository.prefix.length);
    const stays = isSameEntry(old, entry) && !exceptions.mustLay(path);
    if ((stays && !exceptions.mustHide(path)) || project.isOwn(path)) return;
    if (stays || !entry || exceptions.isSecret(path)) hidden.push(path);
    else {
      const isSubmodule = entry.mode === SUBMODULE_MODE;
      if (old && (old.mode === SUBMODULE_MODE) !== isSubmodule) hidden.push(path);
      if (!isSubmodule) differing.push({ mode: entry.mode, id: entry.id, path });
      else warnings.add(`Workspaces hold the submodule ${path} as it is committed, if at all.`);
    }
  }
  present.forEach((old, path) => compare(path, old, wanted.get(path)));
  wanted.forEach((entry, path) => {
    if (!present.has(path)) compare(path, undefined, entry);
  });
  const { commit } = under;
  const tooLarge = await overTheLimit(project, differing);
  const fitting = differing.filter(({ path }) => !tooLarge.has(path));
  return {
    source: commit === null ? { type: 'empty' } : { type: 'commit', commit },
    hidden: [...hidden, ...tooLarge],
    ...(await overlayOf(project, fitting, wanted)),
  } satisfies View;
}

/** The files to leave out so that the rest fit the limit. The largest go first. */
async function overTheLimit({ repository, warnings }: GitProject, files: readonly Listed[]) {
  const sizes = await sizesOf(
    repository.git,
    files.map(({ id }) => id),
  );
  const sizeOf = ({ id }: Listed): number => sizes.get(id) ?? 0;
  const paths = new Set<string>();
  let room = MOST_OVERLAY_MIB * 2 ** 20;
  for (const file of [...files].sort((a, b) => sizeOf(a) - sizeOf(b))) {
    room -= sizeOf(file);
    if (room >= 0) continue;
    paths.add(file.path);
    warnings.add(
      `Workspaces lack ${file.path}: they hold only ${MOST_OVERLAY_MIB} MiB of uncommitted files.`,
    );
  }
  return paths;
}

/** Checked out by git, so that they have the line endings and filters of the files around them. */
async function overlayOf(project: GitProject, listed: readonly Listed[], wanted: Entries) {
  if (listed.length === 0) return {};
  const { git, prefix, gitDir } = project.repository;
  const dir = project.newFolder();
  const env = { ...newIndex(project), GIT_DIR: gitDir, GIT_WORK_TREE: dir };
  const paths = listed.map(({ path }) => prefix + path);
  const chosen = new Set(paths);
  const index = entriesWhere(wanted, (path) => chosen.has(path) || isAttributes(path)).map(
    ([path, { mode, id }]) => `${mode} ${id}\t${path}\0`,
  );
  // Without links, git writes each as a file that holds its target.
  const run = (args: string[], input: string) =>
    git.run(['-C', dir, '-c', 'core.symlinks=false', ...args], { env, input });
  await run(['update-index', '-z', '--index-info'], index.join(''));
  await run(['checkout-index', '-f', '-z', '--stdin'], paths.join('\0'));

  const read = listed.map(({ path, mode }) => {
    const bytes = readFileSync(encodeNames(join(dir, prefix, path)));
    const kind = mode === LINK_MODE ? 'links' : isPlainText(bytes) ? 'files' : 'bytes';
    return { path, kind, content: bytes.toString(kind === 'bytes' ? 'base64' : 'utf8') };
  });
  const all = (kind: string) =>
    Object.fromEntries(read.filter((it) => it.kind === kind).map((it) => [it.path, it.content]));
  const executable = listed.filter(({ mode }) => mode === EXECUTABLE_MODE).map(({ path }) => path);
  return { files: all('files'), bytes: all('bytes'), links: all('links'), executable };
}

/**
 * The instructions and agent settings inside submodules. They are hidden, since a change can point
 * a submodule at any commit.
 */
async function instructionsInSubmodules(
  { repository }: GitProject,
  state: State,
): Promise<string[]> {
  const { prefix } = repository;
  const submodules = entriesWhere(
    await state.entries(),
    (path, { mode }) => mode === SUBMODULE_MODE && path.startsWith(prefix),
  ).map(([path]) => path.slice(prefix.length));
  if (submodules.length === 0 || state.commit === null) return [];
  // Drop the temporary object folder, so that git finds each submodule's own objects.
  const git = repository.git.at(repository.git.dir);
  const { stamps } = await commitSource({ ...repository, git }, state.commit);
  return [...stamps.keys()].filter(
    (path) => isUnder(path, submodules) && (isInstruction(path) || isAgentSetting(path)),
  );
}
