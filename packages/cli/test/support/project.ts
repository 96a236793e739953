import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll } from '@jest/globals';
import { main } from '../../src/shell/main.js';

export const BIN = fileURLToPath(new URL('../../../../dist/bin.js', import.meta.url));

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
  /** Each line of stdout, parsed. */
  readonly events: Record<string, unknown>[];
  /** All of stdout, parsed. */
  json<TValue = Record<string, unknown>>(): TValue;
}

export interface RunOptions {
  stdin?: string | Uint8Array;
  env?: Record<string, string | undefined>;
  /** Relative to the project. */
  cwd?: string;
}

const made: string[] = [];
afterAll(() => {
  for (const dir of made) fs.rmSync(dir, { recursive: true, force: true });
});

/** A scratch project with a HOME, a PARLEY_HOME and a PATH of its own: node, git and sh only. */
export function scratchProject({ files = {} as Record<string, string>, git: inGit = true } = {}) {
  const base = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'plenum-test-')));
  made.push(base);
  const [root, home, bin, tmp] = ['project', 'home', 'bin', 'tmp'].map((name) => {
    fs.mkdirSync(path.join(base, name));
    return path.join(base, name);
  }) as [string, string, string, string];
  fs.symlinkSync(process.execPath, path.join(bin, 'node'));
  for (const name of ['git', 'sh']) fs.symlinkSync(located(name), path.join(bin, name));

  const parleyHome = path.join(home, '.parley');
  const env = {
    PATH: bin,
    HOME: home,
    PARLEY_HOME: parleyHome,
    TMPDIR: tmp,
    GIT_CONFIG_NOSYSTEM: '1',
  };
  const write = (name: string, content: string | Uint8Array): string => {
    const file = path.resolve(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  };
  const read = (name: string): string => fs.readFileSync(path.resolve(root, name), 'utf8');
  const git = (...args: string[]): string =>
    execFileSync('git', args, { cwd: root, env, encoding: 'utf8' }).trim();
  const hostOf = (options: RunOptions) => ({
    cwd: path.resolve(root, options.cwd ?? '.'),
    env: { ...env, ...options.env },
  });

  for (const [name, content] of Object.entries(files)) write(name, content);
  if (inGit) {
    write(path.join(home, '.gitconfig'), '[user]\nname = Test\nemail = test@example.invalid\n');
    git('init', '--quiet', '--initial-branch=main');
    git('add', '--all');
    git('commit', '--quiet', '--allow-empty', '--message=Start');
  }

  /** Puts a Node program (CommonJS) on the project's PATH. */
  const program = (name: string, source: string): string => {
    const file = write(path.join(bin, name), `#!${process.execPath}\n${source}`);
    fs.chmodSync(file, 0o755);
    return file;
  };

  /** Adds scripted agents to the roster. Their source sees `fs`, `turn` and `prompt`. */
  const agents = (sources: Record<string, string>): void => {
    const preamble = `const fs = require('node:fs');
      const turn = JSON.parse(fs.readFileSync(process.env.PLENUM_TURN, 'utf8'));
      const prompt = fs.readFileSync(0, 'utf8');
      if (turn.kind === 'ping') { console.log('PONG'); process.exit(); }\n`;
    const tables = Object.entries(sources).map(([id, source]) => {
      const command = JSON.stringify(program(`scripted-${id}`, preamble + source));
      return `[agents.scripted-${id}]\ncommand = ${command}\nprompt_mode = "stdin"\n[roster.${id}]\nadapter = "scripted-${id}"\n`;
    });
    write(path.join(parleyHome, 'agents.toml'), tables.join('\n'));
  };

  /** Runs a command line in this process, from the source. Prefer it: it is much faster. */
  const plenum = async (args: string[], options: RunOptions = {}): Promise<Ran> => {
    const [stdout, stderr] = [new PassThrough(), new PassThrough()];
    const output = Promise.all([text(stdout), text(stderr)]);
    const stdin = Readable.from([Buffer.from(options.stdin ?? '')]);
    const { signal } = new AbortController();
    const code = await main(args, { ...hostOf(options), bin: BIN, stdin, stdout, stderr, signal });
    stdout.end();
    stderr.end();
    return ran(code, ...(await output));
  };

  /** Starts the built `dist/bin.js` as a process of its own. */
  const start = (
    args: string[],
    options: RunOptions = {},
  ): { child: ChildProcess; done: Promise<Ran> } => {
    const child = spawn(process.execPath, [BIN, ...args], hostOf(options));
    const output = { stdout: '', stderr: '' };
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => (output.stdout += chunk));
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => (output.stderr += chunk));
    child.stdin.on('error', () => undefined).end(options.stdin);
    const done = new Promise<Ran>((resolve) => {
      child.on('close', (code) => resolve(ran(code, output.stdout, output.stderr)));
    });
    return { child, done };
  };

  return { root, home, bin, tmp, env, write, read, git, program, agents, plenum, start };
}

export type Project = ReturnType<typeof scratchProject>;

/** Resolves once the condition holds. The test's own timeout is the only limit. */
export async function until(condition: () => boolean | Promise<boolean>): Promise<void> {
  while (!(await condition())) await new Promise((resolve) => setTimeout(resolve, 20));
}

function ran(code: number | null, stdout: string, stderr: string): Ran {
  const result = { code, stdout, stderr, json: () => JSON.parse(stdout) };
  const events = () =>
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return Object.defineProperty(result, 'events', { get: events }) as Ran;
}

function located(name: string): string {
  const candidates = (process.env.PATH ?? '')
    .split(path.delimiter)
    .map((dir) => path.join(dir, name));
  const found = candidates.find((file) => fs.existsSync(file));
  if (!found) throw new Error(`The tests need ${name} on PATH.`);
  return found;
}
