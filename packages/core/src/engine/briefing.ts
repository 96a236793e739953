import { frame, FRAMING_RULE, paragraphs } from '../documents/framing.js';
import { askForJson } from '../documents/json-reply.js';
import { toSchema } from '../documents/schema.js';
import { PlenumError } from './errors.js';
import type { Fact } from './fact.js';
import { aboutImages } from './images.js';
import type { Agent, Turn } from './launcher.js';
import type { Scope } from './protocol.js';
import type { Instructions, Run } from './run.js';
import type { TurnTask } from './task.js';
import type { TurnSpec } from './turn-definition.js';
import type { Lease } from './workspace.js';

const MOST_LISTED = 200;

const ABOUT_PARENT = `# An earlier run

The user started this run from the outcome of an earlier one, so your task may speak of "the decision", "the plan" \
or "the findings" below. Only what it calls agreed was agreed, and its objections are part of it. It binds nobody, \
and it may be out of date. Who held which view is left out: do not guess.`;

/** All that is needed to ask for a turn: its agent, prompt, schema and validator. */
export type Briefing = Awaited<ReturnType<typeof brief>>;

/** The number of an attempt, and what was wrong with the reply before it. */
export interface Repair {
  attempt: number;
  problems: string[];
  quote?: string;
}

export function agentOf(agents: readonly Agent[], task: TurnTask): Agent {
  const agent = agents.find(({ id }) => id === task.agent);
  if (agent) return agent;
  throw new PlenumError('UNKNOWN_AGENT', `${task.agent} owes a turn but is not among the agents.`, {
    next: 'Add it to the roster, or replace it.',
  });
}

/** Gets a turn's spec from the protocol, and adds the run's parent, images and instructions. */
export async function brief(run: Run, scope: Scope, task: TurnTask) {
  const { name, turns } = run.protocol;
  const agent = agentOf(run.agents, task);
  const define = turns[task.kind];
  if (!define) throw new PlenumError('UNKNOWN_TURN', `${name} defines no "${task.kind}" turn.`);

  const { delivery, model, effort } = agent.launcher;
  const timeoutMs = run.timeoutMs ?? agent.timeouts?.[task.kind] ?? agent.timeouts?.default;
  const given = await define(task, scope, delivery, { model, effort, timeoutMs });
  const reads = given.readsProject === true && run.hasProject === true;
  const spec: TurnSpec = reads ? { view: { source: { type: 'project' } }, ...given } : given;
  const schema = spec.schema && (await toSchema(spec.schema));
  const earlier = run.parent?.text;
  const prompt = paragraphs(
    earlier && paragraphs(ABOUT_PARENT, FRAMING_RULE, frame('earlier run', earlier), '# This run'),
    spec.prompt,
    aboutImages(run.images, agent),
    instructionsFor(task.kind, run.instructions),
    schema && askForJson(schema, spec.example),
  );
  const data = earlier ? { parent: earlier, ...spec.data } : spec.data;
  return { protocol: name, task, agent, spec: { ...spec, prompt, data }, schema, timeoutMs };
}

/** The turn and the prompt of one attempt. */
export function present(
  { protocol, task, agent, spec, schema: form }: Briefing,
  { attempt, problems, quote }: Repair,
  lease?: Lease,
): { turn: Turn; prompt: string } {
  const { id, kind, round } = task;
  const output = agent.launcher.delivery === 'reply' ? null : (spec.output ?? null);
  const schema = form?.json ?? null;
  const { prompt, data = {} } = spec;
  const repair = problems.length > 0 ? [repairNote(problems, quote)] : [];
  return {
    turn: { id, protocol, kind, agent: agent.id, round, attempt, problems, output, schema, data },
    prompt: [...workspaceNotes(lease), ...repair].reduce(
      (text, note) => `${text}\n${note}`,
      prompt,
    ),
  };
}

/** The problems of each rejected reply to this task, oldest first. */
export function sentBack(facts: readonly Fact[], task: TurnTask): string[][] {
  return facts.flatMap((fact) =>
    fact.type === 'turn.failed' && fact.task === task.id && fact.problems ? [fact.problems] : [],
  );
}

function instructionsFor(kind: string, instructions: Instructions = {}): string | false {
  const text = typeof instructions === 'string' ? instructions : instructions[kind];
  return Boolean(text) && paragraphs('# Instructions from the user', text);
}

function workspaceNotes(lease: Lease | undefined): string[] {
  const note = (title: string, text: string, paths: readonly string[] = []): string[] => {
    const lines = paths.slice(0, MOST_LISTED).map((path) => JSON.stringify(path));
    if (paths.length > MOST_LISTED) lines.push(`and ${paths.length - MOST_LISTED} more`);
    return paths.length > 0
      ? [paragraphs(`# ${title}`, text, frame('paths', lines.join('\n')))]
      : [];
  };
  return [
    ...note(
      'Submodules',
      'These folders are other repositories. Changes in them are undone before the checks run, so make yours elsewhere.',
      lease?.submodules,
    ),
    ...note(
      'Edits left by an earlier attempt',
      'An earlier attempt at this work changed these files, and its edits are still in place, uncommitted. ' +
        'Read them first, then finish or undo them: whatever stays is committed as your work.',
      lease?.leftovers,
    ),
  ];
}

function repairNote(problems: readonly string[], quote: string | undefined): string {
  return [
    '# Your last reply was not accepted',
    problems.map((problem) => `- ${problem}`).join('\n'),
    ...(quote ? [frame('your last reply', quote)] : []),
    'That reply was discarded. Deliver all of it again with these points mended, and keep your position.\n',
  ].join('\n\n');
}
