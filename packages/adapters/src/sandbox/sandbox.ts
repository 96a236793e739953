import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { envOf, InterruptedError, messageOf, scrubSecrets, secretsIn } from '@plenum/core';
import { UsageError, type RunOptions, type Sandbox } from '@plenum/core';
import { concurrencyLimit } from '@plenum/core/api';
import { exclusively } from '../system/exclusive.js';
import { findExecutable } from '../system/executable.js';
import { discardTree } from '../workspaces/discard-tree.js';
import { holderOfCopies } from '../workspaces/places.js';
import type { Origin } from './copy.js';
import { execute, isolation, notStarted } from './execute.js';
import { readableFor, runRequest, type Session } from './run-request.js';

const CHECK_TIMEOUT_MS = 60_000;

const sessions = new WeakMap<RunOptions, Session>();
const onFreeCore = concurrencyLimit(availableParallelism());

/** bubblewrap on Linux, and `sandbox-exec` on macOS. */
export const sandbox: Sandbox = {
  async check(options) {
    const origin = originOf(options.cwd ?? '.', options);
    const readable = readableFor(origin);
    const { program, advice } = isolation;
    if (!findExecutable(program, { PATH: readable.path.join(delimiter) })) {
      throw noSandbox(`${program} is not on PATH.`, advice.missing);
    }
    const holder = holderOfCopies(origin.root, origin.env);
    try {
      const writable = join(holder, 'run');
      mkdirSync(writable);
      const { status, output } = await execute({
        ...{ command: ': > written', cwd: '.', sandboxed: true, timeoutMs: CHECK_TIMEOUT_MS },
        ...{ readable, writable, seenAt: writable, online: false },
        ...{ env: origin.env, signal: origin.signal },
      });
      if (status !== 'passed') throw noSandbox(`${program} failed: ${output}`, advice.failing);
    } finally {
      await discardTree(holder);
    }
  },

  async run(request, root, options) {
    const origin = originOf(root, options);
    const session = sessionOf(options);
    const work = async () => {
      if (origin.signal?.aborted) throw new InterruptedError();
      return runRequest(request, origin, session);
    };
    // Without namespaces, commands run one at a time, so that none fails because another has its
    // port.
    const isApart = request.sandboxed && isolation.hasNamespaces;
    const result = isApart ? onFreeCore(work) : exclusively('the shared loopback', work);
    session.running.push(result);
    try {
      return await result;
    } catch (error) {
      if (origin.signal?.aborted) throw new InterruptedError();
      return notStarted(scrubSecrets(messageOf(error), secretsIn(origin.env)));
    }
  },

  async dispose(options) {
    const session = sessions.get(options);
    if (!session) return;
    sessions.delete(options);
    await Promise.allSettled(session.running);
    for (const holder of session.holders) await discardTree(holder);
  },
};

function sessionOf(options: RunOptions): Session {
  const session: Session = sessions.get(options) ?? {
    prepared: new Map(),
    holders: [],
    running: [],
  };
  sessions.set(options, session);
  return session;
}

function originOf(root: string, options: RunOptions): Origin {
  const { cwd = '.', runDir, signal } = options;
  return {
    root: resolve(root),
    runDir: runDir && resolve(cwd, runDir),
    env: envOf(options),
    signal,
  };
}

function noSandbox(problem: string, advice: string): UsageError {
  return new UsageError('NO_SANDBOX', `Reproductions need a sandbox, but ${problem}`, {
    next: `${advice} On a machine that is itself disposable, use --reproduce-unsandboxed.`,
  });
}
