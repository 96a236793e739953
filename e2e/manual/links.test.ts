import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { PAGES, readPage, ROOT } from './support/pages.js';

function leadsSomewhere(page: string, link: string): boolean {
  const [file, anchor] = decodeURI(link).split('#');
  const target = file ? path.join(path.dirname(page), file) : page;
  if (target.startsWith('..') || !fs.existsSync(path.join(ROOT, target))) return false;
  return anchor === undefined || readPage(target).anchors.includes(anchor);
}

const relative = (links: string[]) => links.filter((link) => !/^[a-z]+:/.test(link));

test.each(PAGES)('the links of $name lead somewhere', ({ name, links }) => {
  expect(relative(links).filter((link) => !leadsSomewhere(name, link))).toEqual([]);
});

test('another page links to every page', () => {
  const linked = PAGES.flatMap(({ name, links }) =>
    relative(links).map((link) => path.join(path.dirname(name), link.replace(/#.*/, ''))),
  );
  const unlinked = PAGES.map(({ name }) => name).filter((name) => !linked.includes(name));
  expect(unlinked.filter((name) => name !== 'README.md')).toEqual([]);
});
