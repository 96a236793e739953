import path from 'node:path';
import { panel, planPanel } from '@plenum/adapters/library';
import type { PanelOptions, PanelPlan, PanelResult } from '@plenum/adapters/library';
import {
  agentNamed,
  chooseAgents,
  reviveAgents,
  selectAgents,
  type Search,
} from '../agents/index.js';
import { namedRun } from '../runs/pick-run.js';
import type { Context } from '../shell/context.js';
import { commaList, repeated, wholeNumber, type RunFlags } from '../shell/run-flags.js';
import type { DryRun } from '../views/dry-run.js';
import { agentRows } from '../views/format.js';
import { defineTable } from './table.js';

const USUAL_AGENTS = 3;

type Passed = 'research' | 'compare' | 'minAnswers' | 'output' | 'runDir';

interface Flags extends Pick<PanelOptions, Passed> {
  agents?: string[];
  comparer?: string;
  context?: string[];
}

export const table = defineTable<Flags, PanelOptions, PanelResult>({
  protocol: panel,
  examples: [
    [
      'A quick second and third opinion',
      'plenum panel "QUESTION"',
      'Every answer, and who holds or contests each claim',
    ],
    ['A follow-up to that', 'plenum panel "QUESTION" --from RUN', 'The same'],
  ],
  argument: ['<question>', 'what to ask, or - to read it from stdin'],
  // prettier-ignore
  flags: [
    ['--agents <a,b>', 'who answers (default: up to three of your agents)',
      { parse: commaList }],
    ['--context <path>', 'show a file or folder with the question; repeatable',
      { parse: repeated, tool: 'input' }],
    ['--research', 'let each agent that has file tools read a private copy of the project'],
    ['--comparer <id>', 'the agent that compares the claims (default: the first)'],
    ['--no-compare', 'only collect the answers'],
    ['--min-answers <n>', 'go on without agents that fail, if this many answer (default: all)',
      { parse: wholeNumber(1) }],
    ['--output <file>', 'also save the result there, as markdown', { tool: 'output' }],
    ['--run-dir <dir>', 'where to keep the run; give it again to resume'],
  ],
  demo: () => import('../demo/panel.js'),

  // On a screen the answers have just scrolled by, and a second copy would bury the comparison.
  describe(result, { stdout, stderr }) {
    if (result.status === 'paused') return undefined;
    return stdout.isTTY && stderr.isTTY ? result.overview : result.markdown.trimEnd();
  },

  async prepare(context, flags, question = '') {
    const typed = (file: string) => path.resolve(context.cwd, file);
    const { research, compare, minAnswers } = flags;
    const selection = await selectAgents(context, (search) => choosePanel(context, flags, search));
    const options: PanelOptions = {
      question,
      ...selection.chosen,
      compare,
      minAnswers,
      research,
      context: flags.context?.map(typed),
      output: flags.output === undefined ? undefined : typed(flags.output),
      runDir: flags.runDir === undefined ? undefined : typed(flags.runDir),
    };
    return {
      options,
      selection,
      dryRun: async (run) => planned(await planPanel({ ...run, ...options })),
    };
  },
});

async function choosePanel(context: Context, flags: Flags & RunFlags, search: Search) {
  const { comparer: name, dryRun } = flags;
  const headcount = { least: 1, most: USUAL_AGENTS, dryRun, search };
  const agents =
    (await earlierAgents(context, flags)) ?? (await chooseAgents(context, flags.agents, headcount));
  if (name === undefined) return { agents };
  const outsider = { ...headcount, most: 1, taken: agents.map(({ id }) => id) };
  const known = agentNamed(name, agents, flags.agents);
  return { agents, comparer: known ?? (await chooseAgents(context, [name], outsider))[0] };
}

/** A follow-up goes to those that answered before, unless the user names others. */
async function earlierAgents(context: Context, { from, agents, dryRun }: Flags & RunFlags) {
  if (from === undefined || agents) return undefined;
  // Errors are ignored here, since the library reports a bad `--from` itself.
  const run = await namedRun(context, from).catch(() => undefined);
  const result = run?.protocol === panel.protocol && (await run.result().catch(() => null));
  if (!result) return undefined;
  const { answers } = result as typeof result & PanelResult;
  const records = (await run.needs()).agents;
  const answered = records.filter(({ id }) => answers.some(({ agent }) => agent === id));
  return reviveAgents(context, answered, { dryRun });
}

function planned(plan: PanelPlan): DryRun {
  const { agents, comparer, minAnswers, fewestCalls, mostCalls, warnings } = plan;
  const rows = [
    ...agentRows(agents),
    ['Comparer:', comparer ?? 'none'],
    ['Answers needed:', `${minAnswers} of ${agents.length}`],
    ['Fewest calls:', `${fewestCalls}, if every reply is valid`],
    ['Most calls:', `${mostCalls}, with every repair and retry`],
  ];
  const paragraphs = [rows, 'This was a dry run. No agent was called.'];
  return { json: { protocol: 'panel', ...plan }, paragraphs, warnings };
}
