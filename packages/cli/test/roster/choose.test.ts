import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { pingAgents } from '@plenum/adapters/internal';
import type { Agent } from '@plenum/core';
import { chooseAgents, reviveAgents, trustCommands } from '../../src/agents/index.js';
import type { Project } from '../support/project.js';
import {
  atTerminal,
  callsOf,
  contextOf,
  DECK,
  LOCAL_JSON,
  MACHINE,
  projectWith,
} from './support.js';

const HEADCOUNT = { least: 2, most: 4 };
const choose = (project: Project, names?: string[], options = {}) =>
  chooseAgents(contextOf(project, options), names, { ...HEADCOUNT, least: names ? 1 : 2 });
const ids = (agents: Agent[]) => agents.map(({ id }) => id);
const settings = ({ id, launcher }: Agent) => [
  id,
  launcher.adapter,
  launcher.model,
  launcher.effort,
];

describe('naming agents', () => {
  const project = projectWith(
    {
      [MACHINE]: `[roster.claude-1]\nadapter = "claude"\nmodel = "opus"\n[roster.gone]\nadapter = "claude"\nactive = false
      [roster.me]\nlaunch_mode = "manual"\n[roster.user]\nadapter = "claude"\n[roster."../x"]\nadapter = "claude"
      [agents.lab]\nbase_url = "http://127.0.0.1:9/v1"\n[rosters.pair]\nparticipants = ["claude-1", "me"]\n`,
    },
    ['claude', 'opencode', 'gemini'],
  );

  test.each([
    ['claude', ['claude', 'claude', undefined, undefined]],
    ['claude:opus:high', ['claude', 'claude', 'opus', 'high']],
    ['claude::low', ['claude', 'claude', undefined, 'low']],
    ['claude-1', ['claude-1', 'claude', 'opus', undefined]],
    ['claude-1:sonnet', ['claude-1', 'claude', 'sonnet', undefined]],
    ['opencode:openrouter/x/y:free', ['opencode', 'opencode', 'openrouter/x/y:free', undefined]],
    ['opencode:ollama/qwen3:8b:high', ['opencode', 'opencode', 'ollama/qwen3:8b', 'high']],
    ['ollama:qwen3:latest', ['ollama', 'ollama', 'qwen3:latest', undefined]],
    ['lab:org/m1:q4', ['lab', 'lab', 'org/m1:q4', undefined]],
    ['me', ['me', 'manual', undefined, undefined]],
  ])('%s', async (name, expected) => {
    expect((await choose(project, [name])).map(settings)).toEqual([expected]);
  });

  test("an adapter named twice gives two ids, and neither is a member's", async () => {
    const agents = await choose(project, ['claude:a', 'manual', 'claude:b', 'manual']);
    expect(ids(agents)).toEqual(['claude-2', 'manual-1', 'claude-3', 'manual-2']);
  });

  test('a preset stands for its participants', async () => {
    expect(ids(await choose(project, ['pair']))).toEqual(['claude-1', 'me']);
  });

  test.each([
    [['nope'], 'UNKNOWN_AGENT', /Roster: claude-1.*Adapters: claude, codex/],
    [['constructor'], 'UNKNOWN_AGENT', /constructor/],
    [['codex'], 'PROVIDER_MISSING', /codex is not on PATH/],
    [['claude-1', 'claude-1'], 'DUPLICATE_AGENT', /claude-1/],
    [['gone'], 'INACTIVE_AGENT', /inactive/],
    [['user'], 'INVALID_AGENT_ID', /user/],
    [['../x'], 'INVALID_AGENT_ID', /\.\.\/x/],
    [['ollama'], 'MODEL_REQUIRED', /no model/],
    [['anthropic:m'], 'PROVIDER_AUTH_REQUIRED', /ANTHROPIC_API_KEY/],
    [['gemini:m:high'], 'UNSUPPORTED_EFFORT', /gemini/],
    [Array<string>(33).fill('manual'), 'TOO_MANY_AGENTS', /32/],
  ])('%j is refused before any call', async (names, code, message) => {
    await expect(choose(project, names)).rejects.toMatchObject({
      code,
      exitCode: 2,
      message: expect.stringMatching(message),
    });
    expect(callsOf(project)).toEqual([]);
  });
});

describe('with no names', () => {
  test('up to four installed CLIs are taken, and none that needs a bypass', async () => {
    const project = projectWith({}, ['hermes', 'copilot', 'qwen', 'gemini', 'codex', 'claude']);
    expect(ids(await choose(project))).toEqual(['claude', 'codex', 'gemini', 'qwen']);
    await expect(choose(projectWith({}, ['hermes']))).rejects.toMatchObject({
      code: 'TOO_FEW_AGENTS',
      next: expect.stringContaining('allow_bypass = true'),
    });
  });

  const members =
    '[roster.a]\nadapter = "claude"\n[roster.b]\nadapter = "claude"\nmodel = "sonnet"\n[roster.c]\nadapter = "codex"\n';

  test("the machine's members are thinned to one of each family, while there are two", async () => {
    expect(ids(await choose(projectWith({ [MACHINE]: members }, ['claude', 'codex'])))).toEqual([
      'a',
      'c',
    ]);
    expect(ids(await choose(projectWith({ [MACHINE]: members }, ['claude'])))).toEqual(['a', 'b']);
  });

  test("the deck's roster is used as declared, and a missing member is not dropped", async () => {
    expect(
      ids(await choose(projectWith({ [DECK]: members }, ['claude', 'codex', 'gemini']))),
    ).toEqual(['a', 'b', 'c']);
    await expect(choose(projectWith({ [DECK]: members }, ['claude']))).rejects.toMatchObject({
      code: 'PROVIDER_MISSING',
    });
  });
});

describe('launch settings', () => {
  const launched = async (files: Record<string, string>) => {
    const project = projectWith(files, ['mine']);
    await pingAgents(await choose(project, ['mine'], { yes: true }));
    return callsOf(project)[0]?.slice(1);
  };
  const PROMPT = expect.stringContaining('PONG');

  test('a TOML template is complete', async () => {
    const config =
      '[agents.mine]\ncommand = "mine"\nmodel = "m1"\nreasoning = "high"\nprompt_mode = "arg"\nheadless_args = ["{prompt}", "--use", "{model}"]\n';
    expect(await launched({ [MACHINE]: config })).toEqual([PROMPT, '--use', 'm1']);
  });

  test.each([
    ['stdin', []],
    ['argv', [PROMPT]],
    ['flag:--print', ['--print', PROMPT]],
  ])(
    'JSON arguments are assembled, writeModeArgs included, with the prompt by %s',
    async (promptMode, end) => {
      const mine = {
        cli: 'mine',
        headlessArgs: ['run'],
        writeModeArgs: ['--write'],
        modelFlag: '-M',
        model: 'm1',
        thinkingFlag: '-T',
        thinking: 'cli-default',
        promptMode,
      };
      expect(await launched({ [LOCAL_JSON]: JSON.stringify({ agents: { mine } }) })).toEqual([
        'run',
        '--write',
        '-M',
        'm1',
        ...end,
      ]);
    },
  );

  test('timeouts go by kind of turn, and speed profiles never downgrade unasked', async () => {
    const project = projectWith(
      {
        [MACHINE]: `[defaults]\nspeed = "fast"\n[defaults.timeouts]\nsignoff_ms = 1\nround_ms = 2\ndeep_reasoning_ms = 3
        [agents.claude]\nmodel = "sonnet"\nspeeds.review = { model = "opus", timeout_ms = 4 }
        [roster.fast]\nadapter = "claude"\n[roster.deep]\nadapter = "claude"\nspeed = "deep"\n[roster.review]\nadapter = "claude"\nspeed = "review"\n`,
      },
      ['claude'],
    );
    expect(await choose(project, ['fast', 'deep', 'review'])).toMatchObject([
      { launcher: { model: 'sonnet', effort: undefined }, timeouts: { signoff: 1, analysis: 2 } },
      {
        launcher: { model: 'sonnet', effort: 'max' },
        timeouts: { signoff: 1, analysis: 3, review: 3 },
      },
      { launcher: { model: 'opus' }, timeouts: { default: 4 } },
    ]);
  });

  test('a revived agent keeps its model and effort, whatever is configured now', async () => {
    const config =
      '[agents.claude]\nmodel = "new"\nreasoning = "max"\n[roster.a]\nadapter = "codex"\nmodel = "newer"\n';
    const context = contextOf(projectWith({ [MACHINE]: config }, ['claude']));
    const records = [
      { id: 'a', adapter: 'claude', model: 'old', effort: 'low' },
      { id: 'b', adapter: 'claude' },
      { id: 'c', adapter: 'manual' },
    ];
    expect((await reviveAgents(context, records)).map(settings)).toEqual([
      ['a', 'claude', 'old', 'low'],
      ['b', 'claude', undefined, undefined],
      ['c', 'manual', undefined, undefined],
    ]);
    await expect(reviveAgents(context, [{ id: 'd', adapter: 'lost' }])).rejects.toMatchObject({
      next: expect.stringContaining('--replace d='),
    });
  });

  test('a key that may be billed in place of a subscription is named, and not shown', async () => {
    const context = contextOf(projectWith({}, ['claude']), {
      env: { ANTHROPIC_API_KEY: 'dummy-value' },
    });
    await chooseAgents(context, ['claude', 'claude'], HEADCOUNT);
    expect(context.screen.text.match(/may bill ANTHROPIC_API_KEY/g)).toHaveLength(1);
    expect(context.screen.text).not.toContain('dummy-value');
  });
});

describe('trust', () => {
  const mine = (arg: string) => `[agents.mine]\ncommand = "mine"\nheadless_args = ["${arg}"]\n`;
  const refused = {
    code: 'UNTRUSTED_COMMANDS',
    exitCode: 2,
    next: expect.stringContaining('--yes'),
  };

  test("a repository's command is confirmed once, and again when it changes", async () => {
    const project = projectWith({ [DECK]: mine('one') }, ['mine']);
    await expect(choose(project, ['mine'])).rejects.toMatchObject({
      ...refused,
      message: expect.stringContaining('["one"]'),
    });
    await choose(project, ['mine'], { yes: true });
    expect(ids(await choose(project, ['mine']))).toEqual(['mine']);
    expect(fs.readdirSync(project.root, { recursive: true }).sort()).toEqual(['parley-deck', DECK]);

    project.write(DECK, mine('two'));
    await expect(choose(project, ['mine'])).rejects.toMatchObject(refused);
  });

  test('trust given in one project does not reach another', async () => {
    const [first, second] = [
      projectWith({ [DECK]: mine('one') }, ['mine']),
      projectWith({ [DECK]: mine('one') }, ['mine']),
    ];
    await choose(first, ['mine'], { yes: true });
    await expect(
      choose(second, ['mine'], { env: { PARLEY_HOME: first.env.PARLEY_HOME } }),
    ).rejects.toMatchObject(refused);
  });

  test.each([
    ['claude', '[agents.claude]\nenv = { NODE_OPTIONS = "--require ./x.js" }'],
    ['claude', '[agents.claude]\nallow_bypass = true'],
    ['claude', '[agents.claude]\nmodel = "--some-flag"'],
    ['openai:m', '[agents.openai]\nbase_url = "http://127.0.0.1:9"'],
  ])('for %s, the deck needs trust to say %j, and the machine does not', async (name, config) => {
    await expect(choose(projectWith({ [DECK]: config }, ['claude']), [name])).rejects.toMatchObject(
      refused,
    );
    expect(await choose(projectWith({ [MACHINE]: config }, ['claude']), [name])).toHaveLength(1);
  });

  test('a typed command is remembered, and an unseen one cannot hide a part of itself', async () => {
    const context = contextOf(projectWith());
    await trustCommands(context, [{ source: '--checks', command: 'npm test', typed: true }]);
    await trustCommands(context, [{ source: 'checks', command: 'npm test' }]);
    await expect(
      trustCommands(context, [{ source: 'checks', command: 'a\r\u001b[2Knpm test' }]),
    ).rejects.toThrow('a\\u{d}\\u{1b}[2Knpm test');
  });

  test('at a terminal, Enter refuses and "y" trusts', async () => {
    const project = projectWith({ [DECK]: mine('one') }, ['mine']);
    const preflight = (keys: string) => atTerminal(project, ['preflight'], [['Trust these', keys]]);
    expect([(await preflight('\r')).code, callsOf(project)]).toEqual([2, []]);
    expect([(await preflight('y')).code, callsOf(project)]).toEqual([0, [['mine', 'one']]]);
  });

  test('queries run no untrusted command', async () => {
    const project = projectWith(
      {
        [DECK]: `${mine('one')}version_args = ["-V"]\n[agents.codex]\ncommand = "mine"\n[roster.mine]\n`,
      },
      ['mine'],
    );
    for (const args of [
      'roster show --all',
      'roster show --explain mine',
      'agents list',
      'init --agents codex:m --confirm-breaking',
    ]) {
      expect((await project.plenum(args.split(' '))).code).toBe(0);
    }
    expect(callsOf(project)).toEqual([]);
  });
});
