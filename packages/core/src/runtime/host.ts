import type { Codebase, NamedCheck } from '../engine/codebase.js';
import { UsageError } from '../engine/errors.js';
import type { CheckResult } from '../engine/fact.js';
import type { Agent } from '../engine/launcher.js';
import type { Workspace } from '../engine/workspace.js';
import type { LanguageModelLike } from './agent-like.js';
import type { AnyProtocol } from './define-protocol.js';
import type { Environment, RunOptions } from './options.js';
import type { RunPlace, RunStore } from './store.js';
import type { Comments, Sandbox, Subjects } from './subject.js';

export type { RunPlace };

/**
 * What differs between Node, a worker at the edge and a test. Every ability is optional: a call
 * that needs one that its host lacks is refused, by that name, before any agent is called.
 */
export interface Host {
  readonly name: string;
  /** The default of the option `env`. */
  readonly env?: Environment;
  /** Without it, a run is in memory, or in the caller's `store` or `journal`. */
  readonly directories?: Directories;
  /** Reads context and writes outputs. */
  readonly files?: Files;
  /** Lends workspaces, reads commits and runs checks. */
  readonly projects?: Projects;
  /** Freezes a change or some documents, for agents to judge. */
  readonly subjects?: Subjects;
  readonly sandbox?: Sandbox;
  readonly comments?: Comments;
  /** Makes an agent of an AI SDK language model. */
  readonly models?: (id: string, model: LanguageModelLike) => Agent;
  /** Gets each call in place of the usual loop. For a host that runs protocols in its own way. */
  takeCall?(protocol: AnyProtocol, options: RunOptions): Promise<never>;
}

/** Keeps runs in directories. */
export interface Directories {
  /** The project's own store, which is the default of the option `store`. */
  store(options: RunOptions & FileOptions): RunStore;
  /** The run in a directory that the user chose. */
  at(dir: string, options: RunOptions & FileOptions): RunPlace;
  /** What a name or a path may stand for, best guess first. A text is a possible slug. */
  candidates(reference: string, options: RunOptions): (RunPlace | string)[];
}

/** The options of a protocol that reads or writes files. Paths are relative to `cwd`. */
export interface FileOptions {
  /** Files, folders and named texts that the agents are shown whole, up to 1 MiB together; and images. */
  context?: readonly (string | NamedText | NamedImage)[];
  output?: string;
  /** Refuses any input, output or run directory outside this folder, after following links. */
  allowRoot?: string;
}

export interface NamedText {
  name: string;
  text: string;
}

export interface NamedImage {
  name: string;
  /** The bytes of a PNG, JPEG, GIF or WebP file. */
  image: Uint8Array;
}

export interface Files {
  /** An absolute path. */
  resolve(...paths: string[]): string;
  /** A path as a manifest keeps it: relative to `from` if both lie in `root`, so that it can move. */
  portable(root: string, from: string | null, file: string): string;
  /** `undefined` if there is no such file. */
  read(file: string): Promise<string | undefined>;
  /** Writes all of the text or none of it. */
  write(file: string, text: string): Promise<void>;
  /** Refuses an output that could not be written, or that would replace an input or the run. */
  checkOutput(output: string, inputs: readonly string[], runDir: string | null): void;
  checkConfined(root: string, file: string, use: 'read' | 'write'): void;
  /** The files of a path, or why each is left out. `ownFiles` are the run's, and no context. */
  readContext(
    path: string,
    options: RunOptions,
    ownFiles: readonly string[],
  ): AsyncIterable<(NamedText & { realPath: string }) | { warning: string }>;
  /** Up to `limit` bytes of a file of the context. `undefined` leaves the path to `readContext`. */
  readImage?(path: string, options: RunOptions, limit: number): Promise<NamedImage | undefined>;
}

export interface Projects {
  /** Without a root, it lends only empty directories. */
  workspace(root: string | undefined, options: RunOptions, runDir: string | null): Workspace;
  open(root: string, options: RunOptions): Project;
  /** What the project at `cwd` says of itself, in markdown. `undefined` if it is no project. */
  describe(options: RunOptions): Promise<{ text: string; warnings: string[] } | undefined>;
}

/** A project in git, as a protocol sees it. The user's checkout is only ever read. */
export interface Project {
  readonly codebase: Codebase;
  /** The commit that a branch, a tag or a short id names. */
  commitOf(revision: string): Promise<string | undefined>;
  /** Runs `setup` and then each check, in a fresh checkout of the commit. */
  runChecks(request: {
    commit: string;
    checks: readonly NamedCheck[];
    setup?: string;
  }): Promise<CheckResult[]>;
}

let defaultHost: Host = { name: 'memory' };

/** Each entry of the package names its host once, as it loads. */
export function setDefaultHost(host: Host): void {
  defaultHost = host;
}

export function hostOf({ host }: Pick<RunOptions, 'host'>): Host {
  return host ?? defaultHost;
}

export function envOf(options: Pick<RunOptions, 'env' | 'host'>): Environment {
  return options.env ?? hostOf(options).env ?? {};
}

/** Returns one of the host's abilities, or throws `HOST_LACKS`. `neededBy` starts the message. */
export function need<THost extends Host, TAbility extends keyof THost & string>(
  host: THost,
  ability: TAbility,
  neededBy: string,
): NonNullable<THost[TAbility]> {
  const found = host[ability];
  if (found) return found;
  throw new UsageError(
    'HOST_LACKS',
    `${neededBy} needs "${ability}", which the ${host.name} host lacks.`,
    {
      next: 'Do without it, run on Node, or pass a `host` that has it.',
    },
  );
}
