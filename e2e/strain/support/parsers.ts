import { classify, isNotice } from '../../../packages/adapters/src/launchers/command/failure.js';
import { parseConfig } from '../../../packages/adapters/src/roster/load-roster.js';
import { scrubbingWriter } from '../../../packages/adapters/src/system/scrubbing-writer.js';
import { parseSeats } from '../../../packages/cli/src/council/seats-file.js';
import { markdown } from '../../../packages/cli/src/report/markdown.js';
import { parseDuration } from '../../../packages/cli/src/shell/run-flags.js';
import { anonymity } from '../../../packages/core/src/protocols/council/anonymity.js';
import { dealSeats, DEFAULT_SEATS } from '../../../packages/core/src/protocols/council/seats.js';
import {
  sectionOf,
  shippedText,
} from '../../../packages/core/src/protocols/decide/document/decision-text.js';
import { verifyDecisionDocument } from '../../../packages/core/src/protocols/decide/verify.js';
import { readRosterTable } from '../../../packages/core/src/roster/roster-table.js';
import { PARSERS as DECK_PARSERS } from '../../../packages/core/test/parley/parsers.js';

export const SEATS = dealSeats(
  [...DEFAULT_SEATS, { title: 'C++ (Core) Lead', lens: 'x' }],
  ['a', 'claude-1'],
);
export const NAMES = anonymity(SEATS, 'Queue the jobs?');

/** The parsers of everything but a deck, whose own properties are among the fast tests. */
export const OTHER_PARSERS = {
  anonymity: (text: string) => [NAMES.unsign(text, SEATS[1]), NAMES.attributed([text], '')],
  decisionText: (text: string) => [shippedText(text), sectionOf(text, 'Recommendation')],
  page: markdown,
  decision: verifyDecisionDocument,
  seatLines: (text: string) => parseSeats(text, 'seats.txt'),
  seatsYaml: (text: string) => parseSeats(text, 'seats.yaml'),
  seatsToml: (text: string) => parseSeats(text, 'seats.toml'),
  duration: parseDuration,
  tomlConfig: (text: string) => parseConfig(text, 'agents.toml'),
  jsonConfig: (text: string) => parseConfig(text, 'agents.json'),
  rosterTable: readRosterTable,
  complaint: (text: string) => [isNotice(text), classify({ message: text }, 'Log in')],
  log(text: string) {
    const writer = scrubbingWriter(['a-known-secret'], () => undefined);
    writer.write(text);
    writer.end();
  },
};

export const PARSERS = { ...DECK_PARSERS, ...OTHER_PARSERS };
export type Parser = keyof typeof PARSERS;

const REFUSALS = [
  'FRONTMATTER_REFUSED',
  'FORMAT_TOO_NEW',
  'INVALID_SEATS',
  'INVALID_CONFIG',
  'commander.invalidArgument',
];

/** Says whether the parser read the text or refused it by name. Any other error is thrown. */
export async function parse(parser: Parser, text: string): Promise<'read' | 'refused'> {
  try {
    await PARSERS[parser](text);
    return 'read';
  } catch (error) {
    if (REFUSALS.includes((error as { code?: string }).code ?? '')) return 'refused';
    throw error;
  }
}
