import { test, expect } from '@jest/globals';
import fc from 'fast-check';
import { outermostPhrases, phrasesIn } from '../../src/documents/phrases.js';

test('finds just the phrases that a search for each would', () => {
  const word = fc.constantFrom('a', 'b', 'c');
  const phrases = fc.array(fc.array(word, { minLength: 1, maxLength: 4 }));
  const property = fc.property(fc.array(word, { maxLength: 20 }), phrases, (words, sought) => {
    const searched = sought.map((phrase) => words.join('').includes(phrase.join('')));
    expect(phrasesIn(words, sought)).toEqual(searched);
  });
  fc.assert(property, { seed: 2026, numRuns: 500 });
});

test('a phrase inside a longer one is found only where it also stands alone', () => {
  const find = outermostPhrases(['a b c', 'a b', 'b', 'c d'].map((phrase) => phrase.split(' ')));
  expect(find('a b c'.split(' '))).toEqual([0]);
  expect(find('a b c d x b'.split(' ')).sort()).toEqual([0, 2, 3]);
});
