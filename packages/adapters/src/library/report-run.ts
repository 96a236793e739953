import { digestCouncil, digestDecision, digestIdea, messageOf, RunState } from '@plenum/core';
import type { AgentRecord, Digest, ProtocolSnapshot } from '@plenum/core';
import { runOf } from './conduct.js';
import { findRun, type FindOptions } from './find-run.js';
import { standIn } from './run-agents.js';
import type { RunHandle } from './run-handle.js';
import type { Verification } from './run-kind.js';
import type { RunStatus } from './run-status.js';

/** All that a report shows. */
export interface RunReport extends Digest {
  status: RunStatus;
  agents: AgentRecord[];
  verification: Verification;
}

type State = RunState<ProtocolSnapshot, unknown>;

/** `never` lets each take the state of its own protocol. */
const DIGESTS: Readonly<Partial<Record<string, (state: never) => Promise<Digest>>>> = {
  parley: digestIdea,
  council: digestCouncil,
  decide: digestDecision,
};

/** Reads a run of a built-in protocol. It needs no agent, runs no check and writes nothing. */
export async function reportRun(run: RunHandle, options: FindOptions): Promise<RunReport> {
  const digest = DIGESTS[run.protocol];
  if (!digest || run.reference === null) throw new Error('Only a stored run has a report.');
  const { kind, stored } = await findRun(run.reference, options);
  const { agents } = await run.needs();
  const restoring = { ...options, agents: agents.map(standIn), changes: {} };
  const state: State = await RunState.restore(runOf(await kind.plan(stored, restoring), restoring));
  const verification = await run.verify().catch((error: unknown) => ({
    outcome: 'unknown',
    violations: [{ message: messageOf(error) }],
    warnings: [],
  }));
  return { ...(await digest(state as never)), status: await run.status(), agents, verification };
}
