import assert from 'node:assert/strict';
import path from 'node:path';
import { it } from 'node:test';
import * as adapters from './dist/adapters.js';
import { CLIS } from './support/clis.js';
import { sayJson, steps } from './support/model-server.js';
import { stageFor } from './support/turn.js';

const VOTE = { type: 'object', required: ['vote'], properties: { vote: { type: 'string' } } };

/** Takes a turn, and gives what was shown of it. */
async function watch(stage, agent, request) {
  const shown = { text: '', tools: [] };
  const live = {
    text: (text) => (shown.text += text),
    tool: (name, detail) => shown.tools.push(`${name} ${detail}`),
    hide: () => undefined,
  };
  const result = await stage.take(agent, { ...request, live });
  assert.equal(result.failure, undefined, result.log);
  assert.ok(result.usage.outputTokens >= 30, result.log);
  return { result, shown };
}

for (const name of ['claude', 'codex']) {
  it(`${name} shows its text and its tool calls live`, async (test) => {
    const stage = await stageFor(test, name);
    const agent = adapters[name]({ env: stage.env, model: CLIS[name].model });
    const write = CLIS[name].write(path.join(stage.project, 'a.md'), 'A\n');

    // What it says on the way is in no reply, so only the stream can have shown it.
    stage.script = steps([{ ...write, content: 'I will write it.' }]);
    const wrote = await watch(stage, agent, { access: 'write', output: 'a.md' });
    assert.equal(wrote.result.text, 'Done.');
    assert.match(wrote.shown.text, /^I will write it\.\s*Done\.\s*$/);
    assert.match(wrote.shown.tools.join('\n'), /^\w+ .*a\.md$/s);

    if (name !== 'claude') return;
    stage.script = (request) => sayJson(request, { vote: 'agree' });
    const voted = await watch(stage, agent, { access: 'none', schema: VOTE });
    assert.deepEqual(voted.shown, { text: voted.result.text, tools: [] });
  });
}
