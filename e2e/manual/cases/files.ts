// The blocks that show a file, each put where the manual says and then used.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import readline from 'node:readline';
import { expect } from '@jest/globals';
import { KEY } from '../../../packages/adapters/test/model-api/mock.js';
import { scriptedModels } from '../support/models.js';
import { namesOf, stage, type Stage } from '../support/stage.js';
import { filled, type Case } from '../support/typed.js';

const MACHINE = '../home/.parley/agents.toml';
const DECIDE = 'plenum decide --options options.md';
const WITH_MINE = { clis: ['claude', 'codex', 'my-agent'] };

const withScriptedProgram = (text: string, at: Stage) =>
  filled(text, { '/usr/local/bin/my-agent': path.join(at.bin, 'my-agent') });

/** A misspelt key has no effect, and is only warned of. */
async function expectKnownKeys(at: Stage): Promise<void> {
  const { stdout, stderr } = await at.sh('plenum roster show --all');
  expect(stdout + stderr).not.toMatch(/unknown key/i);
}

const chart =
  (protocol: string): Case =>
  async ({ text }) =>
    expect((await stage().sh(`plenum chart ${protocol}`)).stdout).toBe(text);

export const FILES: Record<string, Case> = {
  'docs/agents.md#your-own-program toml': async ({ text }) => {
    const at = stage(WITH_MINE);
    at.write(MACHINE, withScriptedProgram(text, at));
    await expectKnownKeys(at);
    expect((await at.ending(`${DECIDE} --peers mine,claude`)).status).toBe('converged');
    expect(at.newCalls().find(({ name }) => name === 'my-agent')).toMatchObject({
      args: ['--model', 'm1'],
      prompt: expect.stringContaining('Where do jobs go?'),
    });
  },

  'docs/agents.md#acp toml': async ({ text }) => {
    const at = stage({ clis: ['gemini'] });
    at.write(MACHINE, text);
    await expectKnownKeys(at);
    await at.sh('plenum preflight --agents gemini');
    expect(at.newCalls()).toMatchObject([
      { kind: 'ping', args: expect.arrayContaining(['--acp']) },
    ]);
  },

  'docs/configuration.md#agentstoml toml': async ({ text }) => {
    const at = stage(WITH_MINE);
    await at.sh('plenum init');
    at.write('parley-deck/agents.toml', withScriptedProgram(text, at));
    await expectKnownKeys(at);
    await at.sh('plenum preflight --yes');
    const launches = at.newCalls().map(({ name, args }) => [name, ...args].join(' '));
    expect(launches.sort()).toEqual([
      expect.stringMatching(/^claude .*--model opus --effort high/),
      'my-agent --model m1',
    ]);
    await at.sh('plenum run "Add retries" --track fast --until final');
    expect(namesOf(at.newCalls())).toEqual(['claude', 'codex']);
  },

  'docs/configuration.md#the-json-file json': async ({ text }) => {
    const at = stage(WITH_MINE);
    await at.sh('plenum init');
    at.write('parley-deck/meta/headless-agents.local.json', text);
    await expectKnownKeys(at);
    await at.sh('plenum preflight --agents mine --yes');
    const flags = 'run --allow-write --model m1 --effort high --print'.split(' ');
    expect(at.newCalls()).toMatchObject([{ args: [...flags, expect.stringContaining('PONG')] }]);
  },

  'docs/model-apis.md#model-apis toml': async ({ text }) => {
    const at = stage();
    const { asked, models } = await scriptedModels(at);
    const council = 'plenum council "Postgres?" --agents local';
    at.write(MACHINE, text);
    await expectKnownKeys(at);
    expect((await at.ending(council)).status).toBe('consensus');
    expect([asked[0]?.path, models()]).toEqual(['/v1/chat/completions', ['qwen3-32b']]);

    at.write(MACHINE, text.replace(/^# /gm, ''));
    await expectKnownKeys(at);
    expect((await at.ending(`LOCAL_KEY=${KEY} ${council}`)).status).toBe('consensus');
    expect(asked.at(-1)).toMatchObject({
      path: '/v1/messages',
      headers: { 'x-api-key': KEY },
      body: { max_tokens: 16_000 },
    });
  },

  'docs/decide.md#configuration json': async ({ text }) => {
    const at = stage({ clis: ['claude', 'codex', 'gemini'] });
    at.write('.consensus/config.json', text);
    expect((await at.ending(DECIDE)).status).toBe('converged');
    const calls = at.newCalls();
    const whoTook = (kind: string) => namesOf(calls.filter((call) => call.kind === kind));
    expect([whoTook('draft'), whoTook('synthesis')]).toEqual([['claude', 'codex'], ['gemini']]);
    const claude = calls.find(({ name }) => name === 'claude');
    expect(claude?.args.join(' ')).toContain('--model opus --effort high');
  },

  'docs/council.md#seats text': async ({ text }) => {
    const at = stage({ files: { 'seats.txt': text } });
    await at.sh('plenum council "Postgres?" --seats seats.txt --no-research');
    const prompts = at
      .newCalls()
      .flatMap(({ kind, prompt }) => (kind === 'position' ? prompt : []));
    const seats = text.trim().split('\n');
    expect(prompts).toHaveLength(seats.length);
    for (const seat of seats) {
      const own = prompts.filter((prompt) =>
        seat.split(': ').every((part) => prompt.includes(part)),
      );
      expect(own).toHaveLength(1);
    }
  },

  'docs/transports.md#workspaces gitignore': async ({ text }) => {
    const names = ['customers/list.csv', 'test/fixtures/localhost.pem', 'test/fixtures/live.pem'];
    const files = Object.fromEntries(names.map((name) => [name, 'Some text.\n']));
    const at = stage({ files: { ...files, '.plenumignore': text } });
    await at.sh('plenum run "Add retries" --track fast --max-calls 2', 3);
    const seen = at.newCalls().map((call) => names.filter((name) => call.files.includes(name)));
    expect(seen).toEqual(Array(2).fill(['test/fixtures/localhost.pem']));
  },

  'docs/cli.md#mcp json': async ({ text }) => {
    const at = stage();
    const { run_dir } = await at.ending('plenum council "Tabs?" --agents manual', 3);
    const config = JSON.parse(filled(text, { '/path/to/project': at.root }));
    const { command, args } = config.mcpServers.plenum;
    const server = spawn(command, args, { cwd: at.env.HOME, env: at.env });
    const closed = once(server, 'close');
    const replies = readline.createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    const ask = async (method: string, params: object) => {
      server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: method, method, params })}\n`);
      return (await replies.next()).value;
    };
    const clientInfo = { name: 'scripted', version: '0' };
    await ask('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
    const listing = await ask('tools/call', { name: 'status', arguments: {} });
    server.stdin.end();
    await closed;
    expect(listing).toContain(path.basename(run_dir));
  },

  'docs/parley.md#the-machine mermaid': chart('parley'),
  'docs/panel.md#the-machine mermaid': chart('panel'),
  'docs/review.md#how-a-review-runs mermaid': chart('review'),
  'docs/council.md#how-a-meeting-runs mermaid': chart('council'),
  'docs/decide.md#how-a-run-goes mermaid': chart('decide'),
};
