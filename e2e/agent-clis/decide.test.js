import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import { promisify } from 'node:util';
import { CLIS } from './support/clis.js';
import { machine, writeFiles } from './support/machine.js';
import { modelServer, sayJson } from './support/model-server.js';

const BIN = path.join(import.meta.dirname, '../../dist/bin.js');
const OPTIONS = '# Which queue?\n\n- A: a table, as List<T>\n- B: Redis\n';
const PEERS = ['claude', 'codex'];

const text = (choice) =>
  `## Recommendation\n\n${choice}\n\n## Reasoning\n\nIt fits.\n\n## Alternatives\n\nThe rest.\n`;

function play(name, prompt) {
  if (prompt.includes('You are the editor')) {
    return {
      synthesized_artifact: text('A table'),
      synthesis_reasoning: 'Merged.',
      unresolved_disagreements: [],
    };
  }
  return prompt.includes('# The text under review')
    ? {
        verdict: 'CONVERGED',
        reasoning: 'Sound.',
        proposed_artifact: '',
        concerns: [`A doubt of ${name}.`],
      }
    : { verdict: 'REVISE', reasoning: 'Mine.', proposed_artifact: text('Redis'), concerns: [] };
}

/** A folder with the real claude and codex installed, each aimed at a scripted model. */
async function stage(test, files, script = play) {
  const servers = {};
  const seen = {};
  for (const name of PEERS) {
    servers[name] = await modelServer(test, (request) => {
      // Codex takes at most 2^20 characters at once, so the rest of a longer prompt is in a file.
      const rest = /^File: (.*rest\.md)$/m.exec(request.prompt)?.[1];
      if (rest && request.results.length === 0) return CLIS[name].shell(`cat ${rest}`);
      seen[name] = request.prompt + (rest ? request.results[0].split('Output:\n')[1] : '');
      return sayJson(request, script(name, seen[name]));
    });
  }
  const { env, project } = machine(test, { claude: servers.claude.url, codex: servers.codex.url });
  writeFiles(project, files);
  const plenum = async (...args) => {
    const running = promisify(execFile)(process.execPath, [BIN, ...args], { cwd: project, env });
    const { stdout } = await running.catch((error) => assert.fail(error.stdout + error.stderr));
    return JSON.parse(stdout.trim().split('\n').at(-1));
  };
  return { servers, seen, project, plenum };
}

it('claude and codex decide with no configuration, and the document verifies', async (test) => {
  const { project, plenum } = await stage(test, { 'options.md': OPTIONS });

  const ending = await plenum('decide', '--options', 'options.md');

  assert.equal(ending.status, 'converged');
  assert.deepEqual(ending.dissent, ['A doubt of claude.', 'A doubt of codex.']);
  assert.equal(ending.usage.calls, 5);
  assert.ok(ending.usage.cost_usd > 0);
  assert.ok(
    fs.readFileSync(path.join(project, 'consensus-decision.md'), 'utf8').includes(text('A table')),
  );
  assert.equal((await plenum('verify', 'consensus-decision.md', '--json')).ok, true);
});

it('1 MiB of options, and the configured model and effort, reach both models', async (test) => {
  const options = `${OPTIONS.repeat(2 ** 15).slice(0, 2 ** 20 - 3)}END`;
  const peers = [
    // With a smaller context window, Claude Code itself refuses a prompt of this size.
    { provider: 'claude', model: `${CLIS.claude.model}[1m]`, effort: 'high' },
    { provider: 'codex', model: CLIS.codex.model, effort: 'high' },
  ];
  const { servers, seen, plenum } = await stage(test, {
    'options.md': options,
    '.consensus/config.json': JSON.stringify({ schema_version: 'v1', defaults: { peers } }),
  });

  await plenum(
    'decide',
    '--options',
    'options.md',
    '--iteration',
    'parallel_revision',
    '--max-rounds',
    '1',
  );

  for (const name of PEERS) {
    assert.ok(seen[name].includes(options), `${name}'s model did not get the options whole`);
    const request = servers[name].requests.findLast(({ body }) => body.includes('Which queue?'));
    assert.equal(JSON.parse(request.body).model, CLIS[name].model);
    assert.ok(CLIS[name].effort.test(request.body));
  }
});

it('provider run gets a structured answer from each', async (test) => {
  const schema = {
    type: 'object',
    required: ['answer'],
    properties: { answer: { type: 'string' } },
  };
  const { plenum } = await stage(test, { 'schema.json': JSON.stringify(schema) }, (name) => ({
    answer: name,
  }));

  for (const name of PEERS) {
    const envelope = await plenum(
      'provider',
      'run',
      '--provider',
      name,
      '--schema',
      'schema.json',
      '--prompt',
      'Who?',
    );
    assert.deepEqual(envelope.json, { answer: name }, JSON.stringify(envelope));
  }
});
