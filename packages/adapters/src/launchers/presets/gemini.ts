import { parseJson } from '../../system/files.js';
import { entriesAt, listAt, numberAt, sum, textAt, valueAt } from './json-output.js';
import { definePreset, writes, type DiscoveredModel, type Output, type Report } from './preset.js';
import { allowNoMcpServer } from './user-config.js';

/**
 * Tools that no turn gets. Leaving plan mode would approve every tool, and the shell has no
 * sandbox.
 */
const DENIED = [
  'enter_plan_mode',
  'exit_plan_mode',
  'run_shell_command',
  'web_fetch',
  'google_web_search',
];

export const geminiPreset = definePreset({
  name: 'gemini',
  twoModels: ['pro', 'flash'],
  testedWith: '0.72.0',
  login: 'Set GEMINI_API_KEY, or run `gemini` and sign in with a Code Assist licence',
  billedKeys: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
  writeFlags: [['--approval-mode', 'auto_edit'], ['--approval-mode', 'yolo'], ['--yolo'], ['-y']],
  acpArgs: ['--acp', '--skip-trust', '-m', '{model}', '--policy', '{tempdir}/policy.toml'],
  models: { args: ['--list-models', '-o', 'json'], read: readModels },
  invoke({ access }) {
    const denied =
      access === 'none' ? '*' : [...DENIED, ...(writes(access) ? [] : ['write_file', 'replace'])];
    return {
      args: [
        ...['-o', 'json', '--skip-trust', '-m', '{model}', '--policy', '{tempdir}/policy.toml'],
        ...['--approval-mode', writes(access) ? 'auto_edit' : 'default'],
      ],
      files: {
        'policy.toml': `[[rule]]\ntoolName = ${JSON.stringify(denied)}\ndecision = "deny"\npriority = 900\n`,
      },
    };
  },
  deniesShell: true,
  withoutMcp: allowNoMcpServer,
  read,
});

function read({ stdout, stderr }: Output): Report | undefined {
  // After a failure, the JSON report is at the end of stderr.
  const report = lastObject(stdout.trim() === '' ? stderr : stdout);
  const error = textAt(report, 'error.message');
  if (valueAt(report, 'stats') === undefined && error === undefined) return undefined;

  const models = entriesAt(report, 'stats.models');
  const stats = models.map(([, value]) => value);
  return {
    text: textAt(report, 'response'),
    // Take the last: a routing model may be listed before the one that answered.
    model: models.at(-1)?.[0],
    usage: {
      inputTokens: sum(stats, 'tokens.prompt'),
      cacheReadTokens: sum(stats, 'tokens.cached'),
      outputTokens: sum(stats, 'tokens.candidates', 'tokens.thoughts'),
    },
    error,
    names: [textAt(report, 'error.type')],
    status: statusOf(numberAt(report, 'error.code') ?? 0),
  };
}

/** The code is either an HTTP status or Gemini CLI's exit code, where 41 means not logged in. */
function statusOf(code: number): number | undefined {
  if (code === 41) return 401;
  return code >= 400 ? code : undefined;
}

function lastObject(text: string): unknown {
  return parseJson(text.slice(text.lastIndexOf('\n{') + 1));
}

function readModels(stdout: string): DiscoveredModel[] {
  const listing = parseJson(stdout);
  const models: unknown[] = Array.isArray(listing) ? listing : listAt(listing, 'models');
  return models.flatMap((model) => textAt(model, 'id') ?? []).map((id) => ({ id }));
}
