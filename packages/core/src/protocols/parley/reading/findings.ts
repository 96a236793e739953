import type { Document } from '../../../documents/frontmatter.js';
import { sha256 } from '../../../documents/hash.js';
import { uncounted, type Uncounted } from '../artifacts/uncounted.js';
import { CONSENSUS, inProject } from '../paths.js';
import { placeOf, type Folder } from './folder.js';
import type { Idea } from './idea.js';
import { findingsOfRound } from './open-findings.js';

const EXAMPLE =
  'Under `## Findings` write only the word None, or give each finding a `###` heading with one of ' +
  '[CRITICAL], [MAJOR], [MINOR], [NIT] and a title. A list, a table or JSON is not counted. ' +
  'Put other remarks under Summary. For example:\n\n' +
  '### [MAJOR] Empty input crashes\n\nsrc/parse.ts:12 reads the first item of an empty list. Return early.';

/** The places in a review of this round that may be findings, but are not counted. */
export function uncountedIn(folder: Folder, round: number, review: Document): Uncounted[] {
  if (round === 1) return uncounted(review);
  const earlier = findingsOfRound(folder, round - 1).flatMap(({ title }) => title || []);
  return uncounted(review, earlier);
}

/** The problems to send back to the reviewer, followed by an example of the right form. */
export function findingsProblems(found: readonly Uncounted[]): string[] {
  return found.length === 0 ? [] : [...found.map(({ problem }) => problem), EXAMPLE];
}

/**
 * Whether each review is still the text that Plenum accepted, having found nothing uncounted in it.
 * It takes all of them, since a review is read against those of the round before.
 */
export function reviewsPassedOnDelivery(folder: Folder): boolean {
  // Versions that did not ask for marks did not look for uncounted findings either.
  if (!folder.all('kickoff')[0]?.asksForMarks) return false;
  const accepted = new Map(folder.turns('review').map((it) => [it.path, it.sha256]));
  return [...folder.texts].every(([path, text]) => {
    const place = placeOf(path);
    if (place?.stage !== 'review' || place.name === CONSENSUS) return true;
    return accepted.get(path) === sha256(text);
  });
}

/** One warning for each review that stands although it may hold more than is counted. */
export function uncountedWarnings({ slug, folder }: Idea): string[] {
  return folder.roundFiles().flatMap(({ stage, round, file }) => {
    const [first] = stage === 'review' ? uncountedIn(folder, round, file.document) : [];
    if (!first) return [];
    const line = first.line === undefined ? '' : `:${file.document.bodyOffset + first.line + 1}`;
    return [
      `${inProject(slug, file.path)}${line} may hold a finding that is not counted. ${first.problem}`,
    ];
  });
}
