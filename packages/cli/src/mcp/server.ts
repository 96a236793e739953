import { McpServer, type ToolAnnotations, type Transport } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { listRuns, type OpenOptions, type RunHandle } from '@plenum/adapters/library';
import { z } from 'zod';
import { RESUME_FLAGS, resumeRun } from '../commands/resume.js';
import { allTables, PROTOCOLS, summaryOf } from '../protocols/index.js';
import type { AnyTable } from '../protocols/table.js';
import { openOptions, pickRun, refuseInsideTurn } from '../runs/pick-run.js';
import { startRun } from '../runs/start-run.js';
import type { Context } from '../shell/context.js';
import { checkedText } from '../shell/input.js';
import { START_FLAGS } from '../shell/run-flags.js';
import { VERSION } from '../version.js';
import { explained } from '../views/error.js';
import { BackgroundRuns } from './background-runs.js';
import { flagsOf, shapeOf, unknownArgument } from './tool-arguments.js';

const INSTRUCTIONS = `Plenum referees a deliberation between several agents. Call start, then status now and then: \
every tool returns promptly while the run goes on. Take the turns of manual agents with next and submit, \
each in a fresh context that sees only its prompt. Put a question to the user before you answer it.`;

/** MCP clients use these hints to decide which calls need the user's confirmation. */
const HINTS = {
  reads: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
  adds: { readOnlyHint: false, destructiveHint: false },
  /** It may spend money, run the project's commands, merge or abandon. */
  acts: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
} satisfies Record<string, ToolAnnotations>;

type Operation = (handle: RunHandle, reference: string) => Promise<object>;

const run = z
  .string()
  .describe('The run, as start returned it: a slug, a run id or a run directory');

const optionalText = (help: string) => z.string().optional().describe(help);

/** Serves a project over MCP. The function that it resolves to stops the server and its runs. */
export async function serveMcp(context: Context, transport: Transport) {
  const runs = new BackgroundRuns(context);
  const tables = await allTables();
  const newServer = (): McpServer => {
    const server = new McpServer(
      { name: 'plenum', version: VERSION },
      { instructions: INSTRUCTIONS },
    );
    addStartTool(server, runs, tables, context.root);
    addRunTools(server, runs, context);
    return server;
  };
  // The client's first message decides which revision of the protocol is spoken.
  const connection = serveStdio(newServer, { transport });
  return () => runs.close().then(() => connection.close());
}

function addRunTools(server: McpServer, runs: BackgroundRuns, context: Context): void {
  const operate = async (
    name: string,
    operation: Operation,
    options?: OpenOptions,
  ): Promise<object> => {
    const handle = await pickRun(context, name, undefined, options);
    const reference = handle.reference ?? name;
    const result = await runs.enqueue(reference, () => operation(handle, reference));
    return { run: reference, ...result, ...runs.view(reference) };
  };
  const change: typeof operate = (name, operation, options) =>
    operate(
      name,
      (handle, reference) =>
        operation(handle, reference).finally(() => runs.resumeIfReady(reference)),
      options,
    );

  const look: typeof operate = (name, operation) =>
    operate(name, operation).catch((error: unknown) => {
      // An idea starts a moment before its kickoff reaches the deck.
      const view = runs.view(name);
      const isOurs = view.running || view.lastSitting !== null;
      if (!isOurs || explained(error, false).code !== 'RUN_NOT_FOUND') throw error;
      return { run: name, phase: 'starting', finished: false, turns: [], ...view };
    });
  const status = (name: string): Promise<object> =>
    look(name, async (handle) => {
      const now = await handle.status();
      return now.finished ? handle.next({ runChecks: false }) : now;
    });

  addTool(server, 'status', {
    description:
      'Where a run stands: phase, turns owed, open questions, usage, and at the end its outcome. Without a run, lists the runs.',
    hints: HINTS.reads,
    input: { run: run.optional() },
    call: async (input) =>
      input.run === undefined ? { runs: await listRuns(openOptions(context)) } : status(input.run),
  });
  addTool(server, 'next', {
    description: "The manual agents' turns that wait for a reply, each with its prompt.",
    // It first commits what was handed in, so it does not only read.
    hints: { ...HINTS.adds, idempotentHint: true },
    input: { run, agent: optionalText("Only this agent's turns") },
    call: ({ run: name, agent }) =>
      look(name, async (handle) => {
        const now = await handle.next({ runChecks: false });
        return { ...now, turns: now.turns.filter((it) => it.agent === (agent ?? it.agent)) };
      }),
  });
  addTool(server, 'submit', {
    description:
      'Hand in the reply to a turn. If it is not accepted, mend its problems and submit again.',
    hints: HINTS.adds,
    input: {
      run,
      turn: optionalText("The turn's id, from next (default: the only one)"),
      reply: z.string().describe('The whole reply: markdown, or JSON if the turn has a schema'),
    },
    call: (input) => change(input.run, (handle) => handle.submit(input.reply, input.turn)),
  });
  addTool(server, 'answer', {
    description:
      "Pass on the user's answer to the open question. With none open, the text is direction for the turns to come.",
    hints: HINTS.acts,
    input: {
      run,
      question: optionalText("The question's id, where several are open"),
      choice: optionalText("One of the question's choices, such as approve"),
      text: optionalText("The user's words. With approve they are a note, which reopens nothing"),
      dismiss: optionalText("The id of a review's finding that the user sets aside"),
    },
    async call({ run: name, ...answer }) {
      refuseInsideTurn(context, 'answer');
      const warnings: string[] = [];
      const result = await change(name, (handle) => handle.answer({ ...answer, by: 'mcp' }), {
        onEvent(event) {
          if (event.event === 'warning') warnings.push(event.message);
        },
      });
      return { ...result, ...(warnings.length > 0 && { warnings }) };
    },
  });
  addTool(server, 'resume', {
    description:
      'Continue in the background a run that failed, spent its budget, or was started elsewhere.',
    hints: HINTS.acts,
    input: { run, ...shapeOf({ '': RESUME_FLAGS }) },
    async call({ run: name, ...input }) {
      const flags = flagsOf('resume', RESUME_FLAGS, input, context.root);
      return operate(name, (_, reference) =>
        runs.startOrPlan(flags, (context, watch) => resumeRun(context, reference, flags, watch)),
      );
    },
  });
}

function addStartTool(server: McpServer, runs: BackgroundRuns, tables: AnyTable[], root: string) {
  const byName = new Map(tables.map((table) => [table.protocol.protocol, table]));
  const jobs = Object.entries(PROTOCOLS).map(([name, it]) => `${name}: ${summaryOf(it)}`);
  addTool(server, 'start', {
    description: 'Start a run in the background. Launched agents cost money.',
    hints: HINTS.acts,
    input: {
      protocol: z.enum([...byName.keys()]).describe(jobs.join('. ')),
      text: optionalText(
        'The question, topic or task, the range to review, or the whole options document',
      ),
      ...shapeOf(Object.fromEntries([...byName].map(([name, { flags }]) => [name, flags]))),
      ...shapeOf({ '': START_FLAGS }),
    },
    async call({ protocol, text, ...input }) {
      const table = byName.get(protocol) as AnyTable;
      const given = flagsOf(protocol, [...table.flags, ...START_FLAGS], input, root);
      const flags = { ...given, ...table.toolFlags };
      const isNeeded = table.argument?.[0].startsWith('<');
      const checked = isNeeded ? checkedText(text ?? '', 'The text') : text;
      // Counts as typed on the command line, so a model that the caller names needs no
      // confirmation.
      const args = Object.values(input).flat().map(String);
      // The caller sees no stderr, and must learn whose key is billed and who was left out.
      const notes: string[] = [];
      const started = await runs.startOrPlan(flags, (context, watch) => {
        const note = (text: string): void => {
          notes.push(text);
          context.note(text);
        };
        return startRun({ ...context, args, note }, table, flags, checked, watch);
      });
      return { ...started, ...(notes[0] && { notes }) };
    },
  });
}

interface Tool<TShape extends z.ZodRawShape> {
  description: string;
  hints: ToolAnnotations;
  input: TShape;
  call: (input: z.infer<z.ZodObject<TShape>>) => Promise<object>;
}

/** The tool gives its result, or its error with code and next step, as JSON. */
function addTool<TShape extends z.ZodRawShape>(
  server: McpServer,
  name: string,
  tool: Tool<TShape>,
) {
  const resultOf = (value: object, isError: boolean) => ({
    content: [{ type: 'text' as const, text: JSON.stringify(value) }],
    structuredContent: { ...value },
    isError,
  });
  const { description, hints: annotations } = tool;
  const known = Object.keys(tool.input);
  // Unknown arguments get past the SDK, so that their error has a code and a next step too.
  const inputSchema = z
    .looseObject<z.ZodRawShape>(tool.input)
    .meta({ additionalProperties: false });
  server.registerTool(name, { description, annotations, inputSchema }, async (input) => {
    try {
      const unknown = Object.keys(input).find((it) => !known.includes(it));
      if (unknown !== undefined) throw unknownArgument(name, unknown, known);
      return resultOf(await tool.call(input as never), false);
    } catch (thrown) {
      const { code, message, next } = explained(thrown, false);
      return resultOf({ code, message, next }, true);
    }
  });
}
