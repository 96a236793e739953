// One decision, wholly in memory. The peers are scripted, so it needs no key: put
// `[claude(), codex()]` from 'plenum/adapters', or two AI SDK models, in their place.
import { decide } from 'plenum';
import { scriptedPeer } from 'plenum/testing';

const options = `# Where do background jobs wait?

- A table in Postgres, which we already run
- Redis, which is faster`;

const peers = [
  scriptedPeer('frugal', ({ round }) => (round === 1 ? { recommends: 'Use Postgres.' } : {})),
  scriptedPeer('hasty', ({ round }) =>
    round === 1 ? { recommends: 'Use Redis.' } : { concerns: ['Polling adds latency.'] },
  ),
];

const result = await decide({
  options,
  peers,
  budget: { maxCalls: 20 },
  signal: AbortSignal.timeout(10 * 60_000),
  onEvent(event) {
    if (event.event === 'turn_completed') console.log(`${event.agent}: scripted ${event.kind}`);
  },
});

if (result.status === 'paused') throw new Error(result.pause.message);
console.log(`${result.status} after ${result.usage.calls} calls: ${result.recommendation}`);
console.log('Dissent:', JSON.stringify(result.dissent));
