import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '@plenum/core';
import { RUN_FILES } from '../stores/file-journal.js';
import { statOf } from '../system/confined.js';
import { isAllowed, isWithin, realPath } from '../system/files.js';

// A run's result is written last, so whatever would stop that must be found before the first call.

export function isConfined(root: string, file: string): boolean {
  return isWithin(realPath(root), realPath(file));
}

export function checkConfined(root: string, file: string, use: 'read' | 'write'): void {
  if (!fs.existsSync(root) || !fs.statSync(root).isDirectory()) {
    throw new UsageError('ENOTDIR', `The allowed root ${root} is not a directory.`, {
      next: 'Name a folder that exists.',
    });
  }
  if (isConfined(root, file)) return;
  const how = isWithin(root, file) ? 'leads by a symbolic link' : 'lies';
  throw new UsageError(
    `${use.toUpperCase()}_PATH_OUTSIDE_ROOT`,
    `${file} ${how} outside ${root}.`,
    {
      next: 'Choose a path inside it, or allow a wider root.',
    },
  );
}

export function checkOutput(
  output: string,
  inputs: readonly string[],
  runDir: string | null,
): void {
  const refuse = (code: string, problem: string): never => {
    throw new UsageError(code, `The output ${output} ${problem}.`, {
      next: 'Name another file as the output.',
    });
  };
  if (inputs.some((input) => isSameFile(input, output))) refuse('OUTPUT_IS_INPUT', 'is an input');
  checkWritable(path.dirname(output), 'the output');
  const stats = statOf(output);
  if (stats?.isSymbolicLink()) refuse('WRITE_TARGET_SYMLINK', 'is a symbolic link');
  if (stats?.isDirectory() || output.endsWith('/')) refuse('EISDIR', 'is a directory');
  if (stats && !stats.isFile()) refuse('OUTPUT_NOT_FILE', 'is not a regular file');
  if (stats && !isAllowed(output, fs.constants.W_OK)) refuse('EACCES', 'is read-only');
  if (runDir === null) return;
  const [real, run] = [realPath(output), realPath(runDir)];
  if (isWithin(real, run) || RUN_FILES.some((name) => isWithin(path.join(run, name), real))) {
    refuse('OUTPUT_IS_RUN', "would take the place of the run's own files");
  }
}

/** Throws unless `dir` is a writable directory, or can be created. */
export function checkWritable(dir: string, purpose: string): void {
  const refuse = (code: string, problem: string): never => {
    throw new UsageError(code, `${dir} ${problem}, so it cannot hold ${purpose}.`, {
      next: 'Choose another path.',
    });
  };
  if (!fs.existsSync(dir)) {
    checkWritable(path.dirname(dir), purpose);
    if (statOf(dir)) refuse('ENOENT', 'is a broken link');
    return;
  }
  if (!fs.statSync(dir).isDirectory()) refuse('ENOTDIR', 'is not a directory');
  if (!isAllowed(dir, fs.constants.W_OK | fs.constants.X_OK)) refuse('EACCES', 'is read-only');
}

/** By inode, which also sees through hard links and file systems that ignore case. */
function isSameFile(a: string, b: string): boolean {
  if (!fs.existsSync(a) || !fs.existsSync(b)) return a === b;
  const [first, second] = [fs.statSync(a, { bigint: true }), fs.statSync(b, { bigint: true })];
  return first.dev === second.dev && first.ino === second.ino;
}

/** The path of `file` relative to `from` if both are inside `root`, and else `file` as it is. */
export function portablePath(root: string, from: string | null, file: string): string {
  if (from === null || !isWithin(root, from) || !isWithin(root, file)) return file;
  return path.relative(from, file) || '.';
}
