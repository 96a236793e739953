import { PassThrough, Readable } from 'node:stream';
import { expect, test } from '@jest/globals';
import { totalUsage, type RunEvent } from '@plenum/core';
import { createContext } from '../../src/shell/context.js';
import { formatUsage } from '../../src/views/format.js';
import { liveProgress } from '../../src/views/live-progress.js';
import { printable, printableJson } from '../../src/views/printable.js';

const HOSTILE = 'a\x1b[2J\x1b]52;c;AAAA\x07\x9b31m\r\b\x7f\u202Eb\x1b';

test('text keeps its words, tabs and lines, and loses what a terminal would obey', () => {
  expect(printable(HOSTILE)).toBe('ab');
  expect(printable('é\t日本 👩‍💻\nList<T>')).toBe('é\t日本 👩‍💻\nList<T>');
});

test('JSON loses nothing, and is still safe in a terminal', () => {
  expect(printableJson(HOSTILE)).toMatch(/^[ -~]+$/);
  expect(JSON.parse(printableJson(HOSTILE))).toBe(HOSTILE);
});

test.each([
  [[{}, {}], '2 calls, cost unknown'],
  [[{ costUsd: 0.001 }], '1 call, under $0.01'],
  [
    [{ costUsd: 1.5, inputTokens: 1200 }, {}],
    '2 calls, 1,200 tokens in, $1.50 and 1 call of unknown cost',
  ],
])('an unknown or tiny cost is never shown as zero: %j', (usages, shown) => {
  expect(formatUsage(totalUsage(usages.map((usage) => ({ usage }))))).toBe(shown);
});

test.each([
  [{}, true],
  [{ NO_COLOR: '1' }, false],
])('live progress shows phase, agents and usage; with %j colour is %s', (env, coloured) => {
  const stderr = Object.assign(new PassThrough(), { isTTY: true, columns: 100, rows: 30 });
  const streams = { stdin: Readable.from([]), stdout: new PassThrough(), stderr };
  const { signal } = new AbortController();
  const progress = liveProgress(createContext({ cwd: '/', env, bin: '', signal, ...streams }, {}));
  const turn = (agent: string) => ({ turn: agent, agent, kind: 'vote', round: 2, attempt: 1 });
  const events: RunEvent[] = [
    { event: 'phase_changed', phase: 'vote', round: 2 },
    { event: 'turn_started', ...turn('a') },
    { event: 'turn_started', ...turn('b'), role: 'Tester' },
    {
      event: 'turn_failed',
      ...turn('a'),
      code: 'PROVIDER_EXIT',
      message: HOSTILE,
      usage: { costUsd: 0.25 },
    },
  ];
  for (const event of events) progress.show({ ...event, at: new Date().toISOString() });
  progress.stop();

  const written = String(stderr.read());
  expect(printable(written)).toMatch(
    /a: vote failed after 0s: a b .*Tester \(b\): vote .*vote, round 2 · \S+ · 1 call, \$0\.25/s,
  );
  expect(written).not.toContain(']52;');
  expect(written.includes('\x1b[31m')).toBe(coloured);
});
