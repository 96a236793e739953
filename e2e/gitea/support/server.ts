// A Gitea of its own for the test file that imports this: on loopback, with SQLite in a scratch folder.
import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll } from '@jest/globals';

const PASSWORD = 'dummy-password-1';
/** What the manual says that a token needs. */
const SCOPES = ['write:repository', 'write:issue', 'read:user'];
/** `owner` is an admin of the server. */
export const ACCOUNTS = ['owner', 'maria', 'b-bot', 'visitor'] as const;
export type Account = (typeof ACCOUNTS)[number];

export const server = { site: '', tokens: {} as Record<Account, string> };

const settings = (dir: string, port: number) => `
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
WORK_PATH = ${dir}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 30000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[api]
; Short pages, so that a few posts need several.
MAX_RESPONSE_ITEMS = 4
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = error
`;

let dir: string;
let child: ChildProcess | undefined;

beforeAll(async () => {
  const program = process.env.GITEA_BIN;
  if (!program) throw new Error('GITEA_BIN is not set. Start these tests with e2e/gitea/run.');
  const port = await freePort();
  server.site = `http://127.0.0.1:${port}`;
  dir = fs.mkdtempSync(join(tmpdir(), 'plenum-gitea-'));
  const config = ['--config', join(dir, 'app.ini')];
  fs.writeFileSync(join(dir, 'app.ini'), settings(dir, port));
  const options = { cwd: dir, env: { HOME: dir, PATH: `${dirname(program)}:/usr/bin:/bin` } };
  const run = (...args: string[]) =>
    execFileSync(program, [...config, ...args], { ...options, stdio: 'pipe' });
  run('migrate');
  for (const name of ACCOUNTS) {
    const who = ['--username', name, '--email', `${name}@example.com`, '--password', PASSWORD];
    const role = name === 'owner' ? ['--admin'] : [];
    run('admin', 'user', 'create', ...who, ...role, '--must-change-password=false');
  }

  const log = fs.openSync(join(dir, 'log.txt'), 'w');
  child = spawn(program, [...config, 'web'], { ...options, stdio: ['ignore', log, log] });
  while (!(await fetch(`${server.site}/api/healthz`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null) throw new Error(fs.readFileSync(join(dir, 'log.txt'), 'utf8'));
    await sleep(100);
  }
  for (const name of ACCOUNTS) {
    const token = { name: 'plenum', scopes: SCOPES };
    server.tokens[name] = (await as(name)('POST', `/users/${name}/tokens`, token)).sha1;
  }
});

afterAll(async () => {
  if (child?.kill('SIGKILL')) await once(child, 'exit');
  fs.rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
});

export const loginOf = (name: Account): string => `Basic ${btoa(`${name}:${PASSWORD}`)}`;

/** Calls the API as a person does, with their password. It throws for anything but success. */
export function as(name: Account) {
  return async (method: string, path: string, body?: object) => {
    const response = await fetch(`${server.site}/api/v1${path}`, {
      method,
      headers: { authorization: loginOf(name), 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}
