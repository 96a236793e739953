import path from 'node:path';
import { auditCouncil, councilProtocol, messageOf, normalizeText } from '@plenum/core';
import { areMinutesOf, readCouncilOutcome, secretsIn } from '@plenum/core';
import type { Agent, CouncilInput, CouncilPorts, CouncilSnapshot } from '@plenum/core';
import { readIfPresent, writeDurably } from '../../stores/durable-files.js';
import { projectWorkspace } from '../../workspaces/project-workspace.js';
import type { RunPlan } from '../conduct.js';
import { checkOutput, locate } from '../paths.js';
import type { RunKind, StoredRun, Verification } from '../run-kind.js';
import type { PausedResult, RunOptions, RunResult } from '../run-options.js';
import type { RunPlace } from '../run-place.js';

/** Every seat agreed with every item of one document. */
export interface CouncilConsensus extends RunResult {
  status: 'consensus';
  /** The document's agreements and resolutions, unedited. */
  decisions: string[];
  /** Its proposals, unedited. */
  actionItems: string[];
  rounds: number;
  /** The whole meeting, in markdown. */
  minutes: string;
  /** The file that holds the minutes; `null` for a run in memory without `output`. */
  outputPath: string | null;
}

export type CouncilResult = CouncilConsensus | PausedResult;

/** A council's manifest. Its paths are for `locate`. */
export interface StoredCouncil extends CouncilInput {
  root: string | null;
  output: string | null;
}

export function councilRun(
  input: StoredCouncil,
  place: RunPlace,
  { agents, env = process.env, signal }: RunOptions & { agents: readonly Agent[] },
): RunPlan<CouncilSnapshot, CouncilPorts, Omit<CouncilConsensus, keyof RunResult>> {
  const files = minutesFiles(input, place);
  const outputPath = files.at(-1) ?? null;
  return {
    protocol: councilProtocol,
    place,
    agents,
    workspace: projectWorkspace({
      root: locate(place, input.root) ?? undefined,
      runDir: place.dir,
      env,
      signal,
    }),
    ports: {
      input,
      secrets: secretsIn(env),
      async save({ minutes, brief }) {
        if (place.dir !== null) await writeDurably(path.join(place.dir, 'brief.md'), brief);
        for (const file of files) await writeDurably(file, minutes);
      },
    },
    open() {
      if (outputPath !== null) checkOutput(outputPath, [], place.dir);
      return Promise.resolve();
    },
    async conclude({ snapshot: { context }, facts }) {
      const { texts } = place.journal;
      const { summary, ...outcome } = await readCouncilOutcome({ context, facts, texts });
      for (const file of files) {
        if ((await readIfPresent(file)) === undefined) await writeDurably(file, outcome.minutes);
      }
      const { decisions, actionItems, rounds } = outcome;
      return {
        result: { status: 'consensus', ...outcome, outputPath },
        outputPath,
        report: { summary, rounds, decisions, action_items: actionItems },
      };
    },
  };
}

export const councilKind: RunKind = {
  protocol: 'council',
  plan: (run, options) => councilRun(inputOf(run), run.place, options),
  verify: (run) =>
    verify(inputOf(run), run.place).catch((error: unknown) => ({
      outcome: 'unknown',
      violations: [{ message: messageOf(error) }],
      warnings: [],
    })),
};

export function inputOf({ manifest }: Pick<StoredRun, 'manifest'>): StoredCouncil {
  return manifest?.input as unknown as StoredCouncil;
}

function minutesFiles({ output }: StoredCouncil, place: RunPlace): string[] {
  const own = place.dir && path.join(place.dir, 'minutes.md');
  return [own, locate(place, output)].filter((file) => file !== null);
}

async function verify(input: StoredCouncil, place: RunPlace): Promise<Verification> {
  const { texts } = place.journal;
  const facts = await place.journal.read();
  const { snapshot, violation, warnings } = await auditCouncil(input, facts, texts);
  const { context } = snapshot;
  const isDone = snapshot.status === 'done';
  const { phase, round } = councilProtocol.phase(snapshot);
  const result: Verification = {
    outcome: isDone ? 'consensus' : `unfinished: ${phase}, round ${round}`,
    violations: violation === undefined ? [] : [{ message: violation }],
    warnings: warnings.map((message) => ({ message })),
  };
  if (violation !== undefined) return result;

  const agreed = isDone ? await readCouncilOutcome({ context, facts, texts }) : undefined;
  for (const file of minutesFiles(input, place)) {
    const text = normalizeText((await readIfPresent(file)) ?? '');
    const claimed = /^## Meeting Outcome$[^]*/m.exec(text)?.[0].trim();
    // A later council may have written over the shared file, but not over the run's own.
    const isOurs =
      file !== locate(place, input.output) || text.includes(context.document?.hash ?? '\0');
    if (isOurs && text !== '' && claimed !== agreed?.summary.trim()) {
      result.violations.push({ file, message: 'Its outcome is not what the seats agreed to.' });
    } else if (agreed && !(await areMinutesOf({ context, facts, texts }, text))) {
      result.warnings.push({ file, message: 'It is missing, or was changed after the run.' });
    }
  }
  return result;
}
