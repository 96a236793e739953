import { describe, expect, test } from '@jest/globals';
import { openRun, planReview } from '@plenum/core/api';
import { DIFF, hostWith, stage, subjectOf, TEXT } from './support.js';

// All reviewers are scripted.

const finds =
  (...findings) =>
  () => ({ findings });
const ZERO = { title: 'Divides by zero', line: 2 };
const fails = () => {
  throw Object.assign(new Error('not logged in'), { code: 'PROVIDER_AUTH_REQUIRED' });
};
const statuses = ({ findings }) => findings.map(({ title, status }) => `${title}: ${status}`);

test('reviewers that find nothing cost one call each', async () => {
  const result = await stage({ a: undefined, b: undefined, c: undefined }).run();
  expect(result).toMatchObject({ status: 'clean', findings: [], missing: [], usage: { calls: 3 } });
});

test.each([
  [['confirm', 'unsure'], 'confirmed', 'findings'],
  [['confirm', 'refute'], 'disputed', 'findings'],
  [['unsure', 'refute'], 'disputed', 'findings'],
  [['unsure', 'unsure'], 'unverified', 'findings'],
  [['refute', 'refute'], 'refuted', 'clean'],
])('the verdicts %j make a finding %s', async ([b, c], status, outcome) => {
  const { run, journal, host } = stage({
    a: finds(ZERO),
    b: () => ({ verdicts: b }),
    c: () => ({ verdicts: c }),
  });
  const result = await run();
  expect(result).toMatchObject({
    status: outcome,
    findings: [{ status, file: 'app.js', line: 2, raisedBy: ['a'], evidence: 'none' }],
    usage: { calls: 5 },
  });
  expect(result.markdown).toContain('A scripted reason.');
  expect(await (await openRun(journal, { host })).verify()).toEqual({
    outcome,
    violations: [],
    warnings: [],
  });
});

test('a checker is told no author and no other verdict, and a finder no other finding', async () => {
  const { run, turns } = stage({
    alpha: finds(ZERO),
    bravo: finds({ title: 'Loses the guard', line: 3 }),
  });
  await run();
  const check = turns.find(({ kind, agent }) => kind === 'check' && agent === 'bravo');
  expect(check.data).toMatchObject({ findings: [ZERO], own: [{ title: 'Loses the guard' }] });
  expect(check.prompt + JSON.stringify(check.data)).not.toContain('alpha');
  for (const { kind, prompt } of turns)
    if (kind === 'find') expect(prompt).not.toContain(ZERO.title);
});

test('a lone reviewer checks its own findings in a fresh call, and the result says so', async () => {
  const result = await stage({ a: finds(ZERO) }).run();
  expect(result).toMatchObject({
    selfChecked: true,
    findings: [{ status: 'confirmed' }],
    usage: { calls: 2 },
  });
});

test('duplicates are one finding with all authors and the highest severity, which stands if any does', async () => {
  const judge = (verdict) => (turn) => {
    const [{ id: finding }] = turn.data.findings;
    return {
      reply: {
        verdicts: [{ finding, verdict, reason: 'Traced.', duplicateOf: turn.data.own[0].id }],
      },
    };
  };
  const both = (found, verdict) => (turn) =>
    turn.kind === 'find' ? { findings: [found] } : judge(verdict)(turn);
  const { findings } = await stage({
    a: both({ ...ZERO, severity: 'MINOR' }, 'refute'),
    b: both({ title: 'Infinity', severity: 'CRITICAL' }, 'confirm'),
  }).run();
  expect(findings).toMatchObject([
    { status: 'confirmed', severity: 'CRITICAL', raisedBy: ['a', 'b'] },
  ]);
  expect(findings[0].reports.map(({ title }) => title)).toEqual([ZERO.title, 'Infinity']);
});

describe('the place of a finding', () => {
  test.each([
    [
      { file: 'b/app.js', line: '3' },
      { file: 'app.js', line: 3, side: 'head' },
    ],
    [
      { file: '/tmp/copy/app.js', line: 2 },
      { file: 'app.js', line: 2, side: 'head' },
    ],
    [
      { file: 'gone.js', line: 1 },
      { file: 'gone.js', line: 1, side: 'base' },
    ],
  ])('%j needs no repair', async (given, place) => {
    const gone = {
      path: 'gone.js',
      diff: '--- a/gone.js\n+++ /dev/null\n@@ -1 +0,0 @@\n-guard();\n',
    };
    const host = hostWith(subjectOf([{ path: 'app.js', diff: DIFF, text: TEXT }, gone]));
    expect(await stage({ a: finds(given) }, { host }).run()).toMatchObject({
      findings: [{ place }],
      usage: { calls: 2 },
    });
  });

  test('goes back once, and is then kept without one', async () => {
    const { run, turns } = stage({ a: finds({ line: 99 }), b: undefined });
    expect((await run()).findings).toMatchObject([{ file: null, line: null, status: 'confirmed' }]);
    const own = turns.filter(({ agent }) => agent === 'a');
    expect(own.map(({ problems }) => problems[0])).toEqual([
      undefined,
      expect.stringContaining('line 99'),
    ]);
  });

  test.each([
    ['another file', { file: 'lib.js', line: 2 }, { file: 'lib.js', line: 2, body: 'Reworded.' }],
    ['no place', { file: 'gone.js', line: 2 }, { file: 'lib.js', line: 2 }],
    ['another line', { file: 'app.js', line: 99 }, { file: 'app.js', line: 1 }],
  ])('a repair keeps the first of two namesakes if the second has %s', async (_, second, fixed) => {
    const files = ['app.js', 'lib.js'].map((path) => ({ path, diff: DIFF, text: TEXT }));
    const first = [
      { ...ZERO, file: 'app.js' },
      { ...ZERO, severity: 'MINOR', ...second },
    ];
    const a = ({ attempt }) => ({
      findings:
        attempt === 1
          ? [...first, { title: 'Unplaced', line: 99 }]
          : [{ ...ZERO, severity: 'MINOR', ...fixed }],
    });
    const { run, journal } = stage({ a }, { host: hostWith(subjectOf(files)) });
    await run();
    const { findings } = (await journal.read()).find(({ type }) => type === 'turn.accepted').value;
    expect(findings.map(({ severity }) => severity)).toEqual(['MINOR', 'MAJOR', 'MAJOR']);
  });

  test('a repair can neither withdraw nor soften a finding', async () => {
    const first = [
      { title: 'Lost', line: 99 },
      { ...ZERO, severity: 'High' },
    ];
    const a = ({ attempt }) => ({
      findings: attempt === 1 ? first : [{ ...ZERO, severity: 'NIT', body: 'Hm.' }],
    });
    const { run, journal, host } = stage({ a, b: undefined });
    const { findings } = await run();
    expect(findings.map(({ title, severity }) => [title, severity]).sort()).toEqual([
      [ZERO.title, 'MAJOR'],
      ['Lost', 'MAJOR'],
    ]);
    expect((await (await openRun(journal, { host })).verify()).violations).toEqual([]);
  });
});

test('defects under another key go back, and never count as none', async () => {
  const reply = { summary: '', findings: [], issues: [{ title: 'Divides by zero' }] };
  expect(await stage({ a: () => ({ reply }) }).run()).toMatchObject({ status: 'paused' });
});

test('a missing reviewer pauses, and once excluded is named and never gives clean', async () => {
  const { run, journal, host, agents, events } = stage(
    { a: undefined, b: fails },
    { failOn: 'critical' },
  );
  expect(await run()).toMatchObject({ status: 'paused', pause: { reason: 'failed' } });
  expect(events.at(-1).summary).toContain('not finished');
  const stored = await openRun(journal, { host });
  expect(await stored.result()).toBeNull();
  const ended = { status: 'incomplete', missing: ['b'], failed: true };
  expect(await stored.resume({ agents: [agents[0]], exclude: ['b'] })).toMatchObject(ended);
  expect((await stored.needs()).agents).toMatchObject([{ id: 'a' }]);
  expect(await stored.result()).toMatchObject(ended);
  expect(await stored.verify()).toMatchObject({ outcome: 'incomplete', violations: [] });
});

test('with no file to show, nobody is called and the review is incomplete', async () => {
  const host = hostWith(subjectOf([{ path: 'logo.png', diff: '', skipped: 'binary' }]));
  expect(await stage({ a: undefined }, { host }).run()).toMatchObject({
    status: 'incomplete',
    notReviewed: [{ file: 'logo.png', why: 'binary' }],
    usage: { calls: 0 },
  });
});

test('a large diff is split, every line is seen, and the dry run says what that costs', async () => {
  const lines = Array.from({ length: 300 }, (_, at) => `const line${at} = ${at};`);
  const diff = `--- /dev/null\n+++ b/big.js\n@@ -0,0 +1,300 @@\n${lines.map((it) => `+${it}\n`).join('')}`;
  const host = hostWith(subjectOf([{ path: 'big.js', diff, text: lines.join('\n') }]));
  const { run, turns, agents } = stage({ a: undefined }, { host, partBytes: 2000 });
  const plan = await planReview({ agents, host, partBytes: 2000 });
  expect(plan.parts).toBeGreaterThan(3);
  expect((await run()).usage.calls).toBe(plan.fewestCalls);
  const seen = turns.map(({ prompt }) => prompt).join();
  lines.forEach((line, at) => expect(seen).toContain(`${at + 1} +${line}`));
});

describe('a reproduction', () => {
  const reproduction = { files: [{ path: 't.js', content: '' }], command: 'node t.js' };
  const run = (head, control, given = reproduction) => {
    const asked = [];
    const sandbox = {
      check: async () => undefined,
      async run(request) {
        const status = asked.push(request) === 1 ? head : control;
        return {
          status,
          exitCode: { passed: 0, failed: 1 }[status] ?? null,
          output: `It ${status}.`,
        };
      },
    };
    const scripts = {
      a: finds({ ...ZERO, reproduction: given }),
      b: () => ({ verdicts: 'refute' }),
    };
    return {
      asked,
      ...stage(scripts, { reproduce: true, host: hostWith(subjectOf(), { sandbox }) }),
    };
  };

  test.each([
    ['failed', 'passed', 'reproduced', 'disputed'],
    ['failed', 'failed', 'not-reproduced', 'refuted'],
    ['failed', 'not-started', 'not-reproduced', 'refuted'],
    ['passed', 'passed', 'not-reproduced', 'refuted'],
    ['timed-out', 'passed', 'not-reproduced', 'refuted'],
    ['not-started', 'passed', 'none', 'refuted'],
  ])(
    'that is %s on the head and %s on the control is %s',
    async (head, control, evidence, status) => {
      const staged = run(head, control);
      expect((await staged.run()).findings).toMatchObject([{ evidence, status }]);
      expect(staged.turns.at(-1).prompt).toContain(`It ${head}.`);
    },
  );

  test('has the base as its control, or the head with its patch', async () => {
    const [plain, patched] = [
      run('failed', 'passed'),
      run('failed', 'passed', { ...reproduction, patch: 'P' }),
    ];
    await Promise.all([plain.run(), patched.run()]);
    expect(plain.asked[1].view.source.commit).toBe('base');
    expect(patched.asked[1]).toMatchObject({ view: { source: { commit: 'head' } }, patch: 'P' });
  });

  test('is never run without the option, and refused by a host without a sandbox', async () => {
    const staged = run('failed', 'passed');
    await staged.run({ reproduce: false });
    expect(staged.asked).toEqual([]);
    await expect(stage({ a: undefined }).run({ reproduce: true })).rejects.toMatchObject({
      code: 'HOST_LACKS',
    });
  });
});

describe('memory', () => {
  const GUARD = { title: 'Loses the guard', line: 3, severity: 'MINOR' };

  test('a dismissal changes a finished review, on record', async () => {
    const { run, journal, host } = stage({ a: finds(ZERO), b: undefined }, { failOn: 'major' });
    const { findings, failed } = await run();
    expect(failed).toBe(true);
    const stored = await openRun(journal, { host });
    await expect(stored.answer({ dismiss: 'nope', text: 'x' })).rejects.toMatchObject({
      code: 'UNKNOWN_FINDING',
    });
    await expect(stored.answer({ dismiss: findings[0].id })).rejects.toMatchObject({
      code: 'INVALID_ANSWER',
    });
    expect(await stored.answer({ dismiss: findings[0].id, text: 'Meant.' })).toMatchObject({
      finished: true,
    });
    expect(await run()).toMatchObject({
      status: 'clean',
      failed: false,
      findings: [{ dismissed: 'Meant.' }],
      usage: { calls: 3 },
    });
    expect(await stored.verify()).toMatchObject({ outcome: 'clean', violations: [] });
  });

  test('a later head checks what stood again, and does not raise what was dismissed', async () => {
    const NIT = { title: 'Odd name', line: 1, severity: 'NIT' };
    const first = stage({ a: finds(ZERO, GUARD, NIT), b: undefined });
    const { findings } = await first.run();
    await (
      await openRun(first.journal, { host: first.host })
    ).answer({ dismiss: findings[2].id, text: 'Fine.' });
    const before = (await first.journal.read()).length;

    const host = hostWith(subjectOf([{ path: 'app.js', diff: DIFF, text: `// Moved.\n${TEXT}` }]));
    const verdicts = { [GUARD.title]: 'refute' };
    const a = () => ({
      findings: [
        { ...ZERO, line: 3 },
        { ...NIT, line: 2 },
      ],
      verdicts,
    });
    const second = await stage({ a, b: () => ({ verdicts }) }, { host, from: first.journal }).run();
    expect(statuses(second)).toEqual([
      `${ZERO.title}: confirmed`,
      `${GUARD.title}: fixed`,
      'Odd name: dismissed',
    ]);
    expect(second.findings[0]).toMatchObject({
      id: findings[0].id,
      line: 3,
      fingerprint: findings[0].fingerprint,
    });
    expect(await first.journal.read()).toHaveLength(before);
  });
});

test('a finished review never answers for a subject that has changed', async () => {
  const { run } = stage({ a: undefined });
  await run();
  const host = hostWith(subjectOf([{ path: 'other.js', diff: DIFF }]));
  await expect(run({ host })).rejects.toMatchObject({ code: 'RUN_MISMATCH' });
});
