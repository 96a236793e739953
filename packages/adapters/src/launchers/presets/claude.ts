import type { Access } from '@plenum/core';
import { findExecutable } from '../../system/executable.js';
import { runProcess, type Env } from '../../system/process.js';
import { parseJson } from '../../system/files.js';
import {
  installsByProxy,
  readOwnSettings,
  SETTINGS_FILE,
  turnSettings,
} from './claude-settings.js';
import { numberAt, textAt } from './json-output.js';
import { STREAM_EVENTS } from './live-output.js';
import { definePreset, writes, type TurnSetup } from './preset.js';
import { toolSchema } from './reply-schema.js';
import { readResultEvent } from './result-event.js';

const NESTED_GUIDES =
  'A folder of the project may have a CLAUDE.md of its own. Read it before you work in that folder.';
const PROTECTED_FILES = 'You cannot change .git, .gitmodules, .claude or .mcp.json.';
const PROXY =
  'The network is behind a proxy. To reach a server outside the sandbox at a local or private address, ' +
  'unset NO_PROXY and no_proxy for that command.';

export const claudePreset = definePreset({
  name: 'claude',
  reportsCost: true,
  testedWith: '2.1.358',
  efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
  fastModel: 'haiku',
  twoModels: ['opus', 'sonnet'],
  loginStatusArgs: ['auth', 'status'],
  login: 'Run `claude auth login`',
  billedKeys: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
  writeFlags: [
    ['--permission-mode', 'acceptEdits'],
    ['--permission-mode', 'bypassPermissions'],
    ['--dangerously-skip-permissions'],
  ],
  canSandbox,
  sandboxRemedy: 'Install bubblewrap and socat, and let bubblewrap create namespaces',
  sandboxNote: ({ network }) => (network ? `${PROTECTED_FILES} ${PROXY}` : PROTECTED_FILES),
  ownSettings: readOwnSettings,
  invoke(setup) {
    const { access, network, own, env } = setup;
    const schema = toolSchema(setup.schema);
    return {
      args: [
        ...['-p', '--output-format', 'stream-json', '--verbose', '--no-session-persistence'],
        // Without --restricted, hooks in the workspace's own settings would run.
        ...['--restricted', '--strict-mcp-config', '--permission-prompts', 'none'],
        ...['--settings', `{tempdir}/${SETTINGS_FILE}`],
        ...guides(access),
        ...['--model', '{model}', '--effort', '{effort}'],
        ...permissions(setup),
        ...(schema ? ['--json-schema', schema] : []),
      ],
      env: {
        ...own?.env,
        // An `@name` in quoted material is text, and must not attach a file.
        CLAUDE_CODE_DISABLE_FILE_MENTIONS: '1',
        CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD: '1',
        ...(network && { CLAUDE_ENV_FILE: env.CLAUDE_ENV_FILE ?? '{tempdir}/shell.sh' }),
      },
      files: {
        [SETTINGS_FILE]: turnSettings(setup),
        ...(network && { 'shell.sh': installsByProxy(env) }),
      },
    };
  },
  read: ({ stdout }) => readResultEvent(stdout, 'structured_output'),
  ...STREAM_EVENTS,
  // Claude Code retries a 401 for three minutes. Give up at the third try, since an earlier one may
  // renew the token.
  fatalLine(line) {
    const event = line.includes('"api_retry"') ? parseJson(line) : undefined;
    const refused =
      textAt(event, 'subtype') === 'api_retry' && numberAt(event, 'error_status') === 401;
    if (!refused || (numberAt(event, 'attempt') ?? 0) < 3) return undefined;
    return { status: 401, message: 'the API answered 401' };
  },
});

function permissions({ access, shell }: TurnSetup): string[] {
  if (!writes(access)) {
    return ['--permission-mode', 'dontAsk', '--tools', access === 'read' ? 'Read,Glob,Grep' : ''];
  }
  const tools = `Read,Glob,Grep,Write,Edit${shell ? ',Bash' : ''}`;
  return ['--permission-mode', 'acceptEdits', '--tools', tools];
}

/**
 * With --restricted, Claude Code loads CLAUDE.md and rules only from folders given to --add-dir.
 */
function guides(access: Access): string[] {
  return [
    '--add-dir',
    '{root}',
    ...(access === 'none' ? [] : ['--append-system-prompt', NESTED_GUIDES]),
  ];
}

/** On Linux it needs socat, and a bubblewrap that may create namespaces. Containers often forbid that. */
async function canSandbox(env: Env): Promise<boolean> {
  if (process.platform === 'darwin') return true;
  const command = findExecutable('bwrap', env);
  if (command === undefined || findExecutable('socat', env) === undefined) return false;
  const args = '--unshare-net --unshare-pid --ro-bind / / --proc /proc /bin/sh -c :'.split(' ');
  return (await runProcess({ command, args, env, timeoutMs: 10_000 })).exitCode === 0;
}
