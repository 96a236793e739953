import { decideProtocol, modelFamily, PlenumError, reachedDecision } from '@plenum/core';
import type { Agent, DecidePorts, DecideSettings, DecideSnapshot, Decision } from '@plenum/core';
import { readIfPresent, writeDurably } from '../../stores/durable-files.js';
import { projectWorkspace } from '../../workspaces/project-workspace.js';
import type { RunPlan } from '../conduct.js';
import { recordOf } from '../manifest.js';
import { locate } from '../paths.js';
import type { RunOptions } from '../run-options.js';
import type { RunPlace } from '../run-place.js';
import { reportOf } from './report.js';

export interface DecisionResult extends Decision {
  /** The decision document, as markdown. */
  document: string;
  outputPath: string | null;
}

/** A decide run's manifest input. */
export interface StoredInput {
  settings: DecideSettings;
  /** The two paths as the document shows them. */
  shown: { optionsPath: string | null; runDir: string | null };
  /** Relative to the run's directory where both lie in the project, so that it can move. */
  output: string | null;
  /** The project that peers may read, in the same form. */
  project: string | null;
}

export type DecideRunPlan = RunPlan<DecideSnapshot, DecidePorts, DecisionResult>;

/** `overwrites`: whether a finished run writes its document again over a file that differs. */
export function planFor(
  input: StoredInput,
  { place, agents, overwrites }: { place: RunPlace; agents: readonly Agent[]; overwrites: boolean },
  { env = process.env, signal }: RunOptions,
): DecideRunPlan {
  const { settings, shown } = input;
  const outputPath = locate(place, input.output);
  const records = agents
    .map(recordOf)
    .map((record) => ({ ...record, family: modelFamily(record.model, record.adapter) }));
  const ports: DecidePorts = {
    settings,
    provenance: { ...shown, agents: records },
    write: async (document) => {
      if (outputPath !== null) await writeDurably(outputPath, document);
    },
  };

  return {
    protocol: decideProtocol,
    ports,
    agents,
    place,
    workspace: projectWorkspace({
      root: locate(place, input.project) ?? undefined,
      runDir: place.dir,
      env,
      signal,
    }),
    announcement: { options_file: shown.optionsPath, iteration_mode: settings.iteration },
    concludesAt: ({ snapshot }) => snapshot.hasTag('waiting'),
    async conclude({ facts, pause }) {
      const reached = await reachedDecision({ ports, facts, texts: place.journal.texts });
      if (!reached) {
        throw new PlenumError(
          'RECORD_INVALID',
          "The stored replies do not lead to the run's end.",
          {
            next: 'Run `plenum verify` on it.',
          },
        );
      }
      const { decision, document } = reached;
      const written = outputPath === null ? document : await readIfPresent(outputPath);
      if (written === undefined || (overwrites && written !== document))
        await ports.write(document);
      return {
        result: { ...decision, document, outputPath },
        outputPath,
        report: reportOf(reached, pause?.questions[0], place.reference),
      };
    },
  };
}
