import { codeBlock } from '../documents/markdown.js';
import { callsIn, rulingsIn, type Digest, type Moment } from '../engine/digest.js';
import type { AgentRecord } from '../engine/journal.js';
import type { Scope } from '../engine/protocol.js';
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
  const own = (await run.protocol.digest?.(scope, run)) ?? {};
  return {
    ...(await digestOfJournal(run, scope, own)),
    ...own,
    status: await statusOf(state, run.place),
    agents: run.agents.map(recordOf),
    verification: await verifyRun(run).catch(unverifiable),
  };
}

/** What can be said of a run of any protocol. It leaves out the costly parts that `own` has. */
async function digestOfJournal(
  run: PreparedRun,
  scope: Scope,
  own: Partial<Digest>,
): Promise<Digest> {
  const { snapshot, facts, counted, texts } = scope;
  const input = await loadInput(run);
  const json = (value: unknown): string =>
    codeBlock(JSON.stringify(value ?? null, null, 2), 'json');
  const turns = counted.filter((fact) => fact.type === 'turn.accepted');
  const speakers = [...new Set(turns.map(({ agent }) => agent))];
  const stepOf = ({ kind, round }: (typeof turns)[number]): string => `Round ${round}: ${kind}`;
  const nameOf = (turn: (typeof turns)[number]): string =>
    `${stepOf(turn)} by ${turn.agent} (${turn.task})`;

  const checks = counted
    .filter((fact) => fact.type === 'checks.ran')
    .flatMap(({ at, results }) =>
      results.map(({ name, passed }): Moment => {
        const label = `${name} ${passed ? 'passed' : 'failed'}`;
        return { at, who: 'checks', label, tone: passed ? 'for' : 'against' };
      }),
    );

  return {
    subject: `${run.protocol.name}\n\n${json(input)}`,
    outcome:
      snapshot.status === 'done'
        ? { label: 'Completed', tone: 'neutral', summary: json(snapshot.output) }
        : undefined,
    ...{
      dissent: [],
      earlier: [],
      caveats: [],
      calls: callsIn(facts),
      moments: [...rulingsIn(facts), ...checks],
    },
    chart: own.chart ?? {
      machine: snapshot.machine,
      depth: 2,
      path: replayPath(snapshot.machine, input, counted),
    },
    grid: {
      speakers,
      rows: [...new Set(turns.map(stepOf))].map((title) => ({
        stage: 'Turns',
        title,
        stances: speakers.map((agent) => {
          const turn = turns.findLast((it) => it.agent === agent && stepOf(it) === title);
          return turn && { label: 'replied', tone: 'neutral', artifact: nameOf(turn) };
        }),
      })),
    },
    artifacts:
      own.artifacts ??
      (await Promise.all(
        turns.map(async (turn) => {
          return {
            name: nameOf(turn),
            group: 'Turns',
            text: codeBlock(await texts.get(turn.reply)),
          };
        }),
      )),
  };
}
