import { expect, test } from '@jest/globals';
import { parseSeats } from '../../packages/cli/src/council/seats-file.js';

test.each([
  ['seats', 'On-call: pages: at night\n\nCFO: cost\n'],
  ['seats.md', '# Seats\n\n1. **On-call** — pages:\n   at night\n2. **CFO:** cost\n'],
  ['seats.json', '[{"title":"On-call","lens":"pages: at night"},{"name":"CFO","focus":"cost"}]'],
  ['seats', '{"On-call":"pages: at night","CFO":{"lens":"cost"}}'],
  ['seats', 'seats:\n  - role: On-call\n    lens: "pages: at night"\n  - CFO: cost\n'],
  [
    'seats.toml',
    '[[seats]]\ntitle="On-call"\nlens="pages: at night"\n[[seats]]\ntitle="CFO"\nlens="cost"',
  ],
])('reads %s holding %j', (file, text) => {
  expect(parseSeats(text, file)).toEqual([
    { title: 'On-call', lens: 'pages: at night' },
    { title: 'CFO', lens: 'cost' },
  ]);
});

test.each(['[{"title":', '[1, 2]', '"seats"'])(
  'says what a seat looks like when given %s',
  (text) => {
    expect(() => parseSeats(text, 'seats.json')).toThrow(/seats\.json cannot be read/);
  },
);
