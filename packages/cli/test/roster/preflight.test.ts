import { describe, expect, test } from '@jest/globals';
import { callsOf, DECK, MACHINE, projectWith } from './support.js';

describe('preflight', () => {
  test('tells a missing CLI from a logged-out one, a babbling one and a live one', async () => {
    const config =
      '[roster.claude]\n[roster.codex]\n[roster.gemini]\n[roster.echo]\n[roster.manual]\n';
    const project = projectWith(
      { [DECK]: config, [MACHINE]: '[agents.echo]\ncommand = "echo"\n' },
      ['claude'],
    );
    project.program(
      'codex',
      `if (process.argv[2] !== '--version') { console.error('401 Unauthorized'); process.exit(1); }`,
    );
    project.program('echo', 'process.stdin.pipe(process.stdout)');
    const ran = await project.plenum(['preflight', '--json']);
    const saying = (text: string) => ({ warnings: [expect.stringContaining(text)] });
    expect(ran.code).toBe(1);
    expect(ran.json()).toMatchObject({
      schema_version: 'v1',
      ok: true,
      usable: false,
      providers: [
        { id: 'claude', status: 'ready', version: '1.2.3', ping: 'alive' },
        { id: 'codex', status: 'auth_required', diagnostics: saying('codex login') },
        { id: 'gemini', status: 'missing', diagnostics: saying('Install it') },
        { id: 'echo', status: 'unavailable', diagnostics: saying('not PONG') },
        { id: 'manual', status: 'ready', ping: 'skipped' },
      ],
    });
  });

  test('ping_tier = "none" calls no model', async () => {
    const project = projectWith({ [MACHINE]: '[defaults]\nping_tier = "none"\n' }, ['claude']);
    expect((await project.plenum(['preflight'])).code).toBe(0);
    expect(callsOf(project)).toEqual([['claude', '--version']]);
  });

  test('--max-depth reports the recursion guard', async () => {
    const project = projectWith({}, ['claude']);
    const at = async (depth: string) => {
      const env = { CLAUDECODE: '1', CONSENSUS_DEPTH: depth };
      return (
        await project.plenum(
          'preflight --json --no-ping --provider claude --max-depth 1'.split(' '),
          { env },
        )
      ).json();
    };
    const diagnostics = { host_relation: 'same_host', guard: 'subprocess_isolated' };
    expect(await at('0')).toMatchObject({ usable: true, providers: [{ diagnostics }] });
    expect(await at('1')).toMatchObject({
      usable: false,
      providers: [{ diagnostics: { guard: 'blocked' } }],
    });
  });

  test('an unknown provider is answered with one envelope', async () => {
    const ran = await projectWith().plenum(['preflight', '--json', '--provider', 'nope']);
    expect([ran.code, ran.json()]).toMatchObject([
      2,
      { ok: false, usable: false, code: 'UNKNOWN_AGENT' },
    ]);
  });
});

test('agents list shows what each adapter can do, and starts no unknown program', async () => {
  const project = projectWith(
    { [MACHINE]: '[agents.mine]\ncommand = "mine"\ntimeout_ms = 90000\n' },
    ['claude', 'mine'],
  );
  const { agents } = (await project.plenum(['agents', 'list', '--json'])).json<{
    agents: { id: string }[];
  }>();
  expect(Object.fromEntries(agents.map((agent) => [agent.id, agent]))).toMatchObject({
    claude: {
      installed: true,
      version: '1.2.3',
      autonomous: true,
      models: null,
      efforts: expect.arrayContaining(['max']),
    },
    hermes: {
      installed: false,
      autonomous: false,
      notes: expect.arrayContaining([expect.stringContaining('untested')]),
    },
    mine: { installed: true, efforts: null, timeout: '90s' },
  });
  expect(callsOf(project)).toEqual([['claude', '--version']]);
});
