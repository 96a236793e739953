import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { LiveEvent, LiveListener, LiveOutput } from '../../src/api.js';
import { scrubSecrets } from '../../src/documents/secrets.js';
import { streamScrubber } from '../../src/documents/stream-scrubber.js';
import { functionAgent, memoryJournal } from '../../src/index.js';
import { tally } from './support.js';

/** One scripted voter, which shows what `act` sends and then says yes. */
async function vote(act: (live: LiveOutput) => void, onLive?: LiveListener) {
  const journal = memoryJournal();
  const agent = functionAgent('ann', ({ live }) => {
    if (live) act(live);
    return 'yes';
  });
  const env = { MY_TOKEN: 'correct horse battery' };
  const result = await tally({ input: { voters: ['ann'] }, agents: [agent], journal, env, onLive });
  expect(result).toMatchObject({ status: 'completed', usage: { calls: 1 } });
  return journal;
}

const textOf = (events: LiveEvent[]) => events.map((it) => ('text' in it ? it.text : '')).join('');

test('text and tools arrive in order, without secrets, and are not stored', async () => {
  const events: LiveEvent[] = [];
  let late: LiveOutput | undefined;
  const act = (live: LiveOutput) => {
    late = live;
    live.hide(['its-own-key']);
    for (const piece of ['Musing: correct ho', 'rse ', 'battery, its-o', 'wn-key'])
      live.text(piece);
    live.tool('shell', 'curl\n-u its-own-key');
    live.text('Done');
  };
  const journal = await vote(act, (event) => events.push(event));
  late?.text('Too late. ');
  expect(textOf(events)).toBe('Musing: [redacted], [redacted]Done');
  const turn = { turn: 'vote:ann', agent: 'ann', kind: 'vote', round: 1, attempt: 1 };
  expect(events.at(-2)).toMatchObject({ ...turn, tool: 'shell', detail: 'curl -u [redacted]' });
  expect(JSON.stringify(await journal.read())).not.toMatch(/Musing|shell/);
});

test('without a listener, an agent is not asked to stream', async () => {
  await vote(() => {
    throw new Error('It was asked.');
  });
});

test.each([
  ['throws', () => JSON.parse('') as unknown],
  ['rejects', () => Promise.reject(new Error('Closed.'))],
  ['never returns', () => new Promise(() => undefined)],
])('a listener that %s costs no turn', async (_, onLive) => {
  await vote((live) => ['One ', 'two ', 'three'].forEach((word) => live.text(word)), onLive);
});

test('a slow listener is kept a bounded amount, and told how much it missed', async () => {
  const events: LiveEvent[] = [];
  let wake = (): void => undefined;
  const asleep = new Promise<void>((resolve) => (wake = resolve));
  const flood = (live: LiveOutput) => {
    for (let sent = 0; sent < 5000; sent++) live.text('word '.repeat(400));
  };
  await vote(flood, (event) => events.push(event) && asleep);
  wake();
  await new Promise((resolve) => setImmediate(resolve));
  expect(textOf(events).length).toBeLessThan(2 ** 20);
  expect(events.at(-1)).toMatchObject({ event: 'live_dropped', count: 5001 - events.length });
});

const KNOWN = ['correct horse\nbattery', 'пароль-пароль'];

function scrubbed(pieces: string[]): string[] {
  const out: string[] = [];
  const scrubber = streamScrubber(KNOWN, (text) => out.push(text));
  for (const piece of pieces) scrubber.write(piece);
  scrubber.flush();
  return out;
}

test('however a text is cut, it is scrubbed as it would be whole', () => {
  const part = fc.constantFrom(
    ...KNOWN,
    `sk-${'a1'.repeat(15)}`,
    `ghp_${'Z'.repeat(36)}`,
    `authorization: Bearer ${'t'.repeat(20)}`,
    'postgres://ann:gehëim密码@db/app',
    '-----BEGIN RSA PRIVATE KEY-----\nMIIB\nAAAA\n-----END RSA PRIVATE KEY-----',
    ...['correct horse', 'plain', '日本語', '😀', '"', ' ', ' ', '\r\n'],
  );
  const sizes = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 });
  const holds = fc.property(fc.array(part, { maxLength: 12 }), sizes, (parts, lengths) => {
    const text = parts.join('');
    const pieces: string[] = [];
    for (let at = 0; at < text.length; at += pieces.at(-1)?.length ?? 0)
      pieces.push(text.slice(at, at + (lengths[pieces.length % lengths.length] ?? 1)));
    expect(scrubbed(pieces).join('')).toBe(scrubSecrets(text, KNOWN));
  });
  fc.assert(holds, { seed: 16, numRuns: 1000 });
});

test('text is held back by a word at most, and a word without end is left out', () => {
  expect(scrubbed(['One tw', 'o th', 'ree 日本', '語'])).toEqual([
    'One ',
    'two ',
    'three 日本',
    '語',
  ]);
  const endless = Array.from({ length: 100 }, () => 'x'.repeat(1000));
  expect(scrubbed(['A ', ...endless, 'x b']).join('')).toBe('A [too long to show] b');
});
