import type { Pause } from '../../engine/pause.js';
import type { RunDocument } from '../../runtime/definition.js';
import type { PausedResult, RunResult } from '../../runtime/options.js';
import { outcomeIn, outcomeOf, writeMinutes } from './minutes.js';
import { readProceedings } from './proceedings.js';
import { readBrief, type CouncilScope } from './record.js';
import { offeredWording, type OfferedWording } from './wording.js';

/** Every seat agreed with every item of one document, unless there is `dissent`. */
export interface CouncilConsensus extends RunResult {
  status: 'consensus';
  /** The document's agreements and resolutions, unedited. */
  decisions: string[];
  /** Its proposals, unedited. */
  actionItems: string[];
  /**
   * The objections that remain. Present only if your variant of the machine passes a vote without
   * every seat.
   */
  dissent?: string[];
  /**
   * Other wording that seats offered in any round, if there is any. It is not part of what was
   * agreed.
   */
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
  // A paused run must not overwrite the minutes of a finished one.
  const spares = (existing: string) => pause !== undefined && outcomeIn(existing) !== undefined;
  const minutes = writeMinutes(await readProceedings(scope), pause?.message);
  return [
    { name: 'brief.md', text: await readBrief(scope) },
    { name: 'minutes.md', text: minutes, isOutput: true, spares },
  ];
}

export async function result(scope: CouncilScope) {
  const proceedings = await readProceedings(scope);
  const { decisions, actionItems, dissent, summary } = outcomeOf(proceedings);
  const wording = offeredWording(proceedings.speeches);
  const common = {
    rounds: scope.context.round,
    decisions,
    ...(dissent.length > 0 && { dissent }),
    ...(wording.length > 0 && { wording }),
  };
  const minutes = writeMinutes(proceedings);
  const outputPath = scope.ports.output ?? scope.ports.fileOf('minutes.md');
  return {
    result: { status: 'consensus' as const, ...common, actionItems, minutes, outputPath },
    outputPath,
    report: { summary, ...common, action_items: actionItems },
  };
}
