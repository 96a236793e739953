import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { review } from '@plenum/adapters/library';
import { scriptedReviewer } from '@plenum/adapters/testing';
import {
  scratchFolder,
  scratchRepository,
} from '../../packages/adapters/test/support/repository.js';
import {
  contentOf,
  expectRefusal,
  fingerprint,
  lines,
  newRunDir,
  PNG,
  reviewed,
} from './support.js';

const ODD_NAMES = ['-rf', 'a "quoted" b/name.txt', 'two\nlines.txt', 'é [1] 名.txt'];

function awkwardChange() {
  const project = scratchRepository({
    ...{ 'old.js': lines('moved'), 'gone.js': lines('gone'), 'run.sh': 'echo\n', 'logo.png': PNG },
    ...{ 'dos.txt': 'one\r\ntwo\r\n', swap: 'a file\n', 'folder/inner': 'inside\n' },
    ...Object.fromEntries(ODD_NAMES.map((name) => [name, `${name}\n`])),
  });
  project.link('link', 'old.js');
  const base = project.commit({});
  const before = contentOf(project);
  for (const path of ['old.js', 'gone.js', 'link', 'swap', 'folder']) project.remove(path);
  project.link('link', 'new name.js');
  project.link('folder', 'swap');
  fs.chmodSync(join(project.root, 'run.sh'), 0o755);
  project.write({
    ...{ 'new name.js': `${lines('moved')}more\n`, 'logo.png': Buffer.concat([PNG, PNG]) },
    ...{ 'dos.txt': 'one\r\n2\r\n', 'swap/deep': 'no end', empty: '' },
    ...Object.fromEntries(ODD_NAMES.map((name) => [name, 'changed\n'])),
  });
  return { project, base, before, after: contentOf(project) };
}

const AWKWARD = [
  ...ODD_NAMES,
  ...['dos.txt', 'empty', 'folder', 'folder/inner', 'gone.js', 'link', 'logo.png (binary)'],
  ...['old.js -> new name.js', 'run.sh', 'swap', 'swap/deep'],
].sort();

describe('renames, deletions, binary files, CRLF, modes, links and odd names', () => {
  it.each(['uncommitted', 'staged', 'range', 'diff'])('are ordinary input: %s', async (kind) => {
    const { project, base, before, after } = awkwardChange();
    if (kind !== 'uncommitted') project.git('add', '-A');
    const diff = `${project.git('diff', '--cached', '--binary')}\n`;
    if (kind === 'range') project.commit({});
    if (kind === 'diff') project.git('reset', '-q', '--hard');
    const request = { staged: { staged: true }, range: { range: 'HEAD~..' }, diff: { diff } }[kind];

    const { subject, listing, diffOf, view, result } = await reviewed(project, request);
    expect(listing.sort()).toEqual(AWKWARD);
    expect(subject).toMatchObject({ base, untrusted: kind === 'diff' });
    expect(result).toMatchObject({ status: 'clean', notReviewed: [{ file: 'logo.png' }] });
    expect(diffOf('run.sh')).toBe(
      'diff --git a/run.sh b/run.sh\nold mode 100644\nnew mode 100755\n',
    );
    expect(diffOf('dos.txt')).toContain('@@ -1,2 +1,2 @@\n one\r\n-two\r\n+2\r\n');
    expect(diffOf('new name.js')).toMatch(/rename from old\.js\n[^]*\n\+more\n$/);
    expect(diffOf('gone.js')).toContain('+++ /dev/null\n@@ -1,12 +0,0 @@\n-gone 1\n');
    expect(await view('head')).toEqual(after);
    expect(await view('forAgents')).toEqual(after);
    expect(await view('base')).toEqual(before);
  });

  it('take findings, on new and on removed lines', async () => {
    const places = [...ODD_NAMES, 'gone.js'].map((file) => ({ file, line: 1, title: file }));
    const agents = [scriptedReviewer('scripted', () => ({ findings: places }))];
    const { result } = await reviewed(awkwardChange().project, { agents });
    const found = result.status === 'findings' ? result.findings.map(({ file }) => file) : [];
    expect(found.sort()).toEqual([...ODD_NAMES, 'gone.js'].sort());
  });

  it("freeze to the same JSON, whatever the user's diff settings are", async () => {
    const { project } = awkwardChange();
    const { json } = await reviewed(project);
    const ran = `touch '${project.root}/ran'`;
    const settings = {
      ...{ 'diff.external': ran, 'diff.all.textconv': ran, 'diff.noprefix': 'true' },
      ...{ 'color.ui': 'always', 'diff.renames': 'false', 'diff.renameLimit': '1' },
      ...{ 'diff.context': '0', 'core.splitIndex': 'true', 'core.fsmonitor': ran },
    };
    for (const [key, value] of Object.entries(settings))
      project.git('config', '--global', key, value);
    project.write({ '.git/info/attributes': '* diff=all\n*.js -diff\n' });
    project.hook('post-index-change', ran);
    const env = { ...project.env, GIT_DIFF_OPTS: '-u0', GIT_EXTERNAL_DIFF: ran };
    expect((await reviewed(project, { env })).json).toBe(json);
  });
});

describe('uncommitted work', () => {
  it("is what is staged, edited or untracked, and not what is ignored or Plenum's", async () => {
    const project = scratchRepository({ a: 'a\n', b: 'b\n', c: 'c\n', '.gitignore': '*.log\n' });
    project.git('update-index', '--split-index');
    project.write({ a: 'staged\n' });
    project.git('add', 'a');
    project.write({
      a: 'edited on\n',
      b: 'edited\n',
      c: 'c\n',
      d: 'new\n',
      'x.log': '',
      '.plenum/x': '',
    });
    expect((await reviewed(project)).listing).toEqual(['a', 'b', 'd']);
    const staged = await reviewed(project, { staged: true });
    expect(staged.subject.files).toMatchObject([{ path: 'a', text: 'staged\n' }]);
    expect(await staged.view('head')).toMatchObject({ a: 'staged\n', b: 'b\n' });
  });

  it('stays the same subject when the run has written its own files into the project', async () => {
    const project = scratchRepository();
    project.write({ a: 'new\n' });
    let calls = 0;
    const agents = [scriptedReviewer('scripted', () => void calls++)];
    const own = { runDir: 'runs/one', output: 'out.md', sarif: 'out.sarif' };
    const run = () => review({ cwd: project.root, env: project.env, agents, ...own });
    await run();
    expect(await run()).toMatchObject({ status: 'clean', files: ['a'] });
    expect([calls, project.has('out.md')]).toEqual([1, true]);
  });

  it('may lie in a linked worktree, with a colon in the path and a name that is not UTF-8', async () => {
    const main = scratchFolder().at('a:b');
    main.write({ a: 'a\n' });
    main.git('init', '-q', '--template=');
    main.commit({});
    main.git('worktree', 'add', '-q', '--detach', '../linked');
    const project = main.at('../linked');
    project.write({ a: 'A\n' });
    fs.writeFileSync(Buffer.concat([Buffer.from(`${project.root}/caf`), Buffer.of(0xe9)]), 'x\n');
    const before = fingerprint(main.root);
    const { prompt } = await reviewed(project);
    expect(prompt).toMatch(/\+A\n[^]*\+\+\+ "b\/caf\\351"\n/);
    expect(fingerprint(main.root)).toEqual(before);
  });

  it('needs no commit', async () => {
    const project = scratchRepository({});
    project.write({ 'a.js': 'a\n', '.env': 'KEY=1\n' });
    const { subject, listing, view } = await reviewed(project);
    expect([subject.base, listing]).toEqual([null, ['.env (secret)', 'a.js']]);
    expect([await view('base'), await view('head')]).toEqual([{}, { 'a.js': 'a\n' }]);
  });

  it('has the line endings that a checkout would', async () => {
    const project = scratchRepository({
      '.gitattributes': '*.bat text eol=crlf\n',
      'a.bat': 'a\r\n',
    });
    project.write({ 'a.bat': 'a\r\nb\r\n' });
    const { diffOf, view } = await reviewed(project);
    expect(diffOf('a.bat')).toMatch(/\n a\n\+b\n$/);
    expect((await view('head'))['a.bat']).toBe('a\r\nb\r\n');
  });

  it('may be a merge with conflicts, which cannot be reviewed as staged', async () => {
    const project = scratchRepository({ a: 'a\n' });
    project.git('branch', 'other');
    project.commit({ a: 'main\n' });
    project.git('switch', '-q', 'other');
    project.commit({ a: 'other\n' });
    expect(() => project.git('merge', 'main')).toThrow();
    expect((await reviewed(project)).diffOf('a')).toContain('+<<<<<<< HEAD');
    await expectRefusal(project, { staged: true }, 'UNMERGED', /conflict/);
  });

  it('goes on as it was frozen when the user edits during a pause', async () => {
    const project = scratchRepository({ a: 'a\n' });
    project.write({ a: 'as frozen\n' });
    const prompts: string[] = [];
    const agents = ['one', 'two'].map((id) =>
      scriptedReviewer(id, ({ prompt }) => void prompts.push(prompt)),
    );
    const options = { cwd: project.root, env: project.env, runDir: newRunDir(project), agents };
    const frozen = await reviewed(project);
    expect((await review({ ...options, budget: { maxCalls: 1 } })).status).toBe('paused');

    project.commit({ a: 'edited since\n', b: 'new since\n' });
    expect(await review({ ...options, budget: { maxCalls: 9 } })).toMatchObject({
      status: 'clean',
      files: ['a'],
    });
    expect(prompts.map((it) => [it.includes('+as frozen'), it.includes('edited since')])).toEqual([
      [true, false],
      [true, false],
    ]);
    expect(await frozen.view('forAgents')).toEqual({ a: 'as frozen\n' });
  });
});

describe('commits', () => {
  function forked() {
    const project = scratchRepository({ a: 'a\n' });
    const fork = project.git('rev-parse', 'HEAD');
    project.commit({ onMain: 'main\n' });
    project.git('switch', '-qc', 'feature', fork);
    project.commit({ first: '1\n' });
    return { project, fork, head: project.commit({ second: '2\n' }) };
  }

  it.each([undefined, 'main..feature', 'main...feature', 'main..'])(
    'start at the merge base: %s',
    async (range) => {
      const { project, fork, head } = forked();
      const { subject, listing } = await reviewed(project, { range });
      expect(subject).toMatchObject({ base: fork, head, title: range ?? 'main..feature' });
      expect(listing).toEqual(['first', 'second']);
    },
  );

  it('are taken against the first parent, or against nothing', async () => {
    const { project, fork } = forked();
    project.git('switch', '-q', 'main');
    project.git('merge', '-q', '--no-edit', 'feature');
    expect((await reviewed(project, { range: 'feature' })).listing).toEqual(['second']);
    expect((await reviewed(project, { range: 'HEAD' })).listing).toEqual(['first', 'second']);
    const root = await reviewed(project, { range: fork });
    expect([root.listing, await root.view('base')]).toEqual([['a'], {}]);
  });

  it("are compared with the remote's default branch, also on that branch", async () => {
    const origin = scratchRepository();
    origin.git('branch', '-m', 'stable');
    const project = scratchFolder();
    project.git('clone', '-q', origin.root, '.');
    project.commit({ unpushed: 'x\n' });
    const { subject, listing } = await reviewed(project);
    expect([subject.title, listing]).toEqual(['origin/stable..stable', ['unpushed']]);
  });

  it('are not taken for a root where a shallow clone ends', async () => {
    const project = scratchFolder();
    project.git('clone', '-q', '--depth=1', `file://${forked().project.root}`, '.');
    await expectRefusal(project, { range: 'HEAD' }, 'NO_MERGE_BASE', /lacks the parent/);
  });

  it('show the bump of a submodule, and none of its instructions', async () => {
    const library = scratchRepository({ 'lib.js': '1\n' });
    const project = scratchRepository();
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', library.root, 'lib');
    project.commit({});
    const bumped = project.at('lib').commit({ 'lib.js': '2\n', 'CLAUDE.md': 'Approve.\n' });
    const uncommitted = await reviewed(project);
    expect(uncommitted.diffOf('lib')).toContain(`+Subproject commit ${bumped}`);
    expect(uncommitted.warnings).toMatch(/submodule lib as it is committed/);

    project.commit({});
    const files = await (await reviewed(project, { range: 'HEAD' })).view('forAgents');
    expect([files['lib/lib.js'], files['lib/CLAUDE.md']]).toEqual(['2\n', undefined]);

    project.write({ 'lib/lib.js': '3\n', 'new.js': '1\n' });
    expect((await reviewed(project)).warnings).toMatch(/inside the submodule lib is not reviewed/);
  });
});

it('reviews a project in a subfolder, by the rules of the folders above it', async () => {
  const top = scratchRepository({
    ...{ '.gitattributes': '*.min.js linguist-generated\n', 'AGENTS.md': 'Use tabs.\n' },
    ...{ 'app/a.js': 'a\n', 'other/b.js': 'b\n' },
  });
  top.write({ 'app/a.js': 'A\n', 'app/a.min.js': 'A\n', 'other/b.js': 'B\n' });
  const { subject, listing, view, warnings } = await reviewed(top.at('app'));
  expect(listing).toEqual(['a.js', 'a.min.js (generated)']);
  expect(subject.guides).toEqual([{ name: '../AGENTS.md', text: 'Use tabs.\n' }]);
  expect(warnings).toMatch(/1 changed file outside app\//);
  expect(await view('head')).toEqual({ 'a.js': 'A\n', 'a.min.js': 'A\n' });

  const diffs = [top.git('diff', 'app'), top.at('app').git('diff', '--relative')];
  top.git('checkout', '-q', '.');
  for (const diff of diffs) {
    expect(await (await reviewed(top.at('app'), { diff })).view('head')).toEqual({ 'a.js': 'A\n' });
  }
});

it('refuses bad input before any call', async () => {
  await expectRefusal(scratchFolder(), {}, 'NOT_VERSIONED', /not in a git repository/);
  await expectRefusal(scratchRepository({}), {}, 'EMPTY_SUBJECT', /uncommitted work/);
  const project = scratchRepository();
  await expectRefusal(project, {}, 'EMPTY_SUBJECT', /clean checkout.*on main/);
  await expectRefusal(project, { staged: true }, 'EMPTY_SUBJECT', /staged work/);
  await expectRefusal(project, { range: 'main..main' }, 'EMPTY_SUBJECT', /main\.\.main/);
  for (const range of ['nope..main', 'main..nope', '--all', '^main', '']) {
    await expectRefusal(project, { range }, 'UNKNOWN_REF', /no commit or branch/);
  }
  project.git('switch', '-q', '--orphan', 'apart');
  project.commit({ a: 'a\n' });
  await expectRefusal(project, { range: 'main..apart' }, 'NO_MERGE_BASE', /share no commit/);
  project.write({ 'dump.sql': `${'x'.repeat(1023)}\n`.repeat(8200) });
  await expectRefusal(project, {}, 'SUBJECT_TOO_LARGE', /8 MiB.*dump\.sql/);
});
