import type { Pause } from '../../engine/pause.js';
import type { RunDocument } from '../../runtime/definition.js';
import type { PausedResult, RunResult } from '../../runtime/options.js';
import { outcomeIn, readCouncilOutcome, writeMinutes } from './minutes.js';
import { readBrief, type CouncilScope } from './record.js';
import type { OfferedWording } from './wording.js';

/** Every seat agreed with every item of one document, unless there is `dissent`. */
export interface CouncilConsensus extends RunResult {
  status: 'consensus';
  /** The document's agreements and resolutions, unedited. */
  decisions: string[];
  /** Its proposals, unedited. */
  actionItems: string[];
  /** Only from a variant whose guards let the vote pass without every seat: what still stands. */
  dissent?: string[];
  /** Only if seats offered any, in any round. It is no part of what was agreed. */
  wording?: OfferedWording[];
  rounds: number;
  /** The whole meeting, in markdown. */
  minutes: string;
  /** The file that holds the minutes; `null` for a run in memory without `output`. */
  outputPath: string | null;
}

export type CouncilResult = CouncilConsensus | PausedResult;

export async function documents(scope: CouncilScope, pause?: Pause): Promise<RunDocument[]> {
  if (!pause && !scope.snapshot.hasTag('consensus')) return [];
  const spares = (existing: string) => pause !== undefined && outcomeIn(existing) !== undefined;
  return [
    { name: 'brief.md', text: await readBrief(scope) },
    { name: 'minutes.md', text: await writeMinutes(scope, pause), isOutput: true, spares },
  ];
}

export async function result(scope: CouncilScope) {
  const { summary, ...outcome } = await readCouncilOutcome(scope);
  const { decisions, actionItems, rounds, dissent, wording } = outcome;
  const outputPath = scope.ports.output ?? scope.ports.fileOf('minutes.md');
  return {
    result: { status: 'consensus' as const, ...outcome, outputPath },
    outputPath,
    report: {
      summary,
      rounds,
      decisions,
      action_items: actionItems,
      ...(dissent && { dissent }),
      ...(wording && { wording }),
    },
  };
}
