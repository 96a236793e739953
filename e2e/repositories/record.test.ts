import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { participant } from '../../packages/cli/test/parley/agent.js';
import { scratchProject, until, type Project } from '../../packages/cli/test/support/project.js';

const run = (slug: string, ...more: string[]) => [
  ...['run', `Tidy ${slug}`, '--slug', slug, '--drafter', 'a', '--no-ping'],
  ...more,
];
const QUIET = ['--record', 'branch'];
const FAST = ['--track', 'fast'];

/** Two scripted agents, who note which app.js they see. `b` waits in a turn while `~/hold-KIND` exists. */
function newProject(alsoBuilds = ''): Project {
  const project = scratchProject({ files: { 'app.js': 'one\n', 'lib.js': 'one\n' } });
  const works = `
    fs.appendFileSync(process.env.HOME + '/seen', turn.kind + ' ' + fs.readFileSync('app.js'));
    fs.appendFileSync(process.env.HOME + '/prompts', prompt);
    if (turn.kind === 'implement') fs.writeFileSync(turn.data.slug + '.txt', 'built\\n');
    if (turn.kind === 'implement') { ${alsoBuilds} }`;
  const waits = `
    while (fs.existsSync(process.env.HOME + '/hold-' + turn.kind))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);`;
  // Two ideas must not both write this file.
  const source = (before: string) => participant(before).replace("'feature.txt'", "'/dev/null'");
  project.agents({ a: source(works), b: source(works + waits) });
  project.write('../home/calls', '');
  return project;
}

async function plenum(project: Project, args: string[], code = 0) {
  const ran = await project.plenum(args);
  if (ran.code !== code)
    throw new Error(`${args.join(' ')}: exit ${ran.code}\n${ran.stdout}${ran.stderr}`);
  return ran;
}

const checkout = (project: Project) => [
  project.git('status', '--porcelain', '--branch', '--untracked-files=all'),
  project.git('log', '--format=%H'),
  project.git('diff'),
  project.git('diff', '--cached'),
];

function commit(project: Project, name: string, text: string): void {
  project.write(name, text);
  project.git('add', name);
  project.git('commit', '--quiet', '-m', `Change ${name}`, name);
}

function hook(project: Project, name: string, script: string): string {
  const file = project.write(`.git/hooks/${name}`, `#!/bin/sh\n${script}\n`);
  fs.chmodSync(file, 0o755);
  return file;
}

test("an idea on a branch of its own outlasts a kill and the user's work, and is squashed into one commit", async () => {
  const project = newProject();
  const calls = () => project.read('../home/calls').split('\n');
  const hold = project.write('../home/hold-analysis', '');
  const { child, done } = project.start(run('tidy', ...QUIET));
  const journal = path.join(project.root, '.plenum/ideas/tidy/journal.jsonl');
  await until(() => fs.existsSync(journal) && project.read(journal).includes('turn.accepted'));

  commit(project, 'lib.js', 'two\n');
  project.git('switch', '--quiet', '--create', 'other');
  commit(project, 'app.js', 'other\n');
  project.write('lib.js', 'staged\n');
  project.git('add', 'lib.js');
  project.write('lib.js', 'unstaged\n');
  const before = checkout(project);
  await plenum(project, ['answer', 'tidy', 'Keep it small.']);
  child.kill('SIGKILL');
  await done;
  fs.rmSync(hold);

  expect((await plenum(project, ['merge', 'tidy'], 2)).stderr).toContain('IDEA_UNFINISHED');
  await plenum(project, ['resume'], 3);
  expect((await plenum(project, ['status'])).stdout).toContain('plenum approve tidy');
  await plenum(project, ['approve', 'tidy']);
  expect((await plenum(project, ['resume', 'tidy'])).stdout).toContain('plenum merge tidy');
  for (const verb of ['verify', 'logs', 'report', 'clean']) await plenum(project, [verb]);
  expect((await plenum(project, ['status'])).stdout).toMatch(/complete .*plenum merge tidy/);
  await plenum(project, run('later', ...QUIET, '--from', 'tidy', '--dry-run'));

  expect(checkout(project)).toEqual(before);
  expect(fs.existsSync(path.join(project.root, 'parley-deck'))).toBe(false);
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(calls().filter((call) => call === 'analysis a')).toHaveLength(1);
  expect(project.read('../home/prompts')).toContain('Keep it small.');
  expect(project.read('../home/seen')).not.toContain('other');
  expect(project.git('rev-parse', 'feature/tidy^')).toBe(project.git('rev-parse', 'main'));

  expect((await plenum(project, ['merge', 'tidy', '--squash'], 1)).stderr).toContain('lib.js');
  project.git('reset', '--quiet');
  project.git('switch', '--quiet', 'main');
  const main = project.git('rev-parse', 'main');
  const refusing = hook(project, 'commit-msg', 'exit 1');
  await plenum(project, ['merge', 'tidy', '--squash'], 1);
  expect(project.git('status', '--porcelain')).toBe('M lib.js');
  fs.rmSync(refusing);
  hook(
    project,
    'pre-commit',
    'for f in tidy.txt parley-deck/ideas/tidy/FINAL.md; do echo formatted >> $f; git add $f; done',
  );
  await plenum(project, ['merge', 'tidy', '--squash']);
  expect((await plenum(project, ['merge', 'tidy'])).stdout).toContain('already');
  expect(project.git('log', '--format=%P %s', `${main}..`)).toBe(`${main} [a] tidy: Tidy tidy`);
  expect(project.git('status', '--porcelain')).toBe('M lib.js');

  const clone = path.join(project.tmp, 'clone');
  project.git('clone', '--quiet', '--no-local', '--single-branch', '.', clone);
  const verify = async (code: number) =>
    (await plenum(project, ['verify', '--dir', clone], code)).stdout;
  expect(await verify(0)).toMatch(/^tidy: verified \(complete\)(?![^]*compared)/);
  project.write(path.join(clone, 'tidy.txt'), 'not reviewed\n');
  project.git('-C', clone, 'commit', '--quiet', '--all', '--amend', '--no-edit');
  expect(await verify(1)).toMatch(/holds code that the reviewed commit \w+ does not, in tidy.txt/);
});

test('ideas run side by side, and each is merged unless it holds what nobody reviewed', async () => {
  const project = newProject();
  const roster = '../home/.parley/agents.toml';
  project.write(roster, `${project.read(roster)}\n[defaults]\ncommit_author = "user"\n`);
  project.git('config', 'user.name', 'User');
  project.git('config', 'user.email', 'user@example.com');
  const start = project.git('rev-parse', 'HEAD');
  await Promise.all(['one', 'two'].map((it) => plenum(project, run(it, ...QUIET, ...FAST))));
  await plenum(project, run('usual', ...FAST));

  for (const [branch, file] of [
    ['feature/one', 'app.js'],
    ['feature/one', 'parley-deck/agents.toml'],
    ['idea/one', 'app.js'],
  ]) {
    project.git('switch', '--quiet', branch);
    commit(project, file, '# late\n');
    project.git('switch', '--quiet', 'main');
    expect((await plenum(project, ['merge', 'one'], 1)).stderr).toMatch(/NOT_VERIFIED|UNREVIEWED/);
    project.git('branch', '--force', branch, `${branch}^`);
  }
  await plenum(project, ['merge', 'one']);
  expect(project.git('branch', '--merged')).toMatch(/feature\/one[^]*idea\/one/);
  await plenum(project, ['merge', 'usual', '--squash', '--message', 'feat: usual']);
  expect(project.git('log', '-1', '--format=%s')).toBe('feat: usual');
  const commits = project.git(
    'log',
    '--no-merges',
    '--format=%ae %(trailers:separator=%x2C)',
    `${start}..`,
  );
  for (const line of commits.split('\n'))
    expect(line).toMatch(/^user@example.com .*Plenum-Agent: \w/);

  commit(project, 'two.txt', 'mine\n');
  const conflict = await plenum(project, ['merge', 'two', '--squash'], 1);
  expect(conflict.stderr).toContain('feature/two conflicts in two.txt');
  expect(project.read('two.txt')).toContain('<<<<<<<');
  project.write('two.txt', 'both\n');
  project.git('add', 'two.txt');
  project.git('commit', '--quiet', '--no-edit');

  const before = checkout(project);
  for (const slug of ['one', 'two', 'usual']) await plenum(project, ['merge', slug]);
  expect(checkout(project)).toEqual(before);
  expect((await plenum(project, ['verify'])).stdout).toMatch(/settled by hand .* in two.txt/);
});

test("with the deck's default, a design is merged and then built, and people take part by hand", async () => {
  const project = newProject();
  await plenum(project, ['init', '--record', 'branch']);
  project.git('add', '--all');
  project.git('commit', '--quiet', '-m', 'Add the deck');
  project.write('.git/info/exclude', 'node_modules/\n');
  project.write('node_modules/linter', 'echo linted >> "$HOME/linted"');
  const linter = hook(project, 'pre-commit', '. ./node_modules/linter');
  await plenum(project, run('plan', ...FAST, '--until', 'final'));
  expect(project.read('../home/linted')).toContain('linted\n'.repeat(5));
  expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  expect(project.read('node_modules/linter')).toContain('linted');
  fs.rmSync(linter);
  await plenum(project, ['merge', 'plan', '--squash']);
  project.git('branch', '-D', 'idea/plan');

  const before = checkout(project);
  await plenum(project, ['resume', 'plan', '--until', 'complete']);
  await plenum(project, run('hand', ...FAST, '--participants', 'a,manual'), 3);
  const { turns } = (await plenum(project, ['next', '--json'])).json<{ turns: object[] }>();
  expect(turns).toMatchObject([{ kind: 'analysis', agent: 'manual' }]);
  const reply = project.git('show', 'idea/plan:parley-deck/ideas/plan/round-01/b.md');
  const own = reply.replace('agent: b', 'agent: manual').replace('idea: plan', 'idea: hand');
  await plenum(project, ['submit', project.write('../home/reply.md', own)]);
  project.git('switch', '--quiet', 'idea/hand');
  await plenum(project, ['abandon', 'hand']);
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.read('parley-deck/ideas/hand/round-01/manual.md')).toContain('agent: manual');
  project.git('switch', '--quiet', 'main');
  expect(checkout(project)).toEqual(before);

  await plenum(project, ['merge', 'hand'], 2);
  await plenum(project, ['merge', 'plan']);
  expect((await plenum(project, ['verify'])).stdout).toMatch(/abandoned[^]*verified \(complete/);
  expect(project.read('plan.txt')).toBe('built\n');
});

test('a merge brings the reviewed change, exactly, and nothing else', async () => {
  const project = newProject(`
    fs.rmSync('lib.js'); fs.mkdirSync('lib.js'); fs.writeFileSync('lib.js/index.js', 'one');
    fs.rmSync('doc', { recursive: true }); fs.writeFileSync('doc', 'one');
    fs.writeFileSync('run.bat', 'one\\r\\n', { mode: 0o755 });`);
  commit(project, 'doc/page.md', 'one\n');
  commit(project, 'secret.txt', 'dropped later\n');
  const start = project.git('rev-parse', 'HEAD');
  const task = 'Show {agent}\x1b[2J';
  await plenum(project, ['run', task, '--slug', 'tidy', '--no-ping', ...QUIET, ...FAST]);
  const merge = (more: string[], code = 0) => plenum(project, ['merge', 'tidy', ...more], code);
  const verify = async (code = 0) => (await plenum(project, ['verify'], code)).stdout;
  const amend = () => project.git('commit', '--quiet', '--all', '--amend', '--no-edit');
  const differences = () =>
    project.git('diff', '--name-only', 'HEAD', 'feature/tidy', '--', ':!parley-deck');

  // The user drops the commit that the idea started from, and keeps a note of their own.
  project.git('reset', '--quiet', '--hard', 'HEAD^');
  const note = 'parley-deck/inbox/user-to-all_tidy_mine.md';
  commit(project, note, 'mine\n');
  expect((await merge([], 1)).stderr).toContain(`builds on commit ${start.slice(0, 12)}`);
  project.git('config', 'core.autocrlf', 'input');
  project.git('config', 'core.fileMode', 'false');
  await merge(['--squash']);
  expect(differences()).toBe('secret.txt');
  expect(project.read(note)).toBe('mine\n');
  expect(project.git('log', '-1', '--format=%s')).toMatch(/tidy: Show \{agent\}\[2J$/);
  await verify();

  // The code is amended, and its list with it.
  project.git('config', 'core.autocrlf', 'false');
  const [list, built] = [
    'parley-deck/ideas/tidy/_squash.json',
    project.git('rev-parse', ':tidy.txt'),
  ];
  const forged = project.git('hash-object', project.write('tidy.txt', 'not reviewed\n'));
  project.write(list, project.read(list).replace(built, forged));
  amend();
  expect(await verify(1)).toMatch(/does not, in tidy.txt/);

  project.git('reset', '--quiet', '--hard', start);
  hook(project, 'pre-merge-commit', 'echo formatted >> tidy.txt; git add tidy.txt');
  await merge([]);
  expect(differences() + project.git('status', '--porcelain')).toBe('');
  expect(project.git('rev-parse', 'HEAD^')).toBe(start);
  expect(await verify()).not.toContain('beyond');
  const merged = project.git('rev-parse', 'HEAD');
  project.write('app.js', 'not reviewed\n');
  amend();
  expect(await verify()).toContain('changes code beyond what it merges');

  project.git('reset', '--quiet', '--hard', merged);
  project.git('revert', '--no-edit', '--mainline=1', 'HEAD');
  expect((await merge([], 1)).stderr).toContain('MERGE_UNDONE');
  await merge(['--squash', '--message', 'Bring {slug} back']);
  expect(differences()).toBe('');
  expect(project.git('log', '-1', '--format=%s')).toBe('Bring {slug} back');
  await verify();

  project.git('switch', '--quiet', '--orphan', 'empty');
  expect((await merge([], 2)).stderr).toContain('has no commit yet');
});

test('a record that cannot have its branch is refused before any call', async () => {
  const project = newProject();
  project.git('switch', '--quiet', '--create', 'idea/taken');
  commit(project, 'lib.js', 'mine\n');
  project.git('switch', '--quiet', 'main');
  expect((await plenum(project, run('taken', ...QUIET), 2)).stderr).toContain('BRANCH_TAKEN');
  project.write('.gitignore', 'parley-deck/\n');
  expect((await plenum(project, run('x', ...QUIET), 2)).stderr).toContain('git ignores');
  fs.rmSync(path.join(project.root, '.git'), { recursive: true });
  expect((await plenum(project, run('x', ...QUIET), 2)).stderr).toContain('is not in git');
  expect(project.read('../home/calls')).toBe('');
});
