import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { decide } from 'plenum';
import { scriptedPeer } from 'plenum/testing';
import { parseSeats } from '../../packages/cli/src/council/seats-file.js';
import { parseDuration } from '../../packages/cli/src/shell/run-flags.js';
import { verifyDecisionDocument } from '../../packages/core/src/protocols/decide/verify.js';
import { NAMES, OTHER_PARSERS, parse, SEATS, type Parser } from './support/parsers.js';

const SEEDED = { seed: 2026, numRuns: 500 };

const PIECES = [
  ...[
    '\n',
    '\n',
    ' ',
    '\t',
    '\r\n',
    '\0',
    '\uFEFF',
    '\uD800',
    '\u2028',
    '---\n',
    '```',
    '#',
    '- ',
    '> ',
  ],
  ...[
    '[',
    ']',
    '{',
    '}',
    '"',
    "'",
    '\\',
    ',',
    ':',
    ': ',
    ' = ',
    '.',
    '|',
    '`a`',
    '&a ',
    '*a',
    '!!set ',
  ],
  ...['null', 'true', '1', '-1', '1e999', '1979-05-27', 'ms', 'h', '__proto__', 'constructor'],
  ...[
    'seats',
    'title',
    'lens',
    'agents',
    'roster',
    'defaults',
    'command',
    '| Agent ID | Workspace |\n',
  ],
  ...[
    '## Recommendation\n',
    '<!-- consensus:consensus-resolution\n',
    '\n-->\n',
    '<b>',
    'error 429',
  ],
  ...['QA Engineer', 'As the ', 'agent a', 'claude-1', ' says ', 'C++ (Core) Lead'],
];
const soup = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' })
  .map((it) => it.join(''));

/** Values in the shape of a configuration or a seats file, with anything at all in their places. */
const KEYS = [
  'agents',
  'roster',
  'rosters',
  'defaults',
  'timeouts',
  'speeds',
  'a',
  '__proto__',
  'seats',
  'title',
  'lens',
  'agent',
  'command',
  'cli',
  'headless_args',
  'headlessArgs',
  'writeModeArgs',
  'participants',
  'model',
];
const { shaped } = fc.letrec<{ shaped: unknown }>((tie) => ({
  shaped: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, 0, -1.5, '', 'a'),
    fc.array(tie('shaped'), { maxLength: 2 }),
    {
      weight: 4,
      arbitrary: fc.dictionary(fc.constantFrom(...KEYS), tie('shaped'), { maxKeys: 3 }),
    },
  ),
}));
const asJson = shaped.map((value) => JSON.stringify(value));
const asToml = asJson.map(
  (json) => `agents = ${json.replaceAll('":', '" = ').replaceAll('null', '0')}`,
);

test.each(Object.keys(OTHER_PARSERS) as Parser[])(
  '%s reads any text, or refuses it by name',
  async (parser) => {
    const property = fc.asyncProperty(fc.oneof(soup, asJson, asToml), async (text) => {
      expect(['read', 'refused']).toContain(await parse(parser, text));
    });
    await fc.assert(property, SEEDED);
  },
);

// In quadratic time any of these would outlast the test's timeout.
test.each(['<think></think>', 'a</think>\n', '<think>"', ':"</think>', '{"a":1} ', '[{"a":1},'])(
  'a reply of 1 MiB of %j is read',
  async (unit) => {
    expect(await parse('json', unit.repeat(2 ** 20 / unit.length))).toBe('read');
  },
);

test('a duration is the sum of its parts, and anything beside them is refused', () => {
  const parts = fc.tuple(fc.nat(500), fc.nat(99), fc.integer({ min: 1, max: 999 }));
  const stray = fc.constantFrom(' ', '-', '.', 'd', '5', '\n', 'e3');
  const property = fc.property(parts, stray, ([hours, minutes, seconds], extra) => {
    const text = `${hours}h${minutes}m${seconds}s`;
    expect(parseDuration(text)).toBe(((hours * 60 + minutes) * 60 + seconds) * 1000);
    expect(() => parseDuration(text + extra)).toThrow('with its unit');
  });
  fc.assert(property, SEEDED);
});

test('seats read the same from lines, JSON, YAML and TOML', () => {
  const words = fc.stringMatching(/^[A-Zé][a-z]{1,8}( [a-z]{1,8}){0,3}$/);
  const seatLists = fc.array(fc.record({ title: words, lens: words }), {
    minLength: 1,
    maxLength: 32,
  });
  const property = fc.property(seatLists, (seats) => {
    const each = (form: string) =>
      seats.map(({ title, lens }) => form.replace('%1', title).replace('%2', lens)).join('\n');
    const files = {
      'seats.txt': each('%1: %2'),
      'seats.json': JSON.stringify(seats),
      'seats.yaml': each('- title: "%1"\n  lens: "%2"'),
      'seats.toml': each('[[seats]]\ntitle = "%1"\nlens = "%2"'),
    };
    for (const [file, text] of Object.entries(files)) expect(parseSeats(text, file)).toEqual(seats);
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test("a seat's own title never survives in its words, wherever it stands", () => {
  const property = fc.property(soup, soup, (before, after) => {
    const shown = NAMES.unsign(`${before} QA Engineer ${after}`, SEATS[1]);
    expect(shown).not.toMatch(/(?<!\S)QA Engineer(?!\S)/);
  });
  fc.assert(property, SEEDED);
});

describe('a decision document that did not converge', () => {
  async function disputed(): Promise<string[]> {
    const peers = ['a', 'b'].map((id) =>
      scriptedPeer(id, () => ({ recommends: `Plan ${id}`, concerns: ['No.'] })),
    );
    const result = await decide({ options: 'A or B?', peers, maxRounds: 2, env: {} });
    if (result.status === 'paused') throw new Error(result.pause.message);
    expect(verifyDecisionDocument(result.document)).toMatchObject({ violations: [] });
    return result.document.split('\n');
  }

  test('never verifies as converged, and never throws, whatever is done to a few lines', async () => {
    const lines = await disputed();
    const values = [
      'null',
      '-1',
      '0',
      '1e9',
      '1.5',
      '""',
      '"converged"',
      '"CONVERGED"',
      '"__proto__"',
      '[]',
      '[null]',
      '{}',
    ];
    const edit = fc.oneof(
      fc.constant(() => ''),
      soup.map((text) => () => text),
      {
        weight: 6,
        arbitrary: fc
          .constantFrom(...values)
          .map((value) => (line: string) => line.replace(/(?<=": ).*?(?=,?$)/, value)),
      },
    );
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat(lines.length - 1)), edit), {
      minLength: 1,
      maxLength: 4,
    });
    const property = fc.property(edits, (changes) => {
      const copy = [...lines];
      for (const [at, change] of changes) copy[at] = change(copy[at]);
      const { decision, violations } = verifyDecisionDocument(copy.join('\n'));
      expect(violations.length > 0 || decision?.status !== 'converged').toBe(true);
    });
    fc.assert(property, { ...SEEDED, numRuns: 500 });
  });
});
