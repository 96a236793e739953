import { normalizeText, oneLine } from '../../documents/text.js';
import { UsageError } from '../../engine/errors.js';
import type { Agent } from '../../engine/launcher.js';
import { LIMITS } from '../../engine/limits.js';
import { agentsOf, type AgentLike } from '../../runtime/agent-like.js';
import type { NamedImage, NamedText } from '../../runtime/host.js';
import { checkSize } from '../../runtime/inputs.js';
import { invalidOption, type OptionNames, type RunOptions } from '../../runtime/options.js';
import { DEFAULT_STALL_ROUNDS } from './context.js';
import { dealSeats, DEFAULT_SEATS, type SeatDefinition } from './seats.js';

const LONGEST_TITLE = 100;

export interface CouncilOptions extends RunOptions {
  /** The question that the council is to decide. */
  topic: string;
  /** The seats are assigned to these agents in turn. One agent may hold them all. */
  agents: readonly AgentLike[];
  /** An agent, or the id of one of `agents`. Defaults to the first. */
  facilitator?: AgentLike | string;
  /** Replaces the five default seats. */
  seats?: readonly SeatDefinition[];
  /** Text for the brief, besides what is gathered from `cwd`. */
  background?: string;
  /** Files, folders and named texts that go into the brief whole. */
  context?: readonly (string | NamedText | NamedImage)[];
  /** `false` keeps a facilitator with file tools from reading the project first. */
  research?: boolean;
  /** A file for the minutes. A run's directory holds them in any case. */
  output?: string;
  /** Pauses after this many rounds. By default there is no cap. */
  maxRounds?: number;
  /**
   * Pauses when the count of objections has reached no new low for this many rounds. Defaults to 3;
   * 0 for never.
   */
  stallRounds?: number;
}

export const OPTIONS: OptionNames<CouncilOptions> = {
  ...{ topic: true, agents: true, facilitator: true, seats: true, background: true, context: true },
  ...{ research: true, output: true, maxRounds: true, stallRounds: true },
};

/** Checks the options and fills in their defaults. `agents` leaves out those that get no turn. */
export function settingsOf(options: CouncilOptions) {
  const { facilitator: chosen, stallRounds = DEFAULT_STALL_ROUNDS, maxRounds } = options;
  const topic = checkedTopic(options.topic);
  const isId = typeof chosen === 'string';
  const [given, other] = agentsOf(options, 'agents', options.agents, isId ? undefined : chosen);
  const [first] = given;
  if (!first) throw invalidOption('A council needs an agent.', 'Give at least one.');
  checkCount('stallRounds', stallRounds, 0);
  if (maxRounds !== undefined) checkCount('maxRounds', maxRounds, 1);

  const ids = given.map(({ id }) => id);
  const facilitator = isId ? agentNamed(chosen, given) : (other ?? first);
  const all = given.includes(facilitator) ? given : [...given, facilitator];
  const seats = dealSeats(checkedSeats(options.seats ?? DEFAULT_SEATS), ids);
  const seated = new Set(seats.map(({ agent }) => agentNamed(agent, all).id));
  const agents = all.filter(({ id }) => seated.has(id) || id === facilitator.id);
  const warnings = all
    .filter((agent) => !agents.includes(agent))
    .map(({ id }) => `${id} takes no part: there are more agents than seats.`);
  return { topic, seats, facilitator, agents, stallRounds, maxRounds: maxRounds ?? null, warnings };
}

function checkedTopic(given: unknown): string {
  const topic = typeof given === 'string' ? normalizeText(given) : '';
  if (topic.trim() === '') {
    throw new UsageError('INPUT_EMPTY', 'The topic is empty.', { next: 'Say what to decide.' });
  }
  checkSize('The topic', topic);
  return topic;
}

function checkedSeats(given: readonly Partial<SeatDefinition>[]): SeatDefinition[] {
  const refuse = (message: string, next: string) =>
    new UsageError('INVALID_SEATS', message, { next });
  if (given.length < 2 || given.length > LIMITS.agents) {
    const message = `A council has 2 to ${LIMITS.agents} seats, and this one has ${given.length}.`;
    throw refuse(message, 'Add or remove seats.');
  }
  const titles = new Set<string>();
  return given.map(({ title: rawTitle = '', lens = '', agent }, index) => {
    const title = oneLine(rawTitle);
    if (title === '' || title.length > LONGEST_TITLE || lens.trim() === '') {
      const message = `Seat ${index + 1} needs a lens, and a title of at most ${LONGEST_TITLE} characters.`;
      throw refuse(message, 'Write it as "Title: what it cares about".');
    }
    if (titles.has(title.toLowerCase())) {
      throw refuse(`Two seats have the title "${title}".`, 'Give each a title of its own.');
    }
    titles.add(title.toLowerCase());
    return { title, lens: lens.trim(), agent };
  });
}

function agentNamed(id: string, agents: readonly Agent[]): Agent {
  const agent = agents.find((candidate) => candidate.id === id);
  if (agent) return agent;
  throw new UsageError('UNKNOWN_AGENT', `"${id}" is not among the council's agents.`, {
    next: `Add it, or name one of: ${agents.map((each) => each.id).join(', ')}.`,
  });
}

function checkCount(name: string, count: number, least: number): void {
  if (Number.isSafeInteger(count) && count >= least) return;
  throw invalidOption(`${name} cannot be ${count}.`, `Give a whole number from ${least}.`);
}
