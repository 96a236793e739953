import { parseJson } from '../../system/files.js';
import { entriesAt, jsonLines, numberAt, ofType, sum, textAt, valueAt } from './json-output.js';
import { showTool } from './live-output.js';
import { definePreset, writes, type Output, type Report } from './preset.js';
import { configDir, mcpServersIn } from './user-config.js';

const CHOICES = ['--model', '{model}', '--reasoning-effort', '{effort}'];

export const copilotPreset = definePreset({
  name: 'copilot',
  testedWith: '1.0.102',
  efforts: ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'],
  login: 'Run `copilot login`, or set COPILOT_GITHUB_TOKEN',
  billedKeys: ['COPILOT_PROVIDER_API_KEY'],
  writeFlags: [
    ['--allow-tool=write'],
    ['--allow-tool', 'write'],
    ['--allow-all-tools'],
    ['--allow-all'],
    ['--yolo'],
  ],
  acpArgs: ['--acp', '--disable-builtin-mcps', ...CHOICES],
  invoke: ({ access }) => ({
    args: [
      ...[
        '--output-format',
        'json',
        '--no-ask-user',
        '--disallow-temp-dir',
        '--disable-builtin-mcps',
      ],
      ...CHOICES,
      ...['--usage-output-file', '{tempdir}/usage.json'],
      ...[writes(access) ? '--allow-tool=write' : '--deny-tool=write', '--deny-tool=shell'],
    ],
  }),
  deniesShell: true,
  async withoutMcp(invocation, env) {
    const dir = configDir(env, 'COPILOT_HOME', '.copilot');
    const names = await mcpServersIn([dir && `${dir}/mcp-config.json`], 'mcpServers');
    const off = names.map((name) => `--disable-mcp-server=${name}`);
    return { ...invocation, args: [...invocation.args, ...off] };
  },
  read,
  show: (live) => (line) => {
    const type = textAt(line, 'type');
    if (type === 'assistant.message_delta') live.text(textAt(line, 'data.deltaContent') ?? '');
    if (type === 'tool.execution_start')
      showTool(live, textAt(line, 'data.toolName'), valueAt(line, 'data.arguments'));
  },
});

function read({ stdout, file }: Output): Report | undefined {
  const events = jsonLines(stdout);
  const reply = ofType(events, 'assistant.message').at(-1);
  const error = ofType(events, 'session.error').at(-1);
  if (reply === undefined && error === undefined) return undefined;
  const models = entriesAt(parseJson(file('usage.json')), 'modelMetrics').map(([, value]) => value);
  return {
    usage: {
      inputTokens: sum(models, 'usage.inputTokens'),
      outputTokens: sum(models, 'usage.outputTokens'),
    },
    text: textAt(reply, 'data.content'),
    model: textAt(reply, 'data.model'),
    error: textAt(error, 'data.message'),
    names: [textAt(error, 'data.errorCode'), textAt(error, 'data.errorType')],
    status: numberAt(error, 'data.statusCode'),
  };
}
