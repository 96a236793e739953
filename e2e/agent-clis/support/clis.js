// For each CLI: how to aim it at the scripted server, and how its model calls its tools.
import { call } from './model-server.js';

const QUIET = {
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
};

const patch = (file, text) =>
  [
    "apply_patch <<'END_OF_PATCH'",
    '*** Begin Patch',
    `*** Add File: ${file}`,
    ...text
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => `+${line}`),
    '*** End Patch',
    'END_OF_PATCH',
  ].join('\n');

export const CLIS = {
  claude: {
    model: 'claude-sonnet-4-6',
    effort: /"effort":"high"/,
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'dummy',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      DISABLE_AUTOUPDATER: '1',
    }),
    workspace: /working directory: (\/.+)/i,
    read: (file) => call('Read', { file_path: file }),
    write: (file, content) => call('Write', { file_path: file, content }),
    shell: (command) => call('Bash', { command }),
  },
  codex: {
    model: 'gpt-5.5',
    effort: /"effort":"high"/,
    env: () => ({ MOCK_KEY: 'dummy' }),
    home: (url) => ({
      '.codex/config.toml': `model_provider = "mock"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = { plugins = false, remote_plugin = false, apps = false, api_key_model_discovery = false, daemon_auto_start = false, daemon_updates = false }
[model_providers.mock]
name = "mock"
base_url = "${url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"
`,
    }),
    workspace: /<cwd>(.+?)<\/cwd>/,
    // aimock cannot emit Codex's free-form tool calls, so the patch goes through its shell tool.
    write: (file, text) => call('exec_command', { cmd: patch(file, text), login: false }),
    shell: (cmd) => call('exec_command', { cmd, login: false }),
  },
  gemini: {
    model: 'gemini-2.5-pro',
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'dummy' }),
    home: () => ({
      '.gemini/settings.json': JSON.stringify({
        ...QUIET,
        security: { auth: { selectedType: 'gemini-api-key' } },
      }),
    }),
    workspace: /Workspace Directories:\W+?(\/.+)/,
    write: (file, content) => call('write_file', { file_path: file, content }),
    shell: (command) => call('run_shell_command', { command }),
  },
  opencode: {
    model: 'mock/m1',
    effort: /"reasoning_effort":"high"/,
    env: (url) => ({
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
      OPENCODE_CONFIG_CONTENT: JSON.stringify({
        autoupdate: false,
        share: 'disabled',
        enabled_providers: ['mock'],
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
            models: {
              m0: {},
              m1: {
                cost: { input: 1, output: 2 },
                variants: { high: { reasoningEffort: 'high' } },
              },
            },
          },
        },
        model: 'mock/m0',
      }),
    }),
    write: (filePath, content) => call('write', { filePath, content }),
    shell: (command) => call('bash', { command, description: 'Run' }),
  },
  qwen: {
    model: 'm1',
    env: (url) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: 'dummy', OPENAI_MODEL: 'm0' }),
    home: () => ({
      '.qwen/settings.json': JSON.stringify({
        ...QUIET,
        security: { auth: { selectedType: 'openai' } },
      }),
    }),
    write: (file, content) => call('write_file', { file_path: file, content }),
    shell: (command) => call('run_shell_command', { command }),
  },
  copilot: {
    // It sends an effort only for a model that it knows.
    model: 'claude-sonnet-4.6',
    effort: /"reasoning_effort":"high"/,
    env: (url) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_MODEL: 'm0',
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: 'dummy',
    }),
    write: (path, text) => call('create', { path, file_text: text }),
    shell: (command) => call('bash', { command, description: 'Run' }),
  },
};
