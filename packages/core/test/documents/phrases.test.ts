import { test, expect } from '@jest/globals';
import fc from 'fast-check';
import { phrasesIn } from '../../src/documents/phrases.js';

test('finds just the phrases that a search for each would', () => {
  const word = fc.constantFrom('a', 'b', 'c');
  const phrases = fc.array(fc.array(word, { minLength: 1, maxLength: 4 }));
  const property = fc.property(fc.array(word, { maxLength: 20 }), phrases, (words, sought) => {
    const searched = sought.map((phrase) => words.join('').includes(phrase.join('')));
    expect(phrasesIn(words, sought)).toEqual(searched);
  });
  fc.assert(property, { seed: 2026, numRuns: 500 });
});
