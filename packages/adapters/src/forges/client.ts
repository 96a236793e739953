import type { Clock, Remark, TransportName } from '@plenum/core';
import type { Address } from './address.js';
import type { Anchor, Comment, CommentClient } from './comment-client.js';
import type { Conversation } from './conversation.js';
import type { Tokens } from './tokens.js';

/** All that the rest of Plenum knows of one kind of forge. */
export interface ForgeKind<TName extends TransportName = TransportName> {
  name: string;
  transport: TName;
  /** What it calls a pull request, and how a person gives a verdict there. */
  noun: string;
  verdicts: { reserve: string; block: string };
  publicHost: RegExp;
  /** The variables by which people and CI name their own server. */
  siteVariables: string[];
  /** Whether a repository's path may have more than two parts. */
  hasSubgroups: boolean;
  /** The part of a file's URL between the repository and the commit, such as `blob`. */
  blobPath: string;
  /** The part of a request's URL between the repository and the number, such as `pull`. */
  pullPath: string;
  /** A request's head is at `refs/<pullRefs>/<number>/head`, also when it comes from a fork. */
  pullRefs: string;
  tokenAdvice: string;
  /**
   * The variables whose token may be sent to this host. `isNamed`: the user has named this server
   * in a variable. `namesAny`: the user has named some server, maybe another.
   */
  tokenVariables(server: {
    host: string;
    isPublic: boolean;
    isNamed: boolean;
    namesAny: boolean;
  }): string[];
  /** The names of all variables that may hold one of its tokens. No agent gets these. */
  secrets: RegExp;
  /** The command that prints the token stored by the forge's own CLI. */
  tokenCommand?(host: string): { command: string; args: string[] };
  /** Asks a server whether it is of this kind, where its address and refs fit another kind too. */
  runsAt?(site: string, options: Pick<ClientOptions, 'clock' | 'signal'>): Promise<boolean>;
  /** Makes that CLI replace its stored token if that has expired. */
  refreshCommand?(host: string): { command: string; args: string[]; input?: string };
  client(options: ClientOptions): Promise<ForgeClient>;
  comments(options: ClientOptions, number: number): Promise<CommentClient>;
}

/** The requests that differ between forges. It takes finished text, and decides nothing. */
export interface ForgeClient {
  /** Throws if the token lacks access. Returns notes on the steps that will need a person. */
  inspect(base: string): Promise<string[]>;
  /** The repository as the forge knows it. Without this, it is never taken for a fork. */
  repository?(): Promise<Hosted>;
  /** Whether a rule turns away commits by this author's address, on any of these branches. */
  refusesAuthor?(email: string, branches: string[]): Promise<boolean>;
  /** The login behind a token. */
  account(token: string): Promise<string>;
  /** The requests from a branch of this repository or of `fork`, in any state and into any base, newest first. */
  find(branch: string, base: string): Promise<Pull[]>;
  create(branch: string, base: string, title: string, body: string): Promise<Pull>;
  edit(pull: Pull, edit: Edit): Promise<void>;
  /** Adds people, and takes no one off. Resolves to the logins that the forge would not take. */
  involve(pull: Pull, assignees: string[], reviewers: string[]): Promise<string[]>;
  listPosts(pull: Pull): Promise<Posted[]>;
  /** What people wrote on the request. Without this method, agents never see it. */
  conversation?(pull: Pull): Promise<Conversation>;
  /** `present` holds the keys that are there already, for a post that takes several requests. */
  post(pull: Pull, post: Post, present: ReadonlySet<string>): Promise<void>;
  /** Dismisses a review, or resolves a thread. */
  retire(pull: Pull, posted: Posted): Promise<void>;
  /**
   * For a forge where an approval is separate from a review. Maps each token to whether it
   * approves.
   */
  setApprovals?(pull: Pull, approves: ReadonlyMap<string, boolean>): Promise<void>;
  /**
   * Merges only if an ordinary member could, even with an admin's token. Else resolves to the
   * reason.
   */
  merge(pull: Pull, head: string, message: string): Promise<string | Postponed | undefined>;
}

/** A merge that needs no person: the branch must take in its base, or has joined a merge queue. */
export interface Postponed {
  cause: 'behind' | 'queued';
}

/** A repository as the forge describes it. */
export interface Hosted {
  /** Its path today, after any rename or transfer. */
  path: string;
  /** The path of the repository that it is a fork of. */
  parent?: string;
  /** False only if the forge says that the token's account cannot write to it. */
  mayWrite: boolean;
}

export interface ClientOptions {
  address: Address;
  /** The path of the fork that has the branches, if they are not in the repository itself. */
  fork?: string;
  tokens: Tokens;
  clock: Clock;
  signal?: AbortSignal;
}

/** A pull request or a merge request. */
export interface Pull {
  number: number;
  /** Its name in the forge's GraphQL API. */
  nodeId?: string;
  url: string;
  state: 'open' | 'closed' | 'merged';
  isDraft: boolean;
  title: string;
  body: string;
  author: string;
  head: string;
  base: string;
  labels: string[];
  assignees: string[];
  reviewers: string[];
}

/** Only what differs is set. */
export interface Edit {
  body?: string;
  ready?: boolean;
  close?: boolean;
  addLabels: string[];
  removeLabels: string[];
}

export interface Post {
  token: string;
  verdict: Remark['verdict'];
  /**
   * Whether to post the verdict as a real approval or change request, and not as a plain comment.
   */
  isNative: boolean;
  body: string;
  /** The commit that `inline` is placed on. */
  head: string;
  inline: InlineComment[];
}

/** A finding on a line that the diff adds or shows unchanged. */
export type InlineComment = Omit<Anchor, 'head'> & { key: string; line: number; body: string };

export interface Posted extends Comment {
  /** `verdict`: a review that counts. `thread`: one that is unresolved. */
  inForce?: 'verdict' | 'thread';
  /** A push or Plenum dismissed this review, so it may be posted again. False if a person did. */
  hasLapsed?: boolean;
}

/** Plenum's reason for dismissing a review. It recognizes its own dismissals by this text. */
export const RETIRED = 'A later draft, commit or verdict has taken its place.';

const MERGE_POLLS = 10;
const MERGE_POLL_MS = 1500;

/** Reads until the forge has caught up with a push, or for 15 seconds. Resolves to the last reading. */
export async function poll<T>(
  { clock, signal }: Pick<ClientOptions, 'clock' | 'signal'>,
  read: () => Promise<T>,
  isSettled: (reading: T) => boolean | Promise<boolean>,
): Promise<T> {
  for (let polls = 1; ; polls++) {
    const reading = await read();
    if (polls >= MERGE_POLLS || (await isSettled(reading))) return reading;
    await clock.sleep(MERGE_POLL_MS, signal);
  }
}

/** An installed app's account. No person can register such a name. */
export const isApp = (login: string): boolean => login.endsWith('[bot]');

/** Caches the login behind each token. A failed lookup is not cached. */
export function remembering(ask: ForgeClient['account']): ForgeClient['account'] {
  const logins = new Map<string, string>();
  return async (token) => {
    const login = logins.get(token) ?? (await ask(token));
    logins.set(token, login);
    return login;
  };
}
