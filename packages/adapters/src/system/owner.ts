import { readFileSync, readlinkSync, statSync } from 'node:fs';
import os from 'node:os';
import { hasCode, isObject } from '@plenum/core';
import { ignoreAbsence, orUndefined, parseJson } from './files.js';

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

export function thisProcess(): Owner {
  const { pid } = process;
  const namespace = orUndefined(() => readlinkSync('/proc/self/ns/pid'));
  return { pid, host: os.hostname(), namespace, startTime: readProcStat(pid)?.startTime };
}

/** The owner that a file names, unless it has died. A bare pid is one of this machine. */
export function livingOwner(file: string): Owner | undefined {
  const { host, namespace } = thisProcess();
  try {
    const stored = parseJson(readFileSync(file, 'utf8'));
    const value = typeof stored === 'number' ? { pid: stored, host, namespace } : stored;
    if (!isObject(value) || typeof value.pid !== 'number' || value.pid <= 0) return undefined;
    const owner = value as unknown as Owner;
    // A process on another machine can only be judged by whether it still touches its file.
    const lives =
      owner.host === host && owner.namespace === namespace
        ? isAlive(owner.pid, owner.startTime)
        : Date.now() - statSync(file).mtimeMs < SILENCE_MS;
    return lives ? owner : undefined;
  } catch (error) {
    ignoreAbsence(error);
    return undefined;
  }
}

/** Whether a process of this machine is running. */
export function isAlive(pid: number, startTime?: string): boolean {
  if (!(pid > 0)) return false;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (!hasCode(error, 'EPERM')) return false;
  }
  const seen = readProcStat(pid);
  return !seen || (!seen.isZombie && seen.startTime === (startTime ?? seen.startTime));
}

function readProcStat(pid: number): { isZombie: boolean; startTime?: string } | undefined {
  const stat = orUndefined(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  // The program's name comes before these fields, in parentheses, and may hold anything.
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields && { isZombie: fields[0] === 'Z', startTime: fields[19] };
}
