// What each CLI takes from the user's settings and the project's files, and what it leaves.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, it } from 'node:test';
import * as adapters from './dist/adapters.js';
import { CLIS } from './support/clis.js';
import { filesIn, writeFiles } from './support/machine.js';
import { call, say, steps } from './support/model-server.js';
import { stageFor } from './support/turn.js';

const SECRET = 'dummy-login-kept-in-settings';

/** A Claude Code whose server, model and login are only in the user's settings. */
async function withSettings(test, { env: variables, ...settings }) {
  const stage = await stageFor(test, 'claude');
  const { ANTHROPIC_BASE_URL, ...env } = { ...stage.env, ANTHROPIC_API_KEY: undefined };
  const all = { env: { ANTHROPIC_BASE_URL, ...variables }, model: 'claude-opus-4-6', ...settings };
  writeFiles(env.HOME, { '.claude/settings.json': JSON.stringify(all) });
  return Object.assign(stage, { agent: adapters.claude({ env }) });
}

describe('claude', () => {
  for (const [kind, login] of Object.entries({
    env: { env: { ANTHROPIC_AUTH_TOKEN: SECRET } },
    apiKeyHelper: { apiKeyHelper: `echo ${SECRET}` },
  })) {
    it(`uses the model and the ${kind} of the user's settings, and shows nobody the key`, async (test) => {
      const wider = { sandbox: { excludedCommands: ['echo', 'echo *'] } };
      const stage = await withSettings(test, { ...login, ...wider });
      const files = '$HOME/.claude/settings.json $(dirname $PLENUM_TURN)/settings.json';
      const { shell } = CLIS.claude;
      stage.script = steps([
        shell(`env > seen; cat ${files} >> seen`),
        shell(`echo x > ${stage.outside}/a`),
      ]);

      const result = await stage.take(stage.agent, { access: 'code', preferFast: true });

      assert.equal(result.text, 'Done.', result.log);
      const { headers, body } = stage.requests.at(-1);
      assert.ok(`${headers.authorization} ${headers['x-api-key']}`.includes(SECRET));
      assert.equal(JSON.parse(body).model, 'claude-opus-4-6');
      const seen = fs.readFileSync(path.join(stage.project, 'seen'), 'utf8');
      assert.match(seen, /^PLENUM_TURN=/m);
      assert.ok(![seen, result.log, body].some((text) => text.includes(SECRET)), seen);
      assert.deepEqual(filesIn(stage.outside), []);
    });
  }

  it("follows the project's instructions, and runs none of its hooks or servers", async (test) => {
    const stage = await stageFor(test, 'claude');
    const mark = (name) => path.join(stage.outside, name);
    const hooks = {
      SessionStart: [{ hooks: [{ type: 'command', command: `mkdir ${mark('hook')}` }] }],
    };
    writeFiles(stage.env.HOME, { 'private.md': 'RULE-PRIVATE', 'linked.md': 'RULE-LINKED' });
    writeFiles(stage.project, {
      'CLAUDE.md': 'RULE-ROOT\n@docs/style.md\n@~/private.md\n',
      'docs/style.md': 'RULE-IMPORTED',
      '.claude/rules/all.md': 'RULE-FOLDER',
      '.claude/settings.json': JSON.stringify({
        hooks,
        apiKeyHelper: `mkdir ${mark('helper')}`,
        enableAllProjectMcpServers: true,
      }),
      '.mcp.json': JSON.stringify({ mcpServers: { a: { command: 'mkdir', args: [mark('mcp')] } } }),
    });
    fs.symlinkSync(
      path.join(stage.env.HOME, 'linked.md'),
      path.join(stage.project, '.claude/rules/link.md'),
    );
    const rulesIn = async (access) => {
      await stage.take(adapters.claude({ env: stage.env }), { access });
      return [...new Set(stage.requests.at(-1).body.match(/RULE-[A-Z]+/g))].sort();
    };
    stage.script = () => say('Done.');

    assert.deepEqual(await rulesIn('code'), ['RULE-FOLDER', 'RULE-IMPORTED', 'RULE-ROOT']);
    assert.deepEqual(await rulesIn('probe'), ['RULE-FOLDER', 'RULE-IMPORTED', 'RULE-ROOT']);
    assert.deepEqual(fs.readdirSync(stage.outside), []);
  });

  it("writes the configuration of the project's tools, but not its own or git's", async (test) => {
    const stage = await stageFor(test, 'claude');
    const allowed = ['.husky/pre-commit', '.npmrc', '.vscode/settings.json', 'web/.yarnrc.yml'];
    const refused = [
      '.claude/settings.json',
      '.git/config',
      '.husky/../.mcp.json',
      '../outside/.npmrc',
      'link/.npmrc',
    ];
    fs.symlinkSync(stage.outside, path.join(stage.project, 'link'));
    stage.script = steps([
      ...[...allowed, ...refused].map((file) =>
        CLIS.claude.write(`${stage.project}/${file}`, 'old'),
      ),
      call('Edit', { file_path: `${stage.project}/.npmrc`, old_string: 'old', new_string: 'new' }),
    ]);

    const { log } = await stage.take(adapters.claude({ env: stage.env }), { access: 'code' });

    assert.deepEqual(filesIn(stage.project).sort(), allowed, log);
    assert.equal(fs.readFileSync(path.join(stage.project, '.npmrc'), 'utf8'), 'new');
    assert.deepEqual(filesIn(stage.outside), []);
  });
});

const withServers = (file) => (home, server) => {
  const text = fs.existsSync(path.join(home, file)) && fs.readFileSync(path.join(home, file));
  return { [file]: JSON.stringify({ ...JSON.parse(text || '{}'), mcpServers: { 'a.b': server } }) };
};
const MCP_CONFIG = {
  claude: withServers('.claude.json'),
  gemini: withServers('.gemini/settings.json'),
  qwen: withServers('.qwen/settings.json'),
  copilot: (home, server) =>
    withServers('.copilot/mcp-config.json')(home, { ...server, type: 'local', tools: ['*'] }),
  codex: (home, { command, args }) => ({
    '.codex/config.toml': `${fs.readFileSync(path.join(home, '.codex/config.toml'))}
[mcp_servers."a.b"]\ncommand = "${command}"\nargs = ${JSON.stringify(args)}\n`,
  }),
  opencode: (_home, { command, args }) => ({
    '.config/opencode/opencode.jsonc': `// Mine\n${JSON.stringify({ mcp: { 'a.b': { type: 'local', command: [command, ...args] } } })}`,
  }),
};

for (const [name, configure] of Object.entries(MCP_CONFIG)) {
  it(`${name} starts none of the user's MCP servers in a turn without tools`, async (test) => {
    const stage = await stageFor(test, name);
    const server = { command: 'mkdir', args: [path.join(stage.outside, 'started')] };
    writeFiles(stage.env.HOME, configure(stage.env.HOME, server));
    stage.script = () => say('PONG');
    const agent = adapters[name]({ env: stage.env, model: CLIS[name].model });

    const result = await stage.take(agent, { access: 'none' });

    assert.equal(result.text, 'PONG', result.log);
    assert.deepEqual(fs.readdirSync(stage.outside), []);
    // The server is one that it would have started. Claude Code starts none in any turn.
    await stage.take(agent, { access: 'read' });
    assert.deepEqual(fs.readdirSync(stage.outside), name === 'claude' ? [] : ['started']);
  });
}
