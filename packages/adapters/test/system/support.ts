import { execFileSync } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll } from '@jest/globals';

export const SYSTEM_ENV = { PATH: '/usr/bin:/bin' };

const folders: string[] = [];
afterAll(() => folders.forEach((dir) => rmSync(dir, { recursive: true, force: true })));

export function scratchFolder(): string {
  const dir = realpathSync(mkdtempSync(path.join(tmpdir(), 'plenum test é-')));
  folders.push(dir);
  return dir;
}

/** Resolves once the process has ended. A survivor runs the test into its timeout. */
export async function gone(pid: number): Promise<void> {
  if (!(pid > 1)) throw new Error(`${pid} is no process id.`);
  while (isRunning(pid)) await sleep(20);
}

function isRunning(pid: number): boolean {
  const table = execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' });
  // In a container nobody may be there to collect a dead orphan.
  return new RegExp(`^\\s*${pid}\\s+[^Z\\s]`, 'm').test(table);
}
