import { randomBytes } from 'node:crypto';
import { stat } from 'node:fs/promises';
import path from 'node:path';
import { DECK_DIR, envOf, secretsIn, systemClock, UsageError } from '@plenum/core';
import type { RunOptions, RunPlace, Runs } from '@plenum/core';
import { fileJournal, runnerOf } from '../stores/file-journal.js';
import { fileTranscripts } from '../stores/file-transcripts.js';
import { namesIn } from '../system/files.js';
import { SCRATCH_DIR, scratchDir } from '../system/scratch.js';
import { checkWritable, isConfined } from './paths.js';

const RUN_ID = /^\w[\w.-]{0,127}$/;

/** Each run is a directory, under `.plenum/runs/` unless the user names another. */
export const runs: Runs = {
  place(protocol, options) {
    const { cwd = '.', runDir, runId, allowRoot, clock = systemClock } = options;
    const id = runId ?? newRunId(protocol, clock.now());
    if (runDir === undefined && !RUN_ID.test(id)) {
      throw new UsageError('INVALID_RUN_ID', `"${id}" is not a run id.`, {
        next: 'Use letters, digits, "-", "_" and ".", or pass runDir for a path.',
      });
    }
    const usual = path.join(runsDir(cwd), id);
    // A run that was given no directory keeps to the allowed root, even if its project does not.
    const root = allowRoot === undefined ? undefined : path.resolve(cwd, allowRoot);
    const confined =
      root === undefined || isConfined(root, usual) ? usual : path.join(runsDir(root), id);
    const dir = runDir === undefined ? confined : path.resolve(cwd, runDir);
    if (root === undefined || isConfined(root, dir)) checkWritable(dir, 'the run');
    return placeAt(dir, dir === usual && runDir === undefined ? id : dir, options);
  },

  candidates(reference, options) {
    const { cwd = '.' } = options;
    const dir = path.resolve(cwd, reference);
    const name = path.basename(dir);
    const isIn = (parent: string): boolean =>
      RUN_ID.test(reference) || path.dirname(dir) === parent;
    return [
      ...(isIn(runsDir(cwd)) ? [placeAt(path.join(runsDir(cwd), name), name, options)] : []),
      ...(isIn(path.resolve(cwd, DECK_DIR, 'ideas')) ? [name] : []),
      placeAt(dir, dir, options),
      reference,
    ];
  },

  async list({ cwd = '.' }) {
    return (await namesIn(runsDir(cwd))).map((id) => placeAt(path.join(runsDir(cwd), id), id, {}));
  },
};

export function placeAt(dir: string, reference: string, options: RunOptions): RunPlace {
  return {
    reference,
    dir,
    journal: options.journal ?? fileJournal(dir),
    transcripts: fileTranscripts(dir, secretsIn(envOf(options))),
    create: () => ignoreInGit(dir),
    runner: () => runnerOf(dir),
    updatedAt: () => lastChange(dir),
  };
}

/** A run under `.plenum/` must never show up in `git status`. */
function ignoreInGit(runDir: string): void {
  const scratch = path.resolve(runDir, '../..');
  if (path.basename(scratch) === SCRATCH_DIR) scratchDir(path.dirname(scratch));
}

function runsDir(root: string): string {
  return path.resolve(root, SCRATCH_DIR, 'runs');
}

function newRunId(protocol: string, now: Date): string {
  const time = now.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${protocol}-${time}-${randomBytes(2).toString('hex')}`;
}

async function lastChange(dir: string): Promise<string | null> {
  for (const name of ['journal.jsonl', 'manifest.json']) {
    const stats = await stat(path.join(dir, name)).catch(() => undefined);
    if (stats) return stats.mtime.toISOString();
  }
  return null;
}
