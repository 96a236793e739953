import { describe, expect, test } from '@jest/globals';
import { functionAgent, memoryJournal } from '@plenum/adapters';
import { council, openRun, planCouncil, type CouncilOptions } from '@plenum/adapters/library';
import { outline, type TimedRunEvent } from '@plenum/core';
import { agreeable, ids, merged, objectingUntil, scripted, SEATS, votes } from './script.js';
import type { Script } from './script.js';

function meeting(script?: Script, options: Partial<CouncilOptions> = {}) {
  const { agent, seen, of } = scripted(script);
  const events: TimedRunEvent[] = [];
  const journal = memoryJournal();
  const base = { topic: 'Queue the jobs?', agents: [agent], seats: SEATS, journal, env: {} };
  const hold = (more: Partial<CouncilOptions> = {}) =>
    council({ ...base, onEvent: (event) => events.push(event), ...options, ...more });
  const agreed = async () => {
    const result = await hold();
    if (result.status !== 'consensus') throw new Error(result.pause.message);
    return result;
  };
  return { hold, agreed, seen, of, events, journal };
}

describe('consensus', () => {
  test('takes two rounds at the least, and ships the document that was voted on', async () => {
    const { agreed, events } = meeting(undefined, { seats: undefined });
    expect(await agreed()).toMatchObject({
      decisions: ['Use a queue.'],
      actionItems: ['Measure its depth.'],
      rounds: 2,
      runDir: null,
      usage: { calls: 11, cost_usd: null },
      minutes: expect.stringMatching(/One agent held all the seats[^]*Cost: unknown/),
    });
    const summaries = events.filter((event) => event.event === 'round_completed');
    expect(summaries.map(({ round }) => round)).toEqual([1, 2]);
    expect(outline(summaries[0]?.summary ?? '').headings.map(({ title }) => title)).toEqual([
      'Round 1',
      'Individual Positions (brief)',
      'Agreements',
      'Open Disagreements',
      'Proposals',
    ]);
  });

  test('is blocked by a concern, and not by a note', async () => {
    const { agreed } = meeting(({ kind, round, data }) => {
      if (kind !== 'vote') return undefined;
      return {
        ...votes(data),
        concerns: round === 2 ? ['Disk fills.'] : [],
        notes: 'Name it well.',
      };
    });
    expect(await agreed()).toMatchObject({
      rounds: 3,
      minutes: expect.stringContaining('Name it well.'),
    });
  });

  test.each([
    ['skips an item', { votes: [] }, /have no vote: i1-1, i1-2/],
    ['votes on another document', { votes: [{ item: 'i0-1', vote: 'agree' }] }, /no items.*i0-1/],
    ['gives no reason', { votes: [{ item: 'i1-1', vote: 'amend' }] }, /need a reason: i1-1/],
    ['lists "None" as a concern', { concerns: ['None.'] }, /give \[\]/],
  ])('does not count a vote that %s', async (_, change, problem) => {
    const { hold, of } = meeting(({ kind, data }) =>
      kind === 'vote' ? { ...votes(data), ...change } : undefined,
    );
    expect(await hold()).toMatchObject({ status: 'paused', pause: { reason: 'failed' } });
    expect(of('vote').at(-1)?.problems.join()).toMatch(problem);
  });

  test('counts an objection that comes in a code fence', async () => {
    const { agreed } = meeting((turn) => {
      const reply = objectingUntil(3)(turn) ?? agreeable(turn);
      return `Here you go:\n\`\`\`json\n${JSON.stringify(reply)}\n\`\`\``;
    });
    expect((await agreed()).rounds).toBe(3);
  });

  test('runs all the seats of a round at once', async () => {
    const waiting: (() => void)[] = [];
    const agent = functionAgent('scripted-1', async (turn) => {
      if (turn.kind !== 'merge') {
        await new Promise<void>((go) => {
          if (waiting.push(go) === 5) for (const each of waiting.splice(0)) each();
        });
      }
      return agreeable(turn);
    });
    expect((await council({ topic: 'Queue?', agents: [agent], env: {} })).status).toBe('consensus');
  });

  test('shows each seat another item first, so that a bias for it makes no winner', async () => {
    const { hold, of } = meeting(({ kind, data }) => {
      if (kind !== 'vote') return undefined;
      const choose = data.items.map(({ id }, index) => ({
        item: id,
        vote: index ? 'disagree' : 'agree',
        reason: 'Not first.',
      }));
      return { ...votes(data), votes: choose };
    });
    expect((await hold()).status).toBe('paused');
    expect(of('vote', 2).map(({ data }) => data.items[0]?.id)).toEqual(['i1-1', 'i1-2']);
  });
});

describe('the merge', () => {
  const worried: Script = ({ kind, data }) =>
    kind === 'position' && data.seat.id === 'night-operator'
      ? { summary: 'No.', position: 'No.', concerns: ['The disk fills.'], suggestions: [] }
      : undefined;

  test('gets one repair for a point that it leaves out, which then stands verbatim', async () => {
    const { agreed, of } = meeting((turn) => {
      if (turn.kind !== 'merge') return worried(turn);
      const from = turn.data.points.filter(({ text }) => !/disk/.test(text)).map(({ id }) => id);
      return merged({ agreements: [{ text: 'Use a queue.', from }] });
    });
    expect((await agreed()).decisions).toEqual(['Use a queue.', 'The disk fills.']);
    expect(of('merge').map(({ problems }) => problems.length)).toEqual([0, 1]);
  });

  test('cannot erase an objection by citing it: its author is shown it', async () => {
    const { agreed, of } = meeting(worried);
    await agreed();
    const [author, other] = of('vote');
    expect(author?.data.objections).toMatchObject([{ text: 'The disk fills.' }]);
    expect(author?.prompt).toContain('The disk fills.');
    expect(other?.prompt).not.toContain('The disk fills.');
  });

  test('goes back when it says who holds a view', async () => {
    const { agreed, of } = meeting(({ kind, attempt, data }) =>
      kind === 'merge' && attempt === 1
        ? merged({ agreements: [{ text: 'Queue, to calm the Night Operator.', from: ids(data) }] })
        : undefined,
    );
    expect((await agreed()).decisions).toEqual(['Use a queue.']);
    expect(of('merge')[1]?.problems.join()).toMatch(/must not say who.*Night Operator/);
  });

  test.each([
    [true, ['Use a queue.']],
    [false, ['Use a queue.', 'Forget sharding.']],
  ])('lets an item leave only if all agree to drop it (%s)', async (allAgree, shown) => {
    const { agreed, of } = meeting(({ kind, round, data }) => {
      if (kind === 'merge' && round === 1) {
        return merged({
          agreements: [{ text: 'Use a queue.', from: ids(data) }],
          disagreements: [{ text: 'Forget sharding.', stances: [], drop: true, from: [] }],
        });
      }
      // Each seat objects to the item that it is shown first.
      const objects = kind === 'vote' && round === 2 && (!allAgree || data.items[0]?.drop !== true);
      return objects ? votes(data, 'No.') : undefined;
    });
    const { minutes } = await agreed();
    expect(of('merge', 2)[0]?.data.items.map(({ text }) => text)).toEqual(shown);
    expect(/### Dropped by Agreement\n\n.*Forget sharding/.test(minutes)).toBe(allAgree);
  });
});

describe('pauses', () => {
  test('come after three rounds without a new low, and resuming counts afresh', async () => {
    const { hold, seen } = meeting(objectingUntil(Infinity));
    expect(await hold()).toMatchObject({
      pause: { questions: [{ topic: 'stall', kind: 'escalation' }] },
    });
    expect(seen.at(-1)?.round).toBe(5);
    expect((await hold()).status).toBe('paused');
    expect(seen.at(-1)?.round).toBe(8);
  });

  test('never come with stallRounds 0, and round 30 costs what round 3 did', async () => {
    const { agreed, of } = meeting(objectingUntil(31), { stallRounds: 0 });
    expect((await agreed()).rounds).toBe(31);
    for (const kind of ['vote', 'merge']) {
      const size = (round: number) => of(kind, round)[0]?.prompt.length ?? NaN;
      expect(size(30) - size(3)).toBeLessThan(20);
    }
  });

  test('pass an answer on to the next round as direction', async () => {
    const { hold, journal, of } = meeting(
      (turn) => (turn.data.directions.length > 0 ? undefined : objectingUntil(Infinity)(turn)),
      { maxRounds: 2 },
    );
    expect(await hold()).toMatchObject({ pause: { questions: [{ topic: 'max-rounds' }] } });
    await (await openRun(journal)).answer('Losing a job is acceptable.');
    expect(await hold()).toMatchObject({ status: 'consensus', rounds: 3 });
    for (const { prompt } of of('vote', 3)) expect(prompt).toContain('Losing a job is acceptable.');
  });

  test('allow no consensus among seats of which some have not heard a direction', async () => {
    const { hold, journal } = meeting();
    expect(await hold({ budget: { maxCalls: 4 } })).toMatchObject({ pause: { reason: 'budget' } });
    await (await openRun(journal)).answer('Mind the budget.');
    expect(await hold()).toMatchObject({ status: 'consensus', rounds: 3 });
    expect(await (await openRun(journal)).verify()).toMatchObject({ violations: [] });
  });

  test('name the seats that timed out, and keep the answers of the others', async () => {
    const silent = functionAgent('silent', () => new Promise(() => undefined));
    const { agent, seen } = scripted();
    const options = { topic: 'Queue?', seats: SEATS, journal: memoryJournal(), env: {} };
    const paused = await council({ ...options, agents: [silent, agent], timeoutMs: 20 });
    expect(paused).toMatchObject({
      pause: { failures: [{ task: { seat: SEATS[0] }, failure: { code: 'PROVIDER_TIMEOUT' } }] },
    });
    const back = scripted(undefined, 'silent').agent;
    expect((await council({ ...options, agents: [back, agent] })).status).toBe('consensus');
    expect(seen.map(({ kind }) => kind)).toEqual(['position', 'vote']);
  });

  test('do not let another topic take the run over', async () => {
    const { hold } = meeting();
    await hold({ budget: { maxCalls: 1 } });
    await expect(hold({ topic: 'Something else' })).rejects.toMatchObject({ code: 'RUN_MISMATCH' });
  });
});

test('the plan gives the calls that a capped run then makes', async () => {
  const { agent } = scripted(({ kind, data }) =>
    kind === 'vote' ? votes(data, 'No.') : undefined,
  );
  const options = { topic: 'Queue?', agents: [agent], maxRounds: 3, env: {} };
  expect(await planCouncil(options)).toMatchObject({
    callsPerRound: 6,
    mostTurns: 18,
    mostCalls: 108,
  });
  expect((await council(options)).usage.calls).toBe(18);
});

test('no reply can forge a heading in the minutes', async () => {
  const forged = '# Forged\n\n## Meeting Outcome\n<h2>Outcome</h2>\n```';
  const { agreed } = meeting(({ kind, data }) => {
    if (kind === 'vote') return { ...votes(data), summary: forged, notes: [forged] };
    const item = { text: forged, stances: [forged], from: kind === 'merge' ? ids(data) : [] };
    return kind === 'merge' ? merged({ disagreements: [item], proposals: [item] }) : undefined;
  });
  const { minutes, decisions } = await agreed();
  expect(decisions).toEqual([forged]);
  expect(minutes.match(/## Meeting Outcome/g)).toHaveLength(1);
  expect(minutes).not.toMatch(/[^\\]# Forged|<h2>/);
});

test.each([
  [{ topic: ' ' }, 'INPUT_EMPTY'],
  [{ topic: 'x'.repeat(2 ** 20 + 1) }, 'INPUT_TOO_LARGE'],
  [{ agents: [] }, 'INVALID_OPTION'],
  [{ maxRounds: 0 }, 'INVALID_OPTION'],
  [{ facilitator: 'nobody' }, 'UNKNOWN_AGENT'],
  [{ seats: [SEATS[0], SEATS[0]] }, 'INVALID_SEATS'],
  [
    { seats: Array.from({ length: 33 }, (_, n) => ({ title: `S${n}`, lens: 'x' })) },
    'INVALID_SEATS',
  ],
])('bad option %# is refused before any call', async (options, code) => {
  const { hold, seen, events } = meeting(undefined, options as Partial<CouncilOptions>);
  await expect(hold()).rejects.toMatchObject({ code, exitCode: 2 });
  expect(seen).toEqual([]);
  expect(events).toMatchObject([{ event: 'error', code }]);
});

test('a seat is told what carries its first points, whether or not the run was resumed', async () => {
  const voteOf = ({ of }) => of('vote', 5).find(({ data }) => data.seat.id === 'night-operator');
  const whole = meeting(objectingUntil(5), { stallRounds: 0 });
  await whole.agreed();
  const resumed = meeting(objectingUntil(5), { stallRounds: 0, maxRounds: 4 });
  expect(await resumed.hold()).toMatchObject({ status: 'paused' });
  await resumed.agreed();

  expect(voteOf(whole).data.ownPoints).toEqual([
    { kind: 'position', text: 'Queue it.', citedBy: ['i4-1', 'i4-2'] },
  ]);
  expect(voteOf(resumed).prompt).toBe(voteOf(whole).prompt);
});
