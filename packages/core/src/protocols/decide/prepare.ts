import { sha256 } from '../../documents/hash.js';
import { byteLength } from '../../documents/text.js';
import type { AgentRecord } from '../../engine/journal.js';
import { MOST_ATTEMPTS } from '../../engine/take-turn.js';
import { recordOf } from '../../runtime/agent-like.js';
import { need, type Host, type RunPlace } from '../../runtime/host.js';
import { readInputs } from '../../runtime/inputs.js';
import { idsOf } from './choices.js';
import { settingsFor, type AnyDecideOptions } from './options.js';
import type { StoredDecision } from './record.js';
import type { DecideSettings, Iteration } from './settings.js';

/** Who would decide, and what that will cost in calls. */
export interface DecidePlan {
  agents: AgentRecord[];
  peers: string[];
  synthesizer: string | null;
  /** Only for a run with choices. */
  choices?: string[];
  iteration: Iteration;
  maxRounds: number;
  callsPerRound: number;
  /** If the peers endorse the first text that they review. That takes two rounds. */
  fewestCalls: number;
  /** Up to `maxRounds`, if every reply is valid. */
  mostTurns: number;
  /** As `mostTurns`, but if every turn uses up its repairs and retries. At most `maxCalls`. */
  mostCalls: number;
  /** The size of the options and the context, which are part of every prompt. */
  sharedBytes: number;
  warnings: string[];
}

export async function prepare(options: AnyDecideOptions, host: Host, place: RunPlace) {
  const { settings: rules, agents, text } = settingsFor(options);
  const { cwd = '.', optionsPath } = options;
  const resolve = (path: string): string => need(host, 'files', 'A path').resolve(cwd, path);
  const shown = (path: string | null = null): string | null =>
    path && need(host, 'files', 'A path').portable(resolve('.'), resolve('.'), resolve(path));

  const alsoRead = [...(optionsPath ? [optionsPath] : []), ...(rules.research ? ['.'] : [])];
  const { context, output, replaces, warnings } = await readInputs(
    options,
    place,
    alsoRead.map(resolve),
  );
  if (replaces) warnings.push(`${output ?? ''} exists, and the new decision will replace it.`);

  const settings = {
    ...rules,
    context: context.map(({ name, text }) => ({ name, text: sha256(text) })),
  };
  const input: StoredDecision = {
    settings,
    shown: { optionsPath: shown(optionsPath), runDir: shown(place.dir) },
  };
  const texts = [text, ...context.map((file) => file.text)];
  return {
    ...{ input, identity: settings, agents, texts, output, warnings },
    usesProject: settings.research,
    rewritesOutput: output !== null,
    forecast: {
      agents: agents.map(recordOf),
      ...forecast(settings, options.budget?.maxCalls),
      sharedBytes: byteLength(texts.join('')),
    },
  };
}

function forecast(settings: DecideSettings, maxCalls = Infinity) {
  const { peers, iteration, maxRounds, choices } = settings;
  const synthesizes = iteration === 'parallel_synthesized';
  const callsPerRound = peers.length + Number(synthesizes);
  const mostTurns = callsPerRound * maxRounds;
  return {
    peers,
    synthesizer: synthesizes ? settings.synthesizer : null,
    ...(choices && { choices: idsOf(choices) }),
    iteration,
    maxRounds,
    callsPerRound,
    fewestCalls: callsPerRound + (iteration === 'alternating' ? 1 : peers.length),
    mostTurns,
    mostCalls: Math.min(mostTurns * MOST_ATTEMPTS, maxCalls),
  };
}
