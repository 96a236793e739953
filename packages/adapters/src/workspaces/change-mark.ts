import { execFile } from 'node:child_process';
import { rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { decodeNames } from '../system/file-names.js';
import { orUndefined } from '../system/files.js';
import { CLOCK_TICK_MS, stampOf } from './sources.js';
import { folderOf } from './stamps.js';

const FOLDERS_PER_PROCESS = 1500;
const PROCESSES_AT_ONCE = 4;

/**
 * A moment, as a file beside `dir`, for asking `find` which folders have had no change since. That
 * is several times faster than an `lstat` of each file from here. Every doubt counts as a change.
 */
export class ChangeMark {
  static #made = 0;
  readonly #file: string;
  readonly #stamp: string | undefined;
  readonly #clockOffset = clockOffset();

  constructor(private readonly dir: string) {
    this.#file = `${dir}.mark-${++ChangeMark.#made}`;
    try {
      writeFileSync(this.#file, '', { flag: 'wx' });
      // Set back, since a change in the same tick of the clock would not be later.
      const before = new Date(statSync(this.#file).mtimeMs - CLOCK_TICK_MS);
      utimesSync(this.#file, before, before);
    } catch {
      // Without its mark, `find` vouches for no folder.
    }
    this.#stamp = this.#stampNow();
  }

  /** Those of the folders in which no entry's inode has changed. It uses up the mark. */
  async quietAmong(folders: readonly string[]): Promise<Set<string>> {
    const quiet = new Set<string>();
    const waiting = [...folders];
    const work = async (): Promise<void> => {
      while (waiting.length > 0) {
        const asked = waiting.splice(0, FOLDERS_PER_PROCESS);
        const changed = await this.#changedAmong(asked);
        for (const folder of asked) if (changed?.has(folder) === false) quiet.add(folder);
      }
    };
    await Promise.all(Array.from({ length: PROCESSES_AT_ONCE }, work));
    // An agent can reach the file, and a later time on it would hide the changes before that time.
    const wasTouched = this.#stampNow() !== this.#stamp;
    rmSync(this.#file, { force: true, recursive: true });
    const wasClockSetBack = clockOffset() < this.#clockOffset - CLOCK_TICK_MS / 2;
    return wasTouched || wasClockSetBack ? new Set() : quiet;
  }

  #stampNow(): string | undefined {
    return orUndefined(() => stampOf(statSync(this.#file)));
  }

  /** `undefined` if `find` is missing, fails, or cannot tell such close times apart. */
  async #changedAmong(folders: readonly string[]): Promise<Set<string> | undefined> {
    const starts = [this.#file, ...folders.map((folder) => `./${folder}.`)];
    const args = [...starts, '-maxdepth', '1', '-cnewer', this.#file, '-print0'];
    const [first, ...paths] = await find(args, this.dir).catch(() => []);
    // Setting the mark back changed its inode. If `find` sees that, it sees every later change.
    if (first !== this.#file) return undefined;
    // As in `./a/./b` for an entry of `a/`, and `./a/.` for the folder itself.
    return new Set(paths.map((path) => folderOf(path).replace(/^\.\/|(?<=\/)\.\/$/g, '')));
  }
}

function find(args: string[], cwd: string): Promise<string[]> {
  const options = { cwd, env: { PATH: '/usr/bin:/bin' }, encoding: 'buffer' } as const;
  return new Promise((resolve, reject) => {
    execFile('find', args, options, (error, stdout) => {
      if (error) reject(new Error(error.message));
      else resolve(decodeNames(stdout).split('\0').slice(0, -1));
    });
  });
}

/** It changes only when the time of day is set. */
function clockOffset(): number {
  return Date.now() - performance.now();
}
