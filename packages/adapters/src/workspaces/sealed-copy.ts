import { lstatSync, mkdirSync, rmSync, utimesSync, type Stats } from 'node:fs';
import { dirname } from 'node:path';
import { DECK_DIR, type View } from '@plenum/core';
import { isUnder, makeWayFor, parentsOf, removeInside, statOf } from '../system/confined.js';
import { encodeNames, type Entry } from '../system/file-names.js';
import { IgnoreRules } from './ignore-rules.js';
import { overlayOf, writeOverlayEntry } from './overlay.js';
import { entriesOf, removeTree } from './remove-tree.js';
import { CLOCK_TICK_MS, stampOf, type Source } from './sources.js';
import type { Withheld } from './withheld.js';

/**
 * File times are coarse. New files are backdated, so that an immediate edit still changes the time.
 */
const BACKDATE_MS = 2000;

const WATCHED = ['ino', 'size', 'mode', 'mtimeMs', 'ctimeMs'] as const;

interface Placed extends Pick<Stats, (typeof WATCHED)[number]> {
  /** Identifies its content: the source's stamp, or the view's overlay entry. */
  origin: string;
  /** The number of the last walk that found it in place. */
  foundBy: number;
}

/**
 * An agent's copy of the project. `sync` updates only what differs, and `changes` finds the agent's
 * edits.
 */
export class SealedCopy {
  /** What the last successful `setup` prepared this copy for. */
  preparedFor: string | undefined;
  readonly #placed = new Map<string, Placed>();
  #folders = new Set<string>();
  #rules = new IgnoreRules();
  #showsCommit = false;
  #walks = 0;
  #watched: readonly string[] = [];
  /** What `setup` changed, which is not the agent's doing. */
  #excused = new Map<string, string | undefined>();
  /** The only files that may differ from what was placed, if that is known. */
  #suspects: ReadonlySet<string> | undefined;

  constructor(
    readonly dir: string,
    private readonly root: string | undefined,
  ) {}

  /**
   * Makes the copy match a view, and resolves to any warnings. Ignored files, such as dependencies,
   * are kept only if both the last view and this one are of commits.
   */
  async sync(source: Source, view: View, withheld: Withheld): Promise<string[]> {
    const hidden = view.hidden ?? [];
    const overlay = overlayOf(view);
    const wanted = new Map<string, string>();
    source.stamps.forEach((stamp, path) => {
      if (!isUnder(path, hidden) && !withheld(path)) wanted.set(path, stamp);
    });
    for (const [path, laid] of overlay) wanted.set(path, JSON.stringify(laid));

    this.#watched = [DECK_DIR, ...hidden];
    this.#folders = foldersOf(wanted.keys());
    this.#excused = new Map();
    const keepsIgnored = this.#showsCommit && view.source.type === 'commit';
    this.#showsCommit = view.source.type === 'commit';
    if (!keepsIgnored) this.preparedFor = undefined;
    this.#sweep(wanted, keepsIgnored);
    for (const path of hidden) {
      if (!wanted.has(path) && !this.#folders.has(path)) removeInside(this.dir, path);
    }

    const missing = [...wanted.keys()].filter((path) => !this.#placed.has(path));
    const fromSource = missing.filter((path) => !overlay.has(path));
    const warnings = fromSource.length > 0 ? await source.write(fromSource, this.dir) : [];
    for (const path of missing) {
      const laid = overlay.get(path);
      if (laid) writeOverlayEntry(this.dir, path, laid);
      this.#record(path, wanted.get(path) ?? '');
    }

    this.#rules = new IgnoreRules(this.root);
    for (const path of wanted.keys()) {
      if (path === '.gitignore' || path.endsWith('/.gitignore'))
        this.#rules.load(this.dir, parentsOf(path).at(-1) ?? '');
    }
    return [...(source.warnings ?? []), ...warnings];
  }

  /** What was created, changed or removed since `sync`, less ignored files. */
  changes(): string[] {
    const changed: string[] = [];
    const walk = ++this.#walks;
    this.#walk('', (path, entry) => {
      if (entry.isFolder) return this.#folders.has(path) || !this.#isIgnored(path, entry);
      const placed = this.#placed.get(path);
      if (placed) placed.foundBy = walk;
      const untouched = placed ? this.#isIntact(path) : this.#isIgnored(path, entry);
      if (!untouched) changed.push(path);
      return false;
    });
    const isExcused = (path: string): boolean =>
      this.#excused.has(path) && this.#excused.get(path) === this.#stampAt(path);
    return [...changed, ...this.#missedBy(walk)].filter((path) => !isExcused(path)).sort();
  }

  /**
   * Like `changes`, after the agent has ended. It remembers them, so the next `sync` checks only
   * those files.
   */
  changesOfTurn(): string[] {
    const changed = this.changes();
    this.#suspects = new Set([...changed, ...this.#excused.keys()]);
    return changed;
  }

  /** Undoes all changes to the source's protected paths, ignored or not. Resolves to any warnings. */
  async restoreProtected(source: Source): Promise<string[]> {
    const { isProtected, stamps } = source;
    if (!isProtected) return [];
    this.#walk('', (path, { isFolder }) => {
      const belongs = isFolder ? this.#folders.has(path) : this.#placed.has(path);
      if (belongs || !isProtected(path)) return isFolder;
      removeTree(`${this.dir}/${path}`);
      return false;
    });
    const changed = [...this.#placed].filter(
      ([path, { origin }]) =>
        origin === stamps.get(path) && isProtected(path) && !this.#isIntact(path),
    );
    if (changed.length === 0) return [];
    for (const [path] of changed) makeWayFor(this.dir, path);
    const warnings = await source.write(
      changed.map(([path]) => path),
      this.dir,
    );
    for (const [path, { origin }] of changed) this.#record(path, origin);
    return warnings;
  }

  /** Leaves the changes so far out of `changes`. Says whether there were any. */
  excuseChanges(): boolean {
    this.#excused = new Map(this.changes().map((path) => [path, this.#stampAt(path)]));
    return this.#excused.size > 0;
  }

  /**
   * Removes every file that is unwanted or out of date. Those still in `#placed` need no rewriting.
   */
  #sweep(wanted: ReadonlyMap<string, string>, keepsIgnored: boolean): void {
    const walk = ++this.#walks;
    const suspects = this.#suspects;
    this.#suspects = undefined;
    const isIntact = (path: string): boolean =>
      suspects?.has(path) === false || this.#isIntact(path);
    if (!statOf(this.dir)?.isDirectory()) {
      rmSync(this.dir, { force: true });
      mkdirSync(this.dir, { recursive: true });
    }
    this.#walk('', (path, entry) => {
      if (entry.isFolder && this.#folders.has(path)) return true;
      const placed = this.#placed.get(path);
      const mayStay = keepsIgnored && !placed && !wanted.has(path) && !this.#folders.has(path);
      if (placed && placed.origin === wanted.get(path) && isIntact(path)) placed.foundBy = walk;
      else if (!mayStay || !this.#isIgnored(path, entry)) removeTree(`${this.dir}/${path}`);
      return false;
    });
    for (const path of this.#missedBy(walk)) this.#placed.delete(path);
  }

  #missedBy(walk: number): string[] {
    const missed: string[] = [];
    this.#placed.forEach(({ foundBy }, path) => foundBy !== walk && missed.push(path));
    return missed;
  }

  /** Goes into a folder if `visit` says so, and never through a link. */
  #walk(folder: string, visit: (path: string, entry: Entry) => boolean): void {
    for (const entry of entriesOf(`${this.dir}/${folder}`)) {
      const path = folder + entry.name;
      if (visit(path, entry) && entry.name !== '.git') this.#walk(`${path}/`, visit);
    }
  }

  #record(path: string, origin: string): void {
    const file = `${this.dir}/${path}`;
    let stats = statOf(file);
    if (!stats) return;
    const hasFineTimes = stats.mtimeMs % 1000 !== 0;
    if (stats.isFile() && !(hasFineTimes && stats.mtimeMs < Date.now() - CLOCK_TICK_MS)) {
      const then = new Date(Date.now() - BACKDATE_MS);
      utimesSync(encodeNames(file), then, then);
      stats = lstatSync(encodeNames(file));
    }
    const { ino, size, mode, mtimeMs, ctimeMs } = stats;
    this.#placed.set(path, { origin, foundBy: 0, ino, size, mode, mtimeMs, ctimeMs });
  }

  #isIntact(path: string): boolean {
    const [stats, placed] = [statOf(`${this.dir}/${path}`), this.#placed.get(path)];
    return WATCHED.every((key) => stats?.[key] === placed?.[key]);
  }

  /** A note in the deck counts even where the user has git ignore the deck. */
  #isIgnored(path: string, entry: Entry): boolean {
    return !isUnder(path, this.#watched) && this.#rules.ignores(path, entry.isFolder);
  }

  #stampAt(path: string): string | undefined {
    const stats = statOf(`${this.dir}/${path}`);
    return stats && stampOf(stats);
  }
}

function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    for (let at = dirname(path); at !== '.' && !folders.has(at); at = dirname(at)) folders.add(at);
  }
  return folders;
}
