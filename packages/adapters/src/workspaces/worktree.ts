import { existsSync, readFileSync, rmSync, statSync, utimesSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlenumError } from '@plenum/core';
import { agentEnvironment } from '../launchers/command/environment.js';
import { exclusively, markOwner, ownerOf } from '../system/exclusive.js';
import { orUndefined } from '../system/files.js';
import type { Repository } from '../system/git-repository.js';
import { Git, ON_ALL_CORES } from '../system/git.js';
import { replaceFile } from '../system/replace-file.js';
import { discardTree } from './discard-tree.js';
import { OWNER_FILE } from './places.js';
import { linkTo, makePrivateRepository } from './private-repository.js';
import { CLOCK_TICK_MS } from './sources.js';
import { carryOverSparse } from './sparse.js';
import { restoreSubmodules } from './submodule-checkouts.js';

/** What Plenum remembers about a worktree, in files beside it, so that it outlasts a crash. */
export const NOTES = ['ready', 'veil', 'checking', 'prepared', 'isolated'] as const;
type Note = (typeof NOTES)[number];

/** About 2,000 files. */
const LARGE_INDEX_BYTES = 200_000;

/** How many callers in this process hold each worktree. */
const holds = new Map<string, number>();

/**
 * A git worktree of Plenum's own, outside the project. Only `git worktree list` keeps track of
 * them.
 */
export class Worktree {
  readonly git: Git;
  /** The project's folder in it. */
  readonly projectDir: string;
  /**
   * The repository to commit through. It has no tokens, since its hooks may run an agent's code.
   */
  readonly forCommits: Repository;
  /** The git directory that agents, checks and `setup` get in place of the user's. */
  readonly privateDir: string;
  readonly #holder: string;

  constructor(
    readonly repository: Repository,
    readonly dir: string,
    readonly branch: string | undefined,
  ) {
    this.git = repository.git.at(dir);
    this.projectDir = join(dir, repository.prefix).replace(/\/$/, '');
    this.forCommits = { ...repository, git: new Git(dir, agentEnvironment(this.git.env)) };
    this.#holder = dirname(dir);
    this.privateDir = join(this.#holder, '.private');
  }

  /** Whether it was checked out in full and is still there. */
  get isWhole(): boolean {
    return this.recall('ready') !== undefined && existsSync(this.dir);
  }

  get isInUse(): boolean {
    return holds.has(this.dir) || ownerOf(join(this.#holder, OWNER_FILE)) === 'another process';
  }

  /** Keeps other processes from removing it as a leftover, until `disown` or this one's end. */
  own(): void {
    const owner = join(this.#holder, OWNER_FILE);
    if (ownerOf(owner) !== 'this process') markOwner(owner);
  }

  disown(): void {
    const owner = join(this.#holder, OWNER_FILE);
    if (!holds.has(this.dir) && ownerOf(owner) === 'this process') rmSync(owner, { force: true });
  }

  /** Keeps this process too from removing it, until the returned function is called. */
  hold(): () => void {
    this.own();
    holds.set(this.dir, (holds.get(this.dir) ?? 0) + 1);
    return () => {
      const left = (holds.get(this.dir) ?? 1) - 1;
      if (left > 0) holds.set(this.dir, left);
      else holds.delete(this.dir);
    };
  }

  /** The git directory that its `.git` file names. */
  get gitDir(): string {
    const link = readFileSync(join(this.dir, '.git'), 'utf8');
    return resolve(this.dir, link.slice('gitdir: '.length).trimEnd());
  }

  /**
   * Worktrees share their refs, stash and settings. So until `reconnect`, git in this one works on
   * a private copy of them, and only changes to the files last.
   */
  async isolate(): Promise<void> {
    await this.reconnect();
    const head = this.branch
      ? `ref: refs/heads/${this.branch}`
      : await this.git.run(['rev-parse', 'HEAD']);
    await makePrivateRepository(this.git, { gitDir: this.privateDir, head, withIndex: true });
    this.remember('isolated', this.gitDir);
    linkTo(this.dir, this.privateDir);
  }

  /** Links it to the user's repository. With no link, git would use whatever lies above it. */
  async reconnect(): Promise<void> {
    const gitDir = this.recall('isolated');
    if (gitDir !== undefined && existsSync(this.dir)) {
      await this.#bringBackWork();
      // The repository may have been moved since.
      if (existsSync(gitDir)) {
        if (this.branch) await carryOverSparse(this.forCommits.git, this.privateDir, gitDir);
        linkTo(this.dir, gitDir);
      } else rmSync(join(this.dir, '.git'), { recursive: true, force: true });
      this.forget('isolated');
    }
    if (existsSync(join(this.dir, '.git'))) return;
    await this.repository.git.attempt(['worktree', 'repair']);
    if (existsSync(join(this.dir, '.git'))) return;
    throw new PlenumError('WORKTREE_BROKEN', `${this.dir} has lost its link to the repository.`, {
      next: 'Copy out what you want to keep, delete the folder, then try again.',
    });
  }

  /**
   * Recovers the work of an agent that was stopped on another branch or commit, or with its edits
   * stashed.
   */
  async #bringBackWork(): Promise<void> {
    const { branch, privateDir } = this;
    if (branch === undefined || !existsSync(join(privateDir, 'logs'))) return;
    const { git } = this.forCommits;
    linkTo(this.dir, privateDir);
    rmSync(join(privateDir, 'index.lock'), { force: true });
    const head = await git.find(['symbolic-ref', '--quiet', 'HEAD']);
    const place = head ?? (await git.commitOf('HEAD'));
    const isUsers = place && (await this.repository.git.commitOf(place));
    if (isUsers && head !== `refs/heads/${branch}`) {
      await git.attempt(['switch', '--quiet', '--no-recurse-submodules', branch]);
    }
    const stashedOn = await git.commitOf('refs/stash^');
    if (stashedOn === undefined || stashedOn !== (await git.commitOf('HEAD'))) return;
    const isUnedited = (await git.attempt(['diff', '--quiet', 'HEAD', '--'])).ok;
    if (isUnedited) await git.attempt(['stash', 'pop', '--quiet']);
  }

  /** Checks the files out, unless that is done. */
  async fill(): Promise<void> {
    if (this.isWhole) return;
    const startedAt = Date.now();
    await this.git
      .with([ON_ALL_CORES])
      .run(['reset', '--quiet', '--hard', '--no-recurse-submodules']);
    if (existsSync(join(this.dir, '.gitmodules'))) await restoreSubmodules(this);
    const index = join(this.gitDir, 'index');
    if (statSync(index).size >= LARGE_INDEX_BYTES) await outwaitSecond(Date.now() - startedAt);
    this.remember('ready');
    // No file has been edited yet, so the index may be dated now, which makes git trust them all.
    // That only saves time, and some mounts refuse it.
    const now = new Date(this.timeOf('ready'));
    orUndefined(() => utimesSync(index, now, now));
  }

  recall(note: Note): string | undefined {
    const file = join(this.#holder, note);
    return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
  }

  /** When a note was last written, by the file system's clock. */
  timeOf(note: Note): number {
    return statSync(join(this.#holder, note)).mtimeMs;
  }

  remember(note: Note, text = ''): void {
    replaceFile(join(this.#holder, note), text);
  }

  forget(note: Note): void {
    rmSync(join(this.#holder, note), { force: true });
  }

  async remove(): Promise<void> {
    // A crash from here on must not leave something that looks like deleted files.
    this.forget('ready');
    if (existsSync(this.#holder)) await discardTree(this.#holder);
    await runWorktreeCommand(this.repository, [
      'worktree',
      'remove',
      '--force',
      '--force',
      this.dir,
    ]);
  }
}

/**
 * git trusts no file from the same second as its index, and reads all of those again in each
 * command. That costs about twice what writing them did, so it can be quicker to let the second end.
 */
async function outwaitSecond(checkoutMs: number): Promise<void> {
  const elapsed = Date.now() % 1000;
  const left = 1000 - elapsed + CLOCK_TICK_MS;
  if (left < 2 * Math.min(checkoutMs, elapsed)) await sleep(left);
}

/**
 * Runs `git worktree` commands one at a time: git fails on a worktree that is being added or
 * removed.
 */
export function runWorktreeCommand(
  { git, gitDir }: Repository,
  args: string[],
  must = false,
): Promise<string> {
  return exclusively(`${gitDir}/worktrees`, async () => {
    const { ok, text } = await git.attempt(args);
    return ok || !must ? text : git.run(args);
  });
}
