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
  hasSubgroups: boolean;
  /** What stands between a repository's address and a commit in the address of a file. */
  blobPath: string;
  /** The same for a request's number. */
  pullPath: string;
  /** A request's head is at `refs/<pullRefs>/<number>/head`, also when it comes from a fork. */
  pullRefs: string;
  tokenAdvice: string;
  /** The variables meant for a host. `namesAny`: the user has named a server, maybe another. */
  tokenVariables(server: {
    host: string;
    isPublic: boolean;
    isNamed: boolean;
    namesAny: boolean;
  }): string[];
  /** The names of all variables that may hold one of its tokens. No agent gets these. */
  secrets: RegExp;
  /** Prints the login that the forge's own CLI has stored. */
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
  /** Throws without access. Otherwise, what will need a person. */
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
  /** Without it, what people write on this forge reaches no agent. */
  conversation?(pull: Pull): Promise<Conversation>;
  /** `present` holds the keys that are there already, for a post that takes several requests. */
  post(pull: Pull, post: Post, present: ReadonlySet<string>): Promise<void>;
  /** Dismisses a review, or resolves a thread. */
  retire(pull: Pull, posted: Posted): Promise<void>;
  /** For a forge on which approving is apart from reviewing: who should approve now, by token. */
  setApprovals?(pull: Pull, approves: ReadonlyMap<string, boolean>): Promise<void>;
  /** Merges only what any member could, even with an admin's token. Else it resolves to the reason. */
  merge(pull: Pull, head: string, message: string): Promise<string | Postponed | undefined>;
}

/** A merge that needs no person: the branch must take in its base, or has joined a merge queue. */
export interface Postponed {
  cause: 'behind' | 'queued';
}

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
  /** Whether the account may give the verdict in the forge's own way, or only tell of it. */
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
  /** A review that a push or Plenum has put out of force. One that a person dismissed has not lapsed. */
  hasLapsed?: boolean;
}

/** What Plenum says when it dismisses a review, and so how it knows its own dismissals. */
export const RETIRED = 'A later draft, commit or verdict has taken its place.';

export const MERGE_POLLS = 10;
export const MERGE_POLL_MS = 1500;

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

/** Asks the forge for the login behind a token only until it has answered. */
export function remembering(ask: ForgeClient['account']): ForgeClient['account'] {
  const logins = new Map<string, string>();
  return async (token) => {
    const login = logins.get(token) ?? (await ask(token));
    logins.set(token, login);
    return login;
  };
}
