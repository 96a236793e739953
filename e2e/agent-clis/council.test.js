// `plenum council` with the real Claude Code and Codex programs, whose model is scripted.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { promisify } from 'node:util';
import { CLIS } from './support/clis.js';
import { machine, writeFiles } from './support/machine.js';
import { call, modelServer, say } from './support/model-server.js';

const BIN = path.join(import.meta.dirname, '../../dist/bin.js');

function idsListed(prompt, label) {
  const body = new RegExp(`^<<<BEGIN ${label} \\w+>>>\\n([^]*?)\\n<<<END`, 'm').exec(prompt)?.[1];
  return body ? body.split('\n').map((line) => JSON.parse(line).id) : [];
}

function replyTo(prompt) {
  const [items, points] = [idsListed(prompt, 'items'), idsListed(prompt, 'points')];
  if (points.length > 0) {
    return {
      agreements: [{ text: 'Use a queue.', from: points }],
      disagreements: [],
      proposals: [],
    };
  }
  const votes = items.map((item) => ({ item, vote: 'agree' }));
  return votes.length > 0
    ? { summary: 'Fine.', votes, concerns: [] }
    : { summary: 'Yes.', position: 'Queue it.', concerns: [], suggestions: [] };
}

function model({ prompt, tools, results }) {
  const give = (value) =>
    tools.includes('StructuredOutput')
      ? call('StructuredOutput', value)
      : say(JSON.stringify(value));
  if (!prompt.includes('You prepare the brief')) {
    return results.length === 0 ? give(replyTo(prompt)) : say('Done.');
  }
  if (results.length === 0) return CLIS.claude.read('jobs.js');
  return results.length === 1 ? give({ brief: results[0] }) : say('Done.');
}

async function council({ env, project }, ...flags) {
  const args = [BIN, 'council', 'Queue the jobs?', '--json', ...flags];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env, cwd: project });
  const events = stdout.trim().split('\n').map(JSON.parse);
  assert.deepEqual(
    events.filter(({ event }) => event === 'turn_failed'),
    [],
  );
  assert.deepEqual(events.at(-1).decisions, ['Use a queue.']);
  return { ...events.at(-1), minutes: fs.readFileSync(events.at(-1).output_path, 'utf8') };
}

test('claude alone holds a council, with no config and in an empty folder', async (t) => {
  const { url } = await modelServer(t, model);
  const { usage, minutes } = await council(machine(t, { claude: url }));
  assert.equal(usage.calls, 11);
  assert.match(minutes, /\*\*QA Engineer:\*\* claude.*haiku/);
  assert.match(minutes, /One agent held all the seats/);
});

test('claude researches a project, and codex seats get its findings', async (t) => {
  const [claude, codex] = [await modelServer(t, model), await modelServer(t, model)];
  const stage = machine(t, { claude: claude.url, codex: codex.url });
  writeFiles(stage.project, { 'README.md': '# Jobs\n', 'jobs.js': 'runEveryJobInline();\n' });
  const { usage } = await council(stage, '--agents', 'claude,codex');
  assert.equal(usage.calls, 12);
  assert.equal(codex.requests.filter(({ body }) => body.includes('runEveryJobInline')).length, 4);
});
