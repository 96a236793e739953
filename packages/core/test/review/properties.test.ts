import { expect, test } from '@jest/globals';
import { openRun } from '@plenum/core/api';
import fc from 'fast-check';
import { stage } from './support.js';

// Scripted reviewers that reply at random: misplaced, ungraded, withdrawn, refuted, joined, or not at all.

const RANK = { NIT: 0, low: 0, MINOR: 1, MAJOR: 2, high: 2, CRITICAL: 3, 'rather bad': 0 };
const finding = fc.record({
  title: fc.constantFrom('one', 'two', 'three', 'four', 'five'),
  severity: fc.constantFrom(...Object.keys(RANK)),
  line: fc.constantFrom(1, 2, 99),
});
const verdict = fc.record({
  verdict: fc.constantFrom('confirm', 'refute', 'refute', 'unsure'),
  duplicate: fc.option(fc.nat(5), { freq: 2 }),
  severity: fc.constantFrom(null, 'NIT'),
  omitted: fc.nat(20).map((die) => die === 0),
});
const reviewer = fc.record({
  finds: fc.array(fc.uniqueArray(finding, { maxLength: 3, selector: ({ title }) => title }), {
    minLength: 2,
    maxLength: 2,
  }),
  verdicts: fc.array(verdict, { minLength: 1, maxLength: 4 }),
  failsAt: fc.constantFrom(null, null, null, 'find', 'check'),
});

async function play(reviewers) {
  const said = [];
  const scriptOf =
    (id, { finds, verdicts, failsAt }) =>
    (turn) => {
      if (turn.kind === failsAt)
        throw Object.assign(new Error('gone'), { code: 'PROVIDER_MISSING' });
      if (turn.kind === 'find') {
        const findings = finds[Math.min(turn.attempt, 2) - 1].map((it) => ({
          ...it,
          title: `${id} ${it.title}`,
          body: `${id} says ${it.title}`,
        }));
        said.push(...findings);
        return { findings };
      }
      const ids = [...turn.data.findings, ...turn.data.own].map((it) => it.id);
      const given = turn.data.findings.flatMap(({ id: finding }, at) => {
        const { verdict, duplicate, severity, omitted } =
          verdicts[(at + turn.attempt) % verdicts.length];
        return omitted
          ? []
          : { finding, verdict, severity, reason: 'Traced.', duplicateOf: ids[duplicate] };
      });
      return { reply: { verdicts: given } };
    };
  const staged = stage(
    Object.fromEntries(reviewers.map((it, at) => [`r${at}`, scriptOf(`r${at}`, it)])),
    { failOn: 'nit' },
  );
  let result = await staged.run();
  const stored = await openRun(staged.journal, { host: staged.host });
  const excluded = [];
  while (result.status === 'paused') {
    const exclude = result.pause.failures.map(({ task }) => task.agent);
    excluded.push(...exclude);
    result = await stored.resume({ agents: staged.agents, exclude });
  }
  return { result, said, excluded, verification: await stored.verify() };
}

test('no sequence of replies drops or softens a finding, and a missing reviewer never gives clean', async () => {
  const seen = new Set();
  const property = fc.asyncProperty(
    fc.array(reviewer, { minLength: 1, maxLength: 3 }),
    async (reviewers) => {
      const { result, said, excluded, verification } = await play(reviewers);
      seen.add(result.status);
      expect(verification).toMatchObject({ outcome: result.status, violations: [] });
      expect(result.missing.toSorted()).toEqual(excluded.toSorted());
      if (excluded.length > 0)
        expect(result).toMatchObject({ status: expect.not.stringMatching('clean'), failed: true });

      for (const { title, severity } of said) {
        const group = result.findings.find(({ reports }) =>
          reports.some((it) => it.title === title),
        );
        expect(RANK[group?.severity]).toBeGreaterThanOrEqual(RANK[severity]);
        expect(result.markdown).toContain(title);
        const { verdicts } = group.reports.find((it) => it.title === title);
        const isRefuted =
          verdicts.length > 0 && verdicts.every(({ verdict }) => verdict === 'refute');
        if (!isRefuted)
          expect([result.status, group.status]).toEqual([
            'findings',
            expect.stringMatching(/confirmed|disputed|unverified/),
          ]);
      }
    },
  );
  await fc.assert(property, { seed: 20260101, numRuns: 200 });
  expect([...seen].sort()).toEqual(['clean', 'findings', 'incomplete']);
});
