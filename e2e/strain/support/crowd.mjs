// Embeds the built library: many ideas at once in one deck, among councils and decisions.
import { getEventListeners } from 'node:events';
import { fileURLToPath } from 'node:url';
import { commandAgent } from '../../../dist/lib/adapters.js';
import { council, decide, parley } from '../../../dist/lib/plenum.js';

const args = [fileURLToPath(new URL('../agents/behaves.mjs', import.meta.url))];
const agents = ['a', 'b'].map((id) => commandAgent({ id, command: 'node', args }));
const { signal } = new AbortController();
const shared = { cwd: process.cwd(), signal, onQuestion: () => ({ choice: 'approve' }) };

const warnings = [];
process.on('warning', ({ message }) => warnings.push(message));
const listeners = () =>
  process.eventNames().map((name) => [String(name), process.listenerCount(name)]);
const before = listeners();

const ideas = process.argv.slice(2).filter((word) => !word.startsWith('-'));
const results = await Promise.all(
  ideas.flatMap((slug, index) => [
    parley({
      ...shared,
      slug,
      task: `Build ${slug}`,
      participants: agents,
      track: 'fast',
      checks: `test -f '${slug} café.txt'`,
    }),
    index % 2 === 0
      ? council({
          ...shared,
          topic: slug,
          agents,
          research: false,
          seats: [
            { title: 'One', lens: 'x' },
            { title: 'Two', lens: 'y' },
          ],
        })
      : decide({ ...shared, options: slug, peers: agents }),
  ]),
);

// Handles that are closing are gone by the next timer.
await new Promise((resolve) => setTimeout(resolve, 0));
await new Promise((resolve) => setImmediate(resolve));
const report = {
  statuses: results.map(({ status }) => status),
  warnings,
  before,
  after: listeners(),
  onSignal: getEventListeners(signal, 'abort').length,
  open: process.getActiveResourcesInfo().filter((kind) => /Process|Timeout|FSEvent/.test(kind)),
};
console.log(JSON.stringify(report));
