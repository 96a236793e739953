import { spawn } from 'node:child_process';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlenumError } from '@plenum/core';
import { decodeNames, encodeNames, globOf } from './file-names.js';
import type { Env } from './process.js';

export type { Env };

export interface GitOptions {
  /** A long input may come in pieces, which are made only as git reads them. */
  input?: string | (() => Iterable<string>);
  /** Takes standard output as it comes, in place of the result. */
  onOutput?: (chunk: Buffer) => void;
  env?: Env;
  /** For a command that reaches a remote: it gets no terminal to ask on, and this long to end. */
  remoteTimeoutMs?: number;
}

export interface GitResult {
  ok: boolean;
  exitCode: number | null;
  bytes: Buffer;
  /** Standard output, less its last line break. */
  text: string;
  /** What git and its hooks said, on either stream. */
  said: string;
}

/** Set when Plenum itself runs in a hook or an alias. They would aim git at another repository. */
const INHERITED =
  /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|\w+_PATHSPECS)$/;

const LOCK_WAITS_MS = [25, 50, 100, 200, 400, 800, 1400];
const LOCKED = /Unable to create '(.{1,4096}?\.lock)': File exists|cannot lock ref '\S+': is at/;

const UNATTENDED = {
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  GIT_EDITOR: 'true',
  // A query must not take the index lock from under the user.
  GIT_OPTIONAL_LOCKS: '0',
  // Some failures are told apart by their wording.
  LANGUAGE: 'en',
};

/** Runs git in one directory. It never prompts. */
export class Git {
  constructor(
    readonly dir: string,
    readonly env: Env,
    private readonly settings: readonly string[] = [],
    private readonly variables: Env = {},
  ) {}

  /** git in another directory, without what `with` added. */
  at(dir: string): Git {
    return new Git(dir, this.env);
  }

  /** git with these settings, as in `git -c`, and these variables on every command. */
  with(settings: readonly string[], variables?: Env): Git {
    const { dir, env } = this;
    return new Git(dir, env, [...this.settings, ...settings], { ...this.variables, ...variables });
  }

  /** Runs git, and resolves to the result even if it exits with an error. */
  attempt(args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
    const { input = '', onOutput, remoteTimeoutMs } = options;
    const env = {
      ...withoutGitLocation(this.env),
      ...UNATTENDED,
      ...this.variables,
      ...options.env,
    };
    const all = [...this.settings.flatMap((setting) => ['-c', setting]), ...args];
    const takesPaths = args.includes('-z') || args.includes('--pathspec-file-nul');
    const detached = remoteTimeoutMs !== undefined;
    return new Promise((resolve, reject) => {
      const child = spawn('git', all, { cwd: this.dir, env, detached, timeout: remoteTimeoutMs });
      const stdout: Buffer[] = [];
      const stderr: Buffer[] = [];
      child.stdout.on('data', onOutput ?? ((chunk: Buffer) => stdout.push(chunk)));
      child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
      const encode = (text: string) => (takesPaths ? encodeNames(text) : text);
      child.stdin.on('error', () => undefined);
      if (typeof input === 'string') child.stdin.end(input ? encode(input) : undefined);
      else Readable.from(mapped(input(), encode)).pipe(child.stdin);
      child.on('error', (cause) => reject(notStarted(this.dir, cause)));
      child.on('exit', (_code, signal) => {
        // A helper of a killed git may hold the pipes open.
        if (signal) for (const stream of [child.stdout, child.stderr]) stream.destroy();
      });
      child.on('close', (code, signal) => {
        if (signal) stderr.push(Buffer.from(`\ngit was stopped by ${signal}.`));
        resolve(resultOf(code, Buffer.concat(stdout), Buffer.concat(stderr)));
      });
    });
  }

  /**
   * Like `attempt`, but retries while an editor or another git holds a lock. It never removes the
   * lock.
   */
  async patiently(args: readonly string[], options?: GitOptions): Promise<GitResult> {
    for (let tries = 0; ; tries++) {
      const result = await this.attempt(args, options);
      const locked = result.ok ? null : LOCKED.exec(result.said);
      if (!locked) return result;
      const wait = LOCK_WAITS_MS[tries];
      if (wait === undefined) {
        throw new PlenumError('GIT_LOCKED', `Another git process holds ${locked[1] ?? 'HEAD'}.`, {
          next: 'Let it end, or delete that file if no git is running, then try again.',
        });
      }
      await sleep(wait);
    }
  }

  async run(args: readonly string[], options?: GitOptions): Promise<string> {
    const result = await this.patiently(args, options);
    if (result.ok) return args.includes('-z') ? decodeNames(result.bytes) : result.text;
    const { said } = result;
    const verb = args.find((arg) => /^[a-z-]+$/.test(arg) && !arg.startsWith('-')) ?? '';
    throw new PlenumError('GIT_FAILED', `git ${verb} failed in ${this.dir}: ${said}`, {
      next: 'Mend what git reports, then try again.',
    });
  }

  /** The output of a query, or `undefined` if it fails or finds nothing. */
  async find(args: readonly string[]): Promise<string | undefined> {
    const { ok, text } = await this.attempt(args);
    return ok && text !== '' ? text : undefined;
  }

  /** The entries that a command with `-z` prints. */
  async list(args: readonly string[], options?: GitOptions): Promise<string[]> {
    return (await this.run(args, options)).split('\0').filter(Boolean);
  }

  /** Like `list`, for the files of a large project: it holds no entry after `visit` has seen it. */
  async each(args: readonly string[], visit: (entry: string) => void): Promise<void> {
    let rest: Buffer = Buffer.alloc(0);
    const failures: unknown[] = [];
    function onOutput(chunk: Buffer): void {
      const bytes = Buffer.concat([rest, chunk]);
      const end = bytes.lastIndexOf(0);
      rest = bytes.subarray(end + 1);
      if (end < 0 || failures.length > 0) return;
      try {
        for (const entry of decodeNames(bytes.subarray(0, end)).split('\0')) visit(entry);
      } catch (error) {
        failures.push(error);
      }
    }
    await this.run(args, { onOutput });
    if (failures.length > 0) throw failures[0];
  }

  /** Runs a command that reads paths from its input, unless there are none. */
  async feed(args: readonly string[], paths: readonly string[], env?: Env): Promise<void> {
    if (paths.length > 0)
      await this.run([...args, '-z', '--stdin'], { input: paths.join('\0'), env });
  }

  /** The full id of a commit, or `undefined` if the repository does not know it. */
  async commitOf(revision: string | undefined): Promise<string | undefined> {
    if (revision === undefined) return undefined;
    return this.find(['rev-parse', '--verify', '-q', '--end-of-options', `${revision}^{commit}`]);
  }

  /** The lines that `rev-list` prints. */
  async commits(range: string[], pathspecs: string[] = []): Promise<string[]> {
    return (await this.run(['rev-list', ...range, '--', ...pathspecs])).split('\n').filter(Boolean);
  }

  /** The first line that `rev-list` prints, or `undefined` if there is none or git fails. */
  lastCommit(range: string[], pathspecs: string[] = []): Promise<string | undefined> {
    return this.find(['rev-list', '-1', ...range, '--', ...pathspecs]);
  }

  changedPaths(from: string, to: string): Promise<string[]> {
    return this.list([...DIFF_TREES, '--name-only', '-z', from, to, '--']);
  }

  async isAncestor(ancestor: string, descendant: string): Promise<boolean> {
    return (await this.attempt(['merge-base', '--is-ancestor', ancestor, descendant])).ok;
  }
}

/** A path as a literal pathspec. `GIT_LITERAL_PATHSPECS` would leak into the user's hooks. */
export function literal(path: string): string {
  // An argument must be UTF-8, so any other name is matched with a glob.
  return encodeNames(path) === path ? `:(literal)${path}` : `:(glob)${globOf(path)}`;
}

/** Arguments and input that hand a command any number of paths. */
export function onPaths(
  args: readonly string[],
  paths: readonly string[],
  env?: Env,
): [string[], GitOptions] {
  const input = paths.map((path) => `:(literal)${path}`).join('\0');
  return [[...args, '--pathspec-from-file=-', '--pathspec-file-nul'], { input, env }];
}

function* mapped<T>(pieces: Iterable<string>, change: (piece: string) => T): Generator<T> {
  for (const piece of pieces) yield change(piece);
}

function withoutGitLocation(env: Env): Env {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !INHERITED.test(name)));
}

function resultOf(exitCode: number | null, bytes: Buffer, stderr: Buffer): GitResult {
  return {
    ok: exitCode === 0,
    exitCode,
    bytes,
    get text() {
      return bytes.toString().replace(/\n$/, '');
    },
    get said() {
      return `${bytes.toString()}${stderr.toString()}`.trim();
    },
  };
}

function notStarted(dir: string, cause: Error): PlenumError {
  return new PlenumError('GIT_MISSING', `git could not start in ${dir}: ${cause.message}`, {
    next: 'Install git and put it on PATH.',
    cause,
  });
}

/** Compares two trees in full: `ignore = all` in `.gitmodules` would hide a submodule's change. */
export const DIFF_TREES = ['diff-tree', '-r', '--ignore-submodules=none'] as const;

/** The setting that has git write the files of a large checkout with a process for each core. */
export const ON_ALL_CORES = 'checkout.workers=0';

export const FETCH_QUIETLY = [
  '--quiet',
  '--no-tags',
  '--no-write-fetch-head',
  '--no-recurse-submodules',
];
