import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { sectionProblems, shippedText } from '../../src/protocols/decide/document/decision-text.js';
import { quoted } from '../../src/protocols/decide/document/log.js';

const browser = new MarkdownIt({ html: true });
const sectionsOf = (markdown: string) => browser.render(markdown).match(/<h[12]\b.*/gi);

const PIECES = [
  ...[
    '\n',
    '\n',
    '\n',
    '\n\n',
    '\r',
    '\u2028',
    ' ',
    '   ',
    '    ',
    '\t',
    '\\',
    'word',
    '\u001b[2J',
  ],
  ...[
    '# ',
    '## ',
    '#### ',
    'Resolution',
    'Reasoning',
    'Round 1',
    '===',
    '---',
    '> ',
    '- ',
    '1. ',
    '|',
  ],
  ...[
    '```',
    '````',
    '~~~',
    '`',
    '<!--',
    '-->',
    '<!-- consensus:consensus-verdict',
    '[x]: <',
    '![',
    '](',
  ],
  ...[
    '<h2>',
    'x<H1>',
    '<script>',
    '<pre>',
    '<details>',
    '<?',
    '<![CDATA[',
    '<T>',
    '<div',
    '>',
    '<img src=x>',
  ],
];
const hostile = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 25, size: 'max' })
  .map((parts) => parts.join(''));

function expectContained(markdown: string, titles: string[]): void {
  const document = `${markdown}\n\n## Next`;
  const all = [...titles, 'Next'];
  expect(sectionsOf(document)).toEqual(all.map((title) => `<h2>${title}</h2>`));
  expect(document.match(/^##\s.*/gm)).toEqual(all.map((title) => `## ${title}`));
  expect(document).not.toMatch(/<!-- consensus:|^#+ Round \d|[^\P{Cc}\n\t]/mu);
  expect(browser.render(document)).not.toMatch(/<(!|\?|(script|details|div)\b|img src=x)/i);
}

test('no text that passes the gate adds a section, loses one or swallows the next', () => {
  fc.assert(
    fc.property(hostile, hostile, hostile, hostile, (before, title, first, last) => {
      const text = `${before}\n## Recommendation${title}\nA\n${first}\n## Reasoning\nB\n## Alternatives\nC\n${last}`;
      fc.pre(sectionProblems('text', text).length === 0);
      const shipped = shippedText(text);
      const titles = shipped.match(/(?<=^## ).*/gm) ?? [];
      expect([...titles].sort()).toEqual(['Alternatives', 'Reasoning', 'Recommendation']);
      expectContained(shipped, titles);
    }),
    { seed: 7, numRuns: 600 },
  );
});

test('no quoted text leaves its quote', () => {
  fc.assert(
    fc.property(hostile, (text) => expectContained(quoted(text), [])),
    { seed: 7, numRuns: 600 },
  );
});

test('ordinary markdown ships exactly as written', () => {
  const text = [
    '## Recommendation\n\nReturn List<T> or Promise<User>, and wrap it in `<div>` if a < b.',
    '### Steps\n\n1. First\n   - nested\n\n```html\n<!-- note -->\n<h2>Hi</h2>\n```\n\n```sh\n# install\n```',
    '## Reasoning\n\n| a | b |\n| - | - |\n| 1 | 2 |\n\n---\n\n> Quoted, see <https://example.com>.',
    '## Alternatives\n\n**None.**',
  ].join('\n\n');
  expect(shippedText(text)).toBe(text);
});
