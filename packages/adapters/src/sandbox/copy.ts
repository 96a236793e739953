import { existsSync, mkdirSync, renameSync, symlinkSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { InterruptedError, type View } from '@plenum/core';
import { makeWayFor, removeInside } from '../system/confined.js';
import { runProcess } from '../system/process.js';
import { projectWorkspace, type ProjectWorkspaceOptions } from '../workspaces/project-workspace.js';
import { HOME_DIR, TMP_DIR } from './execute.js';
import { startsWithDir, type Readable } from './readable.js';

// A command's own folder holds its copy of the project, its home and its temporary files.

const PACKAGE_SETTINGS = [
  ...['.npmrc', '.yarnrc', '.yarnrc.yml', '.netrc', '.gitconfig', '.m2/settings.xml'],
  ...['.pip/pip.conf', '.config/pip/pip.conf', '.cargo/config.toml', '.cargo/credentials.toml'],
];

export type Origin = ProjectWorkspaceOptions & { root: string };

/** Where the project lies in a command's folder. It keeps its name, which tools may read. */
export function projectDir({ root }: Origin): string {
  return join('project', basename(root));
}

export async function makeCopy(dir: string, view: View, origin: Origin, readable: Readable) {
  const workspace = projectWorkspace(origin);
  try {
    const { source } = view;
    const lease = await workspace.lend('the reproduction', { ...view, setup: undefined });
    // If the commit is gone, the workspace falls back to the current files and warns. Here that is
    // an error.
    const isOther = (warning: string) =>
      source.type === 'commit' && warning.startsWith(source.commit);
    if (lease.warnings.some(isOther)) throw new Error('Its commit is not in this repository.');
    renameSync(lease.dir, makeWayFor(dir, projectDir(origin)));
  } finally {
    await workspace.dispose();
  }
  for (const name of [HOME_DIR, TMP_DIR]) mkdirSync(join(dir, name));
  // Version managers look for their toolchains in `$HOME`.
  const { home, rules } = readable;
  const opened = rules.flatMap(({ path, open }) => (open ? path : []));
  const isOutermost = (path: string) =>
    !opened.some((it) => it !== path && startsWithDir(it, path));
  if (home) linkIntoHome(dir, home, opened.filter(isOutermost));
}

/**
 * Links the package managers' settings, logins included, into the home of an unsandboxed `setup`.
 * Returns a function that removes the links.
 */
export function lendSettings(dir: string, { home }: Readable): () => void {
  if (!home) return () => undefined;
  const files = PACKAGE_SETTINGS.map((name) => join(home, name)).filter((it) => existsSync(it));
  const links = linkIntoHome(dir, home, files);
  return () => links.forEach((link) => removeInside(dir, link));
}

function linkIntoHome(dir: string, home: string, paths: readonly string[]): string[] {
  return paths
    .filter((path) => startsWithDir(home, path))
    .map((path) => {
      const link = join(HOME_DIR, relative(home, path));
      symlinkSync(path, makeWayFor(dir, link));
      return link;
    });
}

/** `cp` keeps times and links, and shares blocks where the file system can. */
export async function duplicate(from: string, to: string, { env, signal }: Origin): Promise<void> {
  const { ending, exitCode, stderr, error } = await runProcess({
    ...{ command: 'cp', args: ['-a', from, to], signal },
    env: { PATH: `/usr/bin:/bin:${env.PATH ?? ''}` },
  });
  if (ending === 'aborted') throw new InterruptedError();
  if (exitCode !== 0) throw error ?? new Error(stderr.slice(-1000));
}
