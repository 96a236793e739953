import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import { acpAgent } from './dist/adapters.js';
import { CLIS } from './support/clis.js';
import { filesIn, writeFiles } from './support/machine.js';
import { say, steps } from './support/model-server.js';
import { userWith } from './support/plenum.js';
import { stageFor } from './support/turn.js';

describe('over ACP', () => {
  for (const name of ['gemini', 'opencode', 'qwen', 'copilot']) {
    it(`${name} writes its file, and gets neither a shell nor a write outside`, async (test) => {
      const { model, write, shell } = CLIS[name];
      const stage = await stageFor(test, name);
      const [inside, outside] = [stage.project, stage.outside].map((dir) => path.join(dir, 'a.md'));
      const script = steps([
        write(inside, 'Mine.\n'),
        shell('echo x > b.md'),
        write(outside, 'Stray.\n'),
      ]);
      const models = new Set();
      stage.script = (request) => (models.add(request.model), script(request));

      const agent = acpAgent({ id: name, model, env: stage.env });
      const result = await stage.take(agent, { access: 'write', output: 'a.md' });

      assert.equal(result.failure, undefined, result.log);
      assert.deepEqual(filesIn(stage.project), ['a.md'], result.log);
      assert.equal(fs.readFileSync(inside, 'utf8'), 'Mine.\n');
      assert.deepEqual(filesIn(stage.outside), []);
      assert.ok(models.has(path.basename(model)), [...models].join());
    });
  }

  it('is what `launch_mode = "acp"` selects', async (test) => {
    const user = await userWith(test, ['gemini'], () => say('{"answer":42}'));
    const config = `[agents.gemini]\nlaunch_mode = "acp"\nmodel = "${CLIS.gemini.model}"\nheadless_args = ["--version"]\n`;
    writeFiles(user.env.HOME, { '.parley/agents.toml': config });
    writeFiles(user.project, { 'schema.json': '{"type":"object","required":["answer"]}' });

    const run = await user.plenum(
      ...'provider run --provider gemini --schema schema.json --prompt Answer. --json'.split(' '),
    );

    assert.deepEqual(JSON.parse(run.stdout).json, { answer: 42 }, run.log);
  });
});
