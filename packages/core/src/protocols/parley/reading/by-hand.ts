import { FINAL, inDeck, inProject, REPORT, reviewDir, sameCommit } from '../paths.js';
import type { ParleyPorts } from '../ports.js';
import { drafterOf, implementerOf } from '../roles.js';
import { implementValidator } from '../turns/code.js';
import { consensusValidator, finalValidator } from '../turns/design.js';
import { validate, type Validator } from '../turns/validator.js';
import { reviewConsensusValidator } from '../turns/review-consensus.js';
import { reviewValidator } from '../turns/review.js';
import { roundValidator } from '../turns/rounds.js';
import type { AuthorContext } from '../turns/context.js';
import { commitNamedIn } from './build.js';
import { findingsProblems, uncountedIn } from './findings.js';
import type { Folder, IdeaFile, Stage } from './folder.js';
import { loadIdea, readIdea, type Idea } from './idea.js';
import { authorOf } from './out-of-turn.js';
import { isOnRecord, isReadStrictly } from './progress.js';

type Rules = (context: AuthorContext) => Validator;

interface Written {
  agent: string;
  file: IdeaFile;
  validator: Rules;
}

/**
 * Reads an idea, and validates its latest hand-written files like any reply. A file that fails is
 * left out, and its problems go to `record.sentBack`.
 */
export async function loadScreened(ports: ParleyPorts): Promise<Idea> {
  const idea = await loadIdea(ports);
  const { slug, deck, record, folder } = idea;
  if (record.status !== 'open') return idea;

  const written = record.policy.manual.length === 0 ? [] : furthestStep(idea);
  const invalid = written.flatMap(({ agent, file, validator }) => {
    if (folder.hasReceipt(file.path) || !record.policy.manual.includes(agent)) return [];
    const context = { idea, record, agent, today: 'YYYY-MM-DD' };
    const checked = validate(validator(context), file.text, true);
    return checked.ok ? [] : [{ agent, path: file.path, problems: checked.problems }];
  });
  const unclear = unclearReviews(idea).filter(
    ({ path }) => !invalid.some((it) => it.path === path),
  );
  const failed = [...invalid, ...unclear];
  if (failed.length === 0) return idea;

  const texts = new Map(deck.texts);
  for (const { path } of failed) texts.delete(inDeck(slug, path));
  const screened = readIdea(slug, { ...deck, texts });
  screened.record.sentBack = Object.fromEntries(
    failed.map(({ agent, path, problems }) => [
      agent,
      problems.map((it) => `${inProject(slug, path)}: ${it}`),
    ]),
  );
  return screened;
}

/**
 * The open round's reviews that have no receipt and may hold uncounted findings, whoever wrote
 * them. Once a consensus on them is recorded, they are kept and only get a warning.
 */
function unclearReviews(idea: Idea) {
  const { folder, record, reviewConsensus: consensus } = idea;
  const { round, outdated } = record.build;
  const isBound = consensus?.valid.some(({ bound }) => bound) === true;
  const hasReceipt = isBound || folder.hasReceipt(consensus?.file.path ?? '');
  if (outdated || (consensus && isOnRecord(folder, hasReceipt))) return [];
  return folder.filed('review', round, record.policy.participants).flatMap(({ agent, file }) => {
    if (folder.hasReceipt(file.path)) return [];
    const found = uncountedIn(idea.folder, round, file.document).filter(
      ({ untagged }) => isReadStrictly(folder) || !untagged,
    );
    return found.length > 0 ? [{ agent, path: file.path, problems: findingsProblems(found) }] : [];
  });
}

function furthestStep({ record, folder, draft, reviewConsensus }: Idea): Written[] {
  const { design, build, policy } = record;
  const single = (file: IdeaFile | undefined, agent: string, validator: Rules) =>
    file ? [{ agent: authorOf(file, agent), file, validator }] : [];
  const round = (stage: Stage, number: number, validator: Rules) =>
    folder.filed(stage, number, policy.participants).map((it) => ({ ...it, validator }));

  // Reviews of a commit that Plenum has since replaced were valid when they were written.
  if (build.outdated && judgedKnownCommits(folder, build.round)) return [];
  if (reviewConsensus)
    return single(reviewConsensus.file, implementerOf(record), reviewConsensusValidator);
  if (Object.keys(build.reviews).length > 0) return round('review', build.round, reviewValidator);
  if (build.commit !== undefined) {
    return build.round > 1
      ? []
      : single(folder.file(REPORT), implementerOf(record), implementValidator);
  }
  if (build.implementer !== undefined) return [];
  if (design.final !== undefined)
    return single(folder.file(FINAL), drafterOf(record), finalValidator);
  if (draft) return single(draft.file, drafterOf(record), consensusValidator);
  return round('design', design.round, roundValidator);
}

function judgedKnownCommits(folder: Folder, round: number): boolean {
  const commits = folder.receipts.flatMap((it) =>
    'commit' in it && it.type !== 'begun' ? [it.commit] : [],
  );
  return [...folder.texts.keys()]
    .filter((path) => path.startsWith(`${reviewDir(round)}/`))
    .flatMap((path) => folder.file(path) ?? [])
    .every((file) => commits.some((commit) => sameCommit(commit, commitNamedIn(file))));
}
