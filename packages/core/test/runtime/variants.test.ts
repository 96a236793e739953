import { describe, expect, test } from '@jest/globals';
import { council, decide, defineProtocol, openRun, parley } from '../../src/api.js';
import { councilMachine, decideMachine, parleyMachine } from '../../src/machines.js';
import { councilRun, decideRun, PROTOCOLS, tally, tallyMachine } from './support.js';
import { tallyRun, tallyTurns, withFacts } from './support.js';

const CHANGED = { code: 'PROTOCOL_CHANGED' };

test('each built-in protocol shows its machine, its turns and its version', () => {
  expect([council.machine, decide.machine, parley.machine]).toEqual([
    councilMachine,
    decideMachine,
    parleyMachine,
  ]);
  expect(Object.keys(council.turns)).toEqual(['brief', 'position', 'merge', 'vote']);
  expect(Object.keys(decide.turns)).toEqual(['draft', 'synthesis']);
  expect(Object.keys(parley.turns)).toContain('signoff');
  expect([council, decide, parley].map(({ version }) => version)).toEqual(['1', '1', '1']);
});

test('a variant never has both the name and the version of what it changed', () => {
  const machine = council.machine.provide({});
  const identities = [
    council.with({ machine }),
    council.with({ machine }).with({ turns: {} }),
    council.with({ machine, version: 1 }),
    council.with({ machine, version: 2 }),
    council.with({ machine, name: 'quick' }),
    council.with({ machine, name: 'quick' }).with({ name: 'council' }),
  ].map(({ protocol, version }) => `${protocol} ${version}`);
  expect(identities).toEqual([
    'council 1+changed',
    'council 1+changed+changed',
    'council 1+changed',
    'council 2',
    'quick 1',
    'council 1+changed',
  ]);
});

test('a change that would have no effect is refused', () => {
  expect(() => council.with({ turns: { votes: council.turns.vote } })).toThrow('no "votes" turn');
  expect(() => council.with({ guards: {} } as never)).toThrow('"guards" cannot be changed');
});

describe.each(PROTOCOLS)('a variant of $name', ({ name, protocol, start, status, kind }) => {
  const real = protocol.turns[kind as 'vote'];
  const variant = protocol.with({
    turns: {
      [kind]: async (...given: Parameters<typeof real>) => {
        const spec = await real(...given);
        return { ...spec, prompt: `${spec.prompt}\n\nBe brief.` };
      },
    },
  });

  test('replaces only the kinds of turn that it is given', async () => {
    const { options, calls, journal } = start();
    expect(await variant(options)).toMatchObject({ status });
    expect(calls.map(({ prompt }) => prompt.includes('Be brief.'))).toEqual(
      calls.map((call) => call.kind === kind),
    );
    const run = await openRun(journal, { protocols: [protocol, variant] });
    expect(await run.verify()).toEqual({ outcome: status, violations: [], warnings: [] });
  });

  test.each([
    ['its runs from the original', variant, protocol],
    ["the original's runs from it", protocol, variant],
  ])('keeps %s', async (_, maker, other) => {
    const { options, calls, journal } = start();
    await maker({ ...options, budget: { maxCalls: 1 } });
    await expect(other(options)).rejects.toMatchObject(CHANGED);
    await expect(other.referee(options)).rejects.toThrow(`${name}, version ${maker.version},`);
    expect(calls).toHaveLength(1);
    if (maker === variant) {
      await expect(openRun(journal, { protocols: [protocol] })).rejects.toMatchObject(CHANGED);
    }
  });

  test('with a name of its own is opened only by those who pass it', async () => {
    const { options, journal } = start();
    const named = variant.with({ name: 'mine', version: 'a' });
    await named(options);
    await expect(openRun(journal)).rejects.toMatchObject({ code: 'UNKNOWN_PROTOCOL' });
    const run = await openRun(journal, { protocols: [named] });
    expect(await run.status()).toMatchObject({ protocol: 'mine', finished: true });
  });
});

test("a council that ends without every seat's agreement says so everywhere", async () => {
  const guards = { noConcernRaised: () => true, everySeatAgreesWithEveryItem: () => true };
  const lenient = council.with({ machine: council.machine.provide({ guards }) });
  const votes = [{ item: 'i1-1', vote: 'disagree', reason: 'Nobody is on call.' }];
  const { options, journal } = councilRun(({ kind, agent }) =>
    kind === 'vote' && agent === 'cy' ? { reply: { summary: 'No.', votes, concerns: [] } } : {},
  );
  const events: unknown[] = [];
  const result = await lenient({ ...options, onEvent: (event) => events.push(event) });

  const dissent = ['Seat of cy: Nobody is on call. (i1-1)'];
  expect(result).toMatchObject({ dissent, rounds: 2 });
  expect(events.at(-1)).toMatchObject({ event: 'run_completed', dissent });
  const { minutes } = result as { minutes: string };
  expect(minutes).toMatch(
    /Not unanimous in round 2: 2 of 3 seats[^]*Standing Objections\n\n- Seat of cy: Nobody is on call/,
  );
  expect(minutes).toMatch(/## Round 2[^]*### Agreements\n\nNone\./);
  expect(minutes).not.toContain('Consensus');
  expect(await (await openRun(journal, { protocols: [lenient] })).report()).toMatchObject({
    outcome: { label: 'Not unanimous', tone: 'reserved' },
    dissent: [{ who: 'Seat of cy' }],
    verification: { outcome: 'not unanimous', violations: [] },
  });
});

test('a council that does not wait for every seat names those that it left out', async () => {
  const hasty = council.with({
    machine: council.machine.provide({
      guards: {
        everySeatSpoke: ({ context }) => context.spoken.length >= (context.round === 1 ? 3 : 2),
      },
    }),
  });
  const { options } = councilRun();
  const result = await hasty({ ...options, budget: { maxCalls: 6 } });
  expect(result).toMatchObject({ dissent: ['Seat of cy: Did not vote.'] });
});

test("a decision that ends without every peer's endorsement says so everywhere", async () => {
  const byMajority = decide.with({
    machine: decide.machine.provide({
      guards: { allEndorsed: ({ context }) => context.endorsers.length >= 2 },
    }),
  });
  const { options, journal } = decideRun(({ agent, round }) =>
    agent === 'cy' && round === 2 ? { recommends: 'Use neither.' } : {},
  );
  const result = await byMajority({ ...options, iteration: 'parallel_revision' });
  expect(result).toMatchObject({ terminationReason: 'not_unanimous', endorsedBy: ['ann', 'bo'] });
  const { document } = result as { document: string };
  expect(document).toMatch(/Not unanimous\*\* in round 2: 2 of 3 peers[^]*Last position of cy/);
  expect(document).not.toMatch(/every peer endorsed|No peer holds/);
  expect(await (await openRun(journal, { protocols: [byMajority] })).report()).toMatchObject({
    outcome: { label: 'Not unanimous' },
    verification: { violations: [] },
  });
});

describe.each(['this', 'the released'])('a run that %s build stored', (build) => {
  const redefined = (changes: object) =>
    defineProtocol({ name: 'tally', machine: tallyMachine(), turns: tallyTurns, ...changes });
  const needing = (count: number) => ({
    machine: tallyMachine().provide({
      guards: { enoughVoted: ({ context }) => Object.keys(context.votes).length >= count },
    }),
  });
  async function stored(maker = tally, maxCalls?: number) {
    const run = tallyRun();
    await maker({ ...run.options, budget: { maxCalls } });
    const { protocolVersion, finishedAfter, ...released } = (await run.journal.readManifest())!;
    expect([protocolVersion, finishedAfter]).toEqual(['1', maker === tally ? undefined : 2]);
    if (build !== 'this') await run.journal.writeManifest(released);
    return run;
  }

  test.each([
    ['other task ids', { machine: tallyMachine('ballot') }],
    ['another guard', needing(0)],
    ['another version', { version: 2 }],
  ])('is refused by name, with no call, under %s', async (_, changes) => {
    const { options, calls, journal, agents } = await stored(tally, 2);
    const changed = redefined(changes);
    await expect(changed(options)).rejects.toMatchObject({
      ...CHANGED,
      message: expect.stringContaining('tally, version'),
    });
    const resumed = openRun(journal, { protocols: [changed] }).then((run) =>
      run.resume({ agents }),
    );
    await expect(resumed).rejects.toMatchObject(CHANGED);
    expect(calls).toHaveLength(2);

    expect(await tally(options)).toMatchObject({ status: 'completed' });
    expect(calls).toHaveLength(3);
  });

  if (build === 'this') {
    test('is refused if it had finished, and a stricter guard would take it further', async () => {
      const { options, calls } = await stored(redefined(needing(2)), 2);
      await expect(tally(options)).rejects.toThrow('It had finished, and would go on.');
      expect(calls).toHaveLength(2);
    });
  }
});

test('a finished run that lost the end of its journal is finished again', async () => {
  const { options, journal, calls } = councilRun();
  await council(options);
  const torn = await withFacts(journal, (facts) => facts.slice(0, -1));
  expect(await council({ ...options, journal: torn })).toMatchObject({ status: 'consensus' });
  expect(calls).toHaveLength(7);
});
