import { codeBlock } from '../documents/markdown.js';
import { callsIn, rulingsIn } from '../engine/digest.js';
import type { Artifact, Digest, GridRow, Moment } from '../engine/digest.js';
import type { Fact, TurnAccepted } from '../engine/fact.js';
import type { AgentRecord } from '../engine/journal.js';
import { replayPath } from '../engine/replay-path.js';
import { loadInput, RunState } from '../engine/run-state.js';
import { recordOf } from './agent-like.js';
import type { PreparedRun } from './prepare-run.js';
import type { Verification } from './run-handle.js';
import { loadRecord } from './run-protocol.js';
import { statusOf, type RunStatus } from './run-status.js';
import { unverifiable, verifyRun } from './verify.js';

/** All that a report shows. */
export interface RunReport extends Digest {
  status: RunStatus;
  agents: AgentRecord[];
  verification: Verification;
}

export async function reportOf(run: PreparedRun): Promise<RunReport> {
  await loadRecord(run);
  const state = await RunState.restore(run);
  const scope = state.scope();
  const { snapshot, facts, counted } = scope;
  const own = (await run.protocol.digest?.(scope, run)) ?? {};
  const input = await loadInput(run);
  const turns = counted.filter((fact) => fact.type === 'turn.accepted');
  const artifactOf = async (turn: TurnAccepted): Promise<Artifact> => {
    const text = codeBlock(await scope.texts.get(turn.reply));
    return { name: nameOf(turn), group: 'Turns', text };
  };
  const { machine, status, output } = snapshot;

  // Defaults for any protocol. The costly ones are skipped if the protocol's digest has its own.
  return {
    subject: (await run.protocol.subject?.(scope)) ?? `${run.protocol.name}\n\n${json(input)}`,
    outcome:
      status === 'done'
        ? { label: 'Completed', tone: 'neutral', summary: json(output) }
        : undefined,
    dissent: [],
    earlier: [],
    caveats: [],
    calls: callsIn(facts),
    moments: [...rulingsIn(facts), ...counted.flatMap(checksOf)],
    chart: own.chart ?? { machine, depth: 2, path: replayPath(machine, input, counted) },
    grid: gridOf(turns),
    artifacts: own.artifacts ?? (await Promise.all(turns.map(artifactOf))),
    ...own,
    status: await statusOf(state, run.place),
    agents: run.agents.map(recordOf),
    verification: await verifyRun(run).catch(unverifiable),
  };
}

const json = (value: unknown): string => codeBlock(JSON.stringify(value ?? null, null, 2), 'json');
const stepOf = ({ kind, round }: TurnAccepted): string => `Round ${round}: ${kind}`;
const nameOf = (turn: TurnAccepted): string => `${stepOf(turn)} by ${turn.agent} (${turn.task})`;

function gridOf(turns: readonly TurnAccepted[]): Digest['grid'] {
  const speakers = [...new Set(turns.map(({ agent }) => agent))];
  const rows = [...new Set(turns.map(stepOf))].map((title): GridRow => ({
    stage: 'Turns',
    title,
    stances: speakers.map((agent) => {
      const turn = turns.findLast((it) => it.agent === agent && stepOf(it) === title);
      return turn && { label: 'replied', tone: 'neutral', artifact: nameOf(turn) };
    }),
  }));
  return { speakers, rows };
}

function checksOf(fact: Fact): Moment[] {
  return (fact.type === 'checks.ran' ? fact.results : []).map(({ name, passed }) => {
    const label = `${name} ${passed ? 'passed' : 'failed'}`;
    return { at: fact.at, who: 'checks', label, tone: passed ? 'for' : 'against' };
  });
}
