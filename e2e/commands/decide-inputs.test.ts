import fs from 'node:fs';
import path from 'node:path';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { decideProject, OPTIONS, peer, text } from '../../packages/cli/test/decide/support.js';

const MIB = 2 ** 20;
const ONE_ROUND = '--max-rounds 1 --iteration parallel_revision';

describe('exits 2 before any call, and writes nothing', () => {
  const { plenum, write, calls, root, home, read } = decideProject();
  const listing = () => fs.readdirSync(root).sort();
  let before: string[];

  beforeAll(() => {
    write('empty.md', '\uFEFF \r\n');
    write('huge.md', 'x'.repeat(MIB + 1));
    write('binary.md', Buffer.from([0x89, 0x50, 0, 0xff]));
    write('folder/inner.md', OPTIONS);
    const outside = write(path.join(home, 'outside.md'), OPTIONS);
    fs.symlinkSync(outside, path.join(root, 'link-out.md'));
    fs.symlinkSync(home, path.join(root, 'door'));
    fs.symlinkSync(path.join(home, 'absent'), path.join(root, 'dangling'));
    fs.symlinkSync('options.md', path.join(root, 'link-in.md'));
    fs.linkSync(path.join(root, 'options.md'), path.join(root, 'twin.md'));
    before = listing();
  });

  const given = '--options options.md';
  test.each([
    ['--max-rounds 2', 'MISSING_OPTIONS_SOURCE'],
    [`${given} ${given}`, 'DUPLICATE_OPTIONS_SOURCE'],
    ['--options empty.md', 'EMPTY_OPTIONS'],
    ['--options huge.md', 'INPUT_TOO_LARGE'],
    ['--options binary.md', 'INPUT_NOT_TEXT'],
    ['--options absent.md', 'ENOENT'],
    ['--options folder', 'EISDIR'],
    [`${given} --output options.md`, 'OUTPUT_IS_INPUT'],
    [`${given} --output link-in.md`, 'OUTPUT_IS_INPUT'],
    [`${given} --output twin.md`, 'OUTPUT_IS_INPUT'],
    [`${given} --context folder/inner.md --output folder/inner.md`, 'OUTPUT_IS_INPUT'],
    [`${given} --output folder`, 'EISDIR'],
    [`${given} --output new-folder/`, 'EISDIR'],
    [`${given} --output options.md/decision.md`, 'ENOTDIR'],
    [`${given} --output dangling`, 'WRITE_TARGET_SYMLINK'],
    [`${given} --run-dir run --output run/journal.jsonl`, 'OUTPUT_IS_RUN'],
    [`${given} --run-dir options.md`, 'ENOTDIR'],
    [`${given} --run-dir dangling --allow-root .`, 'ENOENT'],
    ['--options link-out.md --allow-root .', 'READ_PATH_OUTSIDE_ROOT'],
    [`${given} --context door --allow-root .`, 'READ_PATH_OUTSIDE_ROOT'],
    [`${given} --output door/decision.md --allow-root .`, 'WRITE_PATH_OUTSIDE_ROOT'],
    [`${given} --output ../decision.md --allow-root .`, 'WRITE_PATH_OUTSIDE_ROOT'],
    [`${given} --run-dir door/run --allow-root .`, 'WRITE_PATH_OUTSIDE_ROOT'],
    [`${given} --iteration fast`, 'INVALID_ITERATION_MODE'],
    [`${given} --cold-start warm`, 'INVALID_COLD_START'],
    [`${given} --agency total`, 'INVALID_AGENCY'],
    [`${given} --max-rounds 101`, 'INVALID_MAX_ROUNDS'],
    [`${given} --max-rounds 0`, 'USAGE'],
    [`${given} --peers a`, 'TOO_FEW_AGENTS'],
    [`${given} --peers a,a`, 'DUPLICATE_AGENT'],
    [`${given} --peers a,codex`, 'PEER_UNAVAILABLE'],
    [`${given} --synthesizer nobody`, 'UNKNOWN_AGENT'],
  ])('%s: %s', async (flags, code) => {
    const ran = await plenum(['decide', ...flags.split(' ')]);
    expect(ran.events).toMatchObject([
      { event: 'error', code, exit_code: 2, next: expect.any(String) },
    ]);
    expect([ran.code, calls(), listing(), read('options.md')]).toEqual([2, [], before, OPTIONS]);
  });
});

test('a 1 MiB options file arrives whole on stdin, behind an argument, and through next', async () => {
  const { decide, write, calls, plenum, program, home, read } = decideProject({ a: peer() });
  const options = `${'List<T> é\n'.repeat(MIB / 16)}`.padEnd(MIB - MIB / 16 - 3, 'x') + 'END';
  expect(Buffer.byteLength(options)).toBe(MIB);
  write('options.md', options);
  program(
    'by-argument',
    `const fs = require('node:fs');
     const turn = JSON.parse(fs.readFileSync(process.env.PLENUM_TURN, 'utf8'));
     const prompt = fs.readFileSync(/^File: (.*)$/m.exec(process.argv[2])[1], 'utf8');${peer()}`,
  );
  const config = path.join(home, '.parley/agents.toml');
  write(
    config,
    `${read(config)}\n[agents.argued]\ncommand = "by-argument"\nheadless_args = ["{prompt}"]\n`,
  );

  await decide('--peers a,argued,manual --run-dir run');
  const { turns } = (await plenum(['next', 'run', '--json'])).json<{
    turns: { prompt: string }[];
  }>();
  const prompts = [...calls(), ...turns].map(({ prompt }) => prompt.includes(options));
  expect(prompts).toEqual([true, true, true]);
}, 20_000);

test('UTF-16 with CRLF on stdin reaches the peers as the same text', async () => {
  const { plenum, calls } = decideProject();
  const stdin = Buffer.from(`\uFEFF${OPTIONS.replaceAll('\n', '\r\n')}`, 'utf16le');
  await plenum(`decide --options=- ${ONE_ROUND}`.split(' '), { stdin });
  expect(calls().map(({ data }) => data.options)).toEqual([OPTIONS, OPTIONS]);
});

test('--allow-root takes a name that starts with two dots, and keeps the default run inside', async () => {
  const { plenum, write, has } = decideProject();
  write('inner/..o.md', OPTIONS);
  const flags = `decide --dir .. --options ..o.md --allow-root . ${ONE_ROUND}`;
  expect((await plenum(flags.split(' '), { cwd: 'inner' })).code).toBe(0);
  expect(['inner/consensus-decision.md', 'inner/.plenum/runs', '.plenum'].map(has)).toEqual([
    true,
    true,
    false,
  ]);
});

describe('.consensus/config.json', () => {
  const json = (defaults: object) => JSON.stringify({ schema_version: 'v1', defaults });

  /** Scripted stand-ins under the names of two real CLIs, so that the presets build their arguments. */
  function withClis() {
    const project = decideProject({});
    const start = `const fs = require('node:fs');
      const turn = JSON.parse(fs.readFileSync(process.env.PLENUM_TURN, 'utf8'));
      const prompt = fs.readFileSync(0, 'utf8');`;
    for (const name of ['claude', 'codex']) project.program(name, start + peer());
    const argsOf = (id: string) =>
      project
        .calls()
        .find(({ agent }) => agent === id)
        ?.args.join(' ');
    return { ...project, argsOf };
  }

  test('is not needed with two installed CLIs, which run read-only', async () => {
    const { decide, read, argsOf } = withClis();
    expect((await decide()).code).toBe(0);
    expect(read('consensus-decision.md')).toContain(text('synthesis by claude'));
    expect(argsOf('codex')).toContain('--sandbox read-only');
    expect(argsOf('claude')).toContain('--tools Read,Glob,Grep');
  });

  test("gives its models and efforts to the agents, the project's keys before the user's", async () => {
    const { plenum, write, home, argsOf } = withClis();
    const user = {
      peers: [{ provider: 'manual' }, { provider: 'manual' }],
      roles: { synthesizer: { provider: 'claude', model: 'haiku' } },
    };
    const peers = [
      { provider: 'claude', model: 'opus', effort: 'high' },
      { provider: 'codex', model: null, effort: ' Low ' },
    ];
    write(path.join(home, '.config/consensus/config.json'), json(user));
    write('.consensus/config.json', `\uFEFF${json({ peers, panel_size: 3 })}`);
    write('deep/options.md', OPTIONS);
    expect(
      (await plenum('decide --options options.md --max-rounds 1'.split(' '), { cwd: 'deep' })).code,
    ).toBe(0);
    expect(argsOf('claude')).toContain('--model opus --effort high');
    expect(argsOf('codex')).toContain('model_reasoning_effort="low"');
    expect(argsOf('claude-1')).toContain('--model haiku');
  });

  test('yields to --peers, where one CLI named twice is two peers', async () => {
    const { decide, write } = withClis();
    write(
      '.consensus/config.json',
      json({ peers: [{ provider: 'codex' }, { provider: 'claude' }] }),
    );
    expect((await decide('--peers claude,claude --dry-run')).json()).toMatchObject({
      peers: ['claude-1', 'claude-2'],
    });
  });

  test.each([
    [json({ peer: [] }), 'unknown key "peer"'],
    [
      json({ peers: [{ provider: 'claude', modle: 'opus' }, { provider: 'codex' }] }),
      'unknown key "modle"',
    ],
    ['{"defaults": ', 'not valid JSON'],
  ])('is refused when it is %s', async (content, problem) => {
    const { decide, write } = decideProject();
    write('.consensus/config.json', content);
    expect((await decide()).events).toMatchObject([
      { code: 'INVALID_CONFIG', message: expect.stringContaining(problem) },
    ]);
  });
});
