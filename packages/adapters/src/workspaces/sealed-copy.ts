import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DECK_DIR, type View } from '@plenum/core';
import { cached } from '../system/cache.js';
import { isUnder, makeWayFor, removeInside, statOf } from '../system/confined.js';
import type { Entry } from '../system/file-names.js';
import { ChangeMark } from './change-mark.js';
import { IgnoreRules } from './ignore-rules.js';
import { overlayOf, writeOverlayEntry, type OverlayEntry } from './overlay.js';
import { isPast, PlacedFolder } from './placed-folder.js';
import { entriesOf, removeTree } from './remove-tree.js';
import { stampOf, type Source } from './sources.js';
import { folderOf, holdsAnyOf, Stamps } from './stamps.js';
import type { Withheld } from './withheld.js';

// A folder's path is empty or ends in `/`. No walk goes through a link, or into a `.git`.

/** With fewer files, looking at each takes less time than starting `find`. */
const FEWEST_FILES_FOR_FIND = 1000;

/** A folder that held its files, untouched, and nothing else but these subfolders. */
interface Untouched {
  /** The folder's own stamp, which changes when anything is added to it or removed. */
  stamp: string;
  subfolders: string[];
}

/**
 * An agent's copy of the project. `sync` updates only what differs, and `changes` finds the agent's
 * edits.
 */
export class SealedCopy {
  /** What the last successful `setup` prepared this copy for. */
  preparedFor: string | undefined;
  /** Every folder that belongs in the copy. */
  #folders = new Map<string, PlacedFolder>();
  #rules = new IgnoreRules();
  #showsCommit = false;
  #watched: readonly string[] = [];
  /** What `setup` changed, which is not the agent's doing. */
  #excused = new Map<string, string | undefined>();
  /** What the scan after the last turn found changed, if there was one. */
  #suspects: ReadonlySet<string> | undefined;
  #untouched = new Map<string, Untouched>();
  /** Only in a large copy. A change to a folder of `#untouched` is later than this mark. */
  #mark: ChangeMark | undefined;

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
    const wanted = wantedFiles(source.stamps, hidden, overlay, withheld);

    const suspects = this.#suspects ?? new Set(await this.#scan());
    this.#suspects = undefined;
    this.#watched = [DECK_DIR, ...hidden];
    this.#excused = new Map();
    const keepsIgnored = this.#showsCommit && view.source.type === 'commit';
    this.#showsCommit = view.source.type === 'commit';
    if (!keepsIgnored) this.preparedFor = undefined;
    const isNew = this.#folders.size === 0;
    const { unfinished, cluttered } = this.#sweep(wanted, suspects, keepsIgnored);
    for (const path of hidden) {
      if (!overlay.has(path) && !this.#folders.has(`${path}/`)) removeInside(this.dir, path);
    }

    const lacking = [...unfinished].map(([folder, placed]) => [folder, placed.unplaced()] as const);
    const missing = new Stamps(new Map(lacking.filter(([, packed]) => packed !== '')));
    const fromSource = missing.without((path) => overlay.has(path), holdsAnyOf(overlay.keys()));
    const warnings = fromSource.isEmpty ? [] : await source.write(fromSource, this.dir);
    for (const [path, laid] of overlay) {
      if (missing.get(path) !== undefined) writeOverlayEntry(this.dir, path, laid);
    }
    if (isNew) this.#mark = this.#newMark();
    this.#record(unfinished, cluttered);

    this.#rules = new IgnoreRules(this.root);
    for (const folder of wanted.folders.keys()) {
      if (wanted.get(`${folder}.gitignore`)) this.#rules.load(this.dir, folder.slice(0, -1));
    }
    return [...(source.warnings ?? []), ...warnings];
  }

  /**
   * What was created, changed or removed since `sync`, less ignored files. The agent must have
   * ended, since the next `sync` checks only those files.
   */
  async changesOfTurn(): Promise<string[]> {
    const changed = await this.#scan();
    this.#suspects = new Set(changed);
    const isExcused = (path: string): boolean =>
      this.#excused.has(path) && this.#excused.get(path) === this.#stampAt(path);
    return changed.filter((path) => !isExcused(path)).sort();
  }

  /** Undoes all changes to the source's protected paths, ignored or not. Resolves to any warnings. */
  async restoreProtected(source: Source): Promise<string[]> {
    const { isProtected, stamps } = source;
    if (!isProtected) return [];
    const removeAdded = (folder: string): void => {
      const slots = this.#placedIn(folder);
      for (const { name, isFolder } of this.#entriesOf(folder)) {
        const path = folder + name;
        const belongs = isFolder ? this.#folders.has(`${path}/`) : slots.has(name);
        if (!belongs && isProtected(path)) removeTree(`${this.dir}/${path}`);
        else if (isFolder && name !== '.git') removeAdded(`${path}/`);
      }
    };
    removeAdded('');

    const changed = [...this.#folders].flatMap(([folder, placed]) =>
      [...this.#placedIn(folder).values()]
        .map((slot) => ({ path: folder + slot.name, placed, slot }))
        .filter(({ path, slot }) => isProtected(path) && slot.stamp === stamps.get(path))
        .filter(({ slot }) => !placed.isIntact(slot)),
    );
    if (changed.length === 0) return [];
    for (const { path } of changed) makeWayFor(this.dir, path);
    const files = Stamps.of(changed.map(({ path, slot }) => [path, slot.stamp]));
    const warnings = await source.write(files, this.dir);
    for (const { placed, slot } of changed) placed.record(slot);
    return warnings;
  }

  /** Leaves the changes so far out of `changesOfTurn`. Says whether there were any. */
  async excuseChanges(): Promise<boolean> {
    this.#excused = new Map((await this.#scan()).map((path) => [path, this.#stampAt(path)]));
    return this.#excused.size > 0;
  }

  /** Compares the whole copy with what was placed. Resolves to what differs. */
  async #scan(): Promise<string[]> {
    const [mark, known] = [this.#mark, this.#untouched];
    this.#mark = this.#newMark();
    const untouched = (this.#untouched = new Map<string, Untouched>());
    const quiet = await mark?.quietAmong([...known.keys()]);
    const changed: string[] = [];
    const unseen = new Set(this.#folders.keys());
    const visit = (folder: string): void => {
      unseen.delete(folder);
      const [placed, seen] = [this.#folders.get(folder), known.get(folder)];
      // The agent's own folders get no stamp. Their paths may be too long to `lstat`.
      const stamp = placed && this.#settledStampOf(folder);
      if (seen && seen.stamp === stamp && quiet?.has(folder)) {
        untouched.set(folder, seen);
        seen.subfolders.forEach(visit);
        return;
      }
      const slots = this.#placedIn(folder);
      const subfolders: string[] = [];
      let isUntouched = slots.size === placed?.size;
      for (const entry of this.#entriesOf(folder)) {
        const path = folder + entry.name;
        const slot = entry.isFolder ? undefined : slots.get(entry.name);
        if (slot) slots.delete(entry.name);
        if (slot && placed?.isIntact(slot)) continue;
        if (!entry.isFolder) {
          isUntouched = false;
          if (slot || !this.#isIgnored(path, entry)) changed.push(path);
          continue;
        }
        const belongs = this.#folders.has(`${path}/`);
        if (belongs) subfolders.push(`${path}/`);
        else isUntouched = false;
        if ((belongs || !this.#isIgnored(path, entry)) && entry.name !== '.git') visit(`${path}/`);
      }
      for (const name of slots.keys()) changed.push(folder + name);
      if (isUntouched && slots.size === 0 && stamp) untouched.set(folder, { stamp, subfolders });
    };
    if (statOf(this.dir)?.isDirectory()) visit('');
    for (const folder of unseen) {
      for (const name of this.#placedIn(folder).keys()) changed.push(folder + name);
    }
    return changed;
  }

  /**
   * Removes every file that is unwanted or out of date. Returns the folders that may lack some, and
   * those of them that keep ignored ones.
   */
  #sweep(wanted: Stamps, suspects: ReadonlySet<string>, keepsIgnored: boolean) {
    const cluttered = new Set<string>();
    const belonging = withParents(wanted.folders);
    const [earlier, finished] = [this.#folders, new Map<string, PlacedFolder>()];
    const unfinished = new Map<string, PlacedFolder>();
    const begin = (folder: string): PlacedFolder => {
      const placed = new PlacedFolder(`${this.dir}/${folder}`, belonging.get(folder) ?? '');
      unfinished.set(folder, placed);
      return placed;
    };

    const visit = (folder: string): void => {
      const [before, seen] = [earlier.get(folder), this.#untouched.get(folder)];
      if (
        before &&
        before.packed === belonging.get(folder) &&
        seen?.subfolders.every((it) => belonging.has(it)) &&
        seen.stamp === this.#settledStampOf(folder)
      ) {
        // Sharing the new source's equal string lets the old source's be freed.
        before.packed = belonging.get(folder) ?? '';
        finished.set(folder, before);
        seen.subfolders.forEach(visit);
        return;
      }
      const [placed, old] = [begin(folder), this.#placedIn(folder)];
      const slots = placed.slots();
      for (const entry of this.#entriesOf(folder)) {
        const path = folder + entry.name;
        const [slot, was] = [slots.get(entry.name), old.get(entry.name)];
        const isWantedFolder = belonging.has(`${path}/`);
        if (entry.isFolder && isWantedFolder) visit(`${path}/`);
        else if (before && was && slot?.stamp === was.stamp && !suspects.has(path)) {
          placed.keep(slot, before, was);
        } else if (
          keepsIgnored &&
          !(was ?? slot) &&
          !isWantedFolder &&
          this.#isIgnored(path, entry)
        ) {
          cluttered.add(folder);
        } else removeTree(`${this.dir}/${path}`);
      }
    };

    if (!statOf(this.dir)?.isDirectory()) {
      rmSync(this.dir, { force: true });
      mkdirSync(this.dir, { recursive: true });
    }
    visit('');
    for (const folder of belonging.keys()) {
      if (!finished.has(folder) && !unfinished.has(folder)) begin(folder);
    }
    this.#folders = new Map([...finished, ...unfinished]);
    for (const folder of this.#untouched.keys()) {
      if (!finished.has(folder)) this.#untouched.delete(folder);
    }
    return { unfinished, cluttered };
  }

  /** Notes how the new files and their folders look. */
  #record(folders: ReadonlyMap<string, PlacedFolder>, cluttered: ReadonlySet<string>): void {
    const children = new Map<string, string[]>();
    for (const folder of this.#folders.keys()) {
      if (folder) cached(children, folderOf(folder.slice(0, -1)), () => []).push(folder);
    }
    for (const [folder, placed] of folders) {
      const isWhole = placed.recordNew();
      const stamp = isWhole && !cluttered.has(folder) && this.#settledStampOf(folder);
      if (stamp) this.#untouched.set(folder, { stamp, subfolders: children.get(folder) ?? [] });
    }
  }

  #newMark(): ChangeMark | undefined {
    const files = [...this.#folders.values()].reduce((sum, { size }) => sum + size, 0);
    return files < FEWEST_FILES_FOR_FIND ? undefined : new ChangeMark(this.dir);
  }

  /** `undefined` if the folder changed so recently that another change might not show. */
  #settledStampOf(folder: string): string | undefined {
    const stats = statOf(join(this.dir, folder.slice(0, -1)));
    return stats && isPast(stats.ctimeMs) ? stampOf(stats) : undefined;
  }

  #placedIn(folder: string) {
    const placed = this.#folders.get(folder);
    const slots = placed?.slots() ?? new Map<string, never>();
    for (const slot of slots.values()) if (!placed?.isPlaced(slot)) slots.delete(slot.name);
    return slots;
  }

  #entriesOf(folder: string): Entry[] {
    return entriesOf(`${this.dir}/${folder}`);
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

function wantedFiles(
  stamps: Stamps,
  hidden: readonly string[],
  overlay: ReadonlyMap<string, OverlayEntry>,
  withheld: Withheld,
): Stamps {
  const isNear = holdsAnyOf([...hidden, ...overlay.keys()]);
  return stamps
    .without(withheld)
    .without(
      (path) => isUnder(path, hidden) || overlay.has(path),
      (folder) => isNear(folder) || isUnder(folder, hidden),
    )
    .plus(Stamps.of([...overlay].map(([path, laid]) => [path, JSON.stringify(laid)])));
}

/** Adds the folders that hold only other folders. */
function withParents(folders: ReadonlyMap<string, string>): Map<string, string> {
  const all = new Map([['', ''], ...folders]);
  for (const folder of all.keys()) {
    const parent = folderOf(folder.slice(0, -1));
    if (!all.has(parent)) all.set(parent, '');
  }
  return all;
}
