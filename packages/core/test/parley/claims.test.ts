import { expect, test } from '@jest/globals';
import {
  countFixes,
  readListing,
  uncountedFixes,
} from '../../src/protocols/parley/artifacts/dispositions.js';
import { readSigned } from '../../src/protocols/parley/artifacts/signoffs.js';
import { contradiction } from '../../src/protocols/parley/artifacts/verdict.js';
import { readIdea } from '../../src/protocols/parley/reading/idea.js';

test.each([
  ['complete', 'complete'],
  ['complete (merged after fix-up cycle 2)', 'complete'],
  ['Completed — no open fixes', 'complete'],
  ['complete (except the migration)', 'open'],
  ['complete — pending review', 'open'],
  ['complete. Tests still fail', 'open'],
])("the status %j in another tool's deck reads as %s", (status, expected) => {
  const texts = new Map([
    ['ideas/idea/00-prompt.md', '---\nparticipants: [ann, bo]\n---\n'],
    [
      'ideas/idea/IMPLEMENTATION.md',
      `---\nstatus: ${status}\n---\n\n## Summary of work\n\nDone.\n`,
    ],
  ]);
  expect(readIdea('idea', { texts, unreadable: new Map() }).record.status).toBe(expected);
});

test.each([
  ['Accept only if the cache is removed.', true],
  ['This must be fixed before I can sign.', true],
  ['My acceptance is conditional on a fix.', true],
  ['I do not agree with this consensus.', true],
  ['❌ BLOCK until the token is removed', true],
  ['No blockers. I would not block on this, and I do not object.', false],
  ['It retries only if the call is idempotent, as I asked.', false],
])('the notes %j take an acceptance back: %s', (notes, expected) => {
  expect(contradiction('accept', `Notes: ${notes}`) !== undefined).toBe(expected);
});

test('a reservation may set a condition', () => {
  expect(contradiction('reserve', 'Notes: Provided that it is measured.')).toBeUndefined();
});

test.each([
  ['No fixes were agreed.', 0],
  ['There are no agreed fixes.', 0],
  ['Nothing is outstanding.', 0],
  ['- Nothing is logged on failure: log it', 1],
  ['- No fix for the race was made; add a lock', 1],
])('Agreed fixes that say %j count none, and have %i problems', (text, problems) => {
  const draft = readSigned(`## Agreed fixes\n\n${text}\n\n## Signoffs\n`, []);
  expect(countFixes(readListing(draft, 'Agreed fixes'))).toBe(0);
  expect(uncountedFixes(draft)).toHaveLength(problems);
});
