import fs from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import {
  atTerminal,
  DECK,
  LOCAL,
  LOCAL_JSON,
  MACHINE,
  projectWith,
  PROTOCOL,
  rowsOf,
} from '../../packages/cli/test/roster/support.js';

const [ENTER, DOWN] = ['\r', '\u001b[B'];

describe('init', () => {
  test('without a terminal it asks nothing, declares no roster, and can be repeated', async () => {
    const project = projectWith({ [MACHINE]: '[defaults]\npreferred_transport = "gitlab-mr"\n' }, [
      'claude',
      'codex',
    ]);
    expect((await project.plenum(['init', '--json'])).json()).toMatchObject({
      created: true,
      roster: [],
    });
    expect(project.read(PROTOCOL)).toContain('\n**Transport:** `gitlab-mr`\n');
    expect((await project.plenum(['init', '--json'])).json()).toMatchObject({
      created: false,
      files: [],
    });
    project.git('init', '--quiet');
    expect(project.git('check-ignore', LOCAL, LOCAL_JSON, DECK).split('\n')).toEqual([
      LOCAL,
      LOCAL_JSON,
    ]);
  });

  test('--yes takes the installed CLIs at their strongest effort, and invents no model', async () => {
    const project = projectWith({}, ['claude', 'gemini']);
    await project.plenum(['init', '--yes']);
    expect(project.read(DECK)).toBe(
      '[roster.claude]\nadapter = "claude"\neffort = "max"\n\n[roster.gemini]\nadapter = "gemini"\n',
    );
    expect(project.read(PROTOCOL)).toContain('| `gemini` |');
  });

  test('--agents is idempotent, and another list retires members only when confirmed', async () => {
    const project = projectWith({}, ['claude']);
    const init = (...args: string[]) => project.plenum(['init', '--json', '--agents', ...args]);
    await init('claude:opus:low,claude:sonnet');
    expect((await init('claude:opus:low,claude:sonnet')).json()).toMatchObject({ files: [] });
    expect((await init('claude-1,manual')).code).toBe(2);
    await init('claude-1,manual', '--confirm-breaking');
    expect(await rowsOf(project)).toMatchObject({
      'claude-1': { state: 'active', model: 'opus', effort: 'low' },
      'claude-2': { state: 'inactive', model: 'sonnet' },
      manual: { state: 'active' },
    });
  });

  test.each(['--agents nope', '--agents ollama', '--transport carrier-pigeon'])(
    '%s creates nothing',
    async (flags) => {
      const project = projectWith();
      expect([
        (await project.plenum(['init', ...flags.split(' ')])).code,
        fs.readdirSync(project.root),
      ]).toEqual([2, []]);
    },
  );

  test('at a terminal it asks once, offering the models and efforts that the CLI lists', async () => {
    const project = projectWith({}, ['claude']);
    const levels = [{ effort: 'low' }, { effort: 'ultra' }];
    const models = [{ slug: 'listed', visibility: 'list', supported_reasoning_levels: levels }];
    project.program('codex', `console.log(${JSON.stringify(JSON.stringify({ models }))})`);
    await atTerminal(
      project,
      ['init'],
      [
        ['Where is the work', DOWN + ENTER],
        ['Who deliberates', ENTER],
        ['Model of claude', ENTER],
        ['Effort of claude', DOWN + ENTER],
        ['Model of codex', DOWN + ENTER],
        ['Effort of codex', ENTER],
      ],
    );
    expect(await rowsOf(project)).toMatchObject({
      claude: { model: 'unknown', effort: 'xhigh' },
      codex: { model: 'listed', effort: 'ultra' },
    });
    expect((await atTerminal(project, ['init'], [])).screen).toMatch(
      /^The deck is set up already.\nTransport: github-pr/,
    );
  });

  test('in git it asks where commits go, and marks only the ideas as generated', async () => {
    const project = projectWith({ [DECK]: '# Ours\n[defaults.loop]\nmax_driver_steps = 9\n' });
    project.git('init', '--quiet');
    await atTerminal(project, ['init', '--transport', 'local-dir'], [['commits go', ENTER]]);
    expect(project.read(DECK)).toMatch(/^# Ours\n[^]*\[defaults]\nrecord = "branch"\n/);
    const changed = await project.plenum(['init', '--record', 'checkout', '--json']);
    expect(changed.json()).toMatchObject({ record: 'checkout', files: [DECK] });

    const final = 'parley-deck/ideas/retry/FINAL.md';
    expect(project.git('check-attr', '--all', final, DECK, PROTOCOL).split('\n').sort()).toEqual([
      `${final}: gitlab-generated: set`,
      `${final}: linguist-generated: set`,
    ]);
  });

  test('Ctrl-C at a question leaves nothing behind', async () => {
    const project = projectWith({}, ['claude']);
    const { code } = await atTerminal(
      project,
      ['init'],
      [
        ['Where is', ENTER],
        ['Who deliberates', '\u0003'],
      ],
    );
    expect([code, fs.readdirSync(project.root)]).toEqual([130, []]);
  });

  test('a change of transport goes on record, and keeps the rest of the protocol', async () => {
    const project = projectWith({
      [PROTOCOL]: '# Ours\n\n**Transport:** `local-dir`\n\nA rule.\n',
    });
    await project.plenum(['init', '--transport', 'github-pr']);
    expect(project.read(PROTOCOL)).toBe('# Ours\n\n**Transport:** `github-pr`\n\nA rule.\n');
    expect(project.read('parley-deck/meta/protocol-changelog.md')).toContain(
      'from `local-dir` to `github-pr`',
    );
  });
});
