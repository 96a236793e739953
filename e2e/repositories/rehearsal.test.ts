import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from '@jest/globals';
import { gitCodebase, githubTransport } from '@plenum/adapters';
import { openRun, parley, type ParleyOptions } from '@plenum/adapters/library';
import { scriptedParticipant, type ParleyScript } from '@plenum/adapters/testing';
import type { LaunchRequest, TimedRunEvent } from '@plenum/core';
import { scratchRepository, type Folder } from '../../packages/adapters/test/support/repository.js';
import { participant } from '../../packages/cli/test/parley/agent.js';
import { scratchProject } from '../../packages/cli/test/support/project.js';

const FILES = { 'app.js': 'one\n', '.gitignore': 'node_modules/\n' };
const INSTALL =
  "mkdir -p node_modules/.bin && printf '#!/bin/sh\\necho lint >> ~/log' > node_modules/.bin/lint && chmod +x node_modules/.bin/lint";

/** An idea on the fast track, with scripted participants. */
function ideaIn(project: Folder, script: ParleyScript = () => undefined) {
  const calls: LaunchRequest[] = [];
  const events: TimedRunEvent[] = [];
  const agents = ['ann', 'bo'].map((id) =>
    scriptedParticipant(id, (request) => (calls.push(request), script(request))),
  );
  const env = { ...project.env, PATH: `${project.env.PATH}:${dirname(process.execPath)}` };
  const where = { cwd: project.root, env, onEvent: (event: TimedRunEvent) => events.push(event) };
  const idea = { task: 'Tidy up.', slug: 'tidy', track: 'fast', participants: agents } as const;
  return {
    calls,
    events,
    run: (options: Partial<ParleyOptions> = {}) => parley({ ...where, ...idea, ...options }),
    resume: async (changes = {}) => (await openRun('tidy', where)).resume({ agents, ...changes }),
    implementations: () => calls.filter(({ turn }) => turn.kind === 'implement'),
    warnings: () => events.flatMap((it) => (it.event === 'warning' ? it.message : [])).join('\n'),
  };
}

function stateOf(project: Folder) {
  const home = project.at(project.env.HOME);
  return {
    refs: project.git('for-each-ref'),
    worktrees: project.git('worktree', 'list'),
    status: project.git('status', '--porcelain', '-uall'),
    deck: project.has('parley-deck'),
    kept: home.list().filter((path) => path.includes('plenum-')),
  };
}

/** The idea must stop with no call made, and with the repository as it was. */
async function refusal(project: Folder, options: Partial<ParleyOptions> = {}) {
  const [before, idea] = [stateOf(project), ideaIn(project)];
  const error: unknown = await idea.run(options).catch((thrown: unknown) => thrown);
  expect([idea.calls, stateOf(project)]).toEqual([[], before]);
  return error;
}

const saying = (code: string, message: RegExp, next: RegExp) => ({
  code,
  message: expect.stringMatching(message),
  next: expect.stringMatching(next),
});
const logOf = (project: Folder) => project.at(project.env.HOME).read('log').trim().split('\n');
const COMPLETE = { status: 'complete' };

/** As husky lays it out: git runs an ignored stub, which runs the tracked script. */
function withHusky(script: string): Folder {
  const project = scratchRepository({
    ...FILES,
    'package-lock.json': '{}',
    '.husky/pre-commit': script,
  });
  const stub = '#!/bin/sh\nPATH="node_modules/.bin:$PATH" sh -e "$(dirname "$0")/../pre-commit"\n';
  const files = { '.husky/_/pre-commit': stub, 'node_modules/.bin/lint': '#!/bin/sh\n' };
  project.write({ ...files, '.husky/_/.gitignore': '*' }, 0o755);
  project.git('config', 'core.hooksPath', '.husky/_');
  return project;
}

function withRemote(project: Folder) {
  const remote = join(project.env.HOME, 'remote.git');
  project.git('clone', '-q', '--bare', '.', remote);
  project.git('remote', 'add', 'origin', remote);
  project.git('fetch', '-q', 'origin');
  project.git('remote', 'set-head', 'origin', 'main');
  return { transport: githubTransport(project) };
}

describe('branch names', () => {
  it.each(['feature', 'feature/tidy/old'])(
    'a branch named %s is found at kickoff',
    async (name) => {
      const project = scratchRepository(FILES);
      project.git('branch', name);
      expect(await refusal(project)).toMatchObject(
        saying('BRANCH_BLOCKED', new RegExp(`named ${name}\\.`), /--branch-prefix/),
      );
    },
  );

  it('is no matter for a design, until it is to be built', async () => {
    const project = scratchRepository(FILES);
    for (const name of ['feature', 'idea']) project.git('branch', name);
    const idea = ideaIn(project);
    expect(await idea.run({ until: 'final', checks: 'no-such-runner' })).toMatchObject({
      status: 'final',
    });
    const further = { until: 'complete', checks: 'true' };
    await expect(idea.resume(further)).rejects.toMatchObject({ code: 'BRANCH_BLOCKED' });
    project.git('branch', '-m', 'feature', 'feature/other');
    expect(await idea.resume(further)).toMatchObject(COMPLETE);
  });

  it('on a forge, a branch named idea is found although only the remote has it', async () => {
    const project = scratchRepository(FILES);
    project.git('branch', 'idea');
    const forge = withRemote(project);
    project.git('branch', '-D', 'idea');
    expect(await refusal(project, { ...forge, until: 'final' })).toMatchObject(
      saying('BRANCH_BLOCKED', /origin\/idea/, /--branch-prefix/),
    );
  });
});

describe('commits', () => {
  it.each([
    ['always', 'lint'],
    ['for staged code', 'if git diff --cached --name-only | grep -q js$; then lint; fi'],
    ['and says nothing', 'test -d node_modules'],
  ])('a hook that needs node_modules %s is found at kickoff', async (_, script) => {
    const project = withHusky(script);
    expect(await refusal(project)).toMatchObject(
      saying('COMMIT_REFUSED', /has no node_modules/, /--setup "npm ci".*--no-verify/),
    );
    expect(await ideaIn(project).run({ setup: INSTALL })).toMatchObject(COMPLETE);
  });

  it('on a forge, a hook that needs node_modules is found at kickoff', async () => {
    const project = withHusky('lint');
    expect(await refusal(project, withRemote(project))).toMatchObject(
      saying('COMMIT_REFUSED', /lint/, /--setup does not run.*--no-verify/),
    );
  });

  it("a kill leaves no branch, and a dead trial's file is removed", async () => {
    const project = scratchRepository(FILES);
    project.write({
      'parley-deck/rehearsal-4194000.md': 'Plenum tries the commit hooks with this file.\n',
      'parley-deck/rehearsal-4194001.md': 'My own notes.\n',
    });
    project.git('config', 'hooks.ready', 'yes');
    const branches = `ls "${project.root}/.git/refs/heads" >> ~/log`;
    project.hook('pre-commit', `${branches}; git config hooks.ready && git symbolic-ref HEAD`);
    const build = { branch: { name: 'feature/tidy', alsoCode: [] }, checks: [] };
    expect(await gitCodebase(project).rehearse?.({ slug: 'tidy', build })).toEqual([]);
    expect(new Set(logOf(project))).toEqual(new Set(['main']));
    expect(project.git('status', '-s', '-uall')).toBe('?? parley-deck/rehearsal-4194001.md');
  });

  it("husky's hooks run on the code, although the worktree lacks their folder", async () => {
    const project = withHusky('lint; git diff --cached --name-only >> ~/log');
    await ideaIn(project).run({ setup: INSTALL });
    expect(logOf(project).join(' ')).toContain('lint scripted-change.txt');
  });

  it('--no-verify skips them, and a resume without it stops before the implementer', async () => {
    const project = withHusky('lint');
    const idea = ideaIn(project);
    await idea.run({ noVerify: true, track: 'standard' });
    await (await openRun('tidy', { cwd: project.root, env: project.env })).approve();
    await expect(idea.resume()).rejects.toMatchObject({ code: 'COMMIT_REFUSED' });
    expect(idea.implementations()).toEqual([]);
    expect(await idea.resume({ noVerify: true })).toMatchObject(COMPLETE);
  });

  it('hooks that are configured and not installed are not skipped in silence', async () => {
    const project = withHusky('lint');
    project.remove('.husky/_');
    const idea = ideaIn(project);
    await idea.run({ until: 'final' });
    expect(idea.warnings()).toContain('core.hooksPath is .husky/_');
  });

  it('a hook that needs another ignored file is found too', async () => {
    const project = scratchRepository({ ...FILES, '.gitignore': 'local.conf\n' });
    project.write({ 'local.conf': '' });
    project.hook('pre-commit', 'test -f local.conf');
    expect(await refusal(project, { checks: 'true' })).toMatchObject({ code: 'COMMIT_REFUSED' });
  });

  it('a hook that is red on the base only warns, since mending that may be the task', async () => {
    const project = scratchRepository(FILES);
    const staged = 'git diff --cached --name-only | grep -qv ^parley-deck/ || exit 0';
    project.hook(
      'pre-commit',
      `${staged}\ntest -f scripted-change.txt || { echo 1 failed; exit 1; }`,
    );
    const idea = ideaIn(project);
    expect(await idea.run()).toMatchObject(COMPLETE);
    expect(idea.warnings()).toMatch(/hook refuses the code as it is now[^]*1 failed/);
  });

  it.each([
    ['refuses an empty commit', '! git diff --cached --quiet'],
    ['wants a branch', 'git symbolic-ref --short HEAD | grep -Eq "^(main|feature/.+)$"'],
  ])('a hook that %s passes, and post-commit sees only real commits', async (_, script) => {
    const project = scratchRepository(FILES);
    project.hook('pre-commit', script);
    project.hook('post-commit', 'git rev-parse HEAD >> ~/log');
    const idea = ideaIn(project);
    expect([await idea.run(), idea.warnings()]).toMatchObject([
      COMPLETE,
      expect.not.stringContaining('hook'),
    ]);
    const made = project.git('rev-list', '--all', '--min-parents=1').split('\n');
    expect(logOf(project).sort()).toEqual(made.sort());
    expect(project.git('diff', '--name-only', 'main...feature/tidy')).toBe('scripted-change.txt');
  });

  it('signing that fails is found, even with --no-verify', async () => {
    const project = scratchRepository(FILES);
    project.git('config', 'commit.gpgSign', 'yes');
    project.git('config', 'gpg.program', 'false');
    expect(await refusal(project, { noVerify: true })).toMatchObject(
      saying('SIGNING_FAILED', /failed to sign/, /commit\.gpgSign/),
    );
  });

  it('a worktree that cannot be checked out is found', async () => {
    const project = scratchRepository({ ...FILES, '.gitattributes': '*.js filter=vault\n' });
    const settings = { clean: 'cat', smudge: 'echo locked >&2; false', required: 'true' };
    for (const [key, value] of Object.entries(settings))
      project.git('config', `filter.vault.${key}`, value);
    expect(await refusal(project)).toMatchObject({ message: expect.stringContaining('locked') });
  });

  it('setup does not run without trust', async () => {
    const project = withHusky('lint');
    const trust = () => Promise.reject(new Error('Not trusted.'));
    expect(await refusal(project, { setup: 'touch ~/ran', trust })).toEqual(
      new Error('Not trusted.'),
    );
    expect(project.at(project.env.HOME).has('ran')).toBe(false);
  });
});

describe('checks and setup', () => {
  it.each([
    { checks: 'no-such-runner' },
    { checks: ['true', 'CI=1 no-such-runner --all'], setup: 'true' },
    { setup: 'no-such-runner install' },
  ])('a program that is not installed is found at kickoff: %j', async (options) => {
    expect(await refusal(scratchRepository(FILES), options)).toMatchObject(
      saying('CHECK_CANNOT_START', /no-such-runner is not on PATH/, /--checks.*--setup/),
    );
  });

  it.each([
    ['cd . && no-such-runner', /not found/],
    ['./app.js', /Permission denied/],
    ['./missing.sh', /not found|No such file/],
    ['npm run missing-script', /Missing script/],
  ])(
    '`%s` stops the idea before the implementer, and it resumes with other checks',
    async (checks, said) => {
      const idea = ideaIn(scratchRepository({ ...FILES, 'package.json': '{}' }));
      await expect(idea.run({ checks })).rejects.toMatchObject(
        saying('CHECK_CANNOT_START', said, /plenum resume tidy.*--checks.*--setup/),
      );
      expect(idea.implementations()).toEqual([]);
      expect(await idea.resume({ checks: ['true'] })).toMatchObject(COMPLETE);
      expect(new Set(idea.calls.map(({ turn }) => turn.id)).size).toBe(idea.calls.length);
    },
  );

  it('a script that the task is to create may be missing', async () => {
    const files = { 'package.json': '{ "scripts": { "test:unit": "true" } }' };
    const idea = ideaIn(
      scratchRepository({ ...FILES, 'package.json': '{}' }),
      ({ access, cwd = '' }) => {
        if (access !== 'code') return undefined;
        fs.writeFileSync(join(cwd, 'check.sh'), 'true', { mode: 0o755 });
        return { files };
      },
    );
    const task = 'Add `test:unit`, and check.sh.';
    expect(await idea.run({ task, checks: ['./check.sh', 'npm run test:unit'] })).toMatchObject(
      COMPLETE,
    );
  });

  it('checks that are red on the base warn, and the implementer is told, once for all its tries', async () => {
    const project = scratchRepository(FILES);
    const failure = { code: 'PROVIDER_AUTH_REQUIRED', message: 'logged out' } as const;
    const idea = ideaIn(project, ({ access }) =>
      access === 'code' && idea.implementations().length === 1
        ? { result: { failure } }
        : undefined,
    );
    const checks = 'echo check >> ~/log; cat scripted-change.txt';
    await idea.run({ checks, setup: 'echo setup >> ~/log' });
    expect(idea.warnings()).toMatch(/already fails[^]*No such file/);
    expect(logOf(project)).toEqual(['setup', 'check']);

    expect(await idea.resume()).toMatchObject(COMPLETE);
    const told = expect.stringMatching(/checks that already fail[^]*No such file/);
    expect(idea.implementations().map(({ prompt }) => prompt)).toEqual([told, told]);
    expect(logOf(project).filter((line) => line === 'check')).toHaveLength(2);
    expect(idea.events.filter(({ event }) => event === 'checks_completed')).toHaveLength(1);
  });

  it('the pause for failed checks shows the end of their output, also when it is resumed', async () => {
    const idea = ideaIn(scratchRepository(FILES));
    const pause = {
      message: expect.stringMatching(/^[^9]*486\n[^]* 500\n[^]*--checks or --setup/),
    };
    expect(await idea.run({ checks: 'seq 500; false' })).toMatchObject({ pause });
    expect(await idea.resume()).toMatchObject({ pause });
  });
});

describe('the command line', () => {
  function projectWithAgents() {
    const project = scratchProject({ files: FILES });
    project.agents({ a: participant(), b: participant() });
    const program = join(project.bin, 'scripted-a');
    const note = "require('node:fs').appendFileSync(process.env.HOME + '/launched', 'a');";
    project.write(program, project.read(program).replace('\n', `\n${note}`));
    const hook = (name: string, script: string) =>
      fs.chmodSync(project.write(`.git/hooks/${name}`, `#!/bin/sh\n${script}\n`), 0o755);
    return { ...project, hook, launched: () => fs.existsSync(join(project.home, 'launched')) };
  }
  type Project = ReturnType<typeof projectWithAgents>;

  it.each<[string, (project: Project) => unknown, string[], string]>([
    ['a branch', ({ git }) => git('branch', 'feature'), [], '--branch-prefix'],
    ['a hook', ({ hook }) => hook('pre-commit', 'exit 1'), [], '--no-verify'],
    ['a message', ({ hook }) => hook('commit-msg', 'exit 1'), [], 'commit_template'],
    ['a check', () => undefined, ['--checks', 'no-such-runner'], '--checks'],
  ])('run and preflight find %s before the ping', async (_, prepare, flags, remedy) => {
    const project = projectWithAgents();
    prepare(project);
    const ran = await project.plenum(['run', 'Tidy up', ...flags]);
    expect([ran.code !== 0, ran.stderr]).toEqual([true, expect.stringContaining(remedy)]);
    const asked = await project.plenum(['preflight', '--json', ...flags]);
    expect([asked.code, asked.json()]).toMatchObject([
      1,
      { rehearsal: { ok: false, next: expect.stringContaining(remedy) } },
    ]);
    expect([project.launched(), project.git('status', '--porcelain', '-uall')]).toEqual([
      false,
      '',
    ]);
    expect(fs.readdirSync(project.tmp).filter((name) => name.startsWith('plenum-'))).toEqual([]);
  });

  it('run rehearses once', async () => {
    const project = projectWithAgents();
    project.hook('pre-commit', 'true');
    const ran = await project.plenum(['run', 'Tidy up', '--setup', 'echo setup >> ~/log']);
    expect([ran.stdout, project.launched()]).toEqual([expect.stringContaining('approval'), true]);
    expect(project.read(join(project.home, 'log'))).toBe('setup\n');
  });

  it('preflight runs setup and the checks on the last commit, and changes nothing', async () => {
    const project = projectWithAgents();
    project.hook('pre-commit', 'exit 1');
    project.write('app.js', 'two\n');
    const flags = [
      '--setup',
      'echo made > made',
      '--checks',
      'read a < app.js; read b < made; echo $a $b; false',
    ];
    const ran = await project.plenum(['preflight', '--no-verify', ...flags]);
    expect([ran.code, project.launched()]).toEqual([0, true]);
    expect(ran.stderr).toMatch(/already fails[^]*\none made/);
    expect(project.git('status', '--porcelain', '--ignored')).toBe('M app.js');
    expect(project.git('worktree', 'list').split('\n')).toHaveLength(1);
  });
});
