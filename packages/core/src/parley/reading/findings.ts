import type { Document } from '../../documents/frontmatter.js';
import { outline } from '../../documents/markdown.js';
import { readFindings } from '../artifacts/findings.js';
import { uncounted, type Uncounted } from '../artifacts/uncounted.js';
import { inProject, sameName } from '../paths.js';
import { placeOf } from './folder.js';
import type { Idea } from './idea.js';

const EXAMPLE =
  'Under `## Findings` write only the word None, or give each finding a `###` heading with one of ' +
  '[CRITICAL], [MAJOR], [MINOR], [NIT] and a title. A list, a table or JSON is not counted. ' +
  'Put other remarks under Summary. For example:\n\n' +
  '### [MAJOR] Empty input crashes\n\nsrc/parse.ts:12 reads the first item of an empty list. Return early.';

/** What a review of this round holds beside the findings that are counted. */
export function uncountedIn(
  { folder, prompt }: Idea,
  round: number,
  review: Document,
): Uncounted[] {
  if (round === 1) return uncounted(review);
  const earlier = folder
    .authors(prompt.participants)
    .flatMap((agent) => folder.roundFile('review', round - 1, agent) ?? [])
    .flatMap(({ document }) => readFindings(outline(document.body)))
    .map(({ title }) => title)
    .filter((title) => title !== '');
  return uncounted(review, earlier);
}

/** What goes back to the reviewer. */
export function findingsProblems(found: readonly Uncounted[]): string[] {
  return found.length === 0 ? [] : [...found.map(({ problem }) => problem), EXAMPLE];
}

/** One warning for each review that stands although it may hold more than is counted. */
export function uncountedWarnings(idea: Idea): string[] {
  const { slug, folder, prompt } = idea;
  const authors = folder.authors(prompt.participants);
  return [...folder.texts.keys()].flatMap((path) => {
    const place = placeOf(path);
    const isReview =
      place?.stage === 'review' && authors.some((id) => sameName(place.name, `${id}.md`));
    const file = isReview ? folder.file(path) : undefined;
    const [first] = place && file ? uncountedIn(idea, place.round, file.document) : [];
    if (!file || !first) return [];
    const line = first.line === undefined ? '' : `:${file.document.bodyOffset + first.line + 1}`;
    return [
      `${inProject(slug, path)}${line} may hold a finding that is not counted. ${first.problem}`,
    ];
  });
}
