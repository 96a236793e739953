import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterEach, expect } from '@jest/globals';
import { buildSync } from 'esbuild';
import { BIN, scratchProject } from '../../../packages/cli/test/support/project.js';

export const MIB = 2 ** 20;
/** Every process under test gets this much heap, and dies if it wants more. */
const HEAP_MIB = 160;

export const beside = (file: string): string => fileURLToPath(new URL(file, import.meta.url));

const REPLIES = buildSync({
  entryPoints: [beside('../../../packages/adapters/src/testing/parley-replies.ts')],
  bundle: true,
  write: false,
  format: 'esm',
}).outputFiles[0].text;

export interface Call {
  agent: string;
  kind: string;
  attempt: number;
  problems: string[];
  slug?: string;
}

interface StartOptions {
  cwd?: string;
  stdin?: string | Uint8Array;
  /** A program to start in place of the built CLI. */
  program?: string;
}

/** Ends what a failed test left running. */
const cleanUps: (() => void)[] = [];
afterEach(() => cleanUps.splice(0).forEach((cleanUp) => cleanUp()));

/** A scratch project whose agents are programs of `agents/`, each given as its name and arguments. */
export function stage(
  cast: Record<string, string>,
  timeoutsMs: Partial<Record<string, number>> = {},
) {
  const project = scratchProject({ files: { 'app.js': 'one\n' } });
  const inHome = (name: string) => path.join(project.home, name);
  const linesOf = (name: string) =>
    (fs.existsSync(inHome(name)) ? project.read(inHome(name)) : '').split('\n').slice(0, -1);

  project.write(inHome('replies.mjs'), REPLIES);
  const tables = Object.entries(cast).map(([id, line]) => {
    const [name, ...args] = line.split(' ');
    const launch = JSON.stringify([beside(`../agents/${name}.mjs`), ...args]);
    const timeout = id in timeoutsMs ? `timeout_ms = ${timeoutsMs[id]}\n` : '';
    return `[agents.scripted-${id}]\ncommand = "node"\nheadless_args = ${launch}\nprompt_mode = "stdin"\n${timeout}[roster.${id}]\nadapter = "scripted-${id}"\n`;
  });
  project.write(inHome('.parley/agents.toml'), tables.join('\n'));

  /** Starts the built CLI in a process group of its own, as a shell would. */
  function start(args: string[], { cwd = project.root, stdin, program = BIN }: StartOptions = {}) {
    const capped = [`--max-old-space-size=${HEAP_MIB}`, '--require', beside('peak-memory.cjs')];
    const options = { cwd, env: project.env, detached: true };
    const child = spawn(process.execPath, [...capped, program, ...args], options);
    cleanUps.push(() => child.kill('SIGKILL'));
    child.stdin.on('error', () => undefined).end(stdin);
    const ended = new Promise<number | null>((resolve) => child.on('close', resolve));
    const done = Promise.all([ended, text(child.stdout), text(child.stderr)]).then(resultOf);
    return { pid: child.pid as number, done };
  }

  /** Runs a command with `--json`, and shows what it said if it does not end with `code`. */
  async function plenum(code: number, args: string[], options?: StartOptions) {
    const ran = await start([...args, '--json'], options).done;
    const said = `${ran.stdout.slice(-1500)}${ran.stderr.slice(-1500)}`;
    expect(ran.code === code ? code : `${ran.code}: ${said}`).toBe(code);
    return ran;
  }

  const pids = () => linesOf('pids').map(Number);
  const survivors = () => pids().filter(isAlive);
  cleanUps.push(() => survivors().forEach((pid) => process.kill(pid, 'SIGKILL')));
  return {
    ...project,
    start,
    plenum,
    pids,
    survivors,
    mend: () => project.write(inHome('mended'), ''),
    peakMib: () => Number(project.read(inHome('peak'))),
    calls: (where: Partial<Call> = {}) =>
      linesOf('calls')
        .map((line) => JSON.parse(line) as Call)
        .filter((call) => Object.entries(where).every(([key, it]) => call[key as 'kind'] === it)),
  };
}

export type Stage = ReturnType<typeof stage>;

/** Opens an idea that asks nobody, and ends with its signed design. */
export function design(slug: string, task = 'Tidy up'): string[] {
  return ['run', task, '--slug', slug, '--track=fast', '--until=final', '--drafter=a', '--yes'];
}

/** Opens an idea that goes through Phases 0 to 8, with a check that only its own code passes. */
export function wholeIdea(slug: string): string[] {
  const checks = `test -f '${slug} café.txt'`;
  return ['run', `Build ${slug}`, '--slug', slug, '--drafter=a', '--checks', checks, '--yes'];
}

function resultOf([code, stdout, stderr]: [number | null, string, string]) {
  const lines = () =>
    stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line) as Record<string, unknown>);
  const events = (name: string) => lines().filter(({ event }) => event === name);
  return { code, stdout, stderr, events, last: () => lines().at(-1) };
}

/** A dead process stays listed until it is reaped, which a container's first process may never do. */
function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !fs.existsSync('/proc') || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
