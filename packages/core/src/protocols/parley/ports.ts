import type { Codebase } from '../../engine/codebase.js';
import type { Forge, IdeaStage } from './forge.js';

/** What a deck's `Transport:` line calls it: `local-dir`, or the name that a forge gives. */
export type TransportName = string;

/** The port that reads a deck and publishes to it. Paths are relative to the deck and use `/`. */
export interface Transport<TName extends TransportName = TransportName> {
  readonly name: TName;
  /** The slugs of the deck's ideas, sorted. */
  listIdeas(): Promise<string[]>;
  /** For a listed idea that the checkout lacks: the few files that show whether it is closed. */
  closingFiles?(slug: string): Promise<DeckFiles | undefined>;
  /** Opens the cache that this version of the program keeps for `deckStatus`, if there can be one. */
  statusCache?(version: string): Promise<StatusCache | undefined>;
  /** Reads the deck's files for one idea. It changes nothing and runs no command from the deck. */
  read(slug: string): Promise<DeckFiles>;
  /** Gets ready to publish, and finishes a publication that a crash cut short. Needs the lock. */
  open(slug: string): Promise<void>;
  /** Writes and commits one publication: all of it or, until the next `open`, none. */
  publish(publication: Publication): Promise<void>;
  /** Releases whatever `open` acquired. */
  close(slug: string): Promise<void>;
  /** The committed versions of one of an idea's files, oldest first. Absent with no history. */
  history?(slug: string, path: string): Promise<PastVersion[]>;
  /** The branch that a new idea's record would be committed to. The idea keeps it. */
  recordBranch?(): Promise<string | undefined>;
  /** Present where `record: 'branch'` is possible. Throws if this new idea cannot have it. */
  checkOwnBranch?(slug: string): Promise<void>;
  /** The commit for the idea's code to start from. Throws if the record cannot be written now. */
  baseOf?(slug: string): Promise<string | undefined>;
  /** Present where ideas are pull requests. */
  readonly forge?: Forge;
}

export interface DeckFiles {
  /**
   * `COOPERATION.md`, `meta/protocol-changelog.md`, the files under `ideas/<slug>/` and the notes
   * directly in `inbox/`, decoded, with LF line endings.
   */
  texts: ReadonlyMap<string, string>;
  /** Files in those places that are links, binary or too large, each with the reason. */
  unreadable: ReadonlyMap<string, string>;
  /** On a forge: whether the base branch has all of the idea, whoever merged it and however. */
  merged?: boolean;
  /** On a forge: the commit that has these files, while the checkout does not. */
  commit?: string;
  /** With `record: 'branch'`: the branch that has these files, while the checkout does not. */
  branch?: string;
  /** The commit at which agents should see the project, while the user is on some other branch. */
  projectAt?: string;
}

/** The status that was last worked out for each idea. */
export interface StatusCache {
  /** What `read` gave before, if the idea's files and journal are unchanged. Otherwise calls it. */
  get<TStatus>(
    slug: string,
    read: () => Promise<{ status: TStatus; files: DeckFiles }>,
  ): Promise<TStatus>;
  /** Stores what is new, and forgets every idea but these. It never throws. */
  save(slugs: readonly string[]): void;
}

export interface PastVersion {
  commit: string;
  /** Empty if the commit deleted the file. */
  text: string;
}

export interface Publication {
  slug: string;
  /** Which half of the idea this belongs to. A forge keeps each on a branch of its own. */
  stage: IdeaStage;
  /** An agent's id, or `plenum`. The user is always the committer. */
  author: string;
  /** The commit's subject is `[<author>] <slug>: <description>`. */
  description: string;
  /** Applied before `writes`. A move never replaces a file. */
  moves?: readonly { from: string; to: string }[];
  /** A file that is there keeps its encoding and line endings. */
  writes: Readonly<Record<string, string>>;
  /** This opens the idea. If it is refused, nothing of it may remain. */
  opening?: boolean;
}

/** What the Parley protocol needs from outside, for one idea. */
export interface ParleyPorts {
  slug: string;
  transport: Transport;
  codebase: Codebase;
}
