import type { Codebase, CodeBranch, CommitMessage, NamedCheck } from '../../engine/codebase.js';
import type { Workspace } from '../../engine/workspace.js';
import { hostOf, need, type Host, type RunPlace } from '../../runtime/host.js';
import { invalidOption, type RunOptions } from '../../runtime/options.js';
import { placeInMemory } from '../../runtime/places.js';
import type { DeckOptions } from './options.js';
import { inProject, PROMPT } from './paths.js';
import type { DeckFiles, ParleyPorts, Transport } from './ports.js';

/** A host that can run Parley. */
export interface DeckHost extends Host {
  readonly decks?: Decks;
}

/** What a host provides for Parley. `root` is the project's folder. */
export interface Decks {
  /** The transport that the deck's COOPERATION.md names. */
  transport(root: string, options: DeckOptions): Transport;
  codebase(root: string, options: DeckOptions): Codebase;
  place(root: string, slug: string, options: RunOptions): RunPlace;
  /**
   * Moves aside the run folder that a deleted idea of the same name left behind. Needs the lock.
   */
  retire(dir: string): Promise<void>;
  /** The few files that show whether an idea on local-dir is closed. */
  closingFiles(root: string, slug: string): DeckFiles | undefined;
  merge(root: string, request: MergeRequest, options: DeckOptions): Promise<MergedIdea>;
}

/** What `mergeIdea` did. */
export interface MergedIdea {
  slug: string;
  /** The current branch. `null` on a detached `HEAD`. */
  into: string | null;
  /** The new commit. `null` if the branch had all of the idea already. */
  commit: string | null;
  /** The idea's local branches, which are kept. */
  branches: string[];
}

/** What the host is asked to merge, once the idea is verified. */
export interface MergeRequest extends CommitMessage {
  squash?: boolean;
  message?: string;
  branch: CodeBranch;
  /** Absent if the idea ended with its design. */
  reviewed?: { commit: string; base: string | undefined };
}

export interface IdeaPorts extends ParleyPorts {
  /** What the idea is run with. */
  readonly options: DeckOptions;
  /**
   * Who updates the forge: Plenum, or a person if there is no token. Set while the lock is held.
   */
  mirroring?: 'by Plenum' | 'by hand';
  /** The idea is being run or resumed. Answering or abandoning it runs none of its commands. */
  isRunning?: boolean;
}

export function decksOf(options: DeckOptions): Decks {
  return need<DeckHost, 'decks'>(hostOf(options), 'decks', 'Parley');
}

/** A path in the project, which is `cwd`. */
export function inRoot(options: DeckOptions, ...path: string[]): string {
  if (options.cwd !== undefined)
    return need(hostOf(options), 'files', 'Parley').resolve(options.cwd, ...path);
  throw invalidOption(
    'A Parley idea lives in a project.',
    'Pass cwd, or a transport and a codebase of your own.',
  );
}

export function transportOf(options: DeckOptions): Transport {
  const decks = decksOf(options);
  return options.transport ?? decks.transport(inRoot(options), options);
}

export function portsOf(slug: string, options: DeckOptions): IdeaPorts {
  const transport = transportOf(options);
  const codebase = options.codebase ?? decksOf(options).codebase(inRoot(options), options);
  return { slug, transport, codebase, options };
}

export function placeOf(slug: string, options: DeckOptions & RunOptions): RunPlace {
  return options.cwd === undefined
    ? placeInMemory(options)
    : decksOf(options).place(inRoot(options), slug, options);
}

interface Commands {
  setup?: string;
  checks?: readonly NamedCheck[];
}

/** The commands of an idea that the user must trust, each with the file that has it. */
export function commandsOf(slug: string, { setup, checks = [] }: Commands) {
  const commands = [setup, ...checks.map(({ command }) => command)];
  return commands.flatMap((command) =>
    command ? { source: inProject(slug, PROMPT), command } : [],
  );
}

/**
 * Builds an idea's ports and workspace. The deck can change during a run, so both ask `trust` just
 * before each command starts.
 */
export function connect(slug: string, options: DeckOptions) {
  const { codebase, ...ports } = portsOf(slug, options);
  const root = options.cwd === undefined ? undefined : inRoot(options);
  const workspace =
    options.workspace ?? need(hostOf(options), 'projects', 'Parley').workspace(root, options, null);

  async function ask(about: Commands): Promise<void> {
    const commands = commandsOf(slug, about);
    if (commands.length > 0) await options.trust?.(commands);
  }
  const runChecks: Codebase['runChecks'] = async (request) => {
    await ask(request);
    return codebase.runChecks(request);
  };
  const lend: Workspace['lend'] = async (agent, view) => {
    await ask(view);
    return workspace.lend(agent, view);
  };
  return {
    ports: { ...ports, codebase: overriding(codebase, { runChecks }) },
    workspace: overriding(workspace, { lend }),
  };
}

/** A port may be an instance of a class, whose methods a spread would lose. */
function overriding<TPort extends object>(port: TPort, methods: Partial<TPort>): TPort {
  return new Proxy(port, {
    get(target, name) {
      const value: unknown = Reflect.get(Object.hasOwn(methods, name) ? methods : target, name);
      return typeof value === 'function' ? (value.bind(target) as unknown) : value;
    },
  });
}
