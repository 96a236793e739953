/**
 * Files, each with a stamp that changes whenever its content may have. A project can have very many,
 * so each folder's files are packed into one string: that is small, and quick to compare.
 */
export class Stamps {
  /** By folder, which is empty or ends in `/`. Each file is a NUL, its name, `/` and its stamp. */
  constructor(readonly folders: ReadonlyMap<string, string> = new Map()) {}

  static of(files: Iterable<readonly [path: string, stamp: string]>): Stamps {
    const packer = new Packer();
    for (const [path, stamp] of files) packer.add(path, stamp);
    return packer.finish();
  }

  get isEmpty(): boolean {
    return this.folders.size === 0;
  }

  get(path: string): string | undefined {
    const folder = folderOf(path);
    const packed = this.folders.get(folder) ?? '';
    const start = `\0${path.slice(folder.length)}/`;
    const at = packed.indexOf(start);
    return at < 0 ? undefined : packed.slice(at + start.length).split('\0', 1)[0];
  }

  /**
   * The files that `picks` accepts, and the others. It is asked only in the folders that `within`
   * accepts.
   */
  split(
    picks: (path: string) => boolean,
    within?: (folder: string) => boolean,
  ): [picked: Stamps, others: Stamps] {
    const [picked, others] = [new Map<string, string>(), new Map(this.folders)];
    for (const [folder, packed] of this.folders) {
      if (within?.(folder) === false) continue;
      const [yes, no] = [[''], ['']];
      for (const file of packed.slice(1).split('\0')) {
        (picks(folder + file.slice(0, file.indexOf('/'))) ? yes : no).push(file);
      }
      if (yes.length === 1) continue;
      picked.set(folder, yes.join('\0'));
      if (no.length === 1) others.delete(folder);
      else others.set(folder, no.join('\0'));
    }
    return [new Stamps(picked), new Stamps(others)];
  }

  /** The files that `drops` does not accept. `within` is as in `split`. */
  without(drops: (path: string) => boolean, within?: (folder: string) => boolean): Stamps {
    return this.split(drops, within)[1];
  }

  /** These files and those of `other`, which has none of them. */
  plus(other: Stamps): Stamps {
    const folders = new Map(this.folders);
    for (const [folder, packed] of other.folders) {
      folders.set(folder, (folders.get(folder) ?? '') + packed);
    }
    return new Stamps(folders);
  }

  *keys(): Generator<string> {
    for (const [path] of this) yield path;
  }

  *[Symbol.iterator](): Generator<[path: string, stamp: string]> {
    for (const [folder, packed] of this.folders) {
      for (const [name, stamp] of unpack(packed)) yield [folder + name, stamp];
    }
  }
}

/** Makes `Stamps` of files that come one by one. */
export class Packer {
  readonly #folders = new Map<string, string>();
  #folder = '';
  #files = [''];

  add(path: string, stamp: string): void {
    const folder = folderOf(path);
    if (folder !== this.#folder) this.#pack();
    this.#folder = folder;
    this.#files.push(`${path.slice(folder.length)}/${stamp}`);
  }

  /** `endOf` gives what is added to every stamp of a folder. */
  finish(endOf?: (folder: string) => string): Stamps {
    this.#pack();
    for (const [folder, packed] of this.#folders) {
      const end = endOf?.(folder);
      if (end) this.#folders.set(folder, packed.replace(/\0[^\0]*/g, `$&${end}`));
    }
    return new Stamps(this.#folders);
  }

  #pack(): void {
    if (this.#files.length === 1) return;
    // A slice would keep the whole of git's listing in memory, and `join` makes a copy.
    const folder = this.#folder.split('/').join('/');
    this.#folders.set(folder, (this.#folders.get(folder) ?? '') + this.#files.join('\0'));
    this.#files = [''];
  }
}

/** The files of one folder. */
export function unpack(packed: string): [name: string, stamp: string][] {
  return packed
    .split('\0')
    .slice(1)
    .map((file) => {
      const slash = file.indexOf('/');
      return [file.slice(0, slash), file.slice(slash + 1)];
    });
}

/** `a/b/` for `a/b/c`, and empty for `a`. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

/** Tests whether one of these paths lies directly in a folder. */
export function holdsAnyOf(paths: Iterable<string>): (folder: string) => boolean {
  const folders = new Set(Array.from(paths, folderOf));
  return (folder) => folders.has(folder);
}
