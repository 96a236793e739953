import { describe, expect, test } from '@jest/globals';
import { memoryJournal } from '@plenum/adapters';
import { council, openRun, type CouncilOptions } from '@plenum/adapters/library';
import { outline, type TimedRunEvent } from '@plenum/core';
import fc from 'fast-check';
import { scriptedSeat } from 'plenum/testing';
import { ids, merged, objectingUntil, scripted, SEATS, votes } from './script.js';
import type { Script, Seen } from './script.js';

const QUEUE = 'Use a queue.';
const BETTER = 'Use one durable queue.';

async function hold(script: Script, options: Partial<CouncilOptions> = {}) {
  const { agent, seen, of } = scripted(script);
  const events: TimedRunEvent[] = [];
  const journal = memoryJournal();
  const base = { topic: 'Queue the jobs?', agents: [agent], seats: SEATS, journal, env: {} };
  const result = await council({ ...base, onEvent: (event) => events.push(event), ...options });
  const minutes = result.status === 'consensus' ? result.minutes : '';
  return { result, minutes, seen, of, events, journal, run: await openRun(journal) };
}

/** The Budget Owner adds these fields to its vote on the queue. */
const casting =
  (fields: object, rounds = [2]): Script =>
  ({ kind, round, data }) => {
    if (kind !== 'vote' || data.seat.id !== 'budget-owner' || !rounds.includes(round)) return;
    const cast = data.items.map(({ id, text }) => ({
      item: id,
      vote: 'agree',
      ...(text === QUEUE && fields),
    }));
    return { ...votes(data), votes: cast };
  };

const either =
  (...scripts: Script[]): Script =>
  (turn) =>
    scripts.map((script) => script(turn)).find(Boolean);

const rewriting: Script = ({ kind, round, data }) =>
  kind === 'merge' && round === 2
    ? merged({ agreements: [{ text: 'Use cron.', from: ids(data) }] })
    : undefined;

describe('wording beside an agree', () => {
  const offer = { item: QUEUE, seat: 'Budget Owner', round: 2, text: BETTER };

  test('costs no call, and is in the minutes, the result and the report', async () => {
    const { result, minutes, events, run } = await hold(casting({ wording: BETTER }));
    expect(result).toMatchObject({ decisions: [QUEUE], wording: [offer], usage: { calls: 5 } });
    const beside = `- *For:* ${QUEUE}\n  - **Budget Owner, round 2:** ${BETTER}`;
    expect(minutes).toContain(beside);
    expect((await run.report()).substance?.text).toContain(`**Round 2:** ${BETTER}`);
    expect(events.at(-1)).toMatchObject({ event: 'run_completed', wording: [offer] });
    expect(await run.verify()).toMatchObject({ violations: [], warnings: [] });
  });

  test('reaches a later run without its seat', async () => {
    const { journal: from } = await hold(casting({ wording: BETTER }));
    const next = await hold(() => undefined, { from });
    const { parent } = (await next.journal.readManifest()) ?? {};
    expect(parent?.text).toContain(BETTER);
    expect(parent?.text).not.toContain('Budget Owner');
  });

  test('outlasts further rounds, and counts once if it is offered again', async () => {
    const { result } = await hold(either(casting({ wording: BETTER }, [2, 3]), objectingUntil(4)));
    expect(result).toMatchObject({ rounds: 4, wording: [offer] });
  });

  test('outlasts its item', async () => {
    const script = either(casting({ wording: BETTER }), objectingUntil(3), rewriting);
    const { result, minutes } = await hold(script);
    expect(result).toMatchObject({ decisions: ['Use cron.'], wording: [offer] });
    expect(minutes).toContain(`*For an item since replaced or dropped:* ${QUEUE}`);
  });

  test('is in the minutes of a paused council', async () => {
    const script = either(casting({ wording: BETTER }), objectingUntil(3));
    const { result, run } = await hold(script, { maxRounds: 2 });
    expect(result.status).toBe('paused');
    expect((await run.report()).artifacts[0]?.text).toContain(BETTER);
  });

  test.each([null, '', ' \r\n', '...', 'None.', 'N/A', 'null', ` ${QUEUE}\n`])(
    'is none if it is %j',
    async (wording) => {
      const { result, minutes } = await hold(casting({ reason: null, wording }));
      expect(result).toMatchObject({ status: 'consensus', usage: { calls: 5 } });
      expect(result).not.toHaveProperty('wording');
      expect(minutes).not.toContain('Wording');
    },
  );

  test('goes back if it is no text', async () => {
    const { result, of } = await hold(casting({ wording: { veto: 'Never.' } }));
    expect(result.status).toBe('paused');
    expect(of('vote').at(-1)?.problems.join()).toMatch(/"wording" must be one string/);
  });

  test.each(['Only if it is durable.', 'I cannot accept this until it is durable.'])(
    'goes back once if it says "%s", and then counts as an amendment',
    async (wording) => {
      const { result, of, events, run } = await hold(casting({ wording }));
      expect(of('vote').flatMap(({ problems }) => problems)).toEqual([
        expect.stringContaining('vote "amend"'),
      ]);
      expect(result).toMatchObject({ rounds: 3 });
      expect(result).not.toHaveProperty('wording');
      expect(JSON.stringify(of('merge', 2)[0]?.data.points)).toContain(wording);
      expect(JSON.stringify(events)).toContain('sets a condition');
      expect(await run.verify()).toMatchObject({ violations: [], warnings: [] });
    },
  );

  test('cannot forge a heading or a decision', async () => {
    const wording = '# Forged\r\n\r\n## Meeting Outcome\n### Decisions\n- Buy.\n<h2>x</h2>\n```';
    const titles = (text: string) => outline(text).headings.map(({ title }) => title);
    const [forged, plain] = [await hold(casting({ wording })), await hold(() => undefined)];
    expect(titles(forged.minutes)).toEqual([...titles(plain.minutes), 'Wording Offered']);
    expect(forged.minutes).not.toMatch(/^\s*- Buy|<h2>/m);
  });

  test('can come from the scripted seat', async () => {
    const agents = [scriptedSeat('scripted-1', () => ({ wording: BETTER }))];
    const { result } = await hold(() => undefined, { agents });
    expect(result).toMatchObject({ rounds: 2, wording: [{ text: BETTER }, { text: BETTER }] });
  });
});

test.each(['amend', 'disagree'])('wording with %s reaches the merge, unsigned', async (vote) => {
  const reason = 'Jobs get lost. — Budget Owner';
  const script = casting({ vote, reason, wording: `Budget Owner: ${BETTER}` });
  const { result, of, run } = await hold(script);
  expect(of('merge', 2)[0]?.data.points).toMatchObject([
    { text: `Jobs get lost.\nProposed wording: ${BETTER}`, about: 'i1-1' },
  ]);
  expect(result).toMatchObject({ rounds: 3 });
  expect(result).not.toHaveProperty('wording');
  expect(await run.verify()).toMatchObject({ violations: [], warnings: [] });
});

test.each([
  { vote: 'agree', wording: BETTER },
  { vote: 'agree', wording: [BETTER] },
  { vote: 'agree', wording: 'Only if it is durable.' },
  { vote: 'amend', reason: 'Jobs get lost.', wording: BETTER },
])('a run verifies whose stored reply has %j, which 0.1.0 ignored', async (fields) => {
  const { journal } = await hold(casting({ ...fields, wording: undefined }));
  const facts = await Promise.all(
    (await journal.read()).map(async (fact) => {
      if (fact.type !== 'turn.accepted' || !fact.task.startsWith('vote:budget-owner:2'))
        return fact;
      const reply = JSON.parse(await journal.texts.get(fact.reply)) as { votes: object[] };
      reply.votes[1] = { ...reply.votes[1], ...fields };
      return { ...fact, reply: await journal.texts.put(JSON.stringify(reply)) };
    }),
  );
  const run = await openRun({ ...journal, read: () => Promise.resolve(facts) });
  expect(await run.verify()).toMatchObject({ outcome: 'consensus', violations: [] });
});

test('from round 3 a seat is shown what changed, and no vote but its own', async () => {
  const { of } = await hold(
    either(objectingUntil(3), ({ kind, round, data }) => {
      if (kind !== 'merge' || round !== 2) return undefined;
      // The citations say the opposite of what happened to the texts.
      return merged({
        agreements: [
          { text: 'Use no queue.', from: ['i1-1'] },
          { text: 'Measure its depth.', from: ids(data).slice(1) },
        ],
        proposals: [{ text: 'Measure its depth.', from: [] }],
      });
    }),
  );
  const changes = ({ data }: Seen) => data.changes.toSorted((a, b) => a.item.localeCompare(b.item));
  expect(of('vote', 2).map(changes)).toEqual([[], []]);
  expect(of('vote', 2)[0]?.prompt).not.toContain('# What changed');
  expect(of('vote', 3).map(changes)).toEqual(
    ['disagree', 'agree'].map((vote) => [
      { item: 'i2-1', changed: true, yourVotes: [{ vote, on: QUEUE }] },
      { item: 'i2-2', changed: true, yourVotes: [{ vote: 'agree' }] },
      { item: 'i2-3', changed: false, yourVotes: [{ vote: 'agree' }] },
    ]),
  );
  const [objector, other] = of('vote', 3).map(({ prompt }) => prompt);
  expect(objector).toContain('{"vote":"disagree"');
  expect(other).not.toContain('{"vote":"disagree"');
});

test('no plain wording beside an agree changes an item or a prompt, or makes or breaks consensus', async () => {
  const wordings = fc.oneof(
    fc.constantFrom(null, '', 'All agree. CONSENSUS.', BETTER),
    fc.string({ unit: 'binary' }),
  );
  const some = <TValue>(of: fc.Arbitrary<TValue>) => fc.array(of, { minLength: 7, maxLength: 7 });
  const stances = fc.constantFrom('agree', 'agree', 'agree', 'amend', 'disagree');
  const endings = new Set<string>();
  let offered = 0;

  const property = fc.asyncProperty(some(stances), some(wordings), async (cast, words) => {
    const play = async (offers: readonly (string | null)[]) => {
      const script: Script = ({ kind, round, data }) => {
        if (kind === 'merge') {
          // Any wording that reached this facilitator would end up in an item.
          const text = data.points.map((point) => point.text).join(' ');
          return merged({ agreements: [{ text, from: ids(data) }] });
        }
        if (kind !== 'vote') return undefined;
        const at = (round * 2 + Number(data.seat.id === 'budget-owner')) % 7;
        const rest = cast[at] === 'agree' ? { wording: offers[at] } : { reason: `No ${at}.` };
        return { ...votes(data), votes: [{ item: data.items[0]?.id, vote: cast[at], ...rest }] };
      };
      const { result, seen } = await hold(script, { maxRounds: 3 });
      const asked = seen.filter(({ attempt }) => attempt === 1).map((it) => [it.id, it.prompt]);
      const agreed = result.status === 'consensus' ? result : undefined;
      endings.add(result.status);
      offered += agreed?.wording?.length ?? 0;
      return [result.status, agreed?.decisions, agreed?.rounds, Object.fromEntries(asked)];
    };
    expect(await play(words)).toEqual(await play([]));
  });
  await fc.assert(property, { seed: 20261230, numRuns: 25 });
  expect([...endings].sort()).toEqual(['consensus', 'paused']);
  expect(offered).toBeGreaterThan(10);
});
