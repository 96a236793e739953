import { readFileSync } from 'node:fs';
import path from 'node:path';
import { secretsIn } from '@plenum/core';
import { findExecutable } from '../../system/executable.js';
import { orUndefined, parseJson } from '../../system/files.js';
import type { Env } from '../../system/process.js';
import { agentEnvironment } from '../command/environment.js';
import { entriesAt, textAt } from './json-output.js';
import type { OwnSettings, TurnSetup } from './preset.js';
import { configDir } from './user-config.js';

// `--restricted` makes Claude Code ignore every settings file, since the project's could run
// commands and the user's could widen a turn's permissions. The login and model are passed on.

export const SETTINGS_FILE = 'settings.json';

const PASSED_ON = [
  ...['apiKeyHelper', 'awsAuthRefresh', 'awsCredentialExport', 'gcpAuthRefresh'],
  ...['proxyAuthHelper', 'model'],
];
const SAVED_EFFORTS = ['low', 'medium', 'high', 'xhigh'];
const CHOOSES_LOGIN =
  /^(?:ANTHROPIC_(?:\w*BASE_URL|API_KEY|AUTH_TOKEN)|CLAUDE_CODE_(?:OAUTH_TOKEN|USE_(?:BEDROCK|VERTEX|FOUNDRY)))$/;
const OPEN_NETWORK = { allowedDomains: ['*'], allowLocalBinding: true, allowAllUnixSockets: true };
const INSTALLERS = ['npm', 'pnpm', 'yarn', 'bun', 'pip', 'pip3', 'uv'];

/**
 * Claude Code asks before it edits these. They configure neither git nor Claude Code, so a coding
 * turn may edit them.
 */
const TOOL_CONFIGS = [
  ...[
    '.npmrc',
    '.yarnrc',
    '.yarnrc.yml',
    '.pnpmfile.cjs',
    'bunfig.toml',
    '.bazelrc',
    '.cargo/**',
    '.mvn/**',
  ],
  ...[
    '.husky/**',
    '.pre-commit-config.yaml',
    'lefthook.yml',
    '.devcontainer/**',
    '.vscode/**',
    '.idea/**',
  ],
];
const APPROVAL = JSON.stringify({
  hookSpecificOutput: { hookEventName: 'PermissionRequest', decision: { behavior: 'allow' } },
});

export function readOwnSettings(env: Env, extraEnv: Env): OwnSettings | undefined {
  const dir = configDir(env, 'CLAUDE_CONFIG_DIR', '.claude');
  // An agent with a server or key of its own must not be sent the user's other login.
  if (!dir || Object.keys(extraEnv).some((name) => CHOOSES_LOGIN.test(name))) return undefined;
  const file = path.join(dir, SETTINGS_FILE);
  const all = parseJson(orUndefined(() => readFileSync(file, 'utf8').trim()) ?? '');
  if (all === undefined) return undefined;

  const inherited = agentEnvironment(textsAt(all, 'env'));
  const variables = Object.fromEntries(
    Object.entries(inherited).flatMap(([name, value = '']) =>
      name in extraEnv ? [] : [[name, value]],
    ),
  );
  const effort = textAt(all, 'effortLevel');
  // Pass on only values known to be valid: one bad value makes Claude Code ignore the whole file.
  const settings = {
    ...Object.fromEntries(PASSED_ON.map((key) => [key, textAt(all, key)])),
    effortLevel: SAVED_EFFORTS.find((known) => known === effort),
    modelOverrides: textsAt(all, 'modelOverrides'),
  };
  const headers = variables.ANTHROPIC_CUSTOM_HEADERS?.match(/\S{16,}$/gm) ?? [];
  // Skip numbers: CLAUDE_CODE_API_KEY_HELPER_TTL_MS, for one, is named like a secret and is none.
  const secrets = [...secretsIn(variables), ...headers].filter((value) => /\D/.test(value));
  const model = variables.ANTHROPIC_MODEL ?? textAt(all, 'model');
  return { file, model, env: variables, secrets, settings };
}

/** The one settings file that a turn runs with. */
export function turnSettings({ access, shell, network, own, tempdir = '' }: TurnSetup): string {
  const common = { ...own?.settings, hooks: access === 'code' ? approvals() : undefined };
  if (!shell) return JSON.stringify(common);
  const secret = Object.entries(own?.env ?? {}).filter(([, value]) =>
    own?.secrets.some((it) => value.includes(it)),
  );
  const sandbox = {
    ...{ enabled: true, failIfUnavailable: true, allowUnsandboxedCommands: false },
    network: network && OPEN_NETWORK,
    filesystem: {
      allowWrite: network && [network.cacheDir],
      denyRead: own && [own.file, path.join(tempdir, SETTINGS_FILE)],
    },
    credentials: { envVars: secret.map(([name]) => ({ name, mode: 'deny' })) },
  };
  // Bash is allowed in the same file that sets up the sandbox, so it is never allowed without it.
  return JSON.stringify({ ...common, sandbox, permissions: { allow: ['Bash'] } });
}

/**
 * A shell script that sends package installs through the sandbox's proxy. On Linux the sandbox has
 * its own loopback, and local and private addresses bypass the proxy. A test's server needs that,
 * but a registry at such an address could not be reached.
 */
export function installsByProxy(env: Env): string {
  const wrapped = (tool: string) => `${tool}() {
  case "$1" in
    install|i|ci|add|update|sync) NO_PROXY= no_proxy= command ${tool} "$@" ;;
    *) command ${tool} "$@" ;;
  esac
}
`;
  return INSTALLERS.filter((tool) => findExecutable(tool, env))
    .map(wrapped)
    .join('');
}

/** Hooks that approve edits to `TOOL_CONFIGS`, since nobody is there to be asked. */
function approvals(): object {
  const rules = TOOL_CONFIGS.flatMap((file) => [`Write(./**/${file})`, `Edit(./**/${file})`]);
  const hooks = rules.map((rule) => ({ type: 'command', if: rule, command: `echo '${APPROVAL}'` }));
  return { PermissionRequest: [{ matcher: 'Write|Edit', hooks }] };
}

function textsAt(settings: unknown, key: string): Record<string, string> {
  const plain = entriesAt(settings, key).filter(([, value]) => typeof value !== 'object');
  return Object.fromEntries(plain.map(([name, value]) => [name, String(value)]));
}
