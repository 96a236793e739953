import { expect, test } from '@jest/globals';
import { pumpsFor } from './support/pumps.js';
import { sourcePatterns } from './support/source-patterns.js';
import { MIB } from './support/stage.js';
import { withinTimeout } from './support/within-timeout.js';

/** Between them, they spoil most matches at the last moment. */
const ENDINGS = ['\0', 'x\n\0x'];
const PATTERNS = sourcePatterns();

test('the search finds the patterns, and the text that is worst for a slow one', () => {
  expect(PATTERNS.flatMap(([, patterns]) => patterns).length).toBeGreaterThan(300);
  expect(pumpsFor(/\s+$/)).toContainEqual({ start: '', unit: ' ' });
  expect(pumpsFor(/^key: (?:a+)+$/)).toContainEqual({ start: 'key: ', unit: 'a' });
  expect(pumpsFor(/<!--.*-->/)).toContainEqual({ start: '', unit: '<!-- ' });
});

test.each(PATTERNS)('each pattern in %s gets through 1 MiB made to stall it', (_, patterns) => {
  for (const pattern of patterns) {
    for (const { start, unit } of pumpsFor(pattern)) {
      const pumped = start + unit.repeat(MIB / unit.length);
      const what = `${String(pattern)} on ${JSON.stringify(start)} + ${JSON.stringify(unit)}…`;
      const search = () => ENDINGS.map((ending) => (pumped + ending).search(pattern));
      expect(() => withinTimeout(what, search)).not.toThrow();
    }
  }
});
