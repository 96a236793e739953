import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, sha256, type SandboxRequest, type SandboxResult } from '@plenum/core';
import { hasLinkedParent, makeWayFor, statOf } from '../system/confined.js';
import { gitRoot } from '../system/git-repository.js';
import { discardTree } from '../workspaces/discard-tree.js';
import { holderOfCopies, temporaryDir } from '../workspaces/places.js';
import { applyPatch } from './apply-patch.js';
import { duplicate, lendSettings, makeCopy, projectDir, type Origin } from './copy.js';
import { execute, isolation } from './execute.js';
import { findReadable, type Readable } from './readable.js';

const SETUP_TIMEOUT_MS = 30 * 60_000;

/** What one run of a protocol keeps between its commands. */
export interface Session {
  /** A copy of each view after its `setup`. Commands run in duplicates of these. */
  prepared: Map<string, Promise<Prepared>>;
  holders: string[];
  running: Promise<unknown>[];
  readable?: Readable;
}

interface Prepared {
  dir: string;
  /**
   * Its path during `setup`. Duplicates must appear at the same path, since virtualenvs store it.
   */
  seenAt: string;
}

export function readableFor({ root, runDir, env }: Origin): Readable {
  const secret = [root, gitRoot(root), runDir].flatMap((dir) => dir ?? []);
  return findReadable(env, secret, temporaryDir(root, env));
}

/** Runs one command in a fresh copy of the project. Throws if the command cannot be started. */
export async function runRequest(
  request: SandboxRequest,
  origin: Origin,
  session: Session,
): Promise<SandboxResult> {
  const { view, setup, command, sandboxed, timeoutMs } = request;
  const readable = (session.readable ??= readableFor(origin));
  const prepared = setup && (await prepareOnce(request, setup, origin, readable, session));
  const holder = holderOfCopies(origin.root, origin.env);
  const canMove = sandboxed && isolation.hasNamespaces;
  const writable = prepared && !canMove ? prepared.seenAt : join(holder, 'run');
  try {
    if (prepared) await duplicate(prepared.dir, writable, origin);
    else await makeCopy(writable, view, origin, readable);
    const cwd = projectDir(origin);
    if (hasLinkedParent(writable, `${cwd}/`)) throw new Error('The setup replaced the copy.');
    writeReproduction(join(writable, cwd), request);
    return await execute({
      ...{ command, cwd, sandboxed, timeoutMs, env: origin.env, signal: origin.signal },
      ...{ readable, writable, seenAt: prepared?.seenAt ?? writable, online: false },
    });
  } finally {
    // The next command may need this path at once.
    if (writable === prepared?.seenAt && statOf(writable))
      renameSync(writable, join(holder, 'run'));
    await discardTree(holder);
  }
}

function writeReproduction(dir: string, { patch, files }: SandboxRequest): void {
  try {
    if (patch !== undefined) applyPatch(dir, patch);
  } catch (cause) {
    throw new Error(`The patch does not apply. ${messageOf(cause)}`, { cause });
  }
  for (const { path, content } of files) {
    writeFileSync(makeWayFor(dir, path), content, { mode: 0o755 });
  }
}

function prepareOnce(
  { view }: SandboxRequest,
  setup: NonNullable<SandboxRequest['setup']>,
  origin: Origin,
  readable: Readable,
  session: Session,
): Promise<Prepared> {
  async function prepare(): Promise<Prepared> {
    const holder = holderOfCopies(origin.root, origin.env);
    session.holders.push(holder);
    const [seenAt, dir] = [join(holder, 'run'), join(holder, 'prepared')];
    await makeCopy(seenAt, view, origin, readable);
    const takeBack = setup.sandboxed ? undefined : lendSettings(seenAt, readable);
    const { status, output } = await execute({
      ...{ ...setup, cwd: projectDir(origin), timeoutMs: SETUP_TIMEOUT_MS },
      ...{ readable, writable: seenAt, seenAt, online: true },
      ...{ env: origin.env, signal: origin.signal },
    });
    takeBack?.();
    if (status !== 'passed') throw new Error(`${output}\n[The setup failed.]`.trim());
    renameSync(seenAt, dir);
    return { dir, seenAt };
  }

  const key = sha256(JSON.stringify([origin.root, view, setup]));
  const prepared = session.prepared.get(key) ?? prepare();
  session.prepared.set(key, prepared);
  return prepared;
}
