import { idsOf } from '../choices.js';
import { choicesOf, entriesOf, hashLabel, type Decision } from '../decision.js';
import type { DecisionRecord } from '../record.js';
import type { FollowedLog } from '../follow-log.js';

// The machine-readable summaries. Their keys are those that the `consensus` tools read, plus ours.

export interface Decided {
  record: DecisionRecord;
  log: FollowedLog;
  decision: Decision;
}

export function resolutionOf({ record, log, decision }: Decided) {
  const { settings, usage } = record;
  const { status } = decision;
  const parallel = settings.iteration !== 'alternating';
  const peerCalls = entriesOf(log, 'draft').length;
  const count = (wanted: Decision['status']): number => Number(status === wanted);
  const known = usage.calls_without_cost === 0 ? 'provider' : 'partial';
  return {
    consensus_schema_version: 'v1',
    kind: 'consensus-decide',
    status,
    mode: parallel ? 'parallel' : 'sequential',
    parallel,
    iteration: settings.iteration,
    synthesizer: settings.iteration === 'parallel_synthesized' ? settings.synthesizer : null,
    cold_start: settings.coldStart,
    agency: settings.agency,
    peers: settings.peers,
    max_rounds: settings.maxRounds,
    sections: {
      total: 1,
      converged: count('converged'),
      impasse: count('impasse'),
      escalation: count('escalation'),
      max_rounds: count('max-rounds'),
      oscillation: count('oscillation'),
      error: 0,
    },
    total_rounds: decision.rounds,
    total_turns: peerCalls,
    peer_calls: peerCalls,
    synthesis_calls: entriesOf(log, 'synthesis').length,
    wall_clock_ms: Math.max(0, Date.parse(record.endedAt) - Date.parse(record.startedAt)),
    cost_source: usage.cost_usd === null ? 'unavailable' : known,
    approximate_cost_usd: usage.cost_usd === null ? null : Number(usage.cost_usd.toFixed(6)),
    options_path: record.optionsPath,
    run_dir: record.runDir,
    started_at: record.startedAt,
    ended_at: record.endedAt,
    chosen_by: decision.chosenBy,
    endorsed_by: decision.endorsedBy,
    ...choicesOf(decision),
    choices: settings.choices && idsOf(settings.choices),
    options_hash: hashLabel(settings.options),
    context: settings.context.map(({ name, text }) => ({ name, hash: hashLabel(text) })),
    research: settings.research,
    agents: record.agents,
    usage,
  };
}

export type Resolution = ReturnType<typeof resolutionOf>;

export function sectionStatusOf({ log, decision }: Decided, resolution: Resolution) {
  const declared = decision.chosenBy === 'plenum';
  return {
    schema_version: 'v1',
    status: decision.status,
    termination_reason: decision.terminationReason,
    turns: resolution.total_turns,
    rounds: decision.rounds,
    final_artifact_hash: hashLabel(log.snapshot.context.current),
    agency: resolution.agency,
    iteration_mode: resolution.iteration,
    cold_start: resolution.cold_start,
    peer_calls: resolution.peer_calls,
    synthesis_calls: resolution.synthesis_calls,
    agency_decision: declared ? 'maximum_declared_done_at_max_rounds' : undefined,
    escalation: decision.escalation,
    cost_source: resolution.cost_source,
  };
}
