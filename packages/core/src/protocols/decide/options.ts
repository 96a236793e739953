import { sha256 } from '../../documents/hash.js';
import { UsageError } from '../../engine/errors.js';
import type { Agent } from '../../engine/launcher.js';
import { LIMITS } from '../../engine/limits.js';
import { agentsOf, type AgentLike } from '../../runtime/agent-like.js';
import type { NamedImage, NamedText } from '../../runtime/host.js';
import { checkSize } from '../../runtime/inputs.js';
import type { OptionNames, RunOptions } from '../../runtime/options.js';
import { readChoices, type DecideOption } from './choices.js';
import { AGENCIES, COLD_STARTS, ITERATIONS, MOST_ROUNDS, settingsOf } from './settings.js';
import type { Agency, ColdStart, Iteration } from './settings.js';

/** An id is printed in the document's headings, so it may hold no line break or markup. */
const AGENT_ID = /^[\p{L}\p{N}][\p{L}\p{N}_.:/@+ -]{0,127}$/u;

export interface DecideOptions<TOptions = string> extends RunOptions {
  /** The text of the options document, up to 1 MiB, or a list of options to choose one of. */
  options: TOptions;
  /** The ids of the options that the document describes. Each draft must choose one. */
  choices?: readonly string[];
  /** The agents that decide: from 2 to 32. */
  peers: readonly AgentLike[];
  /**
   * The agent that merges the drafts. Default: the first peer. An agent that is not a peer has no
   * draft of its own to favour.
   */
  synthesizer?: AgentLike;
  /**
   * How a round works. Peers draft at once and a synthesizer merges (`parallel_synthesized`, the
   * default), draft at once with no merge (`parallel_revision`), or take turns (`alternating`).
   */
  iteration?: Iteration;
  /**
   * How round 1 starts. Each peer writes its own draft (`independent_draft`, the default), or
   * reworks the options as a common first draft (`shared_input`).
   */
  coldStart?: ColdStart;
  /** Who says what happens when the peers do not agree. Default: `minimal`, the user. */
  agency?: Agency;
  /** The round limit: from 1 to 100. Default: 12. */
  maxRounds?: number;
  /** Files, folders and named texts that every prompt shows beside the options, up to 1 MiB. */
  context?: readonly (string | NamedText | NamedImage)[];
  /** Lets each peer read a sealed copy of the project at `cwd`. */
  research?: boolean;
  /** Where to write the decision document, relative to `cwd`. Without it, none is written. */
  output?: string;
  /**
   * The file that `options` came from, relative to `cwd`. The document names it, and `output` may
   * not overwrite it.
   */
  optionsPath?: string;
  /** Refuses any input, output or run directory outside this folder, after following links. */
  allowRoot?: string;
}

export type AnyDecideOptions = DecideOptions<string | readonly DecideOption[]>;

/** The options of a call whose result has a `choice`. */
export type ChoiceOptions<TId extends string> =
  DecideOptions<readonly DecideOption<TId>[]> | (DecideOptions & { choices: readonly TId[] });

export const OPTIONS: OptionNames<DecideOptions> = {
  ...{ options: true, peers: true, synthesizer: true, iteration: true, coldStart: true },
  ...{ agency: true, maxRounds: true, context: true, research: true, output: true },
  ...{ optionsPath: true, allowRoot: true, choices: true },
};

/** Checks everything that can be known to be wrong before the first call. */
export function settingsFor(given: AnyDecideOptions) {
  const { iteration, coldStart, agency, maxRounds } = given;
  const { text: options, choices } = readChoices(given.options, given.choices);
  checkText(options);
  checkChoice('INVALID_ITERATION_MODE', 'iteration mode', iteration, ITERATIONS);
  checkChoice('INVALID_COLD_START', 'cold start', coldStart, COLD_STARTS);
  checkChoice('INVALID_AGENCY', 'agency', agency, AGENCIES);
  if (maxRounds !== undefined && !isBetween(maxRounds, 1, MOST_ROUNDS)) {
    throw new UsageError('INVALID_MAX_ROUNDS', `A run cannot have ${maxRounds} rounds.`, {
      next: `Give a whole number from 1 to ${MOST_ROUNDS}.`,
    });
  }
  if (given.research && given.cwd === undefined) {
    throw new UsageError('NO_PROJECT', 'Research needs a project.', { next: 'Pass cwd.' });
  }

  const synthesizes = iteration === undefined || iteration === 'parallel_synthesized';
  const [peers, synthesizer] = agentsOf(
    given,
    'peers',
    given.peers,
    synthesizes ? given.synthesizer : undefined,
  );
  const agents = checkedAgents(peers, synthesizer);
  const settings = settingsOf({
    ...{ iteration, coldStart, agency, maxRounds, research: given.research },
    options: sha256(options),
    peers: peers.map(({ id }) => id),
    synthesizer: synthesizer?.id,
    choices,
  });
  return { settings, agents, text: options };
}

function checkText(options: unknown): asserts options is string {
  if (typeof options !== 'string' || options.trim() === '') {
    throw new UsageError('EMPTY_OPTIONS', 'The options are empty.', {
      next: 'Give the text of a document that describes the choice and its candidates.',
    });
  }
  if (options.includes('\0')) {
    throw new UsageError('INPUT_NOT_TEXT', 'The options are not text.', {
      next: 'Decode them first.',
    });
  }
  checkSize('The text of the options', options);
}

function checkChoice(code: string, name: string, given: unknown, known: readonly string[]): void {
  if (given === undefined || known.some((choice) => choice === given)) return;
  throw new UsageError(code, `There is no ${name} ${JSON.stringify(given)}.`, {
    next: `Choose one of: ${known.join(', ')}.`,
  });
}

function checkedAgents(peers: readonly Agent[], synthesizer: Agent | undefined): Agent[] {
  const count = peers.length;
  if (!isBetween(count, 2, LIMITS.agents)) {
    const code = count < 2 ? 'TOO_FEW_AGENTS' : 'TOO_MANY_AGENTS';
    throw new UsageError(code, `A decision takes 2 to ${LIMITS.agents} peers, not ${count}.`, {
      next: 'Two or three, of different model families, is usual.',
    });
  }
  const joins = synthesizer && !peers.some((peer) => isSame(peer, synthesizer));
  const agents = joins ? [...peers, synthesizer] : [...peers];
  const bad = agents.find(({ id }) => !AGENT_ID.test(id));
  if (!bad) return agents;
  throw new UsageError('INVALID_AGENT_ID', `${JSON.stringify(bad.id)} cannot be an agent's id.`, {
    next: 'Use letters, digits, dots and hyphens.',
  });
}

/** `claude()` written twice is one agent. With another model it needs an id of its own. */
function isSame({ id, launcher: a }: Agent, { id: otherId, launcher: b }: Agent): boolean {
  return id === otherId && a.adapter === b.adapter && a.model === b.model && a.effort === b.effort;
}

function isBetween(count: number, least: number, most: number): boolean {
  return Number.isInteger(count) && count >= least && count <= most;
}
