import type { Turn } from '@plenum/adapters';
import type { Scenario } from './scenario.js';

const OPTIONS = `# Where should background jobs run?

We send about 40,000 emails and exports a day. Two engineers share the on-call.

- **A. A jobs table in our PostgreSQL.** No new service. Polling adds up to a second of delay.
- **B. Redis with a queue library.** Fast. One more service to run, and no shared transaction.
- **C. A managed cloud queue.** Nothing to run. Harder to use on a laptop.

A job must never be lost once the order that caused it is committed.
`;

const text = (recommendation: string, reasoning: string, alternatives: string): string =>
  `## Recommendation\n\n${recommendation}\n\n## Reasoning\n\n${reasoning}\n\n## Alternatives\n\n${alternatives}\n`;

const FOR_POSTGRES = text(
  'Use a jobs table in PostgreSQL (A).',
  'Only A commits a job together with its order, so none can be lost.',
  'B and C both need an outbox table to keep that promise.',
);
const FOR_REDIS = text(
  'Use Redis (B).',
  'Exports come in bursts, and would compete with checkout for the database.',
  'A puts that load on the primary. C is awkward in development.',
);
const merged = (condition: string): string =>
  text(
    `Use a jobs table in PostgreSQL (A).${condition}`,
    'Only A commits a job together with its order. The cost is extra load on the primary.',
    'B wins if delay must be well under a second, and C if nobody can be on call. Both need an outbox.',
  );
const CAP = ' Run at most four export workers, and move exports to Redis if checkout slows down.';
const LOAD = 'Nobody has measured what a burst of exports does to checkout.';

function draft({ agent, round }: Turn): object {
  const revise = (reasoning: string, artifact: string, concerns: string[]) => ({
    verdict: 'REVISE',
    reasoning,
    proposed_artifact: artifact,
    concerns,
  });
  if (agent === 'builder') {
    if (round === 1) return revise('The rule against lost jobs decides it.', FOR_POSTGRES, []);
    return { verdict: 'CONVERGED', reasoning: 'It keeps the one hard rule.', concerns: [] };
  }
  if (round === 1) return revise('The database is the scarce resource.', FOR_REDIS, [LOAD]);
  if (round === 2) {
    return revise('The shared transaction moves me to A, but it needs a limit.', merged(CAP), [
      LOAD,
    ]);
  }
  return {
    verdict: 'CONVERGED',
    reasoning: 'The limit makes the risk bearable.',
    concerns: [LOAD],
  };
}

function synthesis({ round }: Turn): object {
  const first = round === 1;
  return {
    synthesized_artifact: merged(first ? '' : CAP),
    synthesis_reasoning: first ? 'Only A meets the hard rule.' : 'The limit answers the objection.',
    unresolved_disagreements: first ? ['Whether the primary can carry bursts of exports.'] : [],
  };
}

export const scenario: Scenario = {
  intro:
    'Two peers choose a job queue. They start apart and agree in round 3, with one worry on record.',
  files: { 'options.md': OPTIONS },
  agents: ['builder', 'skeptic', 'editor'],
  args: 'decide --options options.md --peers builder,skeptic --synthesizer editor --text'.split(
    ' ',
  ),
  tryIt: 'plenum decide --options options.md',
  play: (turn) => (turn.kind === 'synthesis' ? synthesis(turn) : draft(turn)),
};
