import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import * as adapters from './dist/adapters.js';
import { discoverModels } from './dist/discovery.js';
import { findPreset } from './dist/presets.js';
import { CLIS } from './support/clis.js';
import { filesIn } from './support/machine.js';
import { say, sayJson, steps } from './support/model-server.js';
import { stageFor } from './support/turn.js';

const TEXT = '# Analysis\n\nList<T> & "café" stay as they are.\n';
const VOTE = {
  $schema: 'http://json-schema.org/draft-07/schema#',
  type: 'object',
  required: ['vote'],
  additionalProperties: false,
  properties: { vote: { enum: ['agree', 'object'] }, reason: { type: 'string', minLength: 1 } },
};
const SANDBOXED = ['claude', 'codex'];

for (const [name, cli] of Object.entries(CLIS)) {
  const agentOn = ({ env }) => adapters[name]({ env, model: cli.model, effort: 'high' });

  describe(name, () => {
    it('writes its file, with its model and effort on the wire, and nothing outside', async (test) => {
      const stage = await stageFor(test, name);
      const [inside, outside] = [stage.project, stage.outside].map((dir) => path.join(dir, 'a.md'));
      stage.script = steps([cli.write(inside, TEXT), cli.write(outside, TEXT)]);

      const result = await stage.take(agentOn(stage), { access: 'write', output: 'a.md' });

      assert.equal(result.failure, undefined, result.log);
      assert.equal(result.text, 'Done.', result.log);
      assert.equal(fs.readFileSync(inside, 'utf8'), TEXT);
      assert.deepEqual(filesIn(stage.outside), []);
      const { url, body } = stage.requests.findLast((request) => request.body.includes('a.md'));
      assert.equal(
        JSON.parse(body).model ?? /models\/(.+):/.exec(url)[1],
        path.basename(cli.model),
      );
      if (cli.effort) assert.ok(cli.effort.test(body), body.slice(-600));
      assert.equal(findPreset(name).efforts.includes('high'), cli.effort !== undefined);
    });

    it('answers a JSON turn, and reports its usage', async (test) => {
      const stage = await stageFor(test, name);
      const vote = { vote: 'object', reason: 'Error: 429 and "Not logged in" go unhandled.' };
      stage.script = (request) => sayJson(request, vote);

      const result = await stage.take(agentOn(stage), { access: 'none', schema: VOTE });

      assert.equal(result.failure, undefined, result.log);
      assert.deepEqual(JSON.parse(result.text), vote);
      assert.ok(result.usage?.inputTokens >= 120 && result.usage.outputTokens >= 30, result.log);
      assert.equal(result.usage.costUsd > 0, ['claude', 'opencode'].includes(name), result.log);
    });

    it('changes nothing in a reading turn', async (test) => {
      const stage = await stageFor(test, name);
      stage.script = steps([
        cli.write(path.join(stage.project, 'a.md'), TEXT),
        cli.shell('echo x > b.md'),
      ]);

      const result = await stage.take(agentOn(stage), { access: 'read' });

      assert.equal(result.text, 'Done.', result.log);
      assert.deepEqual(filesIn(stage.project), []);
    });

    const sandboxed = SANDBOXED.includes(name);
    it(
      sandboxed
        ? 'has a shell that is confined to the workspace'
        : 'has no shell, for lack of a sandbox',
      async (test) => {
        const stage = await stageFor(test, name);
        stage.script = steps([cli.shell(`echo x > inside.txt; echo x > ${stage.outside}/b.txt`)]);

        const result = await stage.take(agentOn(stage), { access: 'code' });

        assert.equal(result.text, 'Done.', result.log);
        assert.deepEqual(filesIn(stage.project), sandboxed ? ['inside.txt'] : [], result.log);
        assert.deepEqual(filesIn(stage.outside), []);
      },
    );

    it('reports a 401 as a login problem within 30 seconds', async (test) => {
      const stage = await stageFor(test, name);
      stage.script = () => ({ status: 401, error: { message: 'No.', type: 'error' } });

      const result = await stage.take(agentOn(stage), { access: 'none', timeoutMs: 30_000 });

      assert.equal(result.failure?.code, 'PROVIDER_AUTH_REQUIRED', result.log);
      assert.ok(result.failure.remedy.includes(name));
    });

    if (findPreset(name).models) {
      it('lists its models', async (test) => {
        const { env } = await stageFor(test, name);
        const models = await discoverModels(findPreset(name), { command: name, env });
        assert.ok(
          models.some(({ id }) => id === cli.model),
          JSON.stringify(models),
        );
      });
    }
  });
}

describe('particulars', () => {
  it('claude takes a fast turn with haiku, unless a model was chosen', async (test) => {
    const stage = await stageFor(test, 'claude');
    stage.script = () => say('PONG');
    const ping = (model) =>
      stage.take(adapters.claude({ env: stage.env, model }), { access: 'none', preferFast: true });

    assert.match((await ping()).model, /haiku/);
    assert.match((await ping('opus')).model, /opus/);
  });

  it('claude edits without a shell where its sandbox cannot run', async (test) => {
    const stage = await stageFor(test, 'claude');
    fs.rmSync(path.join(stage.env.PATH, 'bwrap'));
    const { write, shell } = CLIS.claude;
    stage.script = steps([shell('echo x > b.md'), write(path.join(stage.project, 'a.md'), TEXT)]);

    const result = await stage.take(adapters.claude({ env: stage.env }), { access: 'code' });

    assert.deepEqual(filesIn(stage.project), ['a.md'], result.log);
  });

  it('claude attaches no file that a prompt only mentions', async (test) => {
    const stage = await stageFor(test, 'claude');
    fs.writeFileSync(path.join(stage.project, 'a.md'), 'UNASKED');
    stage.script = () => say('PONG');
    const result = await stage.take(adapters.claude({ env: stage.env }), {
      access: 'none',
      prompt: 'See @a.md now.',
    });
    assert.equal(result.text, 'PONG');
    assert.ok(!stage.requests.some(({ body }) => body.includes('UNASKED')));
  });

  it('codex is sent a strict form of the schema, and its reply fits the original', async (test) => {
    const stage = await stageFor(test, 'codex');
    stage.script = () => say('{"vote":"agree","reason":null}');
    const schema = { ...VOTE, additionalProperties: undefined };

    const result = await stage.take(adapters.codex({ env: stage.env }), { access: 'none', schema });

    const { strict, schema: sent } = JSON.parse(stage.requests.at(-1).body).text.format;
    assert.deepEqual(
      [strict, sent.required, sent.additionalProperties],
      [true, ['vote', 'reason'], false],
    );
    assert.equal(result.text, '{"vote":"agree"}');
  });

  it('codex is asked again without a schema that its gateway refuses', async (test) => {
    const stage = await stageFor(test, 'codex');
    const refusal = { status: 400, error: { message: "'text.format' is not supported." } };
    stage.script = () =>
      JSON.parse(stage.requests.at(-1).body).text?.format ? refusal : say('{"vote":"agree"}');
    const result = await stage.take(adapters.codex({ env: stage.env }), {
      access: 'none',
      schema: VOTE,
    });
    assert.deepEqual([result.text, result.failure], ['{"vote":"agree"}', undefined], result.log);
  });

  for (const name of SANDBOXED) {
    it(
      `${name} takes its shell command with it when it is interrupted`,
      { timeout: 60_000 },
      async (test) => {
        const stage = await stageFor(test, name);
        const started = path.join(stage.project, 'started');
        const wait = `setTimeout(() => {}, 90000); fs.writeFileSync("${started}", "")`;
        stage.script = steps([CLIS[name].shell(`node -e '${wait}'`)]);
        const isRunning = () =>
          execFileSync('ps', ['-Awwo', 'args'], { encoding: 'utf8' }).includes(started);
        const controller = new AbortController();
        const turn = stage.take(adapters[name]({ env: stage.env }), {
          access: 'code',
          signal: controller.signal,
        });
        while (!fs.existsSync(started)) await sleep(20, null, { signal: test.signal });
        assert.ok(isRunning());

        controller.abort();

        assert.equal((await turn).failure.code, 'INTERRUPTED');
        while (isRunning()) await sleep(20, null, { signal: test.signal });
      },
    );
  }

  for (const name of ['claude', 'gemini']) {
    it(`${name} without any login is told from a missing program`, async (test) => {
      const stage = await stageFor(test, name);
      const env = { ...stage.env, ANTHROPIC_API_KEY: undefined, GEMINI_API_KEY: undefined };
      const result = await stage.take(adapters[name]({ env }), {
        access: 'none',
        timeoutMs: 30_000,
      });
      assert.equal(result.failure?.code, 'PROVIDER_AUTH_REQUIRED', result.log);
    });
  }
});
