import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { stage, wholeIdea, type Stage } from './support/stage.js';

/** Makes a project beside the stage's own, and gives its folder. */
type Layout = (project: Stage, base: string) => string;

function repositoryAt({ git, write }: Stage, dir: string, file = 'app.js'): string {
  write(path.join(dir, file), 'one\n');
  git('init', '--quiet', '--initial-branch=main', dir);
  git('-C', dir, 'add', '--all');
  git('-C', dir, 'commit', '--quiet', '--message=Start');
  return dir;
}

const LAYOUTS: Record<string, Layout> = {
  'has spaces, accents and shell syntax in every path': (project, base) => {
    for (const name of ['TMPDIR', 'XDG_STATE_HOME']) {
      const dir = path.join(base, `${name} d'été`);
      fs.mkdirSync(dir);
      Object.assign(project.env, { [name]: dir });
    }
    return repositoryAt(
      project,
      path.join(base, `Zoë's "pröjet" $(x) [1] e\u0301`),
      'naïve file.js',
    );
  },
  'is a subfolder of a repository': (project, base) =>
    path.join(
      repositoryAt(project, path.join(base, 'mono'), 'apps/[café] shop/app.js'),
      'apps/[café] shop',
    ),
  'is a subfolder that git does not know yet': ({ write }) =>
    path.dirname(write('new app/app.js', 'one\n')),
  'is a linked worktree': ({ git }, base) => {
    git('worktree', 'add', '--quiet', '-b', 'side', path.join(base, 'linked tree'));
    return path.join(base, 'linked tree');
  },
  'is a linked worktree of a bare repository, on no branch': ({ git }, base) => {
    const bare = path.join(base, 'bare.git');
    git('clone', '--quiet', '--bare', '.', bare);
    git('-C', bare, 'worktree', 'add', '--quiet', '--detach', path.join(base, 'detached'));
    return path.join(base, 'detached');
  },
  'is reached through a symbolic link': ({ root }, base) => {
    fs.symlinkSync(root, path.join(base, 'link'));
    return path.join(base, 'link');
  },
  'has no commit yet': ({ git, write }, base) => {
    const dir = path.dirname(write(path.join(base, 'fresh/app.js'), 'one\n'));
    git('init', '--quiet', '--initial-branch=main', dir);
    git('-C', dir, 'add', 'app.js');
    return dir;
  },
};

test.each(Object.keys(LAYOUTS))(
  'an idea completes and verifies in a project that %s',
  async (name) => {
    const project = stage({ a: 'behaves', b: 'behaves' });
    const dir = LAYOUTS[name](project, path.dirname(project.root));
    const git = (...args: string[]) =>
      project.git('-C', dir, '-c', 'core.quotePath=false', ...args);
    const state = () => [
      git('status', '--porcelain', '-uall'),
      git('worktree', 'list', '--porcelain').match(/^worktree .*/gm),
    ];
    const before = state();

    const ran = await project.plenum(0, [...wholeIdea('tidy'), '--dir', dir], {
      cwd: project.home,
    });
    expect(ran.last()).toMatchObject({ event: 'run_completed', status: 'complete' });
    expect(ran.events('turn_failed')).toEqual([]);
    expect(ran.events('checks_completed')).toMatchObject([{ passed: true }]);
    expect(git('show', 'feature/tidy:./tidy café.txt')).toBe('tidy');
    expect(git('show', 'HEAD:./parley-deck/ideas/tidy/IMPLEMENTATION.md')).toContain(
      'status: complete',
    );
    expect(state()).toEqual(before);
    expect(fs.readdirSync(project.env.TMPDIR)).toEqual([]);

    const verified = await project.plenum(0, ['verify'], { cwd: dir });
    expect(verified.last()).toMatchObject({
      results: [{ target: 'tidy', violations: [], warnings: [] }],
    });
  },
);
