import type { Turn } from '@plenum/adapters';
import type { Scenario } from './scenario.js';

const BEFORE = `/** The items of one page. The first page is 1. */
export function pageOf(items, page, size) {
  if (page < 1) throw new RangeError('There is no such page.');
  return items.slice((page - 1) * size, page * size);
}
`;

const AFTER = `/** The items of one page, and how many pages there are. The first page is 1. */
export function pageOf(items, page, size = 20) {
  const pages = Math.floor(items.length / size);
  const shown = items.slice((page - 1) * size, page * size);
  return { items: shown, pages };
}
`;

const at = (line: number, severity: string, title: string, body: string) => {
  return { severity, title, file: 'pages.js', line, body };
};

const LAST_PAGE = at(
  3,
  'MAJOR',
  'The last page is not counted unless it is full',
  '21 items in pages of 20 give `pages: 1`, so no link leads to the 21st. It should be 2.',
);
const ROUNDING = at(3, 'MINOR', 'The count rounds down', 'Five items in pages of 20 give 0 pages.');
const GUARD = at(
  4,
  'MINOR',
  'A page below 1 is no longer refused',
  'Page -1 slices from the end, and returns items. It used to throw.',
);
const MUTATION = at(4, 'MAJOR', "The caller's list is changed", 'The page is cut out of `items`.');

const FINDINGS: Readonly<Record<string, object[]>> = {
  tester: [LAST_PAGE],
  maintainer: [ROUNDING, GUARD],
  skeptic: [MUTATION],
};

type Shown = { id: string; title: string };

function check({ data }: Turn): object {
  const { findings, own } = data as { findings: Shown[]; own: Shown[] };
  const original = [...findings, ...own].find(({ title }) => title === LAST_PAGE.title)?.id;
  const verdicts = findings.map(({ id: finding, title }) =>
    title === MUTATION.title
      ? { finding, verdict: 'refute', reason: 'Line 4 calls `slice`, which copies.' }
      : {
          ...{ finding, verdict: 'confirm', reason: 'I traced its input through lines 3 and 4.' },
          duplicateOf: title === ROUNDING.title ? original : undefined,
        },
  );
  return { verdicts };
}

export const scenario: Scenario = {
  intro:
    'Three reviewers read an uncommitted change. Of their four findings, two are one defect, and one is refuted.',
  files: { 'pages.js': BEFORE },
  uncommitted: { 'pages.js': AFTER },
  agents: Object.keys(FINDINGS),
  args: ['review'],
  tryIt: 'plenum review --reproduce',
  play: (turn) =>
    turn.kind === 'find'
      ? { summary: 'I read pages.js.', findings: FINDINGS[turn.agent] }
      : check(turn),
};
