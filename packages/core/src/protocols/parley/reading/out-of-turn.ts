import { textField } from '../../../documents/frontmatter.js';
import { guards } from '../machine/guards.js';
import { CONSENSUS, FINAL, REPORT, REVIEW_CONSENSUS } from '../paths.js';
import type { IdeaRecord } from '../record.js';
import { drafterOf, implementerOf } from '../roles.js';
import { placeOf, type Folder, type IdeaFile } from './folder.js';
import type { Idea } from './idea.js';
import { isReadStrictly } from './progress.js';

// In an idea that Plenum opened, a file without a receipt counts only if a manual participant
// wrote it, and only once its step has come.

/** What was read from the files that count so far. */
type Reading = Pick<Idea, 'record' | 'draft' | 'reviewConsensus'>;

/** Every artifact that no receipt covers, whether it counts or not, with its author. */
export function unreceipted(folder: Folder, record: IdeaRecord) {
  const authored = (name: string, agent: string) => {
    const file = folder.written(name);
    return file ? { file, agent: authorOf(file, agent) } : [];
  };
  const artifacts = [
    ...folder.roundFiles('written'),
    ...[CONSENSUS, FINAL].flatMap((name) => authored(name, drafterOf(record))),
    ...[REPORT, REVIEW_CONSENSUS].flatMap((name) => authored(name, implementerOf(record))),
  ];
  return artifacts.filter(({ file }) => !folder.wasDelivered(file.path));
}

export function authorOf({ document }: IdeaFile, otherwise: string): string {
  return textField(document, 'drafted-by', 'author', 'implementer') ?? otherwise;
}

/**
 * Reads the idea, ignores the files that are out of turn, and repeats: ignoring one can put a later
 * one out of turn too.
 */
export function readInTurn(folder: Folder, read: () => Reading): Reading {
  const reading = read();
  if (!isReadStrictly(folder)) return reading;
  const counting = unreceipted(folder, reading.record).filter(({ file }) => folder.file(file.path));
  const foreign = counting.filter(({ agent }) => !folder.mayWriteByHand(agent));
  for (const { file, agent } of foreign) {
    folder.ignore(file, `: it has no receipt, and ${agent} is not a manual participant`);
  }
  const early =
    foreign.length > 0 ? [] : counting.filter((it) => isEarly(folder, reading, it.file));
  for (const { file } of early) folder.ignore(file, ' until the steps before it are done');
  return foreign.length + early.length > 0 ? readInTurn(folder, read) : reading;
}

function isEarly(folder: Folder, reading: Reading, file: IdeaFile): boolean {
  const { record, draft, reviewConsensus } = reading;
  const { design, build } = record;
  const place = placeOf(file.path);
  if (place?.stage === 'design') return place.round > design.round;
  if (file === folder.file(REPORT)) return folder.all('begun').length === 0;
  const isReview = place !== undefined || file === folder.file(REVIEW_CONSENSUS);
  if (isReview && build.commit === undefined) return true;
  if (place) return place.round > build.round;
  // Nobody drafts in place of the user's plan until it has been sent back.
  if (!isReview && guards.onUserPlan(record)) return true;

  // A draft with a recorded signoff is never early, even if the idea was amended since.
  const signed = [draft, reviewConsensus].find((it) => it?.file === file);
  if (!signed || signed.valid.some(({ bound }) => bound)) return false;
  if (isReview) return !guards.allReviewed(record);
  return !guards.allFiled(record) || !(guards.converged(record) || guards.sentToSignoff(record));
}
