import type { Turn } from '@plenum/adapters';
import type { Scenario } from './scenario.js';

const QUERY = `-- 40 million rows. It took 20 ms, and takes 9 s since last night's bulk import.
SELECT * FROM orders WHERE shop_id = 7 ORDER BY created_at DESC LIMIT 20;
`;

const STALE = [
  "The planner's statistics are from before the import.",
  'The import left the row estimates far off.',
  'The plan changed because the statistics are stale.',
] as const;
const INDEX = [
  'An index on (shop_id, created_at) should be added.',
  'A composite index on shop and date is needed.',
] as const;
const NO_INDEX = 'A new index is not needed, and would slow every import.';
const LOCK = 'Building an index without CONCURRENTLY blocks writes.';

/** By agent: how its answer opens, and its claims. */
const ANSWERS: Readonly<Record<string, readonly [string, ...string[]]>> = {
  dba: ['Run `ANALYZE orders`, then add an index.', STALE[0], INDEX[0], LOCK],
  developer: ['Give the query an index that it cannot miss.', STALE[1], INDEX[1]],
  skeptic: ['Run `ANALYZE orders`, and change nothing else.', STALE[2], NO_INDEX],
};

function answer({ agent }: Turn): object {
  const [opening, ...claims] = ANSWERS[agent] ?? [];
  return { answer: [opening, ...claims].join(' '), claims };
}

function compare({ data }: Turn): object {
  const { points } = data as { points: { id: string; text: string }[] };
  const idsOf = (texts: readonly string[]) =>
    points.filter(({ text }) => texts.includes(text)).map(({ id }) => id);
  return {
    summary:
      'The cause is put down to stale statistics. The claims part on whether to add an index.',
    groups: [
      { text: 'The import left the statistics stale.', from: idsOf(STALE) },
      { text: 'Add a composite index.', from: idsOf(INDEX), against: idsOf([NO_INDEX]) },
    ],
  };
}

export const scenario: Scenario = {
  intro: 'Three agents answer one question. They name the same cause, and differ on the cure.',
  files: { 'slow.sql': QUERY },
  agents: Object.keys(ANSWERS),
  args: ['panel', 'Why did this query get slow, and what should we do?', '--context', 'slow.sql'],
  tryIt: 'plenum panel "your question"',
  play: (turn) => (turn.kind === 'answer' ? answer(turn) : compare(turn)),
};
