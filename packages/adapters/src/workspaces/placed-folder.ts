import { lstatSync, utimesSync } from 'node:fs';
import { statOf } from '../system/confined.js';
import { encodeNames } from '../system/file-names.js';
import { CLOCK_TICK_MS } from './sources.js';
import { unpack } from './stamps.js';

/**
 * File times are coarse. New files are backdated, so that an immediate edit still changes the time.
 */
const BACKDATE_MS = 2000;

/** How many numbers are kept for a file: its mode, inode, size and two times. */
const WATCHED = 5;

export interface Slot {
  name: string;
  /** Identifies its content: the source's stamp, or the view's overlay entry. */
  stamp: string;
  /** Where its numbers start. */
  at: number;
}

/** The files that belong in one folder of a copy, and how each looked when it was put there. */
export class PlacedFolder {
  readonly #numbers: Float64Array;

  /** `dir` ends in `/`, and `packed` is a folder of `Stamps`. No file is placed yet. */
  constructor(
    private readonly dir: string,
    public packed: string,
  ) {
    this.#numbers = new Float64Array((packed.split('\0').length - 1) * WATCHED);
  }

  get size(): number {
    return this.#numbers.length / WATCHED;
  }

  slots(): Map<string, Slot> {
    const slots = new Map<string, Slot>();
    unpack(this.packed).forEach(([name, stamp], nth) => {
      slots.set(name, { name, stamp, at: nth * WATCHED });
    });
    return slots;
  }

  /** A file that the source could not write has a slot, but is not placed. */
  isPlaced({ at }: Slot): boolean {
    return this.#numbers[at] !== 0;
  }

  /** The files that are not placed, packed. */
  unplaced(): string {
    if (this.#numbers.every((number) => number === 0)) return this.packed;
    const slots = [...this.slots().values()].filter((slot) => !this.isPlaced(slot));
    return slots.map(({ name, stamp }) => `\0${name}/${stamp}`).join('');
  }

  isIntact({ name, at }: Slot): boolean {
    const stats = statOf(this.dir + name);
    const numbers = this.#numbers;
    return (
      stats !== undefined &&
      stats.mode === numbers[at] &&
      stats.ino === numbers[at + 1] &&
      stats.size === numbers[at + 2] &&
      stats.mtimeMs === numbers[at + 3] &&
      stats.ctimeMs === numbers[at + 4]
    );
  }

  /** Records the files that are not placed yet. Says whether all are there. */
  recordNew(): boolean {
    const slots = [...this.slots().values()].filter((slot) => !this.isPlaced(slot));
    for (const slot of slots) this.record(slot);
    return slots.every((slot) => this.isPlaced(slot));
  }

  /** Notes how a file that was just written looks. */
  record({ name, at }: Slot): void {
    const file = this.dir + name;
    let stats = statOf(file);
    if (!stats) return;
    if (stats.isFile() && !isPast(stats.mtimeMs)) {
      const then = new Date(Date.now() - BACKDATE_MS);
      utimesSync(encodeNames(file), then, then);
      stats = lstatSync(encodeNames(file));
    }
    this.#numbers.set([stats.mode, stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs], at);
  }

  /** Takes over what an earlier folder noted of a file that stays. */
  keep(slot: Slot, earlier: PlacedFolder, { at }: Slot): void {
    this.#numbers.set(earlier.#numbers.subarray(at, at + WATCHED), slot.at);
  }
}

/** Whether a change from now on is sure to get a later time than this one. */
export function isPast(timeMs: number): boolean {
  const isFine = timeMs % 1000 !== 0;
  return isFine && timeMs < Date.now() - CLOCK_TICK_MS;
}
