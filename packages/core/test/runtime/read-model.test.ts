import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { scriptedPanelist } from 'plenum/testing';
import { council, decide, openRun, panel } from '../../src/api.js';
import type { EventOptions, RunHandle, StoredEvent } from '../../src/api.js';
import { memoryJournal, type Journal } from '../../src/index.js';
import { councilRun, decideRun, PROTOCOLS, tally, withFacts } from './support.js';

async function eventsOf(run: Pick<RunHandle, 'events'>, options?: EventOptions) {
  const events: StoredEvent[] = [];
  for await (const event of run.events(options)) events.push(event);
  return events;
}

/** The journal for one who may only read. */
function readOnly(journal: Journal): Journal {
  const refuse = () => Promise.reject(new Error('A reader wrote.'));
  const texts = { get: (hash: string) => journal.texts.get(hash), put: refuse };
  return { ...journal, texts, append: refuse, offer: refuse, lock: refuse, writeManifest: refuse };
}

describe.each(PROTOCOLS)('a stored $name', ({ protocol, start, status }) => {
  test('is read without agents, a lock or a write', async () => {
    const { options, journal, calls } = start();
    await protocol({ ...options, budget: { maxCalls: 1 } });
    const run = await openRun(readOnly(journal), { protocol });
    expect(await run.result()).toBeNull();
    expect(await run.status()).not.toHaveProperty('outcome');

    let ending: object | undefined;
    const result = await protocol({ ...options, onEvent: (event) => (ending = event) });
    expect(await run.result()).toEqual(result);
    expect({ ...(await run.status()).outcome, at: expect.any(String) }).toEqual(ending);
    expect(await run.transcript()).toHaveLength(calls.length);
    const events = await eventsOf(run);
    expect(events[0]).toMatchObject({ event: 'run_started', agents: ['ann', 'bo', 'cy'] });
    expect(events.at(-1)).toMatchObject({ event: 'run_completed', status });
  });
});

test('a panel is read as its call resolved, with each answer', async () => {
  const journal = memoryJournal();
  const agents = ['ann', 'bo'].map((id) => scriptedPanelist(id));
  const result = await panel({ question: 'Which queue?', agents, journal });
  const run = await openRun(readOnly(journal), { protocol: panel });
  expect(await run.result()).toEqual(result);
  expect((await run.transcript())[0]).toMatchObject({ kind: 'answer', agent: 'ann' });
});

test('a decision at an impasse has its result, and another once the user has chosen', async () => {
  const { options, journal } = decideRun(({ round }) =>
    round > 1 ? { impasse: 'No.' } : { recommends: `${round}` },
  );
  const result = await decide(options);
  expect(result.status).toBe('impasse');
  const run = await openRun(journal, { protocol: decide });
  expect(await run.result()).toEqual(result);
  expect((await run.status()).outcome?.status).toBe('impasse');
  const before = await eventsOf(run, { follow: true });
  expect(before.at(-1)).toMatchObject({ event: 'run_completed', status: 'impasse' });

  const [question] = (await run.status()).questions;
  await run.answer({ choice: question?.choices.find(({ needsText }) => !needsText)?.id });
  expect(await run.result()).toMatchObject({ chosenBy: 'user' });
  const after = await eventsOf(run, { after: before.at(-1)?.cursor, follow: true });
  expect([after[0]?.event, after.at(-1)?.event]).toEqual(['question_answered', 'run_completed']);
});

test('the transcript has each seat by its title, and what the user said', async () => {
  const { options, journal } = councilRun(({ kind, round }) =>
    kind === 'vote' && round === 2 ? { objection: 'Too soon.' } : { says: 'Ship it.' },
  );
  await council({ ...options, maxRounds: 2 });
  const run = await openRun(journal);
  await run.answer('Think of the weekend.');
  const transcript = await run.transcript();
  expect(transcript).toContainEqual(
    expect.objectContaining({ role: 'Seat of bo', text: expect.stringContaining('Too soon.') }),
  );
  expect(transcript.at(-1)).toMatchObject({ choice: 'continue', text: 'Think of the weekend.' });
});

test('another protocol, and a cursor that the run never gave, are refused', async () => {
  const { options, journal } = councilRun();
  await council(options);
  await expect(openRun(journal, { protocol: tally })).rejects.toMatchObject({
    code: 'RUN_MISMATCH',
  });
  for (const after of ['7', 'x.1', '-1.0', '999.0']) {
    const events = eventsOf(await openRun(journal), { after });
    await expect(events).rejects.toMatchObject({ code: 'INVALID_CURSOR', exitCode: 2 });
  }
});

test('a follower waits through a pause, and stops at the end or at its signal', async () => {
  const { options, journal } = councilRun();
  await council({ ...options, budget: { maxCalls: 2 } });
  const run = await openRun(readOnly(journal));
  const sofar = await eventsOf(run);
  const following = eventsOf(run, { follow: true });
  expect(await eventsOf(run, { follow: true, signal: AbortSignal.timeout(100) })).toEqual(sofar);
  await council(options);
  expect(await following).toEqual(await eventsOf(run));
});

test('a client that reconnects at any moment misses nothing and sees nothing twice', async () => {
  const move = fc.constantFrom('agree', 'agree', 'agree', 'object', 'babble');
  const step = fc.record({
    calls: fc.integer({ min: 1, max: 6 }),
    says: fc.boolean(),
    reads: fc.nat(12),
  });
  const history = fc.tuple(
    fc.array(move, { maxLength: 24 }),
    fc.array(step, { minLength: 2, maxLength: 6 }),
  );
  const holds = fc.asyncProperty(history, fc.nat(), async ([moves, steps], pick) => {
    const { options, journal, calls } = councilRun(() => {
      const move = moves[calls.length];
      if (move === 'babble') return { reply: 'Hm.' };
      return move === 'object' ? { objection: `Doubt ${calls.length}.` } : undefined;
    });
    const seen: StoredEvent[] = [];
    const reconnect = async (most = Infinity): Promise<void> => {
      const events = await eventsOf(await openRun(journal), { after: seen.at(-1)?.cursor });
      seen.push(...events.slice(0, most));
    };
    for (const { calls: more, says, reads } of steps) {
      const budget = { maxCalls: calls.length + more };
      const { status } = await council({ ...options, maxRounds: 2, budget });
      await reconnect(reads);
      if (status !== 'paused') break;
      if (says) await (await openRun(journal)).answer(`Direction after ${calls.length}.`);
    }
    await reconnect();
    const all = await eventsOf(await openRun(journal));
    expect(seen).toEqual(all);
    expect(new Set(all.map(({ cursor }) => cursor)).size).toBe(all.length);
    expect(all.filter(({ event }) => event.startsWith('turn_'))).toHaveLength(calls.length);

    // So did one who looked in the middle of a call.
    const earlier = await withFacts(journal, (facts) => facts.slice(0, pick % facts.length));
    const then = await eventsOf(await openRun(earlier));
    expect(then).toEqual(all.slice(0, then.length));
  });
  await fc.assert(holds, { seed: 16, numRuns: 25 });
});

test('of two answers to one question, only the one that counted is told', async () => {
  const { options, journal } = councilRun(({ kind }) =>
    kind === 'vote' ? { objection: 'Too soon.' } : undefined,
  );
  await council({ ...options, maxRounds: 2 });
  await (await openRun(journal)).answer('First.');
  const twice = await withFacts(journal, (facts) =>
    facts.flatMap((fact) =>
      fact.type === 'user.answered' ? [fact, { ...fact, text: 'Second.' }] : [fact],
    ),
  );
  const transcript = await (await openRun(twice)).transcript();
  expect(transcript.filter(({ event }) => event === 'question_answered')).toMatchObject([
    { text: 'First.' },
  ]);
});
