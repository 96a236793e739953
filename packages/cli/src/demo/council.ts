import type { Turn } from '@plenum/adapters';
import type { Scenario } from './scenario.js';

const TOPIC = 'Should the shop retry failed card payments automatically?';
const ANY_FAILURE = 'Retry any failed charge up to three times, with backoff.';
const SAFE_FAILURES =
  'Retry only timeouts and gateway errors, up to three times, with one idempotency key per order. Never retry a decline.';

/** By seat: a position, a concern and a suggestion. */
const POSITIONS: Readonly<Record<string, readonly [string, string, string]>> = {
  'project-manager': [
    'Yes: retry every failure, since it is the smallest change that wins orders back.',
    'A queue would make a two-day change a two-week one.',
    'Ship it behind a flag and compare completed orders after a week.',
  ],
  'qa-engineer': [
    'Only if a retry can never charge twice.',
    'A timeout may hide a charge that went through, and a retry would repeat it.',
    'Test a gateway that charges and then times out.',
  ],
  'lead-developer': [
    'Yes, inside charge(), with backoff and no queue.',
    'Checkout waits while retries run.',
    'Test a gateway that charges and then times out.',
  ],
  'product-designer': [
    'Yes, as long as the buyer sees that the payment is still under way.',
    'A silent wait makes buyers press Pay again.',
    'Disable the Pay button and show progress during retries.',
  ],
  'domain-expert': [
    'Retry gateway faults, but never a decline.',
    'Card networks penalise repeated attempts on a declined card.',
    'Ship it behind a flag and compare completed orders after a week.',
  ],
};

const AMENDMENTS: Readonly<Record<string, string>> = {
  'qa-engineer': 'Send one idempotency key per order, or a retried timeout charges twice.',
  'domain-expert': 'Leave declines out: repeating them brings penalties and wins no order.',
};

interface Data {
  seat: { id: string };
  items: { id: string; kind: string; text: string }[];
  points: { id: string; text: string }[];
}

export const scenario: Scenario = {
  intro:
    'Five seats argue one question. Two refuse the first resolution, so it takes three rounds to agree.',
  files: {
    'README.md': '# Shop\n\nA small web shop. `src/charge.js` takes card payments.\n',
    'src/charge.js':
      "export const charge = (gateway, order) => gateway.post('/charges', { amount: order.total });\n",
  },
  agents: ['scripted-1', 'scripted-2'],
  args: ['council', TOPIC],
  tryIt: 'plenum council "your question"',
  play(turn: Turn) {
    const data = turn.data as unknown as Data;
    if (turn.kind === 'position') return position(data);
    if (turn.kind === 'vote') return vote(data);
    if (turn.kind === 'merge') return turn.round === 1 ? firstMerge(data) : secondMerge(data);
    return { brief: '`src/charge.js` posts once, with no retry and no idempotency key.' };
  },
};

function position({ seat }: Data): object {
  const [stance, concern, suggestion] = POSITIONS[seat.id] ?? [];
  return { summary: stance, position: stance, concerns: [concern], suggestions: [suggestion] };
}

function vote({ seat, items }: Data): object {
  const reason = items.some(({ text }) => text === ANY_FAILURE) ? AMENDMENTS[seat.id] : undefined;
  return {
    summary: reason ?? 'I can stand behind every item.',
    votes: items.map(({ id, text }) =>
      reason && text === ANY_FAILURE
        ? { item: id, vote: 'amend', reason }
        : { item: id, vote: 'agree' },
    ),
    concerns: [],
  };
}

function firstMerge({ points }: Data): object {
  const suggestions = new Set(Object.values(POSITIONS).map(([, , suggestion]) => suggestion));
  const citing = (wanted: (text: string) => boolean) =>
    points.filter(({ text }) => wanted(text)).map(({ id }) => id);
  const isContested = (text: string) => /every failure|twice|timeout|decline/.test(text);
  return {
    agreements: [
      {
        text: 'Retry inside charge(), without a queue, and keep the buyer informed.',
        from: citing((text) => !suggestions.has(text) && !isContested(text)),
      },
    ],
    disagreements: [
      {
        text: ANY_FAILURE,
        stances: ['Retrying everything is the simplest.', 'Some failures are unsafe to repeat.'],
        from: citing(isContested),
      },
    ],
    proposals: [...suggestions].map((text) => ({ text, from: citing((said) => said === text) })),
  };
}

function secondMerge({ items, points }: Data): object {
  const kept = (kind: string) =>
    items.filter((item) => item.kind === kind).map(({ id, text }) => ({ text, from: [id] }));
  const contested = [...items.filter(({ kind }) => kind === 'disagreement'), ...points];
  return {
    agreements: kept('agreement'),
    disagreements: [
      {
        text: SAFE_FAILURES,
        stances: points.map(({ text }) => text),
        from: contested.map(({ id }) => id),
      },
    ],
    proposals: kept('proposal'),
  };
}
