import path from 'node:path';
import { decide, planDecide, type DecideOptions } from '@plenum/adapters/library';
import { checkConfined } from '@plenum/adapters/roster';
import { AGENCIES, COLD_STARTS, ITERATIONS, UsageError } from '@plenum/core';
import type { Command } from 'commander';
import { castOf } from '../decide/cast.js';
import { showPlan } from '../decide/plan-view.js';
import type { Context } from '../shell/context.js';
import { readFileArgument } from '../shell/input.js';
import { commaList, limitsOf, repeated, wholeNumber, withRunFlags } from '../shell/run-flags.js';
import type { RunFlags } from '../shell/run-flags.js';
import { watchRun } from '../shell/watch-run.js';

const OUTPUT = 'consensus-decision.md';
const NOT_CONVERGED = 3;

type Passed = 'iteration' | 'coldStart' | 'agency' | 'maxRounds' | 'research' | 'runDir';

interface Flags extends RunFlags, Pick<DecideOptions, Passed | 'output' | 'allowRoot'> {
  options?: string[];
  peers?: string[];
  agents?: string[];
  synthesizer?: string;
  context?: string[];
  requireConsensus?: boolean;
  text?: boolean;
}

export function register(command: Command, context: Context): void {
  const askedForJson = context.json;
  // Set before the flags are parsed, so that a script gets their errors as JSON too.
  context.json ||= !context.stdout.isTTY;
  const oneOf = (choices: readonly string[]): string =>
    `${choices[0] ?? ''} (default), ${choices.slice(1).join(', ')}`;
  command
    .option('--options <file>', 'the document that describes the choice, or - for stdin', repeated)
    .option('--peers <a,b>', 'two or more agents (default: config, else two installed)', commaList)
    .option('--agents <a,b>', 'the same as --peers', commaList)
    .option('--synthesizer <id>', 'the agent that merges the drafts (default: the first peer)')
    .option('--iteration <mode>', oneOf(ITERATIONS))
    .option('--cold-start <mode>', oneOf(COLD_STARTS))
    .option('--agency <level>', oneOf(AGENCIES))
    .option(
      '--max-rounds <n>',
      'stop after this many rounds, up to 100 (default: 12)',
      wholeNumber(1),
    )
    .option('--context <path>', 'show a file or folder beside the options; repeatable', repeated)
    .option('--research', 'lend each peer a sealed copy of the project')
    .option('--output <file>', `where to write the decision (default: ${OUTPUT})`)
    .option('--run-dir <dir>', 'where to keep the run; the same one resumes it')
    .option('--allow-root <dir>', 'refuse any input, output or run directory outside this one')
    .option('--require-consensus', 'exit 3 unless every peer endorsed the text')
    .option('--text', 'print for people, although stdout is not a terminal')
    .on('option:text', () => (context.json = askedForJson));

  withRunFlags(command).action(async (flags: Flags) => {
    const options = await optionsOf(context, flags);
    if (flags.dryRun) {
      const { root: cwd, env } = context;
      showPlan(context, await planDecide({ cwd, env, ...limitsOf(flags), ...options }));
      return;
    }
    // The user answers from the document, so nothing is asked before they can have read it.
    const { status } = await watchRun(context, flags, (run) =>
      decide({ ...run, ...options, onQuestion: undefined }),
    );
    if (flags.requireConsensus && status !== 'converged') context.exitCode = NOT_CONVERGED;
  });
}

async function optionsOf(context: Context, flags: Flags): Promise<DecideOptions> {
  const typed = (file: string): string => path.resolve(context.cwd, file);
  const source = onlySource(flags.options);
  const optionsPath = source === '-' ? undefined : typed(source);
  const allowRoot = flags.allowRoot === undefined ? undefined : typed(flags.allowRoot);
  if (allowRoot !== undefined && optionsPath) checkConfined(allowRoot, optionsPath, 'read');
  const options = await readOptions(context, source);

  const { iteration, coldStart, agency, maxRounds, research, output = OUTPUT, runDir } = flags;
  const named = [...(flags.peers ?? []), ...(flags.agents ?? [])];
  return {
    ...(await castOf(context, { ...flags, peers: named.length > 0 ? named : undefined })),
    ...{ options, optionsPath, allowRoot, iteration, coldStart, agency, maxRounds, research },
    context: flags.context?.map(typed),
    // `path.resolve` would drop the slash that shows that a directory was meant.
    output: typed(output) + (output.endsWith('/') ? '/' : ''),
    runDir: runDir === undefined ? undefined : typed(runDir),
  };
}

function onlySource([source, another]: readonly string[] = []): string {
  const next = 'Give one file that describes the choice, as in `--options options.md`.';
  if (!source) throw new UsageError('MISSING_OPTIONS_SOURCE', '--options is required.', { next });
  if (another === undefined) return source;
  throw new UsageError('DUPLICATE_OPTIONS_SOURCE', '--options was given twice.', { next });
}

/** With the error codes that scripts written for the `consensus` tools look for. */
function readOptions(context: Context, source: string): Promise<string> {
  return readFileArgument(context, source, 'options file').catch((cause: unknown) => {
    if (!(cause instanceof UsageError)) throw cause;
    const system = (cause.cause as NodeJS.ErrnoException | undefined)?.code;
    const code = cause.code === 'INPUT_EMPTY' ? 'EMPTY_OPTIONS' : (system ?? cause.code);
    throw new UsageError(code, cause.message, { next: cause.next, cause });
  });
}
