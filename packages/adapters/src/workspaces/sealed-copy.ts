import { chmodSync, lstatSync, mkdirSync, rmSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { DECK_DIR, type View } from '@plenum/core';
import { isUnder, parentsOf, removeInside, statOf } from '../system/confined.js';
import { encodeNames, readEntries, type Entry } from '../system/file-names.js';
import { IgnoreRules } from './ignore-rules.js';
import { lay, overlayOf } from './overlay.js';
import { CLOCK_TICK_MS, stampOf, type Source } from './sources.js';
import type { Withheld } from './withheld.js';

/** File times are coarse. Dating a file back makes a write in the same instant show. */
const BACKDATE_MS = 2000;

interface Placed {
  /** The source's stamp, or what the view laid there. */
  origin: string;
  stamp: string;
}

/** A directory that is brought to a view by changing only what differs, and then watched. */
export class SealedCopy {
  /** What the last successful `setup` prepared this copy for. */
  preparedFor: string | undefined;
  readonly #placed = new Map<string, Placed>();
  #folders = new Set<string>();
  #rules = new IgnoreRules();
  #watched: readonly string[] = [];
  /** What `setup` changed, which is not the agent's doing. */
  #excused = new Map<string, string | undefined>();
  /** The only files that may differ from what was placed, if that is known. */
  #suspects: ReadonlySet<string> | undefined;

  constructor(
    readonly dir: string,
    private readonly root: string | undefined,
  ) {}

  /** Resolves to any warnings. Only a `commit` view keeps ignored files, such as dependencies. */
  async sync(source: Source, view: View, withheld: Withheld): Promise<string[]> {
    const hidden = view.hidden ?? [];
    const overlay = overlayOf(view);
    const wanted = new Map<string, string>();
    for (const [path, stamp] of source.stamps) {
      if (!isUnder(path, hidden) && !withheld(path)) wanted.set(path, stamp);
    }
    for (const [path, laid] of overlay) wanted.set(path, JSON.stringify(laid));

    this.#watched = [DECK_DIR, ...hidden];
    this.#folders = foldersOf(wanted.keys());
    this.#excused = new Map();
    const kept = this.#sweep(wanted, view.source.type === 'commit');
    for (const path of hidden) {
      if (!wanted.has(path) && !this.#folders.has(path)) removeInside(this.dir, path);
    }

    const missing = [...wanted.keys()].filter((path) => !kept.has(path));
    const fromSource = missing.filter((path) => !overlay.has(path));
    const warnings = fromSource.length > 0 ? await source.write(fromSource, this.dir) : [];
    for (const path of missing) {
      const laid = overlay.get(path);
      if (laid) lay(this.dir, path, laid);
      this.#record(path, wanted.get(path) ?? '');
    }

    this.#rules = new IgnoreRules(this.root);
    for (const path of wanted.keys()) {
      if (/(?:^|\/)\.gitignore$/.test(path))
        this.#rules.load(this.dir, parentsOf(path).at(-1) ?? '');
    }
    return [...(source.warnings ?? []), ...warnings];
  }

  /** What was created, changed or removed since `sync`, less ignored files. */
  changes(): string[] {
    const changed: string[] = [];
    const unseen = new Set(this.#placed.keys());
    this.#walk('', (path, entry) => {
      if (entry.isFolder) return this.#folders.has(path) || !this.#isIgnored(path, entry);
      const untouched = unseen.delete(path) ? this.#isIntact(path) : this.#isIgnored(path, entry);
      if (!untouched) changed.push(path);
      return false;
    });
    const isExcused = (path: string): boolean =>
      this.#excused.has(path) && this.#excused.get(path) === this.#stampAt(path);
    return [...changed, ...unseen].filter((path) => !isExcused(path)).sort();
  }

  /** The changes once the agent has ended, which spares the next `sync` a look at each file. */
  changesOfTurn(): string[] {
    const changed = this.changes();
    this.#suspects = new Set([...changed, ...this.#excused.keys()]);
    return changed;
  }

  /** Leaves the changes so far out of `changes`. Says whether there were any. */
  excuseChanges(): boolean {
    this.#excused = new Map(this.changes().map((path) => [path, this.#stampAt(path)]));
    return this.#excused.size > 0;
  }

  /** Removes everything that is not as it should be, and returns the files that are. */
  #sweep(wanted: ReadonlyMap<string, string>, keepsIgnored: boolean): Set<string> {
    const kept = new Set<string>();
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
      if (placed && placed.origin === wanted.get(path) && isIntact(path)) kept.add(path);
      else if (!mayStay || !this.#isIgnored(path, entry)) removeTree(`${this.dir}/${path}`);
      return false;
    });
    for (const path of this.#placed.keys()) if (!kept.has(path)) this.#placed.delete(path);
    return kept;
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
    this.#placed.set(path, { origin, stamp: stampOf(stats) });
  }

  #isIntact(path: string): boolean {
    return this.#stampAt(path) === this.#placed.get(path)?.stamp;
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

/** Also where a tool made folders read-only, as Go does with its module cache. */
export function removeTree(path: string): void {
  try {
    rmSync(encodeNames(path), { recursive: true, force: true });
  } catch {
    chmodSync(encodeNames(dirname(path)), 0o700);
    if (statOf(path)?.isDirectory()) {
      for (const { name } of entriesOf(path)) removeTree(`${path}/${name}`);
    }
    rmSync(encodeNames(path), { recursive: true, force: true });
  }
}

export function entriesOf(dir: string): Entry[] {
  try {
    return readEntries(dir);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EACCES') return [];
    chmodSync(encodeNames(dir), 0o700);
    return readEntries(dir);
  }
}

function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) {
    for (let at = dirname(path); at !== '.' && !folders.has(at); at = dirname(at)) folders.add(at);
  }
  return folders;
}
