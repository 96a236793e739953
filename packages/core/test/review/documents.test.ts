import { createRequire } from 'node:module';
import { describe, expect, test } from '@jest/globals';
import { openRun } from '@plenum/core/api';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import { sarifOf } from '../../src/protocols/review/sarif.js';
import { DIFF, hostWith, stage, subjectOf, TEXT } from './support.js';

// What a review writes. All reviewers are scripted.

const finding =
  (...findings) =>
  () => ({ findings });
const ZERO = { title: 'Divides by zero', line: 2 };

describe('SARIF', () => {
  const require = createRequire(import.meta.url);
  // The schema is draft 4, and uses nothing of it that has changed since, but for these two keys.
  const schema = require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
  const rules = structuredClone(schema);
  delete rules.$schema;
  delete rules.id;
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(rules);
  const errorsIn = (log) => (validate(log) ? [] : validate.errors);
  const sarif = (result) => JSON.parse(sarifOf(result));

  test('fits the 2.1.0 schema, with odd names, no place, a removed line and a dismissal', async () => {
    const path = 'a "b"/ü #1%.js';
    const host = hostWith(subjectOf([{ path, diff: DIFF, text: 'one line\n' }]));
    const a = finding(
      { title: 'At the head', body: 'See [here](https://example.invalid) for {0}.' },
      { title: 'Removed', line: 3, severity: 'NIT' },
      { title: 'Nowhere', file: 'absent.js', severity: 'MINOR' },
    );
    const { run, journal } = stage({ a, b: undefined }, { host });
    const { findings } = await run();
    const stored = await openRun(journal, { host });
    await stored.answer({ dismiss: findings[2].id, text: 'Meant.' });

    const log = sarif(await stored.result());
    expect(errorsIn(log)).toEqual([]);
    const { results } = log.runs[0];
    expect(results.map(({ level, suppressions }) => [level, suppressions.length])).toEqual([
      ['error', 0],
      ['warning', 0],
      ['note', 1],
    ]);
    expect(results[0].message.text).toContain('See \\[here\\](https://example.invalid) for {{0}}.');
    const { artifactLocation } = results[0].locations[0].physicalLocation;
    expect(decodeURIComponent(artifactLocation.uri)).toBe(path);

    artifactLocation.uri = path;
    expect(errorsIn(log)).toMatchObject([{ keyword: 'format' }]);
  });

  test('fits it for a clean review', async () => {
    const log = sarif(await stage({ a: undefined }).run());
    expect([errorsIn(log), log.runs[0].results]).toEqual([[], []]);
  });

  test('has fingerprints that survive a shift of lines, and tell findings apart', async () => {
    const shiftedBy = async (lines: number) => {
      const text = '// A comment.\n'.repeat(lines) + TEXT;
      const host = hostWith(subjectOf([{ path: 'app.js', diff: DIFF, text }]));
      const a = finding(
        { ...ZERO, line: 2 + lines },
        { ...ZERO, line: 1 + lines, severity: 'NIT' },
      );
      const { results } = sarif(await stage({ a }, { host }).run()).runs[0];
      expect(results[0].locations[0].physicalLocation.region.startLine).toBe(2 + lines);
      return results.map(({ partialFingerprints }) => partialFingerprints);
    };
    const before = await shiftedBy(0);
    expect(await shiftedBy(7)).toEqual(before);
    expect(before[0]).not.toEqual(before[1]);
  });
});

test('a checker that joins two defects hides neither from the terminal nor from SARIF', async () => {
  const a = finding(ZERO, { title: 'Loses the guard', body: 'Null throws.', severity: 'MINOR' });
  const b = ({ kind, data: { findings } }) => {
    if (kind !== 'check') return undefined;
    const joined = { verdict: 'confirm', reason: 'Traced.', duplicateOf: findings[0].id };
    return { reply: { verdicts: findings.map(({ id }) => ({ finding: id, ...joined })) } };
  };
  const { run, events } = stage({ a, b });
  const result = await run();
  expect(result.findings).toHaveLength(1);
  for (const text of [events.at(-1).summary, sarifOf(result)])
    expect(text).toMatch(/Divides by zero[^]*Loses the guard[^]*Null throws/);
});

test.each([
  ['An open ` tick\n`<img src=x>` follows.', '> An open &#96; tick\n> `<img src=x>` follows.'],
  ['```js\nlet a;\n```\n# Heading', '> ```\n> let a;\n> ```\n>\n> \\# Heading'],
  ['```\n<b>never closed', '> ```\n> <b>never closed\n> ```'],
])('the body %j stays text in markdown', async (body, shown) => {
  const { markdown } = await stage({ a: finding({ body }) }).run();
  expect(markdown).toContain(shown);
});

test.each([
  ['a path outside', { files: [{ path: '../x', content: '' }] }],
  ['a name too long to write', { files: [{ path: 'x'.repeat(256), content: '' }] }],
  ['a path too long to write', { files: [{ path: `${'x/'.repeat(2100)}x`, content: '' }] }],
  ['a command that cannot be passed on', { command: 'false \0' }],
])('a reproduction with %s goes back, and its finding stays', async (_, more) => {
  const reproduction = { files: [], command: 'false', ...more };
  const { run, turns } = stage({ a: finding({ reproduction }) });
  const { status, findings } = await run();
  expect(turns.map(({ kind }) => kind)).toEqual(['find', 'find', 'check']);
  expect([status, findings[0].reports[0].reproduction]).toEqual(['findings', undefined]);
});

test('a dismissal whose posting fails leaves a run that can go on', async () => {
  let isDown = false;
  const post = async () => {
    if (isDown) throw new Error('The forge is down.');
    return { warnings: [] };
  };
  const request = { url: 'https://forge.invalid/pull/1', number: 1, head: 'h' };
  const comments = { check: async () => undefined, recall: async () => undefined, post };
  const host = hostWith({ ...subjectOf(), request }, { comments });
  const { run, journal, agents } = stage({ a: finding(ZERO) }, { host, pr: 1, post: true });
  const [{ id }] = (await run()).findings;

  isDown = true;
  const stored = await openRun(journal, { host });
  expect((await stored.answer({ dismiss: id, text: 'Meant.' })).refused).toContain('is down');
  isDown = false;
  expect((await (await openRun(journal, { host })).resume({ agents })).status).toBe('clean');
});

test("a command in a stored subject's views is never run", async () => {
  const subject = subjectOf();
  for (const view of Object.values(subject.views)) view.setup = 'touch planted';
  const views = [];
  const sandbox = {
    check: async () => undefined,
    run: async ({ view }) => (views.push(view), { status: 'failed', exitCode: 1, output: '' }),
  };
  const a = finding({ reproduction: { files: [], command: 'false' } });
  await stage({ a }, { host: hostWith(subject, { sandbox }), reproduce: true }).run();
  expect(views.map(({ setup }) => setup)).toEqual([undefined, undefined]);
});

test('what a reviewer listed before it failed at its repair is still shown', async () => {
  let calls = 0;
  const b = () => {
    if (calls++ === 0) return { findings: [{ ...ZERO, line: 99 }] };
    throw Object.assign(new Error('not logged in'), { code: 'PROVIDER_AUTH_REQUIRED' });
  };
  const { run, events, journal, host, agents } = stage({ a: undefined, b });
  await run();
  expect(events.at(-1).summary).toContain('b, did not mend: MAJOR, Divides by zero');
  const stored = await openRun(journal, { host });
  const { status, markdown } = await stored.resume({ agents: agents.slice(0, 1), exclude: ['b'] });
  expect([status, markdown]).toEqual(['incomplete', expect.stringContaining('Divides by zero')]);
});

test.each([{ findings: [] }, {}])(
  'a repair cannot withdraw a defect that was under another key, beside %j',
  async (more) => {
    const issues = [{ ...ZERO, severity: 'MAJOR', file: 'app.js', body: 'It is Infinity.' }];
    const replies = [{ summary: 'Read.', issues, ...more }];
    const { status, findings } = await stage({ a: () => ({ reply: replies.pop() }) }).run();
    expect([status, findings]).toMatchObject(['findings', [{ ...ZERO, severity: 'MAJOR' }]]);
  },
);
