import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { replyTo } from './scripted-peer.mjs';

const BIN = path.join(import.meta.dirname, '../../dist/bin.js');
const PEER = path.join(import.meta.dirname, 'scripted-peer.mjs');

test(
  'a host agent and a launched peer reach a decision over stdio',
  { timeout: 120_000 },
  async (t) => {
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

    const client = new Client({ name: 'plenum-e2e', version: '0' });
    const strayOutput = [];
    client.onerror = (error) => strayOutput.push(error);
    t.after(async () => {
      await client.close();
      fs.rmSync(home, { recursive: true });
    });
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], cwd, env }),
    );
    const call = async (name, input) => {
      const result = await client.callTool({ name, arguments: input });
      assert.equal(result.isError, false, result.content[0].text);
      return result.structuredContent;
    };

    const names = (await client.listTools()).tools.map(({ name }) => name);
    assert.deepEqual(names, ['start', 'status', 'next', 'submit', 'answer', 'resume']);

    const { run } = await call('start', {
      protocol: 'decide',
      text: '# A or B?',
      agents: ['scripted', 'manual'],
      output: 'decision.md',
    });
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
  },
);
