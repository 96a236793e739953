import { existsSync } from 'node:fs';
import path from 'node:path';
import { byteLength, forecastCouncil, sha256, systemClock } from '@plenum/core';
import type { CouncilForecast, JsonObject, Seat } from '@plenum/core';
import { conduct, reportingFailure } from '../conduct.js';
import { checkOutput, checkWritable, portablePath } from '../paths.js';
import { runPlace } from '../run-place.js';
import { gatherBrief } from './brief.js';
import { councilRun, inputOf, type CouncilResult, type StoredCouncil } from './kind.js';
import { settingsOf, type CouncilOptions } from './settings.js';

export interface CouncilPlan extends CouncilForecast {
  seats: Seat[];
  facilitator: string;
  research: boolean;
  stallRounds: number;
  maxRounds: number | null;
  /** The topic and the brief, which go into every seat's every prompt. */
  sharedBytes: number;
  warnings: string[];
}

/**
 * Holds a Delphi council on a topic, until every seat agrees or the run pauses. Called again with
 * the same `runId`, `runDir` or `journal`, it goes on where it stopped.
 */
export async function council(options: CouncilOptions): Promise<CouncilResult> {
  const now = () => (options.clock ?? systemClock).now().toISOString();
  const { input, place, agents, warnings, binding } = await reportingFailure(options, prepare);
  const open = async (): Promise<void> => {
    for (const message of warnings) options.onEvent?.({ event: 'warning', message, at: now() });
    // A later `resume` writes the minutes where the last sitting did.
    const manifest = await place.journal.readManifest();
    if (manifest && inputOf({ manifest }).output !== input.output) {
      await place.journal.writeManifest({ ...manifest, input: input as unknown as JsonObject });
    }
  };
  return conduct({ ...councilRun(input, place, { ...options, agents }), binding, open }, options);
}

/** What `council` would do with these options. It checks them, calls nobody and writes nothing. */
export async function planCouncil(options: CouncilOptions): Promise<CouncilPlan> {
  const { input, warnings, binding } = await prepare(options);
  const { seats, facilitator, research, stallRounds, maxRounds } = input;
  return {
    ...{ seats, facilitator, research, stallRounds, maxRounds },
    ...forecastCouncil(input, options.budget?.maxCalls),
    sharedBytes: byteLength(binding.texts.join('')),
    warnings,
  };
}

async function prepare(options: CouncilOptions) {
  const { topic, facilitator, agents, warnings, ...rules } = settingsOf(options);
  const base = path.resolve(options.cwd ?? '.');
  const output = options.output === undefined ? null : path.resolve(base, options.output);
  const place = runPlace('council', options);
  const context = (options.context ?? []).map((file) => path.resolve(base, file));
  if (place.dir !== null) checkWritable(place.dir, 'the run');
  if (output !== null) checkOutput(output, context, place.dir);

  const ownFiles = [output, place.dir].filter((file) => file !== null);
  const brief = await gatherBrief(options, ownFiles);
  const identity = { ...rules, topic: sha256(topic), facilitator: facilitator.id };
  const canResearch = brief.hasProject && facilitator.launcher.delivery === 'workspace';
  const fresh: StoredCouncil = {
    ...identity,
    brief: sha256(brief.text),
    research: canResearch && options.research !== false,
    root: brief.hasProject ? portablePath(base, place.dir, base) : null,
    output: portablePath(base, place.dir, output),
  };

  // A meeting under way keeps the brief that its seats have read, whatever the project did since.
  const manifest = await place.journal.readManifest();
  const input = manifest
    ? { ...inputOf({ manifest }), output: fresh.output ?? inputOf({ manifest }).output }
    : fresh;
  if (!manifest) warnings.push(...brief.warnings);
  if (!manifest && output !== null && existsSync(output)) {
    warnings.push(`${output} exists, and the new minutes will replace it.`);
  }
  const binding = {
    input: fresh as unknown as JsonObject,
    identity: { ...identity, given: sha256(brief.given) } as unknown as JsonObject,
    texts: [topic, brief.text],
  };
  return { input, place, agents, warnings, binding };
}
