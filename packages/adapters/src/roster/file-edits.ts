import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { messageOf, PlenumError, UsageError } from '@plenum/core';
import { inFormOf } from '../deck/deck-changes.js';
import { isWithin, realPath } from '../system/files.js';
import { replaceUserFile } from '../system/replace-file.js';
import { readConfigText } from './config-files.js';
import { parleyHome, type Project } from './places.js';

/** A planned change to one file. The texts have LF line endings. */
export interface FileEdit {
  file: string;
  before: string | undefined;
  after: string;
}

/** Plans a change to one file. The list is empty if the file would stay the same. */
export function editOf(file: string, change: (text: string | undefined) => string): FileEdit[] {
  const before = readConfigText(file);
  const after = change(before);
  return after === before ? [] : [{ file, before, after }];
}

/** Makes all of the edits or none. A file keeps its encoding, line endings and permissions. */
export function applyEdits(project: Project, edits: readonly FileEdit[]): void {
  for (const edit of edits) checkEdit(project, edit);
  const undo: (() => void)[] = [];
  for (const { file, after } of edits) {
    try {
      const old = existsSync(file) ? readFileSync(file) : undefined;
      replaceUserFile(file, old ? inFormOf(old, after, file) : after);
      undo.unshift(() => (old ? replaceUserFile(file, old) : rmSync(file)));
    } catch (cause) {
      for (const step of undo) step();
      throw new PlenumError('WRITE_FAILED', `${file} could not be written: ${messageOf(cause)}`, {
        next: 'No file was changed. Remove the cause and try again.',
        cause,
      });
    }
  }
}

/** Copies the files that exist into a new folder under `dir`, and returns that folder. */
export function backUp(files: readonly string[], dir: string): string {
  mkdirSync(dir, { recursive: true });
  const folder = mkdtempSync(path.join(dir, `roster-${new Date().toISOString().slice(0, 10)}-`));
  for (const file of files.filter((each) => existsSync(each))) {
    copyFileSync(file, path.join(folder, path.basename(file)));
  }
  return folder;
}

function checkEdit({ root, env }: Project, { file, before }: FileEdit): void {
  if (readConfigText(file) !== before) {
    throw new PlenumError('FILE_CHANGED', `${file} was changed in the meantime.`, {
      next: 'No file was changed. Run the command again.',
    });
  }
  // A link in the user's own folders may lead anywhere. One in the repository must stay inside it.
  if (!isWithin(root, file) || isWithin(parleyHome(env), file)) return;
  if (!isWithin(realPath(root), realPath(file))) {
    throw new UsageError(
      'WRITE_PATH_OUTSIDE_ROOT',
      `${file} links to a place outside the project.`,
      {
        next: 'Replace the link with a file or folder of its own.',
      },
    );
  }
}
