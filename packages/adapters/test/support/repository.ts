import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from '@jest/globals';

export type Files = Record<string, string | Buffer>;

const scratches: string[] = [];
afterAll(() => {
  for (const dir of scratches) fs.rmSync(dir, { recursive: true, force: true });
});

export type Folder = ReturnType<typeof folderAt>;

export function folderAt(root: string, env: Record<string, string>) {
  const folder = {
    root,
    env,
    /** Runs git as the user. Plenum's own `env` has no identity. */
    git: (...args: string[]): string =>
      execFileSync('git', ['-c', 'user.name=User', '-c', 'user.email=user@example.com', ...args], {
        cwd: root,
        env,
        encoding: 'utf8',
        stdio: 'pipe',
      }).trimEnd(),
    write(files: Files, mode?: number): void {
      for (const [path, content] of Object.entries(files)) {
        fs.mkdirSync(dirname(join(root, path)), { recursive: true });
        fs.writeFileSync(join(root, path), content, { mode });
      }
    },
    commit(files: Files, message = 'Change files'): string {
      folder.write(files);
      folder.git('add', '-A');
      folder.git('commit', '-qm', message);
      return folder.git('rev-parse', 'HEAD');
    },
    read: (path: string): string => fs.readFileSync(join(root, path), 'utf8'),
    has: (path: string): boolean => !!fs.lstatSync(join(root, path), { throwIfNoEntry: false }),
    remove: (path: string): void => fs.rmSync(join(root, path), { recursive: true }),
    link: (path: string, target: string): void => fs.symlinkSync(target, join(root, path)),
    hook: (name: string, script: string): void =>
      folder.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` }, 0o755),
    at: (path: string) => folderAt(path.startsWith('/') ? path : join(root, path), env),
    /** Every file and link under it, sorted. */
    list(from = ''): string[] {
      const entries = fs.readdirSync(join(root, from), { withFileTypes: true });
      const paths = entries.flatMap((entry): string[] =>
        entry.isDirectory() ? folder.list(`${from}${entry.name}/`) : [from + entry.name],
      );
      return paths.sort();
    },
  };
  return folder;
}

/** A folder with spaces and accents in its path, and a home and a temporary folder of its own. */
export function scratchFolder(files: Files = {}): Folder {
  const base = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'plenum-test-')));
  scratches.push(base);
  const [root, HOME, TMPDIR] = ['mon projét', 'home', 'tmp'].map((name) => join(base, name));
  for (const dir of [root, HOME, TMPDIR]) fs.mkdirSync(dir);
  fs.writeFileSync(
    join(HOME, '.gitconfig'),
    '[user]\nuseConfigOnly = true\n[maintenance]\nauto = false\n[receive]\nautogc = false\n',
  );
  const git = execFileSync('/bin/sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const PATH = `${dirname(git)}:/usr/bin:/bin`;
  const folder = folderAt(root, { PATH, HOME, TMPDIR, GIT_CONFIG_NOSYSTEM: '1' });
  folder.write(files);
  return folder;
}

/** A repository on `main`, with `files` as its first commit unless there are none. */
export function scratchRepository(files: Files = { 'README.md': 'A project.\n' }): Folder {
  const folder = scratchFolder();
  folder.git('init', '-q', '--template=', '-b', 'main');
  if (Object.keys(files).length > 0) folder.commit(files, 'Start');
  return folder;
}
