import path from 'node:path';
import { council, planCouncil } from '@plenum/adapters/library';
import type { CouncilOptions, SeatDefinition } from '@plenum/adapters/library';
import { DEFAULT_SEATS, UsageError, type Agent } from '@plenum/core';
import type { Command } from 'commander';
import { chooseAgents } from '../agents/index.js';
import { showPlan } from '../council/plan-view.js';
import type { Context } from '../shell/context.js';
import { readFileArgument, readTextArgument } from '../shell/input.js';
import { commaList, limitsOf, repeated, wholeNumber, withRunFlags } from '../shell/run-flags.js';
import type { RunFlags } from '../shell/run-flags.js';
import { watchRun } from '../shell/watch-run.js';

const MINUTES = 'council-minutes.md';

interface Flags extends RunFlags {
  agents?: string[];
  facilitator?: string;
  seats?: string;
  context?: string[];
  research: boolean;
  output?: string;
  runDir?: string;
  maxRounds?: number;
  stallRounds?: number;
}

export function register(command: Command, context: Context): void {
  command
    .argument('<topic>', 'the question to settle, or - to read it from stdin')
    .option('--agents <a,b>', 'the agents that the seats are dealt over', commaList)
    .option('--facilitator <id>', 'the agent that merges each round (default: the first)')
    .option('--seats <file>', 'your own seats: lines of "Title: lens", JSON, YAML or TOML')
    .option('--context <path>', 'add a file or folder to the brief; repeatable', repeated)
    .option('--no-research', 'do not have the facilitator read the project first')
    .option('--output <file>', `where to save the minutes (default: ${MINUTES})`)
    .option('--run-dir <dir>', 'where to keep the run; the same one resumes it')
    .option('--max-rounds <n>', 'pause after this many rounds (default: no cap)', wholeNumber(1))
    .option(
      '--stall-rounds <n>',
      'pause after this many rounds without progress; 0 for never (default: 3)',
      wholeNumber(0),
    );
  withRunFlags(command).action(async (topic: string, flags: Flags) => {
    const options = await optionsOf(context, topic, flags);
    if (flags.dryRun) {
      const { root: cwd, env } = context;
      const plan = await planCouncil({ cwd, env, ...limitsOf(flags), ...options });
      showPlan(context, plan, [...new Set([...options.agents, options.facilitator])]);
    } else {
      await watchRun(context, flags, (run) => council({ ...run, ...options }));
    }
  });
}

async function optionsOf(context: Context, argument: string, flags: Flags) {
  const typed = (file: string) => path.resolve(context.cwd, file);
  const output =
    flags.output === undefined ? path.join(context.root, MINUTES) : typed(flags.output);
  if (flags.seats !== undefined && typed(flags.seats) === output) {
    throw new UsageError('OUTPUT_IS_INPUT', `The output ${output} is the seats file.`, {
      next: 'Give another path with --output.',
    });
  }
  const topic = await readTextArgument(context, argument, 'topic');
  const seats = flags.seats === undefined ? undefined : await readSeats(context, flags.seats);
  return {
    ...(await cast(context, flags, seats)),
    topic,
    output,
    context: flags.context?.map(typed),
    runDir: flags.runDir === undefined ? undefined : typed(flags.runDir),
    research: flags.research,
    maxRounds: flags.maxRounds,
    stallRounds: flags.stallRounds,
  } satisfies CouncilOptions;
}

async function readSeats(context: Context, file: string): Promise<SeatDefinition[]> {
  const { parseSeats } = await import('../council/seats-file.js');
  return parseSeats(await readFileArgument(context, file, 'seats file'), file);
}

/** Finds the agents, and turns the names that the user typed into their ids. */
async function cast(context: Context, flags: Flags, seats: SeatDefinition[] | undefined) {
  const seated = seats?.flatMap(({ agent }) => agent ?? []) ?? [];
  const allSeated = seated.length > 0 && seated.length === seats?.length;
  const names = flags.agents ?? (allSeated ? [...new Set(seated)] : undefined);
  const { dryRun } = flags;
  const most = (seats ?? DEFAULT_SEATS).length;
  const agents = await chooseAgents(context, names, { least: 1, most: Math.max(most, 1), dryRun });
  const known = (name: string): Agent | undefined =>
    agents.find(({ id }) => id === name) ?? agents[names?.indexOf(name) ?? -1];

  const outsider = async (name: string): Promise<Agent> => {
    const taken = agents.map(({ id }) => id);
    const [agent] = await chooseAgents(context, [name], { least: 1, most: 1, taken, dryRun });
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
