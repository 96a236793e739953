import { setTimeout } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { parse, type Parser } from './support/parsers.js';
import { MIB } from './support/stage.js';
import { TIMEOUT_MS, withinTimeout } from './support/within-timeout.js';

/** The unit over and over, with a new number in the place of each `N`. */
function fill(unit: string, bytes = MIB): string {
  if (!unit.includes('N')) return unit.repeat(bytes / unit.length);
  const count = Math.floor(bytes / (unit.length + 4));
  return Array.from({ length: count }, (_, index) => unit.replaceAll('N', String(index))).join('');
}

const MARKUP = ['> a\nb\n', '- ', '[a](', '*a_ ', '`a``', '<a b="', 'a <!--', 'a <?', '|a'];
const NESTING = ['[', '{"a":', '- ', '? ', '"', 'aN: b\n', 'aN=1\n', 'a.'];
const each = (parser: Parser, start: string, units: string[]) =>
  units.map(
    (unit) => [parser, JSON.stringify([start, unit]), () => `${start}${fill(unit)}x`] as const,
  );

test.each<readonly [Parser, string, () => string]>([
  ...each('decisionText', '## Recommendation\n', MARKUP),
  ...each('page', '', MARKUP),
  ...each('decision', '', ['<!-- consensus:a\n-->\n']),
  ...each('decision', '<!-- consensus:consensus-resolution\n', ['[', '\n']),
  ...each('anonymity', 'QA Engineer, claude-1, agent a ', [
    ' ',
    '\n',
    '. ',
    '*',
    '(the ',
    'As the QA Engineer, ',
  ]),
  ...each('signoffs', '## Signoffs\n### bo\nStatus: accept (', ['a', 'an ', '\n### Signoff: N']),
  ...each('review', '---\nagent: bo\n---\n## Findings\n', ['### [MAJOR] aN\n']),
  ...each('json', 'x', ['{"a":N}', '[']),
  ...each('seatLines', 'a', [' ', '\n', 'a\n ', ' - ']),
  ...each('seatsYaml', 'a: ', NESTING),
  ...each('seatsToml', 'a=', ['[', '{a=']),
  ...each('tomlConfig', '', ['[agents.aN]\n', 'aN=1\n', 'a.', '[[a]]\n']),
  ...each('jsonConfig', '', ['/*']),
  ...each('duration', '', ['1', '1s', '1.']),
  ...each('complaint', '', ['\n', 'rate limit\n']),
  [
    'jsonConfig',
    'objects in objects',
    () => `${fill('{"a":', MIB / 2)}1${'}'.repeat(MIB / 2 / 5)}`,
  ],
  ['jsonConfig', 'many keys', () => `{${fill('aN:1,')}}`],
  ['tomlConfig', 'tables in tables', () => `[${fill('a.')}a]`],
  ['seatsYaml', 'the deepest nesting that is read', () => `a: ${'['.repeat(1999)}${fill(' ')}`],
  [
    'rosterTable',
    'a wide header',
    () => `| Agent ID | Workspace ${fill('|a', MIB / 2)}\n|\n${fill('|`a`\n', MIB / 2)}`,
  ],
  ['log', 'keys that end late', () => `${fill('-----BEGIN PRIVATE KEY-----\n')}-----END \n`],
  [
    'accounting',
    'findings that are almost cited',
    () =>
      `## Agreed fixes\n${fill('- a a a N\n', MIB / 2)}## Findings\n${fill('### [MAJOR] a a a xN\n', MIB / 2)}`,
  ],
])(
  '%s gets through 1 MiB of %s',
  async (parser, _, textOf) => {
    const text = textOf();
    expect(['read', 'refused']).toContain(await withinTimeout(parser, () => parse(parser, text)));
    // The timeout does not reach past an `await`, so jest's own gets its chance to fire.
    await setTimeout(1);
  },
  TIMEOUT_MS,
);
