import type { RunOptions } from '@plenum/adapters/library';
import type { Agent, Outcome, ProtocolSnapshot } from '@plenum/core';
import { conduct } from '../../src/library/conduct.js';
import type { RunKind } from '../../src/library/run-kind.js';
import { runPlace, type RunPlace } from '../../src/library/run-place.js';
import { motionProtocol } from '../../../core/test/engine/toy-protocol.js';

// The least that hosts a protocol.

export function motionPlan(place: RunPlace, agents: readonly Agent[], posts: string[] = []) {
  return {
    protocol: motionProtocol,
    ports: { voters: agents.map(({ id }) => id), posts },
    agents,
    place,
    conclude: ({ facts }: Outcome<ProtocolSnapshot>) => ({
      result: { status: 'carried' },
      report: { facts: facts.length },
    }),
  };
}

export function motion(text: string, agents: readonly Agent[], options: RunOptions = {}) {
  const plan = motionPlan(runPlace('motion', options), agents);
  return conduct({ ...plan, binding: { input: { text } } }, options);
}

export function motionKind(posts: string[] = []): RunKind {
  return {
    protocol: 'motion',
    plan: ({ place }, { agents }) => motionPlan(place, agents, posts),
    verify: async ({ place }) => ({
      outcome: `${(await place.journal.read()).length} facts`,
      violations: [],
      warnings: [],
    }),
  };
}
