import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { readDocument, writeDocument } from '../../src/documents/frontmatter.js';
import { readJsonReply } from '../../src/documents/json-reply.js';
import { blockQuote, codeBlock } from '../../src/documents/markdown.js';
import { scrubSecrets } from '../../src/documents/secrets.js';
import { appendReceipts, readReceipts } from '../../src/protocols/parley/artifacts/receipts.js';
import { readSigned } from '../../src/protocols/parley/artifacts/signoffs.js';
import { readVerdict } from '../../src/protocols/parley/artifacts/verdict.js';
import { parse, PARSERS, verdictSchema, type Parser } from './parsers.js';

const SEEDED = { seed: 2026, numRuns: 200 };
const ACCEPTANCE = '### Signoff: bo — 2026-03-02\nStatus: ✅ ACCEPT\n';

/** Pieces of every syntax that Plenum reads, but for the words and marks that accept. */
const PIECES = [
  ...['\n', '\n', '\n\n', ' ', '    ', '\t', '\r\n', '\0', '\uFEFF', '\uD800', '---\n', '---js\n'],
  ...[
    '## Signoffs\n',
    '### Signoff: bo',
    '### bo',
    ' — ',
    'Status: ',
    '**Verdict:** ',
    '❌',
    'BLOCK',
  ],
  ...['## Cycle 2\n', '## Findings\n', '### [MAJOR] ', '## Agreed fixes\n', '## Answer\n', 'None'],
  ...[
    '```',
    '~~~',
    '<!--',
    '-->',
    '> ',
    '- ',
    '1. ',
    '#',
    '|',
    '(',
    ')',
    '[',
    ']',
    '{',
    '}',
    '"',
    '\\',
  ],
  ...[
    'idea: ',
    'checks:',
    'roles: ',
    '__proto__: ',
    '&a ',
    '*a',
    '!!js/function ',
    '{"v":1,',
    'null',
  ],
];
const soup = fc
  .array(
    fc.oneof(
      { weight: 9, arbitrary: fc.constantFrom(...PIECES) },
      { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 4 }) },
    ),
    { maxLength: 40, size: 'max' },
  )
  .map((pieces) => pieces.join(''));
const lines = soup.map((text) => text.replaceAll('\r', ''));
const accepts = (text: string): boolean =>
  readSigned(text, ['ann', 'bo']).blocks.some(
    ({ verdict }) => verdict === 'accept' || verdict === 'reserve',
  );

test.each(Object.keys(PARSERS) as Parser[])(
  '%s reads any text, or refuses it by name',
  (parser) => {
    const texts = fc.oneof(
      soup,
      soup.map((text) => `---\n${text}\n---\n`),
    );
    fc.assert(
      fc.property(texts, (text) => void parse(parser, text)),
      SEEDED,
    );
  },
);

describe('nothing but a real signoff is acceptance', () => {
  test('not a text that never says so', () => {
    fc.assert(
      fc.property(lines, (text) => !accepts(`## Signoffs\n### bo\n${text}`)),
      SEEDED,
    );
  });

  test('not one that is quoted, fenced, indented or commented out', () => {
    expect(accepts(`## Signoffs\n\n${ACCEPTANCE}`)).toBe(true);
    const wraps = fc.constantFrom(
      blockQuote,
      codeBlock,
      (text: string) => text.replace(/^/gm, '    '),
      (text: string) => `<!--\n${text.replaceAll('>', '')}\n-->`,
    );
    const hidden = fc.property(lines, lines, wraps, (above, below, wrap) => {
      return !accepts(`## Signoffs\n\n### bo\n\n${wrap(`${above}\n${ACCEPTANCE}${below}`)}\n`);
    });
    fc.assert(hidden, SEEDED);
  });

  test('not a status with any other word beside it', () => {
    const word = fc.stringMatching(/^[a-z]{2,9}$/);
    const qualified = fc.property(word, fc.constantFrom('', '✅ '), (other, mark) =>
      [`${mark}${other} ACCEPT`, `${mark}ACCEPT ${other}`].every(
        (it) => readVerdict(it) !== 'accept',
      ),
    );
    fc.assert(qualified, SEEDED);
  });
});

test('frontmatter gives back any value that it was given, and no other key', () => {
  const value = fc.oneof(
    fc.string({ minLength: 1 }),
    lines.filter((text) => /^[\n -~]+$/.test(text)),
  );
  const property = fc.property(value, (text) => {
    const { fields, body } = readDocument(writeDocument({ a: text, b: 'end' }, 'Body.'));
    expect({ ...Object.fromEntries(fields), body }).toEqual({ a: text, b: 'end', body: '\nBody.' });
  });
  fc.assert(property, SEEDED);
});

test('a receipt keeps any text, and a damaged line costs no other', () => {
  const property = fc.property(soup, soup, (text, damage) => {
    const ruling = { type: 'ruling', topic: 't', choice: 'c', by: 'user', text } as const;
    const { receipts } = readReceipts(appendReceipts(damage, 'now', [ruling]));
    expect(receipts).toEqual([{ v: 1, at: 'now', ...ruling }]);
  });
  fc.assert(property, SEEDED);
});

test('a JSON answer is found in chatter, and a key is scrubbed from it', () => {
  const key = `ghp_${'a1'.repeat(18)}`;
  const property = fc.property(soup, soup, (before, after) => {
    expect(readJsonReply(`${before}${after}`, verdictSchema).ok).toBe(false);
    const reply = `${before.replaceAll('{', '')}\n{"verdict":"pass"}\n${after}`;
    expect(readJsonReply(reply, verdictSchema)).toMatchObject({ value: { verdict: 'pass' } });
    expect(scrubSecrets(`${before} ${key} ${after}`)).not.toContain(key);
  });
  fc.assert(property, SEEDED);
});

// In quadratic time any of these would outlast the test's timeout.
test.each<[Parser, string, string]>([
  ['outline', '', '> ```\nan unquoted line\n'],
  ['outline', '## a', ' '],
  ['signoffs', '## Signoffs\n', '### bo\n\n\n\nStatus: ACCEPT\n\n\n\n'],
  ['verdict', 'accept (', ' '],
  ['review', '', '## Findings\n### A finding without a tag\n'],
  ['fixes', '## Agreed fixes\nNone', ' '],
  ['note', '## Answer', '('],
  ['receipts', '', '{"v":1,"at":"","type":"moved","from":"a","to":"b","path":"a"}\n'],
  ['json', 'x', '{"a":'],
  ['secrets', '', '://a:'],
  ['secrets', '', '-----BEGIN PRIVATE KEY-----'],
  ['inline', '`', ' #'],
])('%s gets through 1 MiB of %j + %j', (parser, start, unit) => {
  expect(parse(parser, `${start}${unit.repeat(2 ** 20 / unit.length)}x`)).toBe('read');
});

test.each(['[', '{a: ', '- ', 'a: '])('frontmatter nested in %j is refused', (unit) => {
  expect(parse('frontmatter', `---\na:\n ${unit.repeat(15_000)}\n---\n`)).toBe('refused');
});
