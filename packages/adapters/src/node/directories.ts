import { statSync } from 'node:fs';
import path from 'node:path';
import { checkRunId, cursorOf, DECK_DIR, envOf, fenced, isRunId } from '@plenum/core';
import { pageOf, secretsIn } from '@plenum/core';
import type { Directories, FileOptions, RunOptions, RunPlace, RunStore } from '@plenum/core';
import { fileJournal, manifestAt, runnerOf } from '../stores/file-journal.js';
import { fileTranscripts } from '../stores/file-transcripts.js';
import { fsExtra, namesIn, orUndefined } from '../system/files.js';
import { SCRATCH_DIR, scratchDir } from '../system/scratch.js';
import { checkWritable, isConfined } from './paths.js';

type PlaceOptions = RunOptions & FileOptions;

/** Keeps each run in a folder of `dir`, as a project's `.plenum/runs/` does by default. */
export function directoryStore(dir: string): RunStore {
  return storeIn(path.resolve(dir), {});
}

export const directories: Directories = {
  store(options) {
    const store = storeIn(runsDir(options.cwd), options);
    const root = allowedRoot(options);
    if (root === undefined) return store;
    // If the project's runs folder is outside the allowed root, keep the run under that root
    // instead.
    const open = (id: string): RunPlace =>
      isConfined(root, path.join(runsDir(options.cwd), checkRunId(id)))
        ? store.open(id)
        : directories.at(path.join(runsDir(root), id), options);
    return { ...store, open };
  },

  at(given, options) {
    const dir = path.resolve(options.cwd ?? '.', given);
    return placeAt(dir, dir, options);
  },

  candidates(reference, options) {
    const { cwd = '.' } = options;
    const dir = path.resolve(cwd, reference);
    const name = path.basename(dir);
    const isIn = (parent: string): boolean => isRunId(reference) || path.dirname(dir) === parent;
    return [
      ...(isIn(runsDir(cwd)) ? [placeAt(path.join(runsDir(cwd), name), name, options)] : []),
      ...(isIn(path.resolve(cwd, DECK_DIR, 'ideas')) ? [name] : []),
      placeAt(dir, dir, options),
      reference,
    ];
  },
};

function storeIn(parent: string, options: PlaceOptions): RunStore {
  const dirOf = (id: string): string => path.join(parent, checkRunId(id));
  return {
    name: parent,
    open: (id) => placeAt(dirOf(id), id, options),

    async list(page = {}) {
      const runs = [];
      for (const reference of await namesIn(parent)) {
        const dir = path.join(parent, reference);
        const manifest = await manifestAt(`${dir}/manifest.json`).catch(() => null);
        if (manifest === undefined) continue;
        const cursor = cursorOf(reference, manifest?.createdAt);
        const protocol = manifest?.protocol ?? null;
        const updatedAt = lastChange(dir);
        runs.push({ reference, protocol, updatedAt, cursor, manifest: manifest ?? undefined });
      }
      return pageOf(runs, page);
    },

    async delete(id) {
      const dir = dirOf(id);
      const journal = fileJournal(dir);
      const fs = await fsExtra();
      // Other programs have a `manifest.json` too. A run with a damaged one still has its facts.
      const manifest = await journal.readManifest().catch(() => undefined);
      if (!manifest && !(await fs.pathExists(path.join(dir, 'journal.jsonl')))) return false;
      const free = await journal.lock();
      // The manifest goes first, so that what a crash leaves is not taken for a run.
      await fs
        .remove(path.join(dir, 'manifest.json'))
        .then(() => fs.remove(dir))
        .finally(free);
      return true;
    },
  };
}

export function placeAt(dir: string, reference: string, options: PlaceOptions): RunPlace {
  return {
    reference,
    dir,
    journal: options.journal ?? fenced(fileJournal(dir)),
    transcripts: fileTranscripts(dir, secretsIn(envOf(options))),
    check() {
      // A directory outside the allowed root is refused later, with a better reason.
      const root = allowedRoot(options);
      if (root === undefined || isConfined(root, dir)) checkWritable(dir, 'the run');
    },
    create: () => ignoreInGit(dir),
    runner: () => runnerOf(dir),
    updatedAt: () => Promise.resolve(lastChange(dir)),
  };
}

function allowedRoot({ cwd = '.', allowRoot }: PlaceOptions): string | undefined {
  return allowRoot === undefined ? undefined : path.resolve(cwd, allowRoot);
}

/** A run under `.plenum/` must never show up in `git status`. */
function ignoreInGit(runDir: string): void {
  const scratch = path.resolve(runDir, '../..');
  if (path.basename(scratch) === SCRATCH_DIR) scratchDir(path.dirname(scratch));
}

function runsDir(root = '.'): string {
  return path.resolve(root, SCRATCH_DIR, 'runs');
}

function lastChange(dir: string): string | null {
  for (const name of ['journal.jsonl', 'manifest.json']) {
    const stats = orUndefined(() => statSync(`${dir}/${name}`));
    if (stats) return stats.mtime.toISOString();
  }
  return null;
}
