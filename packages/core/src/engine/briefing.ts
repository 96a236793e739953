import { frame, paragraphs } from '../documents/framing.js';
import { PlenumError } from './errors.js';
import type { Fact } from './fact.js';
import type { Agent, Turn } from './launcher.js';
import type { ProtocolSnapshot } from './owing.js';
import type { RunState } from './run-state.js';
import type { TurnTask } from './task.js';
import type { TurnPlan } from './turn-definition.js';
import type { Lease } from './workspace.js';

const MOST_LISTED = 200;

/** A turn, planned for the agent that owes it. */
export interface Briefing {
  protocol: string;
  task: TurnTask;
  agent: Agent;
  plan: TurnPlan;
}

/** What an attempt is told about those before it. */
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

export async function brief<TSnapshot extends ProtocolSnapshot, TPorts>(
  state: RunState<TSnapshot, TPorts>,
  task: TurnTask,
): Promise<Briefing> {
  const { protocol, agents } = state.run;
  const agent = agentOf(agents, task);
  const define = protocol.turns[task.kind];
  if (!define) {
    throw new PlenumError('UNKNOWN_TURN', `${protocol.name} defines no "${task.kind}" turn.`);
  }
  // The machine made this task for this kind, so it has the fields that the definition names.
  const plan = await define(task as never, state.scope(), agent.launcher.delivery);
  return { protocol: protocol.name, task, agent, plan };
}

/** The turn and the prompt of one attempt. */
export function present(
  { protocol, task, agent, plan }: Briefing,
  { attempt, problems, quote }: Repair,
  lease?: Lease,
): { turn: Turn; prompt: string } {
  const { id, kind, round } = task;
  const output = agent.launcher.delivery === 'reply' ? null : (plan.output ?? null);
  const schema = plan.schema ?? null;
  const { data } = plan;
  const notes = [
    ...workspaceNotes(lease),
    ...(problems.length > 0 ? [repairNote(problems, quote)] : []),
  ];
  return {
    turn: { id, protocol, kind, agent: agent.id, round, attempt, problems, output, schema, data },
    prompt: notes.reduce((prompt, note) => `${prompt}\n${note}`, plan.prompt),
  };
}

/** The problems of each reply to this task that was sent back, in any sitting. */
export function sentBack(facts: readonly Fact[], task: TurnTask): string[][] {
  return facts.flatMap((fact) =>
    fact.type === 'turn.failed' && fact.task === task.id && fact.problems ? [fact.problems] : [],
  );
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
