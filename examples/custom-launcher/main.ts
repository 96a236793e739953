// A launcher of your own, as a peer. The service is scripted, and busy the first time it is asked.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { decide } from 'plenum';
import type { Turn } from 'plenum/adapters';
import { scriptedPeer } from 'plenum/testing';
import { serviceAgent } from './service-agent.js';

let requests = 0;
const service = createServer(async (request, response) => {
  const { turn } = (await json(request)) as { turn: Turn };
  if (++requests === 1) return response.writeHead(429).end();
  const draft =
    '## Recommendation\n\nTabs.\n\n## Reasoning\n\nShort.\n\n## Alternatives\n\nSpaces.';
  const vote = turn.data.current
    ? { verdict: 'CONVERGED' }
    : { verdict: 'REVISE', proposed_artifact: draft };
  return response.end(JSON.stringify({ ...vote, reasoning: 'A scripted reply.' }));
});
await once(service.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(service.address() as AddressInfo).port}`;

const result = await decide({
  options: 'Tabs or spaces?',
  peers: [scriptedPeer('local'), serviceAgent('remote', url)],
  onEvent(event) {
    if (event.event === 'turn_failed') console.log(`${event.agent}: ${event.code}, trying again`);
  },
}).finally(() => service.close());
console.log(`${result.status} after ${requests} requests to the scripted service.`);
