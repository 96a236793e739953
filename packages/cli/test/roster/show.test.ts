import { describe, expect, test } from '@jest/globals';
import {
  callsOf,
  DECK,
  LOCAL,
  LOCAL_JSON,
  MACHINE,
  projectWith,
  PROTOCOL,
  rowsOf,
} from './support.js';

const CLAUDE = '[roster.claude-1]\nadapter = "claude"\nmodel = "claude-opus-5"\neffort = "max"\n';
const TABLE =
  '| Agent ID | Workspace | Role |\n|---|---|---|\n| `codex` | . | x |\n| `old-1` | . | x |\n';

describe('roster show', () => {
  test('has the eleven columns, the same in text and JSON', async () => {
    const project = projectWith({ [DECK]: CLAUDE }, ['claude']);
    const { stdout } = await project.plenum(['roster', 'show']);
    const [header, row] = stdout.split('\n').map((line) => line.split(/ {2,}/));
    const columns =
      'AGENT ADAPTER STATE INSTALLED MODEL MODEL-FAMILY MODEL-COMPANY EFFORT SPEED AUTO STATUS';
    expect(header).toEqual(columns.split(' '));
    expect(row?.join('|')).toBe(
      'claude-1|claude|active|yes|claude-opus-5|Claude Opus|Anthropic|max|balanced|yes|ok',
    );
    expect((await project.plenum(['roster', 'show', '--json'])).json()).toEqual({
      schema_version: 1,
      columns: header,
      scope: 'deck',
      roster: [
        {
          agent: 'claude-1',
          adapter: 'claude',
          state: 'active',
          installed: true,
          model: 'claude-opus-5',
          model_family: 'Claude Opus',
          model_company: 'Anthropic',
          effort: 'max',
          speed: 'balanced',
          autonomous: true,
          status: ['ok'],
        },
      ],
    });
  });

  test('headless_args that drop the write flag and the model give AUTO no and a drift', async () => {
    const project = projectWith({ [DECK]: `${CLAUDE}[agents.claude]\nheadless_args = ["-p"]\n` }, [
      'claude',
    ]);
    expect((await rowsOf(project))['claude-1']).toMatchObject({
      autonomous: false,
      model: 'unknown',
      effort: 'unknown',
      status: expect.arrayContaining(['model-drift', 'effort-unknown']),
    });
    expect(callsOf(project)).toEqual([]);
  });

  test.each([
    ['["-p", "--permission-mode=acceptEdits", "--model", "{model}"]', true],
    ['["-p", "--permission-mode", "plan", "--model", "older", "acceptEdits"]', false],
  ])('reads the model and AUTO from %s', async (args, autonomous) => {
    const project = projectWith({ [DECK]: `${CLAUDE}[agents.claude]\nheadless_args = ${args}\n` });
    expect((await rowsOf(project))['claude-1']).toMatchObject({
      model: 'claude-opus-5',
      autonomous,
    });
  });

  test('AUTO fails closed for a program of unknown mode, and for a bypass without consent', async () => {
    const mine = (name: string, more = '') =>
      `[roster.${name}]\n[agents.${name}]\ncommand = "x"\nheadless_args = ["--go"]\n${more}\n`;
    const config = `${mine('silent')}${mine('declared', 'write_args = ["--go"]')}[roster.hermes]\n[roster.zcode]\n[agents.zcode]\nallow_bypass = true\n`;
    const rows = Object.values(await rowsOf(projectWith({ [DECK]: config })));
    expect(rows.filter((row) => row.autonomous).map((row) => row.agent)).toEqual([
      'declared',
      'zcode',
    ]);
  });

  test('a CLI without flags shows what its own settings say, never what ours do', async () => {
    const project = projectWith(
      {
        [DECK]: '[roster.zcode]\nmodel = "gpt-5"\n[roster.kimi]\nmodel = "k3"\n',
        '../home/.zcode/cli/config.json': '{"model":{"main":"zai/glm-5.3"}}',
        '../home/.zcode/v2/config.json':
          '{"provider":{"z":{"models":{"GLM-5.3":{"reasoning":{"defaultVariant":"max"}}}}}}',
        '../home/.kimi-code/config.toml': '[thinking]\neffort = "high"\n',
      },
      ['zcode', 'kimi'],
    );
    const { zcode, kimi } = await rowsOf(project);
    expect(zcode).toMatchObject({
      model: 'zai/glm-5.3',
      effort: 'max',
      status: ['model-drift', 'model-from-config', 'effort-from-config'],
    });
    expect(kimi).toMatchObject({ model: 'k3', effort: 'high', status: ['effort-from-config'] });
    expect((await project.plenum(['roster', 'show', '--explain', 'kimi'])).stdout).toContain(
      '.kimi-code/config.toml',
    );
  });

  test('--all adds installed adapters that no member uses', async () => {
    const rows = await rowsOf(projectWith({ [DECK]: CLAUDE }, ['claude', 'codex']), ['--all']);
    expect(Object.keys(rows)).toEqual(['claude-1', 'codex']);
    expect(rows.codex?.status).toContain('not-in-roster');
  });
});

describe('membership', () => {
  test('is the deck file: other layers neither add nor retire a member', async () => {
    const project = projectWith({
      [MACHINE]: `${CLAUDE}[roster.codex]\n`,
      [DECK]: '[roster.claude-1]\n',
      [LOCAL]: '[roster.claude-1]\nactive = false\n[roster.gemini]\n',
    });
    expect(Object.values(await rowsOf(project))).toMatchObject([
      { agent: 'claude-1', state: 'active', model: 'claude-opus-5' },
    ]);
    expect(Object.keys(await rowsOf(project, ['--scope', 'machine']))).toEqual([
      'claude-1',
      'codex',
    ]);
  });

  test.each([
    ['inherited-roster', { [MACHINE]: CLAUDE }, 'claude-1'],
    ['not-installed', { [DECK]: CLAUDE }, 'claude-1'],
    ['inactive', { [DECK]: `${CLAUDE}active = false\n` }, 'claude-1'],
    ['legacy-roster', { [MACHINE]: CLAUDE, [PROTOCOL]: TABLE }, 'codex'],
    ['unmapped', { [PROTOCOL]: TABLE }, 'old-1'],
    ['section2-only', { [DECK]: CLAUDE, [PROTOCOL]: TABLE }, 'codex'],
    ['metadata-unknown', { [DECK]: '[roster.claude]\nmodel = "m1"\n' }, 'claude'],
    [
      'masked-by-env',
      { [DECK]: CLAUDE, [LOCAL]: '[roster.claude-1]\neffort = "low"\n' },
      'claude-1',
    ],
  ])('has the status %s', async (status, files, agent) => {
    expect((await rowsOf(projectWith(files)))[agent]?.status).toContain(status);
  });
});

describe('layers', () => {
  test('merge field by field, and --explain names the layer of each', async () => {
    const project = projectWith({
      [MACHINE]: `${CLAUDE}[agents.claude]\ntimeout_ms = 5000\nnotes = "machine"\nenv = { KEY = "hush-hush" }\n`,
      [DECK]: '[roster.claude-1]\nmodel = ""\nspeed = "deep"\n[agents.claude]\ntimeout_ms = 0\n',
      [LOCAL]: '[agents.claude]\nnotes = "local"\n',
      [LOCAL_JSON]: '{"agents":{"claude-1":{"thinking":"low","model":"haiku","speed":null}}}',
      'mine.json': '{"agents":{"claude-1":{"model":"sonnet"}}}',
    });
    const env = { PARLEY_HEADLESS_AGENT_CONFIG: 'mine.json' };
    const ran = await project.plenum(['roster', 'show', '--explain', 'claude-1', '--json'], {
      env,
    });
    const { fields } = ran.json<{ fields: Record<string, string>[] }>();
    expect(
      Object.fromEntries(fields.map((it) => [it.field, `${it.value} ${it.layer}`])),
    ).toMatchObject({
      commands: '["claude"] built-in',
      adapter: 'claude machine',
      timeout_ms: '5000 machine',
      speed: 'deep deck',
      notes: 'local local',
      effort: 'low local-json',
      model: 'sonnet env',
    });
    expect(ran.stdout).not.toContain('hush-hush');
  });

  test('upstream keys pass in silence, and a misspelt key is named', async () => {
    const config =
      '[agents.claude]\nisolate_home = true\nstall_timeout_ms = 0\nmodle = "x"\n[defaults]\nquota_auto_exclude = true\n';
    const { code, stderr } = await projectWith({ [MACHINE]: config + CLAUDE }).plenum([
      'roster',
      'show',
    ]);
    expect(code).toBe(0);
    expect(stderr).toMatch(/^\S+agents.toml: unknown key "agents.claude.modle" ignored.\n$/);
  });

  test('a file saved as UTF-16 with CRLF reads the same', async () => {
    const project = projectWith();
    project.write(DECK, Buffer.from(`\uFEFF${CLAUDE.replaceAll('\n', '\r\n')}`, 'utf16le'));
    expect((await rowsOf(project))['claude-1']?.model).toBe('claude-opus-5');
  });

  test.each([
    [
      DECK,
      '[roster.a]\nadapter = "claude"\nmodel = opus\n',
      /agents.toml:3: this is not valid TOML/,
    ],
    [MACHINE, '[roster.a]\n\n[roster.a]\n', /\.parley.agents.toml:3: /],
    [
      LOCAL_JSON,
      '{\n "agents": {\n  "a": { "cli" "x" }\n }\n}',
      /headless-agents.local.json:3: this is not valid JSON/,
    ],
    [
      LOCAL,
      '[agents.a]\nheadless_args = "-p"\n',
      /agents.local.toml: "agents.a.headless_args" must be array/,
    ],
  ])('a broken %s is named with its place', async (file, text, message) => {
    const { code, stderr } = await projectWith({ [file]: text }).plenum(['roster', 'show']);
    expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
  });

  test('the file that the environment names must exist', async () => {
    const env = { PARLEY_HEADLESS_AGENT_CONFIG: 'gone.json' };
    const { code, stderr } = await projectWith().plenum(['roster', 'show'], { env });
    expect([code, stderr]).toEqual([2, expect.stringContaining('gone.json, which does not exist')]);
  });
});
