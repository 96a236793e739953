import { expect, test } from '@jest/globals';
import { anonymity } from '../../src/protocols/council/anonymity.js';
import { dealSeats, DEFAULT_SEATS, type Seat } from '../../src/protocols/council/seats.js';

const seats = dealSeats(
  [...DEFAULT_SEATS, { title: 'C++ (Core) Lead', lens: 'x' }],
  ['a', 'cursor', 'claude-1'],
);
const qa = seats[1] as Seat;

test.each([
  ['As the QA Engineer, I want tests.', 'I want tests.'],
  ['Speaking as a qa engineer: test it.', 'test it.'],
  ['**QA Engineer:** test it.', 'test it.'],
  ['Test it. — QA Engineer', 'Test it.'],
  ['Test it (cursor).', 'Test it.'],
  ["From the QA Engineer's perspective it is risky.", 'From one perspective it is risky.'],
  ['I, the QA Engineer, object.', 'I object.'],
  ['Agent a thinks it is slow.', 'someone thinks it is slow.'],
  ['As C++ (Core) Lead I object.', 'I object.'],
  ['No QA Engineer would sign this.', 'No someone would sign this.'],
])('takes the speaker out of %j', (said, shown) => {
  expect(anonymity(seats, 'Queue the jobs?').unsign(said, qa)).toBe(shown);
});

test.each([
  'Use cursor pagination as a default.',
  'Options: (a) a queue, (b) a cron job.',
  'Ask the Lead Developer to size it.',
  'See docs/claude-1.md first.',
])('leaves %j as it is', (said) => {
  expect(anonymity(seats, 'Queue the jobs?').unsign(said, qa)).toBe(said);
});

test('keeps a title that is the subject of the topic, but not as a signature', () => {
  const names = anonymity(seats, 'Should we hire a QA Engineer?');
  expect(names.unsign('As the QA Engineer, I say hire a QA Engineer.', qa)).toBe(
    'I say hire a QA Engineer.',
  );
  expect(names.attributed(['Hire a QA Engineer.'], '')).toEqual([]);
  expect(names.attributed(['The QA Engineer argued for it.'], '')).toEqual(['QA Engineer']);
});

test('lets a merge repeat a title from a point, but not bring one in', () => {
  const names = anonymity(seats, 'Queue the jobs?');
  const item = 'Have the Lead Developer size it.';
  expect(names.attributed([item], 'Ask the Lead Developer to size it.')).toEqual([]);
  expect(names.attributed([item], 'Size it.')).toEqual(['Lead Developer']);
});

test('tells a seat called Customer from a customer', () => {
  const names = anonymity(dealSeats([{ title: 'Customer', lens: 'x' }], ['a']), 'Queue?');
  expect(names.attributed(['Do what the customer wants.'], '')).toEqual([]);
  expect(names.attributed(['The Customer wants speed.'], '')).toEqual(['Customer']);
});
