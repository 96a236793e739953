import type { LiveOutput } from '@plenum/core';
import { parseJson } from '../../system/files.js';
import type { Env } from '../../system/process.js';
import { jsonLines, listAt, ofType, sum, textAt, valueAt } from './json-output.js';
import { showMessage, showTool } from './live-output.js';
import { definePreset, writes } from './preset.js';
import type { DiscoveredModel, Invocation, Output, Report, TurnSetup } from './preset.js';
import { strictSchema, withoutAddedNulls } from './reply-schema.js';
import { configDir, mcpServersIn } from './user-config.js';

export const codexPreset = definePreset({
  name: 'codex',
  twoModels: 'listed',
  loginStatusArgs: ['login', 'status'],
  testedWith: '0.177.3',
  efforts: ['low', 'medium', 'high', 'xhigh'],
  longestPrompt: 1024 * 1024,
  login: 'Run `codex login`',
  billedKeys: ['CODEX_API_KEY', 'OPENAI_API_KEY'],
  writeFlags: [
    ...['-s', '--sandbox'].flatMap((flag) => [
      [flag, 'workspace-write'],
      [flag, 'danger-full-access'],
    ]),
    ['--full-auto'],
    ['--dangerously-bypass-approvals-and-sandbox'],
  ],
  models: { args: ['debug', 'models', '--bundled'], read: readModels },
  // It brings its own sandbox, and refuses a command that it cannot confine.
  canSandbox: () => Promise.resolve(true),
  invoke(setup) {
    const schema = strictSchema(setup.schema);
    return {
      args: [
        ...[
          'exec',
          '--json',
          '--ephemeral',
          '--skip-git-repo-check',
          '-c',
          'approval_policy="never"',
        ],
        ...['-m', '{model}', '-c', 'model_reasoning_effort="{effort}"'],
        ...permissions(setup),
        ...(schema ? ['--output-schema', '{tempdir}/schema.json'] : []),
        '-',
      ],
      // The shared temporary folder holds the other agents' workspaces.
      env: setup.shell ? { TMPDIR: '{tempdir}' } : undefined,
      files: schema ? { 'schema.json': schema } : undefined,
    };
  },
  withoutMcp,
  restoreReply: withoutAddedNulls,
  read,
  show: (live) => (line) => show(live, textAt(line, 'type'), valueAt(line, 'item')),
});

/** Codex reads files through its shell, so the shell is off only for a turn with no tools. */
function permissions({ access, shell, network }: TurnSetup): string[] {
  if (access === 'none') return ['--sandbox', 'read-only', '--disable', 'shell_tool'];
  if (!writes(access)) return ['--sandbox', 'read-only'];
  return [
    ...['--sandbox', 'workspace-write', '-c', 'sandbox_workspace_write.exclude_slash_tmp=true'],
    ...(shell ? [] : ['-c', 'sandbox_workspace_write.exclude_tmpdir_env_var=true']),
    ...['-c', `sandbox_workspace_write.network_access=${network !== undefined}`],
  ];
}

/**
 * Codex has no switch for all MCP servers, so each is turned off by name. They go in one inline
 * table, because a dotted key cannot hold every name.
 */
async function withoutMcp(invocation: Invocation, env: Env): Promise<Invocation> {
  const dirs = [configDir(env, 'CODEX_HOME', '.codex'), '/etc/codex'];
  const names = await mcpServersIn(
    dirs.map((dir) => dir && `${dir}/config.toml`),
    'mcp_servers',
  );
  const servers = names.map((name) => `${JSON.stringify(name)}={enabled=false}`);
  const off = [
    `mcp_servers={${servers.join(',')}}`,
    'features.plugins=false',
    'features.apps=false',
  ];
  return {
    ...invocation,
    args: invocation.args.toSpliced(-1, 0, ...off.flatMap((it) => ['-c', it])),
  };
}

function read({ stdout }: Output): Report | undefined {
  const events = jsonLines(stdout);
  if (!events.some((event) => /^(?:thread|turn|item)\./.test(textAt(event, 'type') ?? '')))
    return undefined;
  const turns = ofType(events, 'turn.completed');
  const messages = ofType(events, 'item.completed').filter(
    (event) => textAt(event, 'item.type') === 'agent_message',
  );
  return {
    text: textAt(messages.at(-1), 'item.text'),
    usage: {
      inputTokens: sum(turns, 'usage.input_tokens'),
      cacheReadTokens: sum(turns, 'usage.cached_input_tokens'),
      outputTokens: sum(turns, 'usage.output_tokens'),
    },
    // Its `error` events include retries that succeeded.
    error: textAt(ofType(events, 'turn.failed').at(-1), 'error.message'),
  };
}

/** Codex does not stream text, so each message is shown once it is complete. */
function show(live: LiveOutput, type: string | undefined, item: unknown): void {
  switch (`${type} ${textAt(item, 'type')}`) {
    case 'item.completed agent_message':
      showMessage(live, textAt(item, 'text'));
      break;
    case 'item.started command_execution':
      showTool(live, 'shell', item);
      break;
    case 'item.started mcp_tool_call':
      showTool(live, textAt(item, 'tool'), valueAt(item, 'arguments'));
      break;
    case 'item.completed web_search':
      showTool(live, 'web_search', item);
      break;
    case 'item.completed file_change':
      for (const change of listAt(item, 'changes')) showTool(live, 'edit', change);
  }
}

function readModels(stdout: string): DiscoveredModel[] {
  return listAt(parseJson(stdout), 'models').flatMap((model) => {
    const id = textAt(model, 'slug');
    if (id === undefined || textAt(model, 'visibility') === 'hide') return [];
    const levels = listAt(model, 'supported_reasoning_levels');
    return [{ id, efforts: levels.flatMap((level) => textAt(level, 'effort') ?? []) }];
  });
}
