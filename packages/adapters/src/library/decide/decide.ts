import { byteLength, forecastDecision, isObject, systemClock } from '@plenum/core';
import type { AgentRecord, DecideForecast, Iteration, Json, RunEvent } from '@plenum/core';
import { conduct, reportingFailure } from '../conduct.js';
import { recordOf } from '../manifest.js';
import type { PausedResult, RunResult } from '../run-options.js';
import type { DecideOptions } from './options.js';
import { planFor, type DecisionResult } from './plan.js';
import { prepare } from './prepare.js';

/** A paused run has decided nothing, so these two can be read without narrowing on `status`. */
export type DecideResult =
  | (DecisionResult & RunResult)
  | (PausedResult & { recommendation?: undefined; dissent?: undefined });

export interface DecidePlan extends DecideForecast {
  agents: AgentRecord[];
  peers: string[];
  synthesizer: string | null;
  iteration: Iteration;
  maxRounds: number;
  /** The options and the context, which go into every prompt. */
  sharedBytes: number;
  warnings: string[];
}

/**
 * Has two or more peers choose among documented options. It resolves to a decision whether or not
 * they agree: only the status `converged` means that every peer endorsed the text. It pauses when
 * an agent fails, a budget is spent or a turn must be handed in. Called again with the same
 * `runDir`, `runId` or `journal`, it goes on from there and repeats no finished call.
 */
export async function decide(options: DecideOptions): Promise<DecideResult> {
  const emit = (event: RunEvent): void =>
    options.onEvent?.({ ...event, at: (options.clock ?? systemClock).now().toISOString() });
  const { input, place, agents, texts, warnings } = await reportingFailure(options, prepare);
  const json = (value: object): Json => value as Json;
  return conduct(
    {
      ...planFor(input, { place, agents, overwrites: true }, options),
      binding: { input: json(input), identity: json(input.settings), texts },
      async open({ journal }) {
        for (const message of warnings) emit({ event: 'warning', message });
        // Paths may differ between sittings. A later `resume` writes where the last one did.
        const manifest = await journal.readManifest();
        if (!manifest || JSON.stringify(manifest.input) === JSON.stringify(input)) return;
        await journal.writeManifest({ ...manifest, input: json(input) });
      },
    },
    {
      ...options,
      onQuestion(question, withdrawn) {
        const isDecided = isObject(question.details) && question.details.decide_via === 'auto';
        return isDecided ? undefined : options.onQuestion?.(question, withdrawn);
      },
    },
  );
}

/** What `decide` would do with these options. It checks them, calls nobody and writes nothing. */
export async function planDecide(options: DecideOptions): Promise<DecidePlan> {
  const { input, agents, texts, warnings } = await prepare(options);
  const { peers, synthesizer, iteration, maxRounds } = input.settings;
  const short =
    maxRounds < 2 ? ['In one round no text is reviewed, so the peers cannot agree.'] : [];
  return {
    agents: agents.map(recordOf),
    peers,
    synthesizer: iteration === 'parallel_synthesized' ? synthesizer : null,
    iteration,
    maxRounds,
    ...forecastDecision(input.settings, options.budget?.maxCalls),
    sharedBytes: byteLength(texts.join('')),
    warnings: [...warnings, ...short],
  };
}
