import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, it } from '@jest/globals';
import { openRun, parley } from '@plenum/adapters/library';
import { scriptedParticipant, type ParleyScript } from '@plenum/adapters/testing';
import type { QuestionTask, TimedRunEvent } from '@plenum/core';
import { scratchRepository, type Folder } from '../../packages/adapters/test/support/repository.js';

const ODD_NAMES = ['-rf', 'a "quoted" name.txt', 'two\nlines.txt', 'é [1].txt'];
const CHECK = [
  '. ./lib/greet.sh',
  '. ./app.sh',
  'test "$(main)" = "hello, world"',
  'grep -q "^plain" notes.rot',
  `grep -q "$(printf '\\r')" run.bat`,
  `test -f "$(printf 'caf\\351.txt')"`,
].join(' && ');

function shell({ root, env }: Folder, script: string): string {
  const { stdout, stderr } = spawnSync('sh', ['-c', script], { cwd: root, env, encoding: 'utf8' });
  return stdout + stderr;
}

function awkwardRepository(): Folder {
  const lib = scratchRepository({ 'greet.sh': 'greet() { echo "hello, $1"; }\n' });
  const project = scratchRepository({});
  project.git('config', 'filter.rot.clean', 'tr a-z n-za-m');
  project.git('config', 'filter.rot.smudge', 'tr a-z n-za-m');
  project.git('config', 'filter.rot.required', 'true');
  project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', lib.root, 'lib');
  lib.remove('.git');
  fs.writeFileSync(
    Buffer.concat([Buffer.from(project.root), Buffer.from('/caf\xe9.txt', 'latin1')]),
    'bytes\n',
  );
  project.commit({
    ...Object.fromEntries(ODD_NAMES.map((name) => [name, 'odd\r\n'])),
    '.gitattributes': '*.sh eol=lf\n*.rot filter=rot -text\n*.bat eol=crlf\n',
    'app.sh': 'main() { :; }\n',
    'notes.rot': 'plain\n',
    'run.bat': 'echo\r\n',
    'staged.txt': 'one\r\n',
    'unstaged.txt': 'one\r\n',
  });
  project.git('config', 'core.autocrlf', 'true');
  project.git('add', '--renormalize', '.');
  project.git('commit', '-qm', 'Normalise line endings');
  project.git('branch', 'other');
  project.git('tag', 'v1');

  project.write({ 'app.sh': '# stashed\n' });
  project.git('stash');
  project.write({ 'staged.txt': 'UNTIDY staged\r\n' });
  project.git('add', 'staged.txt');
  project.write({
    'staged.txt': 'UNTIDY staged, and more\r\n',
    'unstaged.txt': 'UNTIDY unstaged\r\n',
    'untracked.txt': 'UNTIDY untracked\r\n',
    'lib/greet.sh': 'greet() { echo "half done"; }\n',
  });
  project.git('config', 'core.safecrlf', 'true');
  project.hook('pre-commit', 'git grep -lz UNTIDY | xargs -0 -r sed -i s/UNTIDY/tidy/\ngit add -u');
  return project;
}

/** All that is the user's. Only `main` may move, and only by commits of the deck. */
function usersState(project: Folder) {
  const own = '-name .git -o -name .plenum -o -name parley-deck';
  return {
    files: shell(project, `find . \\( ${own} \\) -prune -o -type f -exec cksum {} + | sort`),
    index: project.git('ls-files', '--stage', '-v', '--', ':!parley-deck'),
    committed: project.git('ls-tree', 'HEAD').replace(/^.*\tparley-deck\n/m, ''),
    status: project.git('status', '--short', '--branch', '-uall'),
    stash: project.git('stash', 'list', '--format=%H'),
    refs: project.git('for-each-ref').replace(/^.*heads\/(?:main|feature\/greet)\n/gm, ''),
    config: project.read('.git/config'),
    submodule: shell(project.at('lib'), 'git for-each-ref; git rev-parse HEAD; git status -s'),
    worktrees: project.git('worktree', 'list').split('\n').length,
  };
}

it("a whole idea completes in an awkward repository, and leaves all that is the user's", async () => {
  const project = awkwardRepository();
  const before = usersState(project);
  const prompts: string[] = [];
  const reviewed: string[] = [];

  const script: ParleyScript = ({ turn, prompt, cwd = '' }) => {
    const tree = project.at(cwd);
    if (turn.kind === 'review') {
      reviewed.push(shell(tree, `${CHECK} && cat -- ./*.rot`));
      return { findings: turn.round === 1 ? ['[MAJOR] The notes lack the change'] : [] };
    }
    if (turn.kind === 'fix-up') return { files: { 'notes.rot': 'plain\ngreets\n' } };
    if (turn.kind !== 'implement') return undefined;
    if (prompts.push(prompt) === 1) {
      const failure = { code: 'PROVIDER_TIMEOUT', message: 'It took too long.' } as const;
      return {
        files: { 'app.sh': 'main() { greet world; } # UNTIDY\n' },
        reply: null,
        result: { failure },
      };
    }
    shell(tree, 'git stash pop; git branch -D other; git tag -d v1; git config core.autocrlf no');
    return { files: { 'new "file".txt': 'new\n', 'lib/extra.sh': '# Cannot be committed.\n' } };
  };
  const agents = ['ann', 'bo'].map((id) => scriptedParticipant(id, script));
  const events: TimedRunEvent[] = [];
  const where = {
    cwd: project.root,
    env: project.env,
    onQuestion: ({ kind }: QuestionTask) => (kind === 'gate' ? { choice: 'approve' } : undefined),
    onEvent: (it: TimedRunEvent) => events.push(it),
  };

  const idea = { task: 'Greet the world.', slug: 'greet', participants: agents, checks: CHECK };
  const stopped = await parley({ ...where, ...idea });
  expect(stopped).toMatchObject({
    pause: { failures: [{ failure: { code: 'PROVIDER_TIMEOUT' } }] },
  });
  const result = await (await openRun('greet', where)).resume({ agents });
  expect(result).toMatchObject({ status: 'complete' });

  expect(prompts[0]).not.toContain('earlier attempt');
  expect(prompts[1]).toMatch(/# Edits left by an earlier attempt\n[^]*>>>\n"app.sh"\n<<<END/);
  expect(prompts[1]).toMatch(/# Submodules\n[^]*>>>\n"lib"\n<<<END/);
  expect(events).toContainEqual(
    expect.objectContaining({ message: expect.stringContaining('Dropped: lib/extra.sh.') }),
  );
  expect(events.filter(({ event }) => event === 'checks_completed')).toMatchObject([
    { passed: true },
    { passed: true },
  ]);
  expect(reviewed).toEqual(['plain\n', 'plain\ngreets\n']);

  const changed = project.git('diff', '--name-only', '-z', 'main...feature/greet');
  expect(changed).toBe('app.sh\0new "file".txt\0notes.rot\0');
  expect(project.git('show', 'feature/greet:app.sh')).toBe('main() { greet world; } # tidy');
  expect(project.git('show', 'feature/greet:notes.rot')).toBe('cynva\nterrgf');
  expect(await (await openRun('greet', where)).verify()).toMatchObject({
    violations: [],
    warnings: [{ message: 'The change touches what the checks run: app.sh, notes.rot.' }],
  });
  expect(usersState(project)).toEqual(before);
});
