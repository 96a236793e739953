import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { gitCodebase, localDirTransport, projectWorkspace } from '@plenum/adapters';
import { removeLeftovers } from '@plenum/adapters/internal';
import { openRun, parley } from '@plenum/adapters/library';
import { scriptedParticipant } from '@plenum/adapters/testing';
import type { View } from '@plenum/core';
import {
  scratchFolder,
  scratchRepository,
} from '../../packages/adapters/test/support/repository.js';
import type { Folder } from '../../packages/adapters/test/support/repository.js';

const BRANCH = { name: 'feature/retry', alsoCode: [] };
const LOCAL = ['-c', 'protocol.file.allow=always'];

/** The steps of an idea that touch workspaces, with no agent. */
async function begin(project: Folder) {
  const codebase = gitCodebase(project);
  const workspace = projectWorkspace(project);
  await codebase.begin(BRANCH.name);
  async function lend(source: View['source'], view: Partial<View> = {}) {
    const lease = await workspace.lend('a', { source, ...view });
    return { ...project.at(lease.dir), lease };
  }
  const tip = () => project.git('rev-parse', BRANCH.name);
  return {
    codebase,
    workspace,
    design: () => lend({ type: 'project' }),
    review: () => lend({ type: 'commit', commit: tip() }),
    implement: (view?: Partial<View>) => lend({ type: 'branch', branch: BRANCH.name }, view),
    async commit({ lease }: Awaited<ReturnType<typeof lend>>) {
      await lease.release();
      const message = { slug: 'retry', author: 'a', description: 'implement' };
      expect(await codebase.commit(BRANCH, message)).toMatchObject({ status: 'committed' });
      return project.git('diff', '--name-status', '--no-renames', 'HEAD', BRANCH.name).split('\n');
    },
    async check(command: string, setup?: string) {
      const checks = [{ name: 'test', command }];
      return (await codebase.runChecks({ branch: BRANCH, commit: tip(), checks, setup }))[0];
    },
  };
}

function shell({ root, env }: Folder, script: string): string {
  const { stdout, stderr } = spawnSync('sh', ['-c', script], { cwd: root, env, encoding: 'utf8' });
  return stdout + stderr;
}

/** Every file of a checkout, with its content. */
const contentOf = (folder: Folder): string =>
  shell(folder, 'find . -name .git -prune -o -type f -exec cksum {} + | sort');

describe("the user's refs, stash and settings", () => {
  const COMMANDS = [
    'git stash pop',
    'git stash drop',
    'echo edit >> a.txt; git stash',
    'git stash pop',
    'git branch -D other',
    'git branch -f main HEAD',
    'git tag -d v1',
    'git tag v2',
    'git commit -qam mine',
    'git config user.name Agent',
    'git config core.hooksPath nowhere',
    'git push origin HEAD:refs/heads/pushed',
    'git update-ref -d refs/remotes/origin/main',
    'git reflog expire --expire=now --all',
    'git gc -q --prune=now',
    'git worktree prune',
  ].join('\n');

  function busyProject() {
    const project = scratchRepository({ 'a.txt': 'a\n' });
    project.git('branch', 'other');
    project.git('tag', 'v1');
    project.git('clone', '-q', '--bare', '.', '../origin.git');
    project.git('remote', 'add', '-f', 'origin', join(project.root, '../origin.git'));
    project.write({ 'a.txt': 'stashed\n' });
    project.git('stash');
    const state = () => [
      project.git('for-each-ref').replace(/^.*feature\/retry\n/m, ''),
      project.git('stash', 'list', '-p'),
      project.git('ls-remote', 'origin'),
      project.read('.git/config'),
      project.git('fsck', '--no-dangling'),
    ];
    return { project, state, before: state() };
  }

  it("are out of an implementer's reach, and its edits are committed", async () => {
    const { project, state, before } = busyProject();
    const idea = await begin(project);
    const tree = await idea.implement();
    expect(shell(tree, 'git status -sb; git describe --tags; git diff origin/main')).toBe(
      '## feature/retry\nv1\n',
    );
    shell(tree, COMMANDS);
    expect(tree.git('log', '-1', '--format=%s')).toBe('mine');
    expect(await idea.commit(tree)).toEqual(['M\ta.txt']);
    expect(project.git('show', `${BRANCH.name}:a.txt`)).toBe('a\nedit');
    expect(project.git('log', '--format=%an', `main..${BRANCH.name}`)).toBe('a');
    expect(state()).toEqual(before);
  });

  it('are out of the reach of setup and checks', async () => {
    const { project, state, before } = busyProject();
    const idea = await begin(project);
    const head = project.git('rev-parse', 'HEAD');
    expect(await idea.check(`${COMMANDS}; git tag`, COMMANDS)).toMatchObject({ passed: true });
    await (await idea.implement({ setup: COMMANDS })).lease.release();
    expect(await idea.check(COMMANDS)).toMatchObject({ passed: true });
    expect([state(), project.git('rev-parse', BRANCH.name)]).toEqual([before, head]);
  });

  it.each([
    ['has its edits in a stash', 'git stash'],
    ["looks at one of the user's branches", 'git stash; git checkout other'],
    ['has committed, and looks at another branch', 'git commit -am wip; git checkout other'],
    ['is on a branch of its own', 'git checkout -b mine; git commit -am wip'],
    ['has started the repository anew', 'rm -rf .git; git init'],
  ])('an implementer that stops while it %s keeps its work', async (_, script) => {
    const project = scratchRepository({ 'a.txt': 'a\n' });
    project.git('switch', '-qc', 'other');
    project.commit({ 'unrelated.txt': 'not for this idea' });
    project.git('switch', '-q', 'main');
    const idea = await begin(project);
    const tree = await idea.implement({ files: { 'parley-deck/report.md': 'laid over' } });
    shell(tree, `echo edit >> a.txt; ${script}`);
    expect(await idea.commit(tree)).toEqual(['M\ta.txt']);
  });

  it('a plain worktree that an earlier version left in mid-turn is picked up with its edits', async () => {
    const project = scratchRepository({ 'a.txt': 'a', '.env': 'KEY=1' });
    const holder = project.at('../home/.local/state/plenum/plenum-worktree-old');
    holder.write({ ready: '', owner: '4194000', veil: '{"places":[".env"],"tracked":[".env"]}' });
    const old = holder.at('project');
    project.git('worktree', 'add', '-qb', BRANCH.name, old.root);
    shell(old, 'git update-index --skip-worktree .env; rm .env; echo 2 > a.txt; echo 1 > new.txt');
    expect((await removeLeftovers(project)).kept).toHaveLength(1);

    const idea = await begin(project);
    const tree = await idea.implement();
    expect([tree.root, tree.lease.leftovers]).toEqual([old.root, ['a.txt', 'new.txt']]);
    expect(await idea.commit(tree)).toEqual(['M\ta.txt', 'A\tnew.txt']);
  });
});

describe('an implementer that moves its checkout', () => {
  const SET = 'git sparse-checkout set';
  it.each([
    ['narrows a full one', '', `${SET} src`, []],
    ['narrows a sparse one', `${SET} src far`, `${SET} --sparse-index src`, []],
    [
      'hides its own commit',
      `${SET} src`,
      `${SET} far; echo B > far/b.txt; git commit -am b; ${SET} src`,
      ['M\tfar/b.txt'],
    ],
    ['widens it to delete a file', `${SET} src`, `${SET} src far; rm far/b.txt`, ['D\tfar/b.txt']],
    ['looks at an old commit', '', 'git checkout HEAD^', []],
  ])('and %s gets just its edits committed', async (_, users, agents, more) => {
    const project = scratchRepository({ 'src/a.txt': 'a', 'far/b.txt': 'b' });
    project.commit({ 'far/c.txt': 'c', 'far/.env': 'KEY=1' });
    shell(project, users);
    const idea = await begin(project);
    const tree = await idea.implement();
    shell(tree, `${agents}; echo A > src/a.txt`);
    expect(await idea.commit(tree)).toEqual([...more, 'M\tsrc/a.txt']);
  });
});

describe('code that no review saw is found', () => {
  async function reviewed() {
    const modules = '[submodule "lib"]\npath = lib\nurl = ../lib\nignore = all\n';
    const project = scratchRepository({ 'a.txt': 'one\ntwo\n', '.gitmodules': modules });
    const base = project.git('rev-parse', 'HEAD');
    project.git('switch', '-qc', BRANCH.name);
    const commit = project.commit({ 'a.txt': 'check\none\ntwo\n' });
    return { project, base, commit, codebase: gitCodebase(project) };
  }

  it.each([
    ['a line that was moved', "printf 'one\\ntwo\\ncheck\\n' > a.txt; git add a.txt"],
    [
      'a submodule that git is told to ignore',
      `git update-index --add --cacheinfo 160000,${'1'.repeat(40)},lib`,
    ],
  ])('in an amended commit: %s', async (_, edit) => {
    const { project, base, commit, codebase } = await reviewed();
    shell(project, edit);
    project.git('commit', '--amend', '-m', 'Amended');
    expect(await codebase.drift(BRANCH, commit, base)).toBe('changed');
  });

  it("on the remote's copy of the branch, with or without a local one", async () => {
    const { project, base, commit, codebase } = await reviewed();
    const remote = `refs/remotes/origin/${BRANCH.name}`;
    project.git('update-ref', remote, base);
    expect(await codebase.mergeProblems?.(BRANCH, commit, base)).toEqual([]);
    project.git('update-ref', remote, project.commit({ 'late.txt': 'unreviewed' }));
    project.git('reset', '--hard', commit);
    expect(await codebase.mergeProblems?.(BRANCH, commit, base)).toEqual([
      { severity: 'violation', message: expect.stringContaining('origin/feature/retry holds') },
    ]);
    shell(project, `git switch main; git branch -D ${BRANCH.name}`);
    expect(await codebase.drift(BRANCH, commit, base)).toBe('changed');
  });
});

describe('submodules', () => {
  function withSubmodules(at = 'lib') {
    const inner = scratchRepository({ 'deep.txt': 'deep\n' });
    const lib = scratchRepository({ '.gitattributes': '*.bat eol=crlf', 'run.bat': 'run\n' });
    lib.git(...LOCAL, 'submodule', 'add', inner.root, 'inner');
    lib.commit({ 'lib.txt': 'lib\n', 'tls.key': 'secret', '.gitignore': 'out/' });
    const project = scratchRepository({ 'app/a.txt': 'a\n' });
    project.git(...LOCAL, 'submodule', 'add', '--name', 'the library', lib.root, at);
    project.git(...LOCAL, 'submodule', 'update', '--init', '--recursive');
    project.commit({});
    project.git('config', 'submodule.recurse', 'true');
    return { project, lib, unplug: () => [inner, lib].forEach((origin) => origin.remove('.git')) };
  }
  const READ = 'cat lib/lib.txt lib/inner/deep.txt lib/run.bat';
  const RECORDED = 'lib\ndeep\nrun\r\n';

  it("hold the recorded commit, with no origin and whatever the user's checkout holds", async () => {
    const { project, unplug } = withSubmodules();
    unplug();
    project.at('lib').commit({ 'lib.txt': 'ahead\n' });
    project.write({ 'lib/inner/deep.txt': 'unsaved\n' });
    const state = () => [contentOf(project), contentOf(project.at('.git/modules'))];
    const before = state();
    const idea = await begin(project);

    expect(shell(await idea.design(), READ)).toBe('ahead\nunsaved\nrun\r\n');
    expect(await idea.check(READ)).toMatchObject({ output: RECORDED });
    const tree = await idea.implement({ setup: 'git submodule update --init --recursive' });
    for (const each of [tree, await idea.review()]) {
      expect([shell(each, READ), each.has('lib/tls.key')]).toEqual([RECORDED, false]);
      expect([each.lease.warnings, shell(tree, 'git status -s')]).toEqual([[], '']);
    }
    shell(tree, 'git submodule foreach --recursive "git tag mine; git config a.b c; git gc"');
    expect(await tree.lease.changes()).toEqual([]);
    await tree.lease.release();
    await idea.workspace.dispose();
    expect(state()).toEqual(before);
    expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  });

  it.each([
    ['an edit', 'echo x > lib/lib.txt', ['lib/lib.txt']],
    ['a new file, nested', 'echo x > lib/inner/new.txt', ['lib/inner/new.txt']],
    ['a commit', 'cd lib; echo x > lib.txt; git commit -am x; cd ..; git add lib', ['lib/lib.txt']],
    ['a removal', 'rm -rf lib/inner', ['lib/inner']],
    ['an ignored file', 'mkdir lib/out; echo x > lib/out/new.txt', []],
  ])('%s in one never reaches the checks', async (_, script, dropped) => {
    const idea = await begin(withSubmodules().project);
    const tree = await idea.implement();
    expect(tree.lease.submodules).toEqual(['lib', 'lib/inner']);
    shell(tree, `echo b > app/a.txt; ${script}`);
    expect(await tree.lease.changes()).toEqual(dropped);
    expect(await idea.commit(tree)).toEqual(['M\tapp/a.txt']);
    expect(await idea.check(`${READ}; find . -name new.txt`)).toMatchObject({ output: RECORDED });
  });

  it('are found after `deinit`, from a linked worktree, and under a subfolder', async () => {
    const { project, unplug } = withSubmodules('app/lib');
    unplug();
    project.git('submodule', 'deinit', '--all');
    project.git('-c', 'submodule.recurse=false', 'worktree', 'add', '-qb', 'side', '../linked');
    const idea = await begin(project.at('../linked/app'));
    expect(shell(await idea.review(), READ)).toBe(RECORDED);
    expect(await idea.check(READ)).toMatchObject({ output: RECORDED });
  });

  it('are named where they were never initialised, and `setup` may fetch them', async () => {
    const { project: origin } = withSubmodules();
    origin.git('clone', '-q', '.', '../clone');
    const project = origin.at('../clone');
    const idea = await begin(project);
    const tree = await idea.implement();
    for (const { lease } of [tree, await idea.design(), await idea.review()]) {
      expect(lease.warnings).toEqual([expect.stringMatching(/^The submodule lib is not init/)]);
    }
    tree.write({ 'lib/lib.txt': 'made up' });
    expect(await tree.lease.changes()).toEqual(['lib/lib.txt']);
    await idea.commit(tree);
    expect(await idea.check('cat lib/lib.txt')).toMatchObject({ passed: false });

    const setup = `git ${LOCAL.join(' ')} submodule update -q --init --recursive`;
    for (let run = 0; run < 2; run++) {
      expect(await idea.check(READ, setup)).toMatchObject({ output: RECORDED });
    }
    expect([project.has('.git/modules'), project.at('lib').list()]).toEqual([false, []]);
  });
});

describe('a workspace holds what a checkout would', () => {
  it.each(['.', 'app'])('with filters, line endings and encodings, in %s', async (folder) => {
    const repository = scratchRepository({});
    repository.git('config', 'filter.rot.clean', 'tr "a-z" "n-za-m"');
    repository.git('config', 'filter.rot.smudge', 'tr "a-z" "n-za-m"');
    // As Git LFS does, this one commits a pointer and keeps the content elsewhere.
    const store = join(repository.root, '../tmp');
    const clean = `cat > ${store}/new; id=$(cksum < ${store}/new); mv ${store}/new "${store}/$id"; echo $id`;
    repository.git('config', 'filter.big.clean', clean);
    repository.git('config', 'filter.big.smudge', `cat "${store}/$(cat)"`);
    repository.git('config', 'filter.big.required', 'true');
    repository.write({ '.git/info/attributes': '*.bin filter=big\n' });
    repository.commit({
      '.gitattributes':
        'app/*.rot filter=rot\n*.bat eol=crlf\n*.c ident\n*.rc working-tree-encoding=UTF-16LE\n',
      'app/a.rot': 'plain\n',
      'app/a.bin': 'large\n',
      'app/a.bat': 'one\ntwo\n',
      'app/a.c': '$Id$\n',
      'app/a.rc': Buffer.from('wide\n', 'utf16le'),
    });
    const project = repository.at(folder);
    const idea = await begin(project);
    const tree = await idea.implement();
    const app = tree.at(folder === '.' ? 'app' : '.');
    expect([app.read('a.rot'), app.read('a.bin'), app.read('a.bat')]).toEqual([
      'plain\n',
      'large\n',
      'one\r\ntwo\r\n',
    ]);
    expect(shell(app, 'touch *; git status -s')).toBe('');
    expect(contentOf(await idea.review())).toBe(contentOf(tree));

    app.write({ 'b.rot': 'new\n', 'b.bin': 'larger\n' });
    await idea.commit(tree);
    expect(repository.git('show', `${BRANCH.name}:app/b.rot`)).toBe('arj');
    expect(contentOf(await idea.review())).toBe(contentOf(tree));
  });

  it('after the attributes change', async () => {
    const idea = await begin(scratchRepository({ 'a.txt': 'a\n' }));
    await (await idea.review()).lease.release();
    const tree = await idea.implement();
    tree.write({ '.gitattributes': '*.txt eol=crlf\n' });
    await idea.commit(tree);
    expect((await idea.review()).read('a.txt')).toBe('a\r\n');
    expect(await idea.check('cat a.txt')).toMatchObject({ output: 'a\r\n' });
  });

  it('with names that are only bytes, or that a shell would trip over', async () => {
    const names = [
      'caf\xe9.txt',
      'd\xff/in\xfe',
      '-rf',
      'a "b" \'c\'',
      'two\nlines',
      ':(top)*',
      '\xf4\x8f\xbf\xa9',
    ];
    const writeAll = ({ root }: Folder, end: string): void => {
      const at = (name: string) =>
        Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')]);
      fs.mkdirSync(at('d\xff'), { recursive: true });
      for (const name of names) fs.writeFileSync(at(name + end), `text${end}\n`);
    };
    const project = scratchRepository();
    writeAll(project, '');
    project.commit({});
    const idea = await begin(project);
    const [design, tree] = [await idea.design(), await idea.implement()];
    for (const each of [design, tree, await idea.review()]) {
      expect([contentOf(each), each.lease.warnings]).toEqual([contentOf(project), []]);
    }
    expect(await design.lease.changes()).toEqual([]);
    writeAll(design, '.new');
    expect(await design.lease.changes()).toHaveLength(names.length);
    await design.lease.release();
    expect(contentOf(await idea.design())).toBe(contentOf(project));

    writeAll(tree, '.new');
    writeAll(tree, '.key');
    expect(await idea.commit(tree)).toHaveLength(names.length);
    expect(contentOf(await idea.review())).toBe(contentOf(tree));
    const diff = await idea.codebase.diff(BRANCH, project.git('rev-parse', BRANCH.name));
    expect(diff?.match(/^\+text.new$/gm)).toHaveLength(names.length);
    expect(await idea.check('true')).toMatchObject({ passed: true });
  });

  it.each([
    ['a cone', 'git sparse-checkout set --cone src'],
    ['a cone with a sparse index', 'git sparse-checkout set --cone --sparse-index src'],
    ['patterns', 'git sparse-checkout set --no-cone /src/'],
    [
      'patterns written by hand',
      'git config core.sparseCheckout true; mkdir .git/info; echo src > .git/info/sparse-checkout; git read-tree -mu HEAD',
    ],
  ])('in a sparse checkout of %s, with all that the idea changes', async (_, script) => {
    const files = { 'src/a.txt': 'a', 'far/b.txt': 'b', 'far/c.txt': 'c', 'far/.env': 'KEY=1' };
    const project = scratchRepository(files);
    shell(project, script);
    const before = project.git('config', '--list') + project.read('.git/info/sparse-checkout');
    const idea = await begin(project);
    const tree = await idea.implement({ hidden: ['parley-deck'] });
    expect(tree.list()).toEqual(['.git', 'src/a.txt']);
    for (const copy of [await idea.design(), await idea.review()]) {
      expect(copy.list()).toEqual(['src/a.txt']);
    }
    tree.write({ 'far/b.txt': 'B', 'new [1]/d.txt': 'D' });
    expect(await idea.commit(tree)).toEqual(['M\tfar/b.txt', 'A\tnew [1]/d.txt']);
    expect((await idea.review()).list()).toEqual(['far/b.txt', 'new [1]/d.txt', 'src/a.txt']);
    expect(await idea.check('cat far/*.txt new*/*')).toMatchObject({ output: 'BD' });
    await idea.workspace.dispose();
    expect(await idea.check('cat far/*.txt new*/*')).toMatchObject({ output: 'BD' });
    expect(project.git('config', '--list') + project.read('.git/info/sparse-checkout')).toBe(
      before,
    );
  });

  const cloned = (...flags: string[]) => {
    const origin = scratchRepository({ 'a.txt': 'old' });
    origin.commit({ 'a.txt': 'a' });
    origin.git('config', 'uploadpack.allowFilter', 'true');
    origin.git('clone', '-q', ...flags, `file://${origin.root}`, '../clone');
    return origin.at('../clone');
  };
  const started = (name: string, ...steps: string[]) => {
    const project = scratchFolder({ [`${name}/a.txt`]: 'a' }).at(name);
    shell(project, steps.join('; '));
    project.commit({});
    return project;
  };
  it.each([
    ['a shallow clone', () => cloned('--depth=1')],
    ['a partial clone', () => cloned('--filter=blob:none')],
    ['SHA-256', () => started('app', 'git init --object-format=sha256')],
    ['a split index', () => started('app', 'git init', 'git config core.splitIndex true')],
    ['`core.ignoreStat`', () => started('app', 'git init', 'git config core.ignoreStat true')],
    ['a separate git directory', () => started('app', 'git init --separate-git-dir ../store')],
    ['a folder named `ready`', () => started('ready', 'git init')],
  ])('with %s', async (_, make) => {
    const idea = await begin(make());
    const tree = await idea.implement();
    tree.write({ 'a.txt': 'edited' });
    expect(shell(tree, 'git status -s; git log -p >/dev/null')).toBe(' M a.txt\n');
    expect(await idea.commit(tree)).toEqual(['M\ta.txt']);
    expect((await idea.review()).read('a.txt')).toBe('edited');
    expect(await idea.check('cat a.txt; git status -s')).toMatchObject({ output: 'edited' });
  });

  it('with links, modes and a rename that changes only the case', async () => {
    const idea = await begin(scratchRepository({ 'name.txt': 'n', run: 'echo ran' }));
    await (await idea.review()).lease.release();
    const tree = await idea.implement();
    shell(tree, 'git mv name.txt Name.txt; chmod +x run; ln -s run link');
    await idea.commit(tree);
    expect(shell(await idea.review(), 'LC_ALL=C ls; ./link')).toBe('Name.txt\nlink\nrun\nran\n');
  });
});

describe('a whole idea in a sparse checkout', () => {
  function run(project: Folder, calls: string[] = []) {
    const participants = ['ann', 'bo'].map((id) =>
      scriptedParticipant(id, ({ turn, access }) => {
        calls.push(turn.kind);
        return access === 'code' ? { files: { 'far/new.txt': 'new' } } : undefined;
      }),
    );
    const idea = { task: 'Add a file.', slug: 'add', track: 'fast', participants } as const;
    const checks = 'test -f far/new.txt && test ! -f far/b.txt';
    const onQuestion = () => ({ choice: 'approve' });
    return parley({ cwd: project.root, env: project.env, ...idea, checks, onQuestion });
  }

  it.each(['--cone --sparse-index src', '--no-cone /src/'])('completes with %s', async (flags) => {
    const project = scratchRepository({ 'src/a.txt': 'a', 'far/b.txt': 'b' });
    shell(project, `git sparse-checkout set ${flags}`);
    const patterns = project.read('.git/info/sparse-checkout');
    project.hook('pre-commit', 'git add -u');
    expect(await run(project)).toMatchObject({ status: 'complete' });
    expect(project.git('diff', '--name-status', 'main...feature/add')).toBe('A\tfar/new.txt');
    expect(project.git('ls-tree', '-r', '--name-only', 'main')).toMatch(
      /^far\/b.txt\n[^]*FINAL.md/,
    );
    expect([project.git('status', '-s'), project.has('far')]).toEqual(['', false]);
    expect(project.read('.git/info/sparse-checkout')).toBe(patterns);
    const stored = await openRun('add', { cwd: project.root, env: project.env });
    expect(await stored.verify()).toMatchObject({ violations: [] });
  });

  it('leaves the index as it was if the kickoff cannot be committed', async () => {
    const project = scratchRepository({ 'src/a.txt': 'a' });
    project.git('sparse-checkout', 'set', '--cone', 'src');
    const transport = localDirTransport(project);
    project.git('config', 'commit.gpgSign', 'true');
    project.git('config', 'gpg.program', 'false');
    const kickoff = { slug: 'add', stage: 'design', author: 'a', description: 'kickoff' } as const;
    const writes = { 'ideas/add/00-prompt.md': 'Add a file.' };
    await expect(transport.publish({ ...kickoff, writes })).rejects.toThrow('sign');
    expect(project.git('ls-files')).toBe('src/a.txt');
  });

  it('stops before any call if the deck is left out', async () => {
    const project = scratchRepository({ 'src/a.txt': 'a', 'parley-deck/COOPERATION.md': 'Ours.' });
    project.git('sparse-checkout', 'set', '--cone', 'src');
    const calls: string[] = [];
    await expect(run(project, calls)).rejects.toMatchObject({
      code: 'DECK_NOT_CHECKED_OUT',
      next: expect.stringContaining('git sparse-checkout add parley-deck'),
    });
    expect([calls, project.git('status', '-s')]).toEqual([[], '']);
  });
});

describe('checks see the commit, and not', () => {
  it.each([
    ['a mode that git was told to overlook', 'chmod +x a.txt', 'test -x a.txt'],
    ['a line that a filter strips', 'echo LOCAL >> a.txt', 'grep LOCAL a.txt'],
    ['an empty folder', 'mkdir cache', 'test -d cache'],
  ])('%s', async (_, edit, command) => {
    const project = scratchRepository({ 'a.txt': 'a\n', '.gitattributes': 'a.txt filter=strip' });
    project.git('config', 'core.fileMode', 'false');
    project.git('config', 'filter.strip.clean', 'grep -v LOCAL');
    const idea = await begin(project);
    const tree = await idea.implement();
    expect(shell(tree, `echo b > b.txt; ${edit}; ${command} >/dev/null && echo passes`)).toBe(
      'passes\n',
    );
    await idea.commit(tree);
    expect(await idea.check(command)).toMatchObject({ passed: false });
  });

  it('a repository that the implementer started, whose files are committed like any other', async () => {
    const idea = await begin(scratchRepository());
    const tree = await idea.implement();
    shell(
      tree,
      'git init -q tool; git init -q tool/in; echo 1 > tool/a.txt; echo 2 > tool/in/b.txt',
    );
    tree.at('tool').git('commit', '--allow-empty', '-m', 'Start');
    expect(await idea.commit(tree)).toEqual(['A\ttool/a.txt', 'A\ttool/in/b.txt']);
  });

  it('an edit that the implementer told git to overlook, which is committed too', async () => {
    const idea = await begin(scratchRepository({ 'a.txt': 'a', 'b.txt': 'b' }));
    const tree = await idea.implement();
    tree.git('update-index', '--assume-unchanged', 'a.txt');
    tree.git('update-index', '--skip-worktree', 'b.txt');
    tree.write({ 'a.txt': 'A', 'b.txt': 'B' });
    expect(await idea.commit(tree)).toEqual(['M\ta.txt', 'M\tb.txt']);
  });
});
