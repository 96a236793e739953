import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from '@jest/globals';
import type { Project } from '../support/project.js';
import { atTerminal, DECK, MACHINE, projectWith } from './support.js';

type Env = Record<string, string>;

const ALIVE = 'echo PONG';
const LOGGED_OUT = 'echo "Error: not logged in" >&2; exit 1';
const DECIDE = ['decide', '--options', 'options.md'];

/** Scripted CLIs, in `sh` for speed. Each start is a line of `~/calls`. */
function machineWith(clis: Record<string, string>, files: Record<string, string> = {}): Project {
  const project = projectWith({ 'options.md': 'A or B?\n', ...files });
  for (const [name, script] of Object.entries(clis)) {
    const source = `#!/bin/sh\necho "${name} $*" >> "$HOME/calls"\n${script}\n`;
    fs.chmodSync(project.write(path.join(project.bin, name), source), 0o755);
  }
  return project;
}

const callsOf = (project: Project) => project.read('../home/calls').split('\n').filter(Boolean);

/** A scripted server that lists these models as Ollama does, and refuses every key. */
async function serverWith(models: object[] = []) {
  const requests: string[] = [];
  const server = http.createServer(async (request, response) => {
    await text(request);
    requests.push(`${request.method} ${request.url}`);
    const isListing = request.url === '/api/tags';
    response.writeHead(isListing ? 200 : 401, { 'content-type': 'application/json' });
    response.end(JSON.stringify(isListing ? { models } : { error: { message: 'Bad key' } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  servers.push(server);
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, server };
}
const servers: http.Server[] = [];
afterAll(() => servers.forEach((server) => server.close().closeAllConnections()));

/** Who would decide, as `id=model`, and what the user is told. */
async function peersOf(project: Project, env: Env = {}) {
  const { code, stderr, json } = await project.plenum([...DECIDE, '--dry-run'], { env });
  const { agents = [] } = json<{ agents?: { id: string; model?: string }[] }>();
  return { code, stderr, peers: agents.map(({ id, model = '' }) => `${id}=${model}`).join(' ') };
}

describe('with only an API key', () => {
  test.each([
    ['ANTHROPIC_API_KEY', /^anthropic-1=claude-sonnet\S+ anthropic-2=claude-opus\S+$/],
    ['OPENAI_API_KEY', /^openai-1=gpt\S+ openai-2=gpt\S+$/],
    ['OPENROUTER_API_KEY', /^openrouter-1=anthropic\/\S+ openrouter-2=openai\/\S+$/],
  ])('%s gives two peers, and is said to be metered', async (key, expected) => {
    const { peers, stderr } = await peersOf(machineWith({}), { [key]: 'dummy-value' });
    expect(peers).toMatch(expected);
    expect(stderr).toContain(`billed to ${key} by the token`);
    expect(stderr).not.toContain('dummy-value');
  });

  test('every protocol is offered, and an idea only up to its design', async () => {
    const project = machineWith({});
    const dry = (...args: string[]) =>
      project.plenum([...args, '--dry-run'], { env: { OPENAI_API_KEY: 'dummy' } });
    for (const args of [
      'council Why?',
      'panel Why?',
      'review --file options.md',
      'run Task --until final',
    ]) {
      expect(await dry(...args.split(' '))).toMatchObject({
        code: 0,
        stdout: expect.stringContaining('gpt-'),
      });
    }
    expect(await dry('run', 'Task')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('--until final'),
    });
  });

  test('a user at a terminal is asked first, and a refused key starts nothing', async () => {
    const { url, requests } = await serverWith();
    const project = machineWith({});
    Object.assign(project.env, { OPENAI_API_KEY: 'dummy', OPENAI_BASE_URL: url });
    const answer = (keys: string) => atTerminal(project, ['panel', 'Why?'], [['Go on with', keys]]);
    expect([(await answer('\r')).code, requests]).toEqual([2, []]);
    expect(await answer('y')).toEqual({
      code: 1,
      screen: expect.stringContaining('Set OPENAI_API_KEY'),
    });
    expect([requests.length, fs.readdirSync(project.root)]).toEqual([1, ['options.md']]);
  });
});

describe('with one CLI', () => {
  test.each([
    ['claude', {}, '', 'claude-1=opus claude-2=sonnet'],
    ['claude', { ANTHROPIC_API_KEY: 'dummy' }, '', 'claude-1=opus claude-2=sonnet'],
    [
      'claude',
      {},
      '[agents.claude]\nmodel = "claude-opus-5"',
      'claude-1=claude-opus-5 claude-2=sonnet',
    ],
    ['qwen', {}, '', 'qwen-1= qwen-2='],
  ])('%s, %j and %j take two parts, with a warning', async (cli, env, config, expected) => {
    const { peers, stderr } = await peersOf(
      machineWith({ [cli]: ALIVE }, { [MACHINE]: config }),
      env,
    );
    expect([peers, stderr]).toEqual([expected, expect.stringContaining('one model family')]);
  });

  test("another maker's key makes up the number, and is left alone where the CLIs suffice", async () => {
    const env = { OPENAI_API_KEY: 'dummy' };
    expect((await peersOf(machineWith({ claude: ALIVE }), env)).peers).toMatch(
      /^claude= openai=gpt/,
    );
    expect((await peersOf(machineWith({ claude: ALIVE, qwen: ALIVE }), env)).peers).toBe(
      'claude= qwen=',
    );
  });

  test("the dry run shows a seat's fast model, unless another will be called", async () => {
    const project = machineWith({ claude: ALIVE });
    const dry = (...args: string[]) => project.plenum(['council', 'Why?', '--dry-run', ...args]);
    expect((await dry()).stdout).toMatch(/ claude \(haiku\)\nFacilitator +claude\n/);
    expect((await dry('--agents', 'claude:opus', '--json')).stdout).not.toContain('haiku');
    project.write(MACHINE, '[agents.claude]\nheadless_args = ["-p"]');
    expect((await dry()).stdout).not.toContain('haiku');
    expect(callsOf(project)).toEqual([]);
  });
});

describe('with a CLI that is logged out', () => {
  const clis = { claude: ALIVE, qwen: LOGGED_OUT };

  test('a run goes on without it, and says so', async () => {
    const project = machineWith({ ...clis, gemini: ALIVE });
    const { stderr } = await project.plenum('run Task --slug x --yes --max-calls 1'.split(' '));
    expect(stderr).toMatch(/Left out: qwen could not start: not logged in.*\/auth/);
    const [kickoff = ''] = project.read('parley-deck/ideas/x/_receipts.jsonl').split('\n');
    expect(JSON.parse(kickoff)).toMatchObject({
      participants: ['claude', 'gemini'],
      liveness: { claude: 'alive', qwen: 'left out: PROVIDER_AUTH_REQUIRED' },
    });
  });

  test('the one that is left takes both parts', async () => {
    const { events } = await machineWith(clis).plenum([...DECIDE, '--max-calls', '1']);
    expect(JSON.stringify(events[0])).toMatch(/claude-1.*claude-2/);
  });

  test('a member is never left out, and bad input is found before any model is called', async () => {
    const project = machineWith({ ...clis, gemini: ALIVE });
    expect((await project.plenum([...DECIDE, '--agency', 'none'])).code).toBe(2);
    expect(callsOf(project)).toEqual(['claude auth status']);
    project.write(MACHINE, '[roster.claude]\n[roster.gemini]\n[roster.qwen]\n');
    const { code, stderr } = await project.plenum(['run', 'Task', '--yes']);
    expect([code, stderr]).toEqual([1, expect.stringContaining('--participants claude,gemini')]);
  });

  test('alone, it gives its remedy and nothing is written', async () => {
    const project = machineWith({ claude: LOGGED_OUT });
    const { code, events } = await project.plenum(DECIDE);
    expect([code, ...events]).toMatchObject([
      1,
      { code: 'PROVIDER_AUTH_REQUIRED', next: expect.stringContaining('claude auth login') },
    ]);
    expect(fs.readdirSync(project.root)).toEqual(['options.md']);
  });
});

describe('Ollama', () => {
  const statusOf = async (project: Project, env: Env, name = 'ollama') => {
    const args = ['preflight', '--json', '--no-ping', '--provider', name];
    const { providers } = (await project.plenum(args, { env })).json<{ providers: object[] }>();
    return JSON.stringify(providers);
  };

  test('offers its local chat models', async () => {
    const { url } = await serverWith([
      { name: 'big:cloud', remote_host: 'https://ollama.example' },
      { name: 'nomic-embed-text:latest' },
      { name: 'vectors:latest', capabilities: ['embedding'] },
      { name: 'qwen3:8b', capabilities: ['completion'] },
      { name: 'gemma3:latest' },
    ]);
    const [project, env] = [machineWith({}), { OLLAMA_HOST: url }];
    expect(await peersOf(project, env)).toEqual({
      code: 0,
      stderr: '',
      peers: 'ollama-1=qwen3:8b ollama-2=gemma3:latest',
    });
    expect(await statusOf(project, env, 'ollama:gemma3')).toContain('"ready"');
    expect(await statusOf(project, env, 'ollama:other')).toMatch(
      /"unavailable".*ollama pull other/,
    );
  });

  test('is not ready if it is absent, empty or stopped', async () => {
    const { url, server } = await serverWith();
    const [project, env] = [machineWith({}), { OLLAMA_HOST: url }];
    expect(await statusOf(project, {})).toContain('"missing"');
    expect(await peersOf(project, env)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('ollama pull'),
    });
    server.closeAllConnections();
    await once(server.close(), 'close');
    expect(await statusOf(project, env)).toMatch(/"unavailable".*ollama serve/);
  });

  test("is not asked at an address that only the project's files give", async () => {
    const { url, requests } = await serverWith([{ name: 'qwen3:8b' }]);
    const project = machineWith({}, { [DECK]: `[agents.ollama]\nbase_url = "${url}"` });
    expect((await project.plenum(['agents', 'list'])).stdout).toContain('not yet trusted');
    expect(requests).toEqual([]);
  });
});

test('with nothing, each first command says how to get an agent', async () => {
  const project = machineWith({});
  for (const args of ['run Task', 'council Why?', 'init', 'preflight', 'agents list']) {
    const { stdout, stderr } = await project.plenum(args.split(' '));
    expect(stdout + stderr).toMatch(/Install an agent CLI.*\n.*ANTHROPIC_API_KEY/);
  }
});
