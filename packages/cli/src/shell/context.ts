import fs from 'node:fs';
import path from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { DECK_DIR, UsageError, type AnyProtocol, type Environment } from '@plenum/adapters/library';
import type { Command } from 'commander';
import type { AnyStateMachine } from 'xstate';
import { formatTable } from '../views/format.js';
import { printable, printableJson } from '../views/printable.js';

/** All that the CLI takes from its process. */
export interface Host {
  cwd: string;
  env: Environment;
  /** The path of the `plenum` program. */
  bin: string;
  stdin: Readable & { isTTY?: boolean };
  stdout: Writable & { isTTY?: boolean; columns?: number };
  stderr: Writable & { isTTY?: boolean; columns?: number; rows?: number };
  /** Aborts on SIGINT and SIGTERM, with the signal's name as its reason. */
  signal: AbortSignal;
}

export interface GlobalFlags {
  dir?: string;
  json?: boolean;
  yes?: boolean;
  debug?: boolean;
  args?: readonly string[];
}

/** The exit code of a run that waits, and can be resumed. */
export const PAUSED = 3;

/** The whole program, with the flags of one verb loaded. */
export type LoadProgram = (verb?: string) => Promise<Command>;

export type NamedProtocol = AnyProtocol & { machine: AnyStateMachine };

export type Context = ReturnType<typeof createContext>;

export function createContext(host: Host, flags: GlobalFlags) {
  const { stdin, stdout, stderr } = host;
  return {
    ...host,
    /** `PLENUM_BIN` lets an agent reach this very program with `submit`, even if it is not on PATH. */
    env: { ...host.env, PLENUM_BIN: host.bin } as Environment,
    /** The project. Paths that the user types are relative to `cwd`, not to this. */
    root: flags.dir === undefined ? nearestProject(host.cwd) : namedProject(host.cwd, flags.dir),
    /** The command line, as the user typed it. */
    args: flags.args ?? [],
    /** The user's own protocols, loaded by `--protocol`. */
    protocols: [] as NamedProtocol[],
    /** The files that `--protocol` named, as the user typed them. */
    modules: [] as string[],
    /** A command whose default is JSON sets this, so that its errors are JSON too. */
    json: flags.json === true,
    yes: flags.yes === true,
    debug: flags.debug === true,
    /** Whether there is a person at a terminal to ask. */
    interactive: stdin.isTTY === true && stderr.isTTY === true && flags.json !== true,
    /** Set it to end with another code than 0. To fail with a message, throw a `PlenumError`. */
    exitCode: 0,
    /** Whether the final event of `--json` has been printed. There must be only one. */
    ended: false,
    /** Warnings that were shown ahead of a run, which its progress does not repeat. */
    warned: new Set<string>(),
    /** A result, to stdout, with a newline and without control sequences. */
    print: (text: string): void => void stdout.write(`${printable(text)}\n`),
    /** One JSON value on one line, to stdout. */
    printJson: (value: unknown): void => void stdout.write(`${printableJson(value)}\n`),
    /** Progress or a diagnostic, to stderr, with a newline and without control sequences. */
    note: (text: string): void => void stderr.write(`${printable(text)}\n`),
  };
}

/** A line, the rows of a table, or nothing. */
type Part = string | readonly (readonly string[])[] | false | undefined;

/** Prints a command's result: `json` under `--json`, and otherwise the parts. */
export function show(context: Context, json: object, ...parts: Part[]): void {
  if (context.json) context.printJson(json);
  for (const part of context.json ? [] : parts) {
    if (part) context.print(typeof part === 'string' ? part : formatTable(part));
  }
}

/** How wide a result may be. A pipe has no limit. */
export function columnsOf({ stdout }: Pick<Host, 'stdout'>): number {
  return (stdout.isTTY && stdout.columns) || Infinity;
}

/** How wide progress and questions may be. */
export function noteColumnsOf({ stderr }: Pick<Host, 'stderr'>): number {
  return columnsOf({ stdout: stderr });
}

/** A path as the user would type it from where they are. */
export function shownPath({ cwd }: Pick<Host, 'cwd'>, file: string): string {
  const relative = path.relative(cwd, path.resolve(cwd, file));
  return relative === '' || relative.startsWith('..') ? file : relative;
}

function nearestProject(cwd: string): string {
  return nearestWith(cwd, DECK_DIR) ?? nearestWith(cwd, '.git') ?? cwd;
}

function nearestWith(dir: string, name: string): string | undefined {
  if (fs.existsSync(path.join(dir, name))) return dir;
  return path.dirname(dir) === dir ? undefined : nearestWith(path.dirname(dir), name);
}

function namedProject(cwd: string, dir: string): string {
  const root = path.resolve(cwd, dir);
  if (fs.existsSync(root) && fs.statSync(root).isDirectory()) return root;
  throw new UsageError('INVALID_DIR', `${root} is not a directory.`, {
    next: 'Give --dir the folder of your project.',
  });
}
