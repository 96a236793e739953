import { existsSync } from 'node:fs';
import path from 'node:path';
import { checkConfined } from '@plenum/adapters/roster';
import { UsageError } from '@plenum/core';
import { z } from 'zod';

export const LIMITS_SHAPE = {
  max_calls: z.number().int().positive().optional().describe('Pause after this many agent calls'),
  max_cost: z.number().positive().optional().describe('Pause at this reported cost, in US dollars'),
  max_wall_clock: z.string().optional().describe('Start no call after this long, such as 30m'),
  timeout: z.string().optional().describe('The longest that one turn may take, such as 10m'),
};

export const START_SHAPE = {
  protocol: z
    .enum(['parley', 'council', 'decide'])
    .describe(
      'parley designs, builds and reviews a change; council debates a topic until all agree; decide chooses among options and keeps the dissent',
    ),
  text: z.string().describe('The task, the topic, or the whole options document'),
  agents: z
    .array(z.string())
    .optional()
    .describe(
      'Roster ids or adapters, such as claude or codex. Each "manual" is an agent whose turns you take with next and submit. Default: the roster',
    ),
  context: z.array(z.string()).optional().describe('Project files to show the agents'),
  output: z
    .string()
    .optional()
    .describe('council, decide: a new .md file in the project, for the result'),
  max_rounds: z.number().int().positive().optional().describe('council, decide: the most rounds'),
  slug: z.string().optional().describe("parley: the idea's name"),
  track: z.enum(['fast', 'standard', 'deliberation']).optional().describe('parley: how thorough'),
  checks: z.string().optional().describe('parley: a shell command that the code must pass'),
  until: z.enum(['final']).optional().describe('parley: stop after the design'),
  ...LIMITS_SHAPE,
};

type Limits = z.infer<z.ZodObject<typeof LIMITS_SHAPE>>;
type Start = z.infer<z.ZodObject<typeof START_SHAPE>>;

const COMMANDS = {
  parley: {
    // A ping would hold the reply up. A dead agent shows at its first turn instead.
    words: ['run', '-', '--no-ping'],
    agents: 'participants',
    takes: ['slug', 'track', 'checks', 'until'],
  },
  council: { words: ['council', '-'], agents: 'agents', takes: ['output', 'max_rounds'] },
  decide: { words: ['decide', '--options=-'], agents: 'peers', takes: ['output', 'max_rounds'] },
};

/** The command line that starts the run. Its text goes on standard input. */
export function startArguments(start: Start, root: string): string[] {
  const { protocol, agents, context = [], output, max_rounds, slug, track, checks, until } = start;
  const command = COMMANDS[protocol];
  const settings = { output, max_rounds, slug, track, checks, until };
  const [stray] = Object.entries(settings).filter(
    ([name, value]) => value !== undefined && !command.takes.includes(name),
  );
  if (stray)
    throw new UsageError('USAGE', `${protocol} takes no ${stray[0]}.`, { next: 'Leave it out.' });
  for (const file of context) checkConfined(root, path.resolve(root, file), 'read');
  if (output !== undefined) checkNewDocument(root, path.resolve(root, output));
  return [
    ...command.words,
    ...flags({ [command.agents]: agents?.join(','), ...settings }),
    ...context.flatMap((file) => flags({ context: file })),
  ];
}

/** The caller is a model, which may be misled into naming any file. */
function checkNewDocument(root: string, file: string): void {
  checkConfined(root, file, 'write');
  if (file.endsWith('.md') && !existsSync(file)) return;
  throw new UsageError('USAGE', `The output ${file} exists, or is not markdown.`, {
    next: 'Name a new .md file.',
  });
}

export function limitArguments({ max_calls, max_cost, max_wall_clock, timeout }: Limits): string[] {
  return flags({ max_calls, max_cost, max_wall_clock, timeout });
}

/** With `=`, no value can be taken for a flag of its own. */
function flags(values: Record<string, string | number | undefined>): string[] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name.replaceAll('_', '-')}=${value}`],
  );
}
