import path from 'node:path';
import { planReview, review, SEVERITIES, UsageError } from '@plenum/adapters/library';
import type { ReviewOptions, ReviewPlan, ReviewResult } from '@plenum/adapters/library';
import { plural } from '@plenum/core/text';
import { chooseAgents, selectAgents, trustCommands } from '../agents/index.js';
import { typedCommands } from '../parley/checks.js';
import { readDiffArgument } from '../shell/input.js';
import { commaList, parseDuration, repeated } from '../shell/run-flags.js';
import type { DryRun } from '../views/dry-run.js';
import { agentRows } from '../views/format.js';
import { defineTable } from './table.js';

const FAILED = 4;
const USUAL_REVIEWERS = 3;

type Passed = 'staged' | 'pr' | 'diff' | 'focus' | 'setup' | 'failOn' | 'post';

interface Flags extends Pick<ReviewOptions, Passed | 'output' | 'sarif' | 'runDir'> {
  agents?: string[];
  file?: string[];
  context?: string[];
  reproduce?: boolean;
  reproduceUnsandboxed?: boolean;
  reproduceTimeout?: number;
}

export const table = defineTable<Flags, ReviewOptions, ReviewResult>({
  protocol: review,
  examples: [
    [
      'A review of work that exists',
      'plenum review [BASE..HEAD]',
      'Findings, each tested by the other reviewers',
    ],
    ['A review of a plan', 'plenum review --file PLAN.md', 'The same, checked against the code'],
  ],
  argument: ['[range]', 'BASE..HEAD or a commit (default: uncommitted work, else this branch)'],
  // prettier-ignore
  flags: [
    ['--staged', 'review what is staged'],
    ['--pr <number|url>', 'review a pull or merge request'],
    ['--diff <file>', 'review a unified diff, or - for stdin', { tool: 'input' }],
    ['--file <path>', 'review a document; repeatable', { parse: repeated, tool: 'input' }],
    ['--agents <a,b>', 'the reviewers (default: up to three of your agents)',
      { parse: commaList }],
    ['--focus <text>', 'what to look at first'],
    ['--context <path>', 'show a file or folder beside the subject; repeatable',
      { parse: repeated, tool: 'input' }],
    ['--reproduce', "run the reviewers' reproductions in a sandbox"],
    ['--reproduce-unsandboxed', 'the same with no sandbox, on a disposable machine',
      { tool: false }],
    ['--reproduce-timeout <duration>', 'the longest that one reproduction may take (default: 2m)',
      { parse: parseDuration }],
    ['--setup <command>', 'prepares a copy for the reproductions, such as `npm ci`',
      { tool: false }],
    ['--fail-on <severity>', `exit 4 if a finding reaches it: ${SEVERITIES.join(', ').toLowerCase()}`],
    ['--post', 'post the result on the pull request, as comments', { tool: false }],
    ['--output <file>', 'also save the review there, as markdown', { tool: 'output' }],
    ['--sarif <file>', 'also save the findings there, as SARIF', { tool: 'output' }],
    ['--run-dir <dir>', 'where to keep the run; give it again to resume'],
  ],
  exitCode: (result) => (result.status !== 'paused' && result.failed ? FAILED : undefined),
  answers: [
    {
      flag: ['--dismiss <id>', 'review: set this finding aside; the text is your reason'],
      answer: (dismiss, text) => ({ dismiss, text }),
    },
  ],
  demo: () => import('../demo/review.js'),

  async prepare(context, flags, range) {
    const typed = (file: string) => path.resolve(context.cwd, file);
    const place = (file?: string) => (file === undefined ? undefined : typed(file));
    const { staged, pr, focus, setup, failOn, post, dryRun } = flags;
    const written = [flags.output, flags.sarif].map(place);
    if (flags.diff !== undefined && written.includes(typed(flags.diff))) {
      throw new UsageError('OUTPUT_IS_INPUT', `The output ${flags.diff} is an input.`, {
        next: 'Name another file as the output.',
      });
    }
    const diff = flags.diff === undefined ? undefined : await readDiffArgument(context, flags.diff);
    const headcount = { least: 1, most: USUAL_REVIEWERS, dryRun };
    const selection = await selectAgents(context, async (search) => ({
      agents: await chooseAgents(context, flags.agents, { ...headcount, search }),
    }));
    const options: ReviewOptions = {
      ...{ range, staged, pr, focus, setup, failOn, post },
      diff,
      files: flags.file?.map(typed),
      context: flags.context?.map(typed),
      reproduce: flags.reproduceUnsandboxed ? 'unsandboxed' : flags.reproduce,
      reproduceTimeoutMs: flags.reproduceTimeout,
      ...{ output: place(flags.output), sarif: place(flags.sarif), runDir: place(flags.runDir) },
      ...selection.chosen,
    };
    if (!dryRun) await trustCommands(context, typedCommands([], setup));
    return {
      options,
      selection,
      dryRun: async (run) => planned(await planReview({ ...run, ...options })),
    };
  },
});

function planned(plan: ReviewPlan): DryRun {
  const { subject, files, parts, notReviewed, fewestCalls, mostTurns, mostCalls } = plan;
  const retried = mostCalls > mostTurns ? `, or ${mostCalls} with every repair and retry` : '';
  const rows = [
    [
      'Subject:',
      `${subject}: ${plural(files.length, 'file')}${parts > 1 ? `, in ${parts} parts` : ''}`,
    ],
    ...notReviewed.map(({ file, why }) => ['Not reviewed:', `${file} (${why})`]),
    ...agentRows(plan.agents),
    ['Fewest calls:', `${fewestCalls}, if nothing is found`],
    ['Most calls:', `${Math.min(mostTurns, mostCalls)}${retried}`],
  ];
  const paragraphs = [rows, 'This was a dry run. No agent was called.'];
  return { json: { protocol: 'review', ...plan }, paragraphs, warnings: plan.warnings };
}
