import path from 'node:path';
import { nodeHost } from '@plenum/adapters';
import { AGENCIES, COLD_STARTS, decide, ITERATIONS, need } from '@plenum/adapters/library';
import { planDecide, UsageError, type DecideOptions } from '@plenum/adapters/library';
import type { DecidePlan, DecideResult } from '@plenum/adapters/library';
import { choosePeers } from '../agents/peers.js';
import { selectAgents } from '../agents/selection.js';
import type { Context } from '../shell/context.js';
import { checkedText, readFileArgument } from '../shell/input.js';
import { commaList, repeated, wholeNumber } from '../shell/run-flags.js';
import type { DryRun } from '../views/dry-run.js';
import { defineTable } from './table.js';

const OUTPUT = 'consensus-decision.md';
const NOT_CONVERGED = 3;

type Passed = 'iteration' | 'coldStart' | 'agency' | 'maxRounds' | 'research' | 'runDir';

interface Flags extends Pick<DecideOptions, Passed | 'choices' | 'output' | 'allowRoot'> {
  options?: string[];
  peers?: string[];
  agents?: string[];
  synthesizer?: string;
  context?: string[];
  requireConsensus?: boolean;
}

const oneOf = ([first = '', ...rest]: readonly string[]) =>
  `${first} (default), ${rest.join(', ')}`;

export const table = defineTable<Flags, DecideOptions, DecideResult>({
  protocol: decide,
  examples: [
    [
      'A choice among written options',
      'plenum decide --options options.md --output decision.md',
      'A recommendation, with the dissent',
    ],
  ],
  // prettier-ignore
  flags: [
    ['--options <file>', 'the document that describes the choice, or - for stdin',
      { parse: repeated, tool: 'input' }],
    ['--choices <a,b>', 'ids for the options; the result names one if every peer endorsed it',
      { parse: commaList }],
    ['--peers <a,b>', 'two or more agents (default: config, else two installed)',
      { parse: commaList }],
    ['--agents <a,b>', 'the same as --peers', { parse: commaList }],
    ['--synthesizer <id>', 'the agent that merges the drafts (default: the first peer)'],
    ['--iteration <mode>', `how the peers work: ${oneOf(ITERATIONS)}`],
    ['--cold-start <mode>', `where the first draft comes from: ${oneOf(COLD_STARTS)}`],
    ['--agency <level>', `who rules if the peers do not agree: ${oneOf(AGENCIES)}`],
    ['--max-rounds <n>', 'stop after this many rounds, up to 100 (default: 12)',
      { parse: wholeNumber(1) }],
    ['--context <path>', 'show a file or folder beside the options; repeatable',
      { parse: repeated, tool: 'input' }],
    ['--research', 'let each peer read a private copy of the project'],
    ['--output <file>', `where to write the decision (default: ${OUTPUT})`, { tool: 'output' }],
    ['--run-dir <dir>', 'where to keep the run; give it again to resume'],
    ['--allow-root <dir>', 'refuse any input, output or run directory outside this one',
      { tool: 'input' }],
    ['--require-consensus', 'exit 3 unless every peer endorsed the text', { tool: false }],
  ],
  jsonInPipes: true,
  exitCode: ({ status }, { requireConsensus }) =>
    requireConsensus && status !== 'converged' ? NOT_CONVERGED : undefined,
  demo: () => import('../demo/decide.js'),

  async prepare(context, flags, text) {
    const typed = (file: string): string => path.resolve(context.cwd, file);
    const source = onlySource([...(text === undefined ? [] : ['-']), ...(flags.options ?? [])]);
    const optionsPath = source === '-' ? undefined : typed(source);
    const allowRoot = flags.allowRoot === undefined ? undefined : typed(flags.allowRoot);
    if (allowRoot !== undefined && optionsPath)
      need(nodeHost, 'files', '--allow-root').checkConfined(allowRoot, optionsPath, 'read');

    const { iteration, coldStart, agency, maxRounds, research, output = OUTPUT, runDir } = flags;
    const named = [...(flags.peers ?? []), ...(flags.agents ?? [])];
    const document = await readOptions(context, source, text);
    const peers = named.length > 0 ? named : undefined;
    const selection = await selectAgents(context, (search) =>
      choosePeers(context, { ...flags, peers, search }),
    );
    const options = {
      options: document,
      ...selection.chosen,
      ...{ optionsPath, allowRoot, iteration, coldStart, agency, maxRounds, research },
      choices: flags.choices,
      context: flags.context?.map(typed),
      // `path.resolve` would drop the slash that shows that a directory was meant.
      output: typed(output) + (output.endsWith('/') ? '/' : ''),
      runDir: runDir === undefined ? undefined : typed(runDir),
      // Never ask at the terminal: the run pauses, so that the user can read the document first.
      onQuestion: undefined,
    };
    return {
      options,
      selection,
      dryRun: async (run) => dryRun(await planDecide({ ...run, ...options })),
    };
  },
});

function onlySource([source, another]: readonly string[]): string {
  const next = 'Give one file that describes the choice, as in `--options options.md`.';
  if (!source) throw new UsageError('MISSING_OPTIONS_SOURCE', '--options is required.', { next });
  if (another === undefined) return source;
  throw new UsageError('DUPLICATE_OPTIONS_SOURCE', '--options was given twice.', { next });
}

/** With the error codes that scripts written for the `consensus` tools look for. */
async function readOptions(context: Context, source: string, text?: string): Promise<string> {
  try {
    if (text !== undefined) return checkedText(text, 'The options document');
    return await readFileArgument(context, source, 'options file');
  } catch (cause) {
    if (!(cause instanceof UsageError)) throw cause;
    const system = (cause.cause as NodeJS.ErrnoException | undefined)?.code;
    const code = cause.code === 'INPUT_EMPTY' ? 'EMPTY_OPTIONS' : (system ?? cause.code);
    throw new UsageError(code, cause.message, { next: cause.next, cause });
  }
}

function dryRun(plan: DecidePlan): DryRun {
  const { agents, peers, synthesizer, callsPerRound, fewestCalls, mostTurns, mostCalls } = plan;
  const named = (id: string): string => {
    const agent = agents.find((candidate) => candidate.id === id);
    const choices = [agent?.model, agent?.effort].filter(Boolean).join(', ');
    return choices ? `${id} (${choices})` : id;
  };
  const retried = mostCalls > mostTurns ? `, or ${mostCalls} with every repair and retry` : '';
  const rows = [
    ['Peers:', peers.map(named).join(', ')],
    ...(synthesizer === null ? [] : [['Synthesizer:', named(synthesizer)]]),
    ...(plan.choices ? [['Choices:', plan.choices.join(', ')]] : []),
    ['Iteration:', plan.iteration],
    ['Options and context:', `${plan.sharedBytes.toLocaleString('en-US')} bytes in every prompt`],
    ['Rounds:', `at most ${plan.maxRounds}`],
    ['Calls per round:', String(callsPerRound)],
    ['Fewest calls to agree:', String(fewestCalls)],
    ['Most calls:', `${Math.min(mostTurns, mostCalls)}${retried}`],
  ];
  const paragraphs = [rows, 'This was a dry run. No agent was called.'];
  return { json: { protocol: 'decide', ...plan }, paragraphs, warnings: plan.warnings };
}
