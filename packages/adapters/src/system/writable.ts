import { accessSync, constants, existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { UsageError } from '@plenum/core';

// A path that cannot be written must be found out before the first call is paid for.

/** The file can be written, and writing it destroys neither an input nor the run's record. */
export function checkOutputFile(
  file: string,
  { inputs = [], runDir = null }: { inputs?: readonly string[]; runDir?: string | null },
): void {
  const refuse = (why: string) =>
    new UsageError('INVALID_OUTPUT', `The output ${file} ${why}.`, {
      next: 'Give another path with --output.',
    });
  const obstacle = obstacleIn(path.dirname(file));
  if (obstacle) throw refuse(`cannot be written: ${obstacle}`);
  if (runDir !== null && (runDir + path.sep).startsWith(file + path.sep)) {
    throw refuse('is where the run keeps its record');
  }
  if (path.dirname(file) === runDir && /^(?:journal\.jsonl|manifest\.json)$/.test(path.basename(file))) {
    throw refuse("is part of the run's record");
  }
  if (!existsSync(file)) return;
  const { dev, ino } = statSync(file);
  if (!statSync(file).isFile()) throw refuse('is not a regular file');
  if (!isWritable(file)) throw refuse('is read-only');
  const stats = inputs.filter((input) => existsSync(input)).map((input) => statSync(input));
  if (stats.some((input) => input.dev === dev && input.ino === ino)) {
    throw refuse('is one of the inputs');
  }
}

/** The run's directory exists and can be written, or can be made. */
export function checkDirectory(dir: string): void {
  const obstacle = obstacleIn(dir);
  if (!obstacle) return;
  throw new UsageError('INVALID_RUN_DIR', `The run cannot be kept in ${dir}: ${obstacle}.`, {
    next: 'Give another folder with --run-dir.',
  });
}

function obstacleIn(dir: string): string | undefined {
  if (!existsSync(dir)) return obstacleIn(path.dirname(dir));
  if (!statSync(dir).isDirectory()) return `${dir} is not a folder`;
  return isWritable(dir) ? undefined : `${dir} is read-only`;
}

function isWritable(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}
