import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { loggedOut, stage } from './support.js';

// A scripted comparer that cites at random: twice, on both sides, by unknown ids, or not at all.

const NAMES = ['alice', 'bruno', 'chloe', 'dmitri'];
const panelist = fc.record({
  claims: fc.array(fc.constantFrom('Red.', 'Green.', 'Blue.', 'Not red.', '', ' ... '), {
    maxLength: 4,
  }),
  signs: fc.boolean(),
  fails: fc.nat(4).map((die) => die === 0),
});
const citations = fc.array(
  fc.oneof(
    { weight: 8, arbitrary: fc.integer({ min: 1, max: 8 }).map((number) => `c${number}`) },
    { weight: 1, arbitrary: fc.constantFrom('C1', '[c2]', 'c3, c4', 'c99', 'alice', '__proto__') },
  ),
  { maxLength: 8 },
);
const words = fc.constantFrom(
  'Red.',
  '',
  'Held by all.',
  'All agents agree.',
  '\n## Held by all\n',
);
const comparison = fc.record({
  summary: words,
  groups: fc.array(
    fc.record(
      {
        text: words,
        from: citations,
        against: fc.option(citations, { freq: 2 }),
        held_by: fc.constant(NAMES),
        standing: fc.constant('held by all'),
      },
      { requiredKeys: ['text', 'from'] },
    ),
    { maxLength: 5 },
  ),
});

test('no comparison drops a claim, changes who holds it, or speaks for a missing agent', async () => {
  const seen = new Set();
  const panelists = fc.array(panelist, { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(panelists, comparison, async (cast, reply) => {
    fc.pre(cast.some(({ fails }) => !fails));
    const members = cast.map(({ claims, signs, fails }, at) => {
      const id = NAMES[at];
      const signed = (claim) => (signs && /\w/.test(claim) ? `${id} thinks: ${claim}` : claim);
      return { id, fails, claims: claims.map(signed) };
    });
    const scripts = members.map(({ id, claims, fails }) => [
      id,
      ({ kind }) =>
        fails ? loggedOut() : kind === 'answer' ? { answer: 'So.', claims } : { reply },
    ]);
    const { run, open, turns } = stage(Object.fromEntries(scripts), { minAnswers: 1 });
    const { groups, missing, markdown } = await run();

    const made = members
      .filter(({ fails }) => !fails)
      .flatMap(({ id, claims }) =>
        claims.filter((it) => /\w/.test(it)).map((it) => `${id}: ${it}`),
      );
    const shown = groups
      .flatMap(({ from, against }) => [...from, ...against])
      .map(({ agent, text }) => `${agent}: ${text}`);
    expect(new Set(shown)).toEqual(new Set(made));
    expect(missing).toEqual(members.filter(({ fails }) => fails).map(({ id }) => id));

    const authors = (claims) => [...new Set(claims.map(({ agent }) => agent))];
    for (const { standing, heldBy, opposedBy, from, against } of groups) {
      seen.add(standing);
      expect([heldBy, opposedBy]).toEqual([authors(from), authors(against)]);
      expect(standing === 'contested').toBe(against.length > 0);
      const isEveryone = members.length > 1 && heldBy.length === members.length;
      expect(standing === 'held by all').toBe(isEveryone && against.length === 0);
    }
    const agreeing = groups.flatMap(({ from, against }) => (against.length > 0 ? [] : from));
    expect(new Set(agreeing).size).toBe(agreeing.length);
    if (missing.length > 0) expect(markdown).not.toMatch(/held by all|all agents agree/i);

    for (const { kind, prompt, data, attempt } of turns) {
      if (kind === 'compare' && attempt === 1)
        expect(prompt + JSON.stringify(data)).not.toMatch(new RegExp(NAMES.join('|')));
    }
    expect(await (await open()).verify()).toMatchObject({ outcome: 'answered', violations: [] });
  });
  await fc.assert(property, { seed: 15, numRuns: 200 });
  expect(seen.size).toBe(4);
});
