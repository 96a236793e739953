import path from 'node:path';
import { council, DEFAULT_SEATS, planCouncil, UsageError } from '@plenum/adapters/library';
import type { Agent, CouncilOptions, CouncilPlan, CouncilResult } from '@plenum/adapters/library';
import type { SeatDefinition } from '@plenum/adapters/library';
import { plural } from '@plenum/core/text';
import { agentNamed, chooseAgents, selectAgents, type Search } from '../agents/index.js';
import type { Context } from '../shell/context.js';
import { readFileArgument } from '../shell/input.js';
import { commaList, repeated, wholeNumber, type RunFlags } from '../shell/run-flags.js';
import type { DryRun } from '../views/dry-run.js';
import { defineTable } from './table.js';

const MINUTES = 'council-minutes.md';

type Passed = 'research' | 'output' | 'runDir' | 'maxRounds' | 'stallRounds';

interface Flags extends RunFlags, Pick<CouncilOptions, Passed> {
  agents?: string[];
  facilitator?: string;
  seats?: string;
  context?: string[];
}

export const table = defineTable<Flags, CouncilOptions, CouncilResult>({
  protocol: council,
  examples: [
    [
      'Several views of an open question',
      'plenum council "TOPIC" --output council.md',
      'Minutes: what is agreed and what is not',
    ],
  ],
  argument: ['<topic>', 'the question to settle, or - to read it from stdin'],
  // prettier-ignore
  flags: [
    ['--agents <a,b>', 'the agents that fill the seats',
      { parse: commaList }],
    ['--facilitator <id>', 'the agent that merges each round (default: the first)'],
    ['--seats <file>', 'your own seats: lines of "Title: lens", JSON, YAML or TOML',
      { tool: 'input' }],
    ['--context <path>', 'add a file or folder to the brief; repeatable',
      { parse: repeated, tool: 'input' }],
    ['--no-research', 'do not have the facilitator read the project first'],
    ['--output <file>', `where to save the minutes (default: ${MINUTES})`, { tool: 'output' }],
    ['--run-dir <dir>', 'where to keep the run; give it again to resume'],
    ['--max-rounds <n>', 'pause after this many rounds (default: no cap)',
      { parse: wholeNumber(1) }],
    ['--stall-rounds <n>', 'pause after this many rounds without progress; 0 for never (default: 3)',
      { parse: wholeNumber(0) }],
  ],
  demo: () => import('../demo/council.js'),

  async prepare(context, flags, topic = '') {
    const typed = (file: string) => path.resolve(context.cwd, file);
    const output = typed(flags.output ?? path.join(context.root, MINUTES));
    if (flags.seats !== undefined && typed(flags.seats) === output) {
      throw new UsageError('OUTPUT_IS_INPUT', `The output ${output} is the seats file.`, {
        next: 'Give another path with --output.',
      });
    }
    const seats = flags.seats === undefined ? undefined : await readSeats(context, flags.seats);
    const { research, maxRounds, stallRounds } = flags;
    const selection = await selectAgents(context, (search) =>
      chooseSeated(context, flags, seats, search),
    );
    const options = {
      ...selection.chosen,
      ...{ topic, output, research, maxRounds, stallRounds },
      context: flags.context?.map(typed),
      runDir: flags.runDir === undefined ? undefined : typed(flags.runDir),
    };
    const agents = [...new Set([...options.agents, options.facilitator])];
    return {
      options,
      selection,
      dryRun: async (shared) => dryRun(await planCouncil({ ...shared, ...options }), agents),
    };
  },
});

async function readSeats(context: Context, file: string): Promise<SeatDefinition[]> {
  const { parseSeats } = await import('../council/seats-file.js');
  return parseSeats(await readFileArgument(context, file, 'seats file'), file);
}

/** Finds the agents, and turns the names that the user typed into their ids. */
async function chooseSeated(
  context: Context,
  flags: Flags,
  seats: SeatDefinition[] | undefined,
  search: Search,
) {
  const seated = seats?.flatMap(({ agent }) => agent ?? []) ?? [];
  const allSeated = seated.length > 0 && seated.length === seats?.length;
  const names = flags.agents ?? (allSeated ? [...new Set(seated)] : undefined);
  const { dryRun } = flags;
  const most = (seats ?? DEFAULT_SEATS).length;
  const agents = await chooseAgents(context, names, {
    least: 1,
    most: Math.max(most, 1),
    dryRun,
    search,
  });
  const known = (name: string) => agentNamed(name, agents, names);

  const outsider = async (name: string): Promise<Agent> => {
    const taken = agents.map(({ id }) => id);
    const [agent] = await chooseAgents(context, [name], {
      least: 1,
      most: 1,
      taken,
      dryRun,
      search,
    });
    return agent as Agent;
  };
  const { facilitator: name = agents[0]?.id ?? '' } = flags;
  return {
    agents,
    facilitator: known(name) ?? (await outsider(name)),
    seats: seats?.map((seat) => ({
      ...seat,
      agent: seat.agent && (known(seat.agent)?.id ?? seat.agent),
    })),
  };
}

function dryRun(plan: CouncilPlan, chosen: readonly Agent[]): DryRun {
  const { seats, facilitator, research, maxRounds, stallRounds, mostTurns, mostCalls } = plan;
  const agents = chosen.map(({ id, launcher: { adapter, model } }) => ({ id, adapter, model }));
  const named = (id: string, model?: string | null): string =>
    !model || id.includes(model) ? id : `${id} (${model})`;
  const fast = chosen.flatMap(({ id, launcher: { fastModel } }) =>
    fastModel && seats.some(({ agent }) => agent === id)
      ? `${id}'s seats use its fast model, ${fastModel}. For another, name it as ${id}:MODEL.`
      : [],
  );
  const stall =
    stallRounds > 0 ? `; it pauses after ${plural(stallRounds, 'round')} without progress` : '';
  const most =
    mostTurns === null
      ? (mostCalls ?? 'no limit; set one with --max-rounds or --max-calls')
      : `${Math.min(mostTurns, mostCalls ?? mostTurns)}, or ${mostCalls ?? ''} if every turn needs all its repairs and retries`;
  const bytes = plan.sharedBytes.toLocaleString('en-US');
  const paragraphs = [
    [
      ...seats.map(({ id, title, agent }) => [title, named(agent, plan.models.seats[id])]),
      [
        'Facilitator',
        named(facilitator, plan.models.facilitator) +
          (research ? ', after reading the project' : ''),
      ],
    ],
    [
      ['Topic and brief:', `${bytes} bytes in every seat's prompt`],
      ['Rounds:', `${maxRounds === null ? 'no cap' : `at most ${maxRounds}`}${stall}`],
      ['Calls per round:', `${plan.callsPerRound} (${seats.length} seats and a merge)`],
      ['Fewest calls:', `${plan.fewestCalls}, for consensus in round 2`],
      ['Most calls:', String(most)],
    ],
    ...fast,
    'This was a dry run. No agent was called.',
  ];
  return { json: { protocol: 'council', agents, ...plan }, paragraphs, warnings: plan.warnings };
}
