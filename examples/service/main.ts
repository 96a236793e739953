// A council behind HTTP. PORT, DATABASE_URL, DATA_DIR and MODELS configure it: see docs/service.md.
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { postgresStore } from 'plenum/postgres';
import { agentsFor } from './agents.js';
import { Councils } from './councils.js';
import { routes } from './routes.js';

const { PORT = '4310', DATABASE_URL, DATA_DIR = '.plenum/service', MODELS } = process.env;

async function embeddedPostgres() {
  const { PGlite } = await import('@electric-sql/pglite');
  mkdirSync(DATA_DIR, { recursive: true });
  return PGlite.create(DATA_DIR);
}

// The port is taken first, so that a second copy stops before it opens the same PGlite files.
const server = createServer().listen(Number(PORT), '127.0.0.1');
await once(server, 'listening');

const opening = (async () => {
  // A short lease, so that a server that was killed soon gets its runs back.
  const store = postgresStore(DATABASE_URL || (await embeddedPostgres()), { leaseMs: 5000 });
  const councils = new Councils(store, agentsFor(MODELS));
  await councils.recover();
  return councils;
})();
server.on('request', routes(opening));
await opening;

const { port } = server.address() as AddressInfo;
console.log(`Open http://127.0.0.1:${port}. The agents are ${MODELS || 'scripted'}.`);
