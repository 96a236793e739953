import os from 'node:os';
import { isObject } from '@plenum/core';
import fs from 'fs-extra';
import { isAlive } from '../system/is-alive.js';
import { readIfPresent } from './durable-files.js';
import { parseJson } from './stored-format.js';

export const HEARTBEAT_MS = 5000;
const SILENCE_MS = 12 * HEARTBEAT_MS;

export interface Owner {
  pid: number;
  host: string;
  /** Tells containers with one host name apart. Linux only. */
  namespace?: string;
  /** Tells the owner from a later process with the same pid. Linux only. */
  startTime?: string;
}

export async function thisProcess(): Promise<Owner> {
  const { pid } = process;
  const namespace = await fs.readlink('/proc/self/ns/pid').catch(() => undefined);
  return { pid, host: os.hostname(), namespace, startTime: (await kernelView(pid))?.startTime };
}

/** The owner that a lock's file describes, unless it has died. */
export async function livingOwner(file: string): Promise<Owner | undefined> {
  const value = parseJson((await readIfPresent(file)) ?? '');
  if (!isObject(value) || typeof value.pid !== 'number' || value.pid <= 0) return undefined;
  const owner = value as unknown as Owner;
  const { host, namespace } = await thisProcess();
  const isLocal = owner.host === host && owner.namespace === namespace;
  return (await (isLocal ? isRunning(owner) : hasHeartbeat(file))) ? owner : undefined;
}

async function isRunning({ pid, startTime }: Owner): Promise<boolean> {
  if (!isAlive(pid)) return false;
  const seen = await kernelView(pid);
  return !seen || (!seen.isZombie && seen.startTime === (startTime ?? seen.startTime));
}

/** A process on another machine can only be judged by whether it still touches its file. */
async function hasHeartbeat(file: string): Promise<boolean> {
  const stats = await fs.stat(file).catch(() => undefined);
  return stats !== undefined && Date.now() - stats.mtimeMs < SILENCE_MS;
}

async function kernelView(
  pid: number,
): Promise<{ isZombie: boolean; startTime?: string } | undefined> {
  const stat = await fs.readFile(`/proc/${pid}/stat`, 'utf8').catch(() => undefined);
  // The program's name comes before these fields, in parentheses, and may hold anything.
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields && { isZombie: fields[0] === 'Z', startTime: fields[19] };
}
