// What an implementer's shell can do with the opt-in, and without it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { it } from 'node:test';
import * as adapters from './dist/adapters.js';
import { CLIS } from './support/clis.js';
import { registry } from './support/loopback.js';
import { filesIn, systemTool, writeFiles } from './support/machine.js';
import { call, steps } from './support/model-server.js';
import { userWith } from './support/plenum.js';
import { stageFor } from './support/turn.js';

const TEST = `
const greeting = require('greeting');
const server = require('http').createServer((_, response) => response.end(greeting));
server.listen(0, '127.0.0.1', async () => {
  const heard = await (await fetch('http://127.0.0.1:' + server.address().port)).text();
  require('net').createServer().listen('test.sock', () => {
    require('fs').writeFileSync('passed', require('child_process').execSync('echo ' + heard));
    process.exit();
  });
});
`;
const SHELLS = {
  claude: CLIS.claude.shell,
  // By default it answers after ten seconds, whether or not the command has ended.
  codex: (cmd) => call('exec_command', { cmd, login: false, yield_time_ms: 30_000 }),
};

async function implement(test, name, allowNetwork) {
  const stage = await stageFor(test, name);
  const { env, project, outside } = stage;
  const { url, asked } = await registry(test, env.HOME);
  fs.symlinkSync(fs.realpathSync(systemTool('npm')), path.join(env.PATH, 'npm'));
  writeFiles(env.HOME, {
    '.npmrc': `registry=${url}\nfetch-retries=0\naudit=false\nupdate-notifier=false\n`,
  });
  writeFiles(project, { 'package.json': '{}', 'test.js': TEST });
  const command = `echo x > ${outside}/stray; echo x > ran; npm install greeting && node test.js`;
  stage.script = steps([SHELLS[name](command)]);

  const agent = adapters[name]({ env, model: CLIS[name].model, allowNetwork });
  const { text, log } = await stage.take(agent, { access: 'code' });

  assert.equal(text, 'Done.', log);
  assert.deepEqual(filesIn(outside), []);
  assert.ok(filesIn(project).includes('ran'), log);
  return { project, asked, log, prompt: stage.requests[0].body };
}

for (const name of Object.keys(SHELLS)) {
  it(`${name} with the opt-in installs a package, and runs a test that listens`, async (test) => {
    const { project, asked, log, prompt } = await implement(test, name, true);
    assert.deepEqual(asked, ['/greeting', '/greeting.tgz'], log);
    assert.ok(filesIn(project).includes('passed'), log);
    assert.equal(fs.readFileSync(path.join(project, 'passed'), 'utf8'), 'Hello\n');
    assert.match(prompt, /the network is open/);
  });

  it(`${name} without the opt-in cannot, and is told so`, async (test) => {
    const { project, asked, prompt } = await implement(test, name, undefined);
    assert.deepEqual(asked, []);
    assert.deepEqual(filesIn(project).sort(), ['package.json', 'ran', 'test.js']);
    assert.match(prompt, /the network is closed/);
  });
}

it('preflight says what claude lacks for a shell, and who cannot be given the network', async (test) => {
  const user = await userWith(test, ['claude', 'codex', 'copilot'], () => assert.fail());
  const config = '[agents.codex]\nallow_network = true\n[agents.copilot]\nallow_network = true\n';
  writeFiles(user.env.HOME, { '.parley/agents.toml': config });
  fs.rmSync(path.join(user.env.PATH, 'socat'));

  const run = await user.plenum('preflight', '--no-ping', '--json');

  const warnings = JSON.parse(run.stdout).warnings.join('\n');
  assert.match(warnings, /^claude cannot run tests.*Install bubblewrap and socat/m);
  assert.deepEqual(warnings.match(/changes nothing for \w+/g), ['changes nothing for copilot']);
});
