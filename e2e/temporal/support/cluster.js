// A Temporal dev server, a git project and workers, all inside one temporary folder.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Client, Connection } from '@temporalio/client';
import { bundleWorkflowCode, DefaultLogger, Runtime } from '@temporalio/worker';

const PATIENCE_MS = 180_000;

/** Polls until `look` gives something. */
export async function until(what, look) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const seen = await look();
    if (seen) return seen;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export async function startCluster() {
  const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-temporal-')));
  const [project, home, tmp] = ['project', 'home', 'tmp'].map((name) => path.join(dir, name));
  for (const folder of [project, home, tmp]) fs.mkdirSync(folder);
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const env = { PATH: toolsOnly(dir), HOME: home, TMPDIR: tmp, TEMPORAL_ADDRESS: address };
  const children = new Set();

  function start(
    command,
    args,
    { cwd = project, extraEnv, stdio = ['ignore', 'ignore', 'inherit'] } = {},
  ) {
    const child = spawn(command, args, { cwd, env: { ...env, ...extraEnv }, stdio });
    children.add(child);
    child.once('close', () => children.delete(child));
    return child;
  }
  const killAll = () => children.forEach((child) => child.kill('SIGKILL'));
  process.once('exit', killAll);

  const git = (...args) => execFileSync('git', args, { cwd: project, env, encoding: 'utf8' });
  git('init', '--quiet', '--initial-branch=main');
  git('config', 'user.name', 'Test');
  git('config', 'user.email', 'test@example.invalid');
  git('commit', '--quiet', '--allow-empty', '--message=Start');

  const serve = ['server', 'start-dev', '--ip', '127.0.0.1', '--port', port, '--headless'];
  const server = start(process.env.TEMPORAL_CLI, [...serve, '--log-level', 'never'], {
    extraEnv: { TEMPORAL_VERSION_CHECK_DISABLED: '1' },
  });
  const workflowsPath = fileURLToPath(import.meta.resolve('plenum/temporal/workflow'));
  const { logger } = Runtime.install({ logger: new DefaultLogger('WARN') });
  const bundle = await bundleWorkflowCode({ workflowsPath, logger });
  fs.writeFileSync(path.join(dir, 'bundle.js'), bundle.code);
  const connection = await until('the server', () => {
    if (server.exitCode !== null) throw new Error(`The server exited with ${server.exitCode}.`);
    return Connection.connect({ address }).catch(() => undefined);
  });
  await until('the namespace', () =>
    connection.workflowService.describeNamespace({ namespace: 'default' }).catch(() => undefined),
  );

  const workers = new Map();
  return {
    ...{ dir, project, env, git, start, bundle, workers },
    client: new Client({ connection }),
    /** `workers` has those of the usual queue. One with a store shares no folder with another. */
    async addWorker({ taskQueue = 'tests', graceMs = 120_000, storeUrl } = {}) {
      const script = path.join(import.meta.dirname, 'worker.js');
      const stdio = ['ignore', 'ignore', 'inherit', 'ipc'];
      const settings = JSON.stringify({ dir, taskQueue, graceMs, storeUrl });
      const own = (name) => fs.mkdtempSync(path.join(dir, `own-${name}-`));
      const machine = storeUrl && {
        cwd: own('cwd'),
        extraEnv: { HOME: own('home'), TMPDIR: own('tmp') },
      };
      const worker = start(process.execPath, [script, settings], { stdio, ...machine });
      const failed = once(worker, 'exit').then(() => Promise.reject(new Error('A worker died.')));
      await Promise.race([once(worker, 'message'), failed]);
      if (taskQueue === 'tests') workers.set(worker.pid, worker);
      worker.once('exit', () => workers.delete(worker.pid));
      return worker;
    },
    async stop() {
      await connection.close();
      const closed = [...children].map((child) => once(child, 'close'));
      killAll();
      await Promise.all(closed);
      fs.rmSync(dir, { recursive: true, force: true });
    },
  };
}

async function freePort() {
  const probe = net.createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return String(port);
}

/** A PATH with git and a shell, and no agent. */
function toolsOnly(dir) {
  const bin = path.join(dir, 'bin');
  fs.mkdirSync(bin);
  for (const name of ['git', 'sh']) {
    const found = execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' });
    fs.symlinkSync(found.trim(), path.join(bin, name));
  }
  return bin;
}
