import { sha256 } from '../../../documents/hash.js';
import { messageOf } from '../../../engine/errors.js';
import type { RepairReceipt } from '../artifacts/receipts.js';
import { changeOfMeaning } from '../artifacts/repair.js';
import type { Folder, IdeaFile } from '../reading/folder.js';
import type { Verifier } from './verifier.js';

/** Warns of each recorded repair, and checks again that it changed only the form. */
export function verifyRepairs({ folder, warn, violation }: Verifier): void {
  for (const repair of folder.all('repair')) {
    const { path, agent, at, reason } = repair;
    const file = folder.written(path);
    const stands = file !== undefined && repairsBehind(folder, file).includes(repair);
    const change = stands ? changeBy(folder, repair, file) : undefined;
    if (change) violation(path, `Its repair is not mechanical: it changes ${change}.`);
    else warn(path, `The user had this file of ${agent} repaired on ${at.slice(0, 10)}: ${reason}`);
  }
}

/** The hashes that a file had before repairs that changed only its form. */
export function hashesBeforeRepair(folder: Folder, file: IdeaFile): string[] {
  return repairsBehind(folder, file)
    .filter((repair) => changeBy(folder, repair, file) === undefined)
    .map(({ original }) => sha256(original));
}

/** The chain of repairs that led to the file's current text, newest first. */
function repairsBehind(folder: Folder, file: IdeaFile): RepairReceipt[] {
  let { text } = file;
  return folder
    .all('repair')
    .toReversed()
    .filter((repair) => {
      const leadsHere = repair.path === file.path && repair.sha256 === sha256(text);
      if (leadsHere) text = repair.original;
      return leadsHere;
    });
}

function changeBy(folder: Folder, { original }: RepairReceipt, file: IdeaFile): string | undefined {
  const place = folder.roundFiles('written').find((it) => it.file === file);
  if (!place) return 'a file that belongs to no round';
  try {
    return changeOfMeaning(original, file.text, {
      ...place,
      slug: folder.slug,
      authors: folder.authors,
    });
  } catch (error) {
    return `a text that cannot be read (${messageOf(error)})`;
  }
}
