import type { Pause } from '../engine/pause.js';
import { defineProtocol } from '../runtime/define-protocol.js';
import type { RunDocument } from '../runtime/definition.js';
import type { PausedResult, RunResult } from '../runtime/options.js';
import { digest } from './digest.js';
import { councilMachine, phaseOf } from './machine.js';
import { latestSummary, outcomeIn, readCouncilOutcome, writeMinutes } from './minutes.js';
import { OPTIONS, type CouncilOptions } from './options.js';
import { prepare, type CouncilPlan } from './prepare.js';
import { readBrief, type CouncilScope } from './record.js';
import { briefTurn } from './turns/brief.js';
import { mergeTurn } from './turns/merge.js';
import { positionTurn } from './turns/position.js';
import { voteTurn } from './turns/vote.js';
import { verify } from './verify.js';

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

/** Holds a Delphi council on a topic, until every seat agrees or the run pauses. */
export const council = defineProtocol({
  name: 'council',
  version: 1,
  machine: councilMachine,
  turns: { brief: briefTurn, position: positionTurn, merge: mergeTurn, vote: voteTurn },
  options: OPTIONS,
  prepare,
  phase: phaseOf,
  async publish(_task, scope: CouncilScope) {
    const summary = await latestSummary(scope);
    scope.emit({ event: 'round_completed', round: scope.context.round, summary });
  },
  documents,
  result,
  digest,
  verify,
});

/** What `council` would do with these options. It checks them, calls nobody and writes nothing. */
export async function planCouncil(options: CouncilOptions): Promise<CouncilPlan> {
  return (await council.prepare(options)).forecast;
}

async function documents(scope: CouncilScope, pause?: Pause): Promise<RunDocument[]> {
  if (!pause && !scope.snapshot.hasTag('consensus')) return [];
  const spares = (existing: string) => pause !== undefined && outcomeIn(existing) !== undefined;
  return [
    { name: 'brief.md', text: await readBrief(scope) },
    { name: 'minutes.md', text: await writeMinutes(scope, pause), isOutput: true, spares },
  ];
}

async function result(scope: CouncilScope) {
  const { summary, ...outcome } = await readCouncilOutcome(scope);
  const { decisions, actionItems, rounds } = outcome;
  const outputPath = scope.ports.output ?? scope.ports.fileOf('minutes.md');
  return {
    result: { status: 'consensus' as const, ...outcome, outputPath },
    outputPath,
    report: { summary, rounds, decisions, action_items: actionItems },
  };
}
