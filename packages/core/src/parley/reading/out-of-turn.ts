import { textField } from '../../documents/frontmatter.js';
import { ofType } from '../artifacts/receipts.js';
import { rules } from '../machine/guards.js';
import { CONSENSUS, FINAL, REPORT, REVIEW_CONSENSUS, sameName } from '../paths.js';
import type { IdeaRecord } from '../record.js';
import { drafterOf, implementerOf } from '../roles.js';
import { placeOf, type Folder, type IdeaFile } from './folder.js';
import type { Signed } from './signatures.js';

// In an idea that Plenum opened, a file without a receipt counts only if a manual participant
// wrote it, and only once its step has come.

/** What was read from the files that count so far. */
export interface Reading {
  record: IdeaRecord;
  draft?: Signed;
  reviewConsensus?: Signed;
}

export interface Authored {
  file: IdeaFile;
  agent: string;
}

/** Every artifact that no receipt covers, whether it counts or not, with its author. */
export function unreceipted(folder: Folder, record: IdeaRecord): Authored[] {
  const turns = ofType(folder.receipts, 'turn').filter(({ kind }) => !kind.endsWith('signoff'));
  const attested = new Set(turns.map(({ path }) => path));
  const authors = folder.authors(record.policy.participants);
  const inRounds = [...folder.texts.keys()].flatMap((path) => {
    const place = attested.has(path) ? undefined : placeOf(path);
    const agent = place && authors.find((id) => sameName(place.name, `${id}.md`));
    const file = agent === undefined ? undefined : folder.written(path);
    return agent !== undefined && file ? [{ file, agent }] : [];
  });
  const authored = (name: string, agent: string): Authored[] => {
    const file = folder.written(name);
    if (!file || attested.has(file.path)) return [];
    return [
      { file, agent: textField(file.document, 'drafted-by', 'author', 'implementer') ?? agent },
    ];
  };
  return [
    ...inRounds,
    ...[CONSENSUS, FINAL].flatMap((name) => authored(name, drafterOf(record))),
    ...[REPORT, REVIEW_CONSENSUS].flatMap((name) => authored(name, implementerOf(record))),
  ];
}

/** Reads until nothing that counts is out of turn. Each file left out may undo a later one. */
export function readInTurn(folder: Folder, read: () => Reading): Reading {
  const reading = read();
  if (!folder.openedByPlenum) return reading;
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
  if (file === folder.file(REPORT)) return ofType(folder.receipts, 'begun').length === 0;
  const isReview = place !== undefined || file === folder.file(REVIEW_CONSENSUS);
  if (isReview && build.commit === undefined) return true;
  if (place) return place.round > build.round;

  // Its step had come when Plenum took a signoff on it, whatever was amended since.
  const signed = [draft, reviewConsensus].find((it) => it?.file === file);
  if (!signed || signed.valid.some(({ bound }) => bound)) return false;
  if (isReview) return !rules.allReviewed(record);
  return !rules.allFiled(record) || !(rules.converged(record) || rules.sentToSignoff(record));
}
