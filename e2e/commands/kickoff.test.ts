import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { scratchProject, type Project } from '../../packages/cli/test/support/project.js';
import {
  atTerminal,
  callsOf,
  DECK,
  MACHINE,
  projectWith,
  PROTOCOL,
  rowsOf,
} from '../../packages/cli/test/roster/support.js';

const IDEA = 'parley-deck/ideas/x';
const RUN = ['run', 'Add retries', '--slug', 'x'];
const run = (project: Project, flags: string) => project.plenum([...RUN, ...flags.split(' ')]);
const kickoffOf = (project: Project) =>
  JSON.parse(project.read(`${IDEA}/_receipts.jsonl`).split('\n')[0] ?? '');
const hasDeck = (project: Project) => fs.existsSync(path.join(project.root, 'parley-deck'));

function withLoggedOutCodex(): Project {
  const project = projectWith({}, ['claude']);
  project.program('codex', `console.error('401 Unauthorized'); process.exit(1);`);
  return project;
}

describe('before kickoff', () => {
  test("each agent's launch is shown and recorded, with its ping", async () => {
    const project = projectWith({}, ['claude']);
    const { stderr } = await run(
      project,
      '--participants claude:opus:high,manual --timeout 5m --max-calls 1',
    );
    expect(stderr).toMatch(
      /^claude +claude_opus_high, \S+\/bin\/claude, backend hosted\n +model opus, effort high, speed balanced, timeout 5m$/m,
    );
    expect(stderr).toContain('asking for one word: claude.\n');
    expect(kickoffOf(project)).toMatchObject({
      agents: [
        {
          program: 'claude',
          model: 'opus',
          effort: 'high',
          backend: 'hosted',
          timeouts: { default: 300_000 },
        },
        { adapter: 'manual' },
      ],
      liveness: { claude: 'alive', manual: 'skipped' },
    });
  });

  test('no ping is announced where every agent is manual', async () => {
    const { code, stderr } = await run(scratchProject(), '--participants manual,manual');
    expect([code, stderr]).toEqual([3, expect.not.stringContaining('one word')]);
  });

  test('a dead agent stops everything, even under --yes', async () => {
    const project = withLoggedOutCodex();
    const { code, stderr } = await run(project, '--participants claude,codex,manual --yes');
    expect([code, hasDeck(project), callsOf(project).length]).toEqual([1, false, 1]);
    expect(stderr).toMatch(
      /codex could not start.*PROVIDER_AUTH_REQUIRED.*\n.*codex login.*--participants claude,manual/,
    );
  });

  test('the user may go on without it, on record', async () => {
    const project = withLoggedOutCodex();
    await project.plenum(['init']);
    await atTerminal(
      project,
      [...RUN, '--participants', 'manual,codex,manual', '--drafter', 'codex'],
      [['Go on without codex', 'y']],
    );
    expect(kickoffOf(project)).toMatchObject({
      participants: ['manual-1', 'manual-2'],
      liveness: { codex: 'excluded by the user: PROVIDER_AUTH_REQUIRED' },
    });
  });

  test.each([
    ['--track fast', ''],
    ['--no-ping', ''],
    ['--track standard', '[defaults]\nping_tier = "off"'],
  ])('there is no ping with %s %j', async (flag, config) => {
    const project = withLoggedOutCodex();
    project.write(MACHINE, config);
    expect((await run(project, `--participants codex,manual ${flag}`)).code).toBe(3);
    expect(kickoffOf(project).liveness).toBeUndefined();
  });

  test('a member that observes leaves the quorum', async () => {
    const project = projectWith({
      [DECK]: ['a', 'b', 'c'].map((id) => `[roster.${id}]\nadapter = "manual"\n`).join(''),
    });
    await run(project, '--observer b');
    expect(project.read(`${IDEA}/00-prompt.md`)).toContain(
      'participants: [a, c]\nobservers: [b]\n',
    );
  });

  test('a hook that refuses the kickoff leaves no half deck', async () => {
    const project = scratchProject();
    fs.chmodSync(project.write('.git/hooks/pre-commit', '#!/bin/sh\nexit 1\n'), 0o755);
    expect((await run(project, '--participants manual,manual')).stderr).toContain('COMMIT_REFUSED');
    expect(hasDeck(project)).toBe(false);
  });
});

describe('[defaults]', () => {
  test('choose the preset, the implementer and the commit subjects, also of later commands', async () => {
    const project = scratchProject();
    project.write(
      MACHINE,
      `[defaults]\ndefault_implementer = "manual-2"\ncommit_template = "docs({slug}): {description}"
      [defaults.track_rosters]\nfast = "pair"\n[rosters.pair]\nparticipants = ["manual", "manual"]\n`,
    );
    await run(project, '--track fast');
    expect(project.read(`${IDEA}/00-prompt.md`)).toContain(
      'participants: [manual-1, manual-2]\nimplementer: manual-2\n',
    );
    expect(project.git('status', '--porcelain')).toBe('');

    await project.plenum(['answer', 'x', 'Keep it small.']);
    await project.plenum(['abandon', 'x']);
    const subjects = project.git('log', '--format=%s').split('\n').slice(0, -1);
    expect(subjects.length).toBeGreaterThan(2);
    expect(subjects.filter((subject) => !subject.startsWith('docs(x): '))).toEqual([]);
  });

  test('budget the run and its resumption, until a flag allows more', async () => {
    const project = projectWith(
      { [MACHINE]: '[defaults.loop]\nmax_driver_steps = 1\nmax_cost_usd = 0\n' },
      ['claude'],
    );
    await run(project, '--participants claude,manual --no-ping');
    await project.plenum(['resume', 'x']);
    expect(callsOf(project)).toHaveLength(1);
    await project.plenum(['resume', 'x', '--max-calls', '2']);
    expect(callsOf(project)).toHaveLength(2);
  });
});

describe('while an idea is open', () => {
  test('it keeps its model, the roster says so, and a change goes on record', async () => {
    const project = projectWith({ [DECK]: '[roster.claude]\nmodel = "opus"\n[roster.manual]\n' }, [
      'claude',
    ]);
    const lastModel = () =>
      callsOf(project)
        .at(-1)
        ?.join(' ')
        .match(/--model (\S+)/)?.[1];
    await run(project, '--max-calls 1');
    expect((await rowsOf(project)).claude?.status).not.toContain('stale-snapshot');

    await project.plenum('roster set claude --model haiku --yes'.split(' '));
    expect((await rowsOf(project)).claude?.status).toContain('stale-snapshot');
    await project.plenum('resume x --max-calls 2'.split(' '));
    expect([callsOf(project).length, lastModel()]).toEqual([3, 'opus']);
    await project.plenum('resume x --max-calls 3 --model claude=sonnet'.split(' '));
    expect(lastModel()).toBe('sonnet');
    expect(project.read(`${IDEA}/_receipts.jsonl`)).toContain(
      'claude runs as claude:sonnet, not claude:opus',
    );
  });

  test('the transport stays', async () => {
    const project = projectWith();
    await run(project, '--participants manual,manual');
    expect((await project.plenum(['init', '--transport', 'github-pr'])).stderr).toContain(
      'IDEAS_OPEN',
    );
    expect(project.read(PROTOCOL)).toContain('**Transport:** `local-dir`');
    await project.plenum(['abandon', 'x']);
    expect((await project.plenum(['init', '--transport', 'github-pr'])).code).toBe(0);
  });

  test('typed checks stay trusted, changed ones do not, and queries run neither', async () => {
    const project = projectWith({}, ['mine']);
    await run(project, '--participants manual,manual --checks mine');
    expect((await project.plenum(['resume', 'x'])).code).toBe(3);

    project.write(
      `${IDEA}/00-prompt.md`,
      project.read(`${IDEA}/00-prompt.md`).replace('checks: mine', 'checks: mine again'),
    );
    const { code, stderr } = await project.plenum(['resume', 'x']);
    expect([code, stderr]).toEqual([2, expect.stringContaining('00-prompt.md: mine again')]);
    for (const query of ['status', 'verify x', 'roster show'])
      await project.plenum(query.split(' '));
    expect(callsOf(project)).toEqual([]);
  });
});
