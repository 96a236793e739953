import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { systemClock, UsageError, type Journal } from '@plenum/core';
import { fileJournal } from '../stores/file-journal.js';
import { memoryJournal } from '../stores/memory-journal.js';
import type { RunOptions } from './run-options.js';

export const RUN_ID = /^\w[\w.-]{0,127}$/;

/** Where a run keeps its facts and logs. Nothing is created until the run is conducted. */
export interface RunPlace {
  /** What the user calls the run in a command: a slug, a run id or a directory. */
  reference: string | null;
  /** `null` for a run in memory. */
  dir: string | null;
  journal: Journal;
}

export function runsDir(root: string): string {
  return path.resolve(root, '.plenum', 'runs');
}

/** The place of a run with a manifest: `runDir`, else under `.plenum/runs/`, else in memory. */
export function runPlace(protocol: string, options: RunOptions): RunPlace {
  const { cwd, runDir, runId, journal } = options;
  if (runDir !== undefined) {
    const dir = path.resolve(cwd ?? '.', runDir);
    return { reference: dir, dir, journal: journal ?? fileJournal(dir) };
  }
  if (cwd === undefined) {
    if (runId === undefined || journal) {
      return { reference: null, dir: null, journal: journal ?? memoryJournal() };
    }
    throw new UsageError('INVALID_OPTION', 'A runId names a directory in a project.', {
      next: 'Pass cwd too, or a journal to resume from.',
    });
  }
  const id = runId ?? newRunId(protocol, (options.clock ?? systemClock).now());
  if (!RUN_ID.test(id)) {
    throw new UsageError('INVALID_RUN_ID', `"${id}" is not a run id.`, {
      next: 'Use letters, digits, "-", "_" and ".", or pass runDir for a path.',
    });
  }
  const dir = path.join(runsDir(cwd), id);
  return { reference: id, dir, journal: journal ?? fileJournal(dir) };
}

/** The place of a Parley idea. Its record is the deck, so it has no manifest. */
export function ideaPlace(root: string, slug: string, journal?: Journal): RunPlace {
  const dir = path.resolve(root, '.plenum', 'ideas', slug);
  return { reference: slug, dir, journal: journal ?? fileJournal(dir) };
}

function newRunId(protocol: string, now: Date): string {
  const time = now.toISOString().slice(0, 19).replace(/[-:]/g, '').replace('T', '-');
  return `${protocol.replace(/\W+/g, '-')}-${time}-${randomBytes(2).toString('hex')}`;
}
