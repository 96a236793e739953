import { isObject, type Access } from '@plenum/core';
import { parseJson } from '../../system/files.js';
import type { Env } from '../../system/process.js';
import { entriesAt, jsonLines, numberAt, ofType, sum, textAt, valueAt } from './json-output.js';
import { showMessage, showTool } from './live-output.js';
import { definePreset, writes, type Invocation, type Output, type Report } from './preset.js';
import { configDir, mcpServersIn } from './user-config.js';

export const opencodePreset = definePreset({
  name: 'opencode',
  reportsCost: true,
  testedWith: '1.19.5',
  // Its variants differ by model, and it ignores one that it does not know.
  efforts: ['low', 'medium', 'high'],
  login: 'Run `opencode auth login`',
  billedKeys: ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'OPENROUTER_API_KEY'],
  // `run` edits unless its configuration forbids it.
  writeFlags: [['run']],
  acpArgs: ['acp', '--pure'],
  models: {
    args: ['models'],
    read: (stdout) => (stdout.match(/^[\w.-]+\/\S+$/gm) ?? []).map((id) => ({ id })),
  },
  invoke({ access, env }) {
    const own = parseJson(env.OPENCODE_CONFIG_CONTENT ?? '');
    const config = { ...(isObject(own) ? own : {}), permission: permission(access) };
    return {
      args: [
        ...['run', '--format', 'json', '--pure', '--title', 'plenum', '--dir', '{root}'],
        ...['-m', '{model}', '--variant', '{effort}'],
      ],
      env: { OPENCODE_CONFIG_CONTENT: JSON.stringify(config) },
    };
  },
  deniesShell: true,
  withoutMcp,
  read,
  show: (live) => (line) => {
    const type = textAt(line, 'type');
    if (type === 'text') showMessage(live, textAt(line, 'part.text'));
    if (type === 'tool_use')
      showTool(live, textAt(line, 'part.tool'), valueAt(line, 'part.state.input'));
  },
});

function permission(access: Access): Record<string, string> {
  const reading = access === 'none' ? 'deny' : 'allow';
  return {
    '*': 'deny',
    read: reading,
    glob: reading,
    grep: reading,
    edit: writes(access) ? 'allow' : 'deny',
    bash: 'deny',
    external_directory: 'deny',
  };
}

async function withoutMcp(invocation: Invocation, env: Env): Promise<Invocation> {
  const config = parseJson(invocation.env?.OPENCODE_CONFIG_CONTENT ?? '');
  const base = configDir(env, 'XDG_CONFIG_HOME', '.config');
  const dirs = [
    base && `${base}/opencode`,
    env.HOME && `${env.HOME}/.opencode`,
    env.OPENCODE_CONFIG_DIR,
  ];
  const files = dirs.flatMap((dir) =>
    ['config.json', 'opencode.json', 'opencode.jsonc'].map((name) => dir && `${dir}/${name}`),
  );
  const names = await mcpServersIn([...files, env.OPENCODE_CONFIG], 'mcp');
  const all = [...names, ...entriesAt(config, 'mcp').map(([name]) => name)];
  const mcp = Object.fromEntries(all.map((name) => [name, { enabled: false }]));
  const content = JSON.stringify({ ...(isObject(config) ? config : {}), mcp });
  return { ...invocation, env: { ...invocation.env, OPENCODE_CONFIG_CONTENT: content } };
}

function read({ stdout }: Output): Report | undefined {
  const events = jsonLines(stdout).filter((event) => textAt(event, 'sessionID'));
  if (events.length === 0) return undefined;
  const steps = ofType(events, 'step_finish');
  const error = ofType(events, 'error').at(-1);
  const body = parseJson(textAt(error, 'error.data.responseBody') ?? '');
  const wait = Number(textAt(error, 'error.data.responseHeaders.retry-after'));
  return {
    text: textAt(ofType(events, 'text').at(-1), 'part.text'),
    truncated: textAt(steps.at(-1), 'part.reason') === 'length',
    usage: {
      inputTokens: sum(
        steps,
        'part.tokens.input',
        'part.tokens.cache.read',
        'part.tokens.cache.write',
      ),
      outputTokens: sum(steps, 'part.tokens.output', 'part.tokens.reasoning'),
      costUsd: sum(steps, 'part.cost'),
    },
    error: textAt(error, 'error.data.message') ?? textAt(error, 'error.name'),
    names: [textAt(error, 'error.name'), textAt(body, 'error.code'), textAt(body, 'error.type')],
    retryAfterMs: wait >= 0 ? wait * 1000 : undefined,
    status: numberAt(error, 'error.data.statusCode'),
  };
}
