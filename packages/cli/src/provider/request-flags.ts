import { checkRequest, type ProviderRequest } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import { messageOf } from '@plenum/core/text';
import type { Context } from '../shell/context.js';
import type { FlagsOf } from '../shell/flag-types.js';
import { readFileArgument, readTextArgument } from '../shell/input.js';
import { commaList, wholeNumber } from '../shell/run-flags.js';

// prettier-ignore
export const REQUEST_FLAGS = [
  ['--provider <id>', 'an adapter or a roster id'],
  ['--schema <file>', 'the JSON Schema that the reply must fit'],
  ['--prompt <text>', 'the prompt'],
  ['--prompt-file <file>', 'the file that holds the prompt'],
  ['--request-json <file>', 'the whole request as JSON, or - for stdin'],
  ['--model <model>', "default: the provider's own"],
  ['--effort <effort>', "default: the provider's own"],
  ['--cwd <dir>', 'the folder that the provider may read (default: this one)'],
  ['--max-attempts <n>', 'default: 1', { parse: wholeNumber(1) }],
  ['--timeout-sec <n>', 'for each attempt (default: 300)', { parse: wholeNumber(1) }],
  ['--max-output-bytes <n>', 'default: 10 MiB', { parse: wholeNumber(1) }],
  ['--max-depth <n>', 'how deep inside other agents it may run (default: 1)',
    { parse: wholeNumber(0) }],
  ['--permission-mode <mode>', 'non-interactive or read-only; a call is always both'],
  ['--sandbox <mode>', 'only read-only'],
  ['--approval-policy <policy>', 'only never'],
  ['--env-allow <name>', 'has no effect: the environment is inherited', { parse: commaList }],
] as const;

export type RequestFlags = FlagsOf<typeof REQUEST_FLAGS>;

export async function requestOf(
  context: Context,
  source: string | undefined,
  flags: RequestFlags,
): Promise<ProviderRequest> {
  if (flags.requestJson !== undefined) {
    if (source !== undefined || Object.keys(flags).length > 1) {
      throw wrongUsage('--request-json holds the whole request, so no other flag may join it.');
    }
    return checkRequest(parse(await readFileArgument(context, flags.requestJson, 'request')));
  }
  if (!flags.provider || !flags.schema) throw wrongUsage('--provider and --schema are required.');
  return checkRequest({
    provider: flags.provider,
    schema_path: flags.schema,
    prompt: await promptOf(context, source, flags),
    cwd: flags.cwd,
    host: { max_depth: flags.maxDepth },
    model: flags.model,
    effort: flags.effort,
    runtime_policy: {
      permission_mode: flags.permissionMode,
      sandbox: flags.sandbox,
      approval_policy: flags.approvalPolicy,
    },
    max_attempts: flags.maxAttempts,
    max_runtime_sec: flags.timeoutSec,
    max_output_bytes: flags.maxOutputBytes,
  });
}

export function wrongUsage(message: string): UsageError {
  const next = 'Run `plenum provider run --help`.';
  return new UsageError('CONSENSUS_CLI_USAGE', message, { next });
}

function promptOf(context: Context, source: string | undefined, flags: RequestFlags) {
  const { prompt, promptFile } = flags;
  const given = [source, prompt, promptFile].filter((each) => each !== undefined);
  if (given.length !== 1 || (source ?? '-') !== '-') {
    throw wrongUsage('Give the prompt in exactly one way: -, --prompt or --prompt-file.');
  }
  return promptFile === undefined
    ? readTextArgument(context, source ?? prompt, 'prompt')
    : readFileArgument(context, promptFile, 'prompt');
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw wrongUsage(`The request is not JSON: ${messageOf(error)}`);
  }
}
