import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { inlineText } from '../../src/documents/inline-text.js';

const PIECES = [
  ...'#`\\\n -*>=[]()!~_:x\u001b',
  '## ',
  '```',
  '<h1>',
  '<!--',
  '1. ',
  '![a](b)',
  '<ab:c',
];

test('whatever the text, it stays one plain list item', () => {
  const markdown = new MarkdownIt({ html: true });
  const texts = fc
    .array(fc.constantFrom(...PIECES), { maxLength: 12 })
    .map((each) => each.join(''));
  const staysInline = (text: string): void => {
    const html = markdown.render(`- ${inlineText(text)}\n`);
    expect(html.replace(/<\/?(?:em|strong|code|s|a)\b[^>]*>/g, '')).toMatch(
      /^<ul>\n<li>[^<\p{Cc}]*<\/li>\n<\/ul>\n$/u,
    );
  };
  fc.assert(fc.property(texts, staysInline), { seed: 1, numRuns: 3000 });
});

test('leaves ordinary prose and code spans alone', () => {
  const prose = '**Use** `Map<K, V>` in C# when n < 10, see #12.';
  expect(inlineText(prose)).toBe(prose);
});
