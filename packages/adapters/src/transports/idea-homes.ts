import { join } from 'node:path';
import { codeBranch, DECK_DIR, kickoffIn, PausedError, PROMPT, shellWord } from '@plenum/core';
import { lastCodeCommit } from '../deck/code-paths.js';
import { statOf, textIn } from '../system/confined.js';
import { AUTHORSHIP, isByAgent } from '../system/git-commit.js';
import { objectsAt, type GitObject } from '../system/git-objects.js';
import { currentBranch, type Repository } from '../system/git-repository.js';
import { DECK_FILE_BYTES, ideaDir } from '../deck/deck-layout.js';
import { findHome, isOver, linesOf, receiptsOnDisk, receiptsPath } from '../deck/record-home.js';
import { textsAt, type Home, type Line } from '../deck/record-home.js';

/** Finds each local-dir idea's home, the branch that it began on, and keeps its commits there. */
export class IdeaHomes {
  /** Where each idea was last found checked out. A detached `HEAD` leaves no other trace. */
  readonly #seen = new Map<string, Line>();

  constructor(private readonly repository: Repository) {}

  /** The idea's home, if that is not checked out. */
  async elsewhere(slug: string, lines?: readonly Line[]): Promise<Home | undefined> {
    const onDisk = receiptsOnDisk(this.repository, slug) ?? '';
    const [current, seen] = [await this.currentBranch(), this.#seen.get(slug)];
    if (current !== undefined && [kickoffIn(onDisk)?.branch, seen?.branch].includes(current)) {
      return undefined;
    }
    const left = seen && seen.branch === undefined ? [{ ...seen, isCheckedOut: false }] : [];
    const all = [...(lines ?? (await linesOf(this.repository))), ...left];
    const home = await findHome(this.repository, slug, all, onDisk);
    if (home?.isCheckedOut) this.#seen.set(slug, home);
    if (!home || home.isCheckedOut) return undefined;
    if (seen || this.#isOnDisk(slug)) return home;
    // An idea that is over, or was deleted and survives only on an old branch, leaves its slug
    // free.
    const isOnCode = current === codeBranch(slug, kickoffIn(home.receipts)?.branchPrefix).name;
    return isOnCode || !(home.isGuess || isOver(home.receipts)) ? home : undefined;
  }

  /** The idea's home, if the checkout lacks the idea or has an older copy. */
  async ahead(slug: string): Promise<Home | undefined> {
    const onDisk = receiptsOnDisk(this.repository, slug) ?? '';
    if (onDisk === '' ? this.#isOnDisk(slug) && !this.#seen.has(slug) : isOver(onDisk))
      return undefined;
    const home = await this.elsewhere(slug);
    return home && home.receipts !== onDisk && home.receipts.startsWith(onDisk) ? home : undefined;
  }

  /** Pauses the run unless the idea's commits would land on its own branch. */
  async requireHomeBranch(slug: string, { unlessOver = false } = {}): Promise<void> {
    const home = await this.elsewhere(slug);
    if (!home || (unlessOver && isOver(home.receipts))) return;
    const current = (await this.currentBranch()) ?? 'a detached HEAD';
    const place = home.branch ?? home.head;
    const target = home.branch === undefined ? `--detach ${place}` : shellWord(place);
    throw new PausedError(
      'WRONG_BRANCH',
      `${slug} needs the branch ${place}, and you are on ${current}.`,
      {
        next: `Run \`git switch ${target}\`. Every accepted turn is saved.`,
      },
    );
  }

  /** The ideas that the checkout lacks, and that go on in another branch. */
  async listElsewhere(lines: readonly Line[], onDisk: readonly string[]): Promise<string[]> {
    const { git, prefix } = this.repository;
    const others = lines.filter(({ isCheckedOut }) => !isCheckedOut);
    const folders = await objectsAt(
      git,
      others.map(({ head }) => `${head}:${prefix}${DECK_DIR}/ideas`),
    );
    const known = new Set(onDisk);
    const copies = others.flatMap(({ head }, nth) => {
      const folder = folders[nth];
      const slugs = folder ? foldersIn(folder) : [];
      return slugs.filter((slug) => !known.has(slug)).map((slug) => ({ slug, head }));
    });
    const names = copies.map(({ slug, head }) => `${head}:${receiptsPath(this.repository, slug)}`);
    const receipts = await textsAt(git, names);
    const current = lines.find(({ isCheckedOut }) => isCheckedOut)?.branch ?? '';
    const [recorded, over] = [new Set<string>(), new Set<string>()];
    for (const [nth, { slug }] of copies.entries()) {
      if (receipts[nth]) recorded.add(slug);
      if (isOver(receipts[nth] ?? '') && !current.endsWith(slug)) over.add(slug);
    }
    const slugs = [];
    for (const slug of recorded) {
      if (!over.has(slug) && (await this.elsewhere(slug, lines))) slugs.push(slug);
    }
    return slugs;
  }

  /** The commit for the idea's code to start from. */
  async baseOf(slug: string): Promise<string | undefined> {
    await this.requireHomeBranch(slug);
    const { git } = this.repository;
    // A deck that git ignores is the same on every branch.
    const kickoff = kickoffIn(receiptsOnDisk(this.repository, slug));
    const named = this.#seen.has(slug) ? undefined : kickoff?.branch;
    const head =
      (named && (await git.commitOf(`refs/heads/${named}`))) ?? (await git.commitOf('HEAD'));
    return this.lastOfUser(slug, head);
  }

  /**
   * The user's last commit up to `head`. Deck commits above it are left out, since copies that a
   * rebase made of them would conflict with the record.
   */
  async lastOfUser(slug: string, head: string | undefined): Promise<string | undefined> {
    const { git } = this.repository;
    const code =
      head && (await lastCodeCommit({ ...this.repository, branch: codeBranch(slug) }, head));
    if (!code) return undefined;
    const above = await git.commits([
      '--first-parent',
      `--format=%H ${AUTHORSHIP}`,
      `${code}..${head}`,
    ]);
    const users = above.find((it) => /^[0-9a-f]+ /.test(it) && !isByAgent(it));
    return users?.split(' ')[0] ?? code;
  }

  #isOnDisk(slug: string): boolean {
    const { git, prefix } = this.repository;
    return statOf(join(git.dir, prefix, DECK_DIR, ideaDir(slug), PROMPT)) !== undefined;
  }

  /** This is asked at every reading of an idea, so it spawns nothing where git keeps refs in files. */
  async currentBranch(): Promise<string | undefined> {
    const { git, gitDir } = this.repository;
    const head = textIn(join(gitDir, 'HEAD'), DECK_FILE_BYTES) ?? '';
    return /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1] ?? currentBranch(git);
  }
}

/** The names of the folders in a tree object. Each entry is a mode, a name and a binary id. */
function foldersIn({ id, bytes }: GitObject): string[] {
  const names = [];
  for (let at = 0, end; (end = bytes.indexOf(0, at)) !== -1; at = end + 1 + id.length / 2) {
    const name = /^40000 ([\w-][\w.-]*)$/.exec(bytes.toString('utf8', at, end))?.[1];
    if (name !== undefined) names.push(name);
  }
  return names;
}
