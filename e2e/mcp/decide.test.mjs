import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as FirstTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { replyTo } from './scripted-peer.mjs';

const BIN = path.join(import.meta.dirname, '../../dist/bin.js');
const PEER = path.join(import.meta.dirname, 'scripted-peer.mjs');

const NAME = { name: 'plenum-e2e', version: '0' };
const CLIENTS = [
  ['SDK 1', '2025-11-25', () => new FirstClient(NAME), FirstTransport],
  ['SDK 2', '2025-11-25', () => new Client(NAME), StdioClientTransport],
  [
    'SDK 2',
    '2026-07-28',
    () => new Client(NAME, { versionNegotiation: { mode: 'auto' } }),
    StdioClientTransport,
  ],
];

for (const [sdk, revision, newClient, Transport] of CLIENTS) {
  const name = `a host agent and a launched peer reach a decision, with ${sdk} on ${revision}`;
  test(name, { timeout: 120_000 }, async (t) => {
    const home = fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-mcp-'));
    const cwd = path.join(home, 'project');
    const env = { HOME: home, PARLEY_HOME: home, PATH: path.join(home, 'no-programs') };
    fs.mkdirSync(cwd);
    fs.writeFileSync(
      path.join(home, 'agents.toml'),
      `[agents.scripted]
command = ${JSON.stringify(process.execPath)}
headless_args = ${JSON.stringify([PEER])}
prompt_mode = "stdin"
`,
    );

    const client = newClient();
    const strayOutput = [];
    client.onerror = (error) => strayOutput.push(error);
    t.after(async () => {
      await client.close();
      fs.rmSync(home, { recursive: true });
    });
    const transport = new Transport({ command: process.execPath, args: [BIN, 'mcp'], cwd, env });
    // The first SDK tells only its transport which revision was agreed.
    let agreed;
    transport.setProtocolVersion = (version) => (agreed = version);
    await client.connect(transport);
    assert.equal(client.getNegotiatedProtocolVersion?.() ?? agreed, revision);
    const call = async (name, input) => {
      const result = await client.callTool({ name, arguments: input });
      assert.equal(result.isError, false, result.content[0].text);
      return result.structuredContent;
    };

    const { tools } = await client.listTools();
    const hinted = (hint) => tools.filter((it) => it.annotations[hint]).map((it) => it.name);
    assert.deepEqual(
      tools.map((it) => it.name),
      ['start', 'status', 'next', 'submit', 'answer', 'resume'],
    );
    assert.deepEqual(hinted('readOnlyHint'), ['status']);
    assert.deepEqual(hinted('destructiveHint'), ['start', 'answer', 'resume']);
    for (const { inputSchema } of tools) assert.equal(inputSchema.additionalProperties, false);

    const start = {
      protocol: 'decide',
      text: '# A or B?',
      agents: ['scripted', 'manual'],
      output: 'decision.md',
    };
    const misspelt = await client.callTool({ name: 'start', arguments: { ...start, maxCost: 1 } });
    assert.equal(misspelt.isError, true);
    assert.deepEqual(misspelt.structuredContent, {
      code: 'USAGE',
      message: 'start takes no maxCost.',
      next: 'Call it max_cost.',
    });
    const plan = await call('start', { ...start, max_rounds: 3, dry_run: true });
    assert.equal(plan.maxRounds, 3);
    assert.deepEqual((await call('status', {})).runs, []);

    const { run } = await call('start', { ...start, synthesizer: 'scripted', max_calls: 20 });
    const resumed = await call('resume', { run, dry_run: true });
    assert.equal(resumed.budget.maxCalls, 20);
    let handedIn = 0;
    let status;
    while (!(status = await call('status', { run })).outcome) {
      assert.notEqual(status.lastSitting?.event, 'error', status.lastSitting?.message);
      for (const turn of (await call('next', { run })).turns) {
        const refused = await call('submit', { run, turn: turn.id, reply: 'No JSON here.' });
        assert.equal(refused.accepted, false);
        const taken = await call('submit', {
          run,
          turn: turn.id,
          reply: JSON.stringify(replyTo(turn)),
        });
        assert.deepEqual(taken.problems, []);
        handedIn++;
      }
      await sleep(50);
    }

    assert.equal(status.outcome.status, 'converged');
    assert.equal(handedIn, 2);
    assert.deepEqual(strayOutput, []);
    assert.match(fs.readFileSync(path.join(cwd, 'decision.md'), 'utf8'), /Use A\./);
    assert.match(
      execFileSync(process.execPath, [BIN, 'verify', run], { cwd, env, encoding: 'utf8' }),
      /verified \(converged\)/,
    );
  });
}
