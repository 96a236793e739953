import { expect, test } from '@jest/globals';
import { cut } from '../../src/views/fit.js';

test.each([
  ['Add retry', 9, 'Add retry'],
  ['Add retry', 8, 'Add ret…'],
  ['Add retry', 0, '…'],
  ['Add retry', Infinity, 'Add retry'],
  ['重试请求的策略', 8, '重试请…'],
  ['cafe\u0301 au lait', 5, 'cafe\u0301…'],
  ['ok 👩‍👩‍👧 and more', 6, 'ok 👩‍👩‍👧…'],
  ['\u001B[31mred\u001B[0m text', 5, 'red …'],
])('%j in %d columns is %j', (text, columns, shown) => {
  expect(cut(text, columns)).toBe(shown);
});
