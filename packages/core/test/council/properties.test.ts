import { expect, test } from '@jest/globals';
import { memoryJournal } from '@plenum/adapters';
import { council, openRun } from '@plenum/adapters/library';
import { definitionOf, DEFAULT_SEATS, drive, RunState } from '@plenum/core';
import type { CouncilInput, Fact, TurnAccepted } from '@plenum/core';
import fc from 'fast-check';
import { ids, merged, scripted, type Seen } from './script.js';

const SIGNATURES = [
  (name: string, text: string) => text,
  (name: string, text: string) => `As the ${name}, I say ${text}`,
  (name: string, text: string) => `${name}: ${text}`,
  (name: string, text: string) => `${text} — ${name.toUpperCase()}`,
  (name: string, text: string) => `${text}, or so your friendly ${name.toLowerCase()} reckons`,
];
const NAMES = /project.manager|qa.engineer|lead.developer|product.designer|scripted-\d/i;
const MARK = /mark\d+x/g;

const worlds = fc.record({
  seats: fc.integer({ min: 2, max: 4 }),
  /** How often, in tenths, a seat objects to an item. */
  temper: fc.constantFrom(0, 1, 1, 3),
  stallRounds: fc.integer({ min: 0, max: 2 }),
  dice: fc.infiniteStream(fc.noBias(fc.nat(9999))),
});

type World = typeof worlds extends fc.Arbitrary<infer TWorld> ? TWorld : never;
type Reply = { votes?: { item: string; vote: string }[]; concerns?: string[] };

/** Holds a council whose agents sign their words, object, fail, omit, attribute and babble. */
async function hold({ seats, temper, stallRounds, dice }: World) {
  const roll = (sides: number) => (dice.next().value as number) % sides;
  const authors = new Map<string, string>();
  const turns: { turn: Seen; reply: Reply; objections: string[] }[] = [];

  const play = (turn: Seen): string | object => {
    const { kind, data } = turn;
    const objections: string[] = [];
    const words = (isObjection = false): string => {
      const mark = `mark${authors.size}x`;
      authors.set(mark, data.seat.id);
      if (isObjection) objections.push(mark);
      const name = [data.seat.title, data.seat.id, turn.agent][roll(3)] ?? '';
      return SIGNATURES[roll(SIGNATURES.length)]?.(name, mark) ?? '';
    };
    const item = () => ({
      text: roll(12) === 0 ? 'The QA Engineer wants tests.' : `Item ${roll(1000)}.`,
      stances: [],
      drop: roll(3) === 0,
      from: ids(data).filter(() => roll(3) > 0),
    });
    const vote = ({ id }: { id: string }) =>
      roll(10) < temper
        ? { item: id, vote: roll(2) ? 'amend' : 'disagree', reason: words(true) }
        : { item: id, vote: 'agree' };

    if (roll(20) === 0) throw new Error('crashed');
    if (roll(20) === 0) return ['', 'We all agree. CONSENSUS.', '{"votes":[]}'][roll(3)] ?? '';
    const reply =
      kind === 'merge'
        ? merged({
            agreements: [item()],
            disagreements: roll(2) ? [item()] : [],
            proposals: roll(2) ? [item()] : [],
          })
        : kind === 'position'
          ? { summary: words(), position: words(), concerns: [words(true)], suggestions: [] }
          : {
              summary: words(),
              votes: data.items.filter(() => roll(40) > 0).map(vote),
              concerns: roll(20) < temper ? [words(true)] : [],
            };
    turns.push({ turn, reply, objections });
    return reply;
  };

  const cast = [scripted(play, 'scripted-1'), scripted(play, 'scripted-2')];
  const agents = cast.map(({ agent }) => agent);
  const journal = memoryJournal();
  const options = { topic: 'Queue?', agents, journal, stallRounds, maxRounds: 3, env: {} };
  const sit = () =>
    council({
      ...options,
      seats: DEFAULT_SEATS.slice(0, seats),
      budget: roll(4) ? {} : { maxCalls: roll(20) },
    });
  let result = await sit();
  if (result.status === 'paused') {
    if (roll(2)) await (await openRun(journal)).answer('Keep it small.');
    result = await sit();
  }

  const facts = await journal.read();
  const counted = facts
    .filter((fact): fact is TurnAccepted => fact.type === 'turn.accepted')
    .flatMap(({ task }) => turns.findLast(({ turn }) => turn.id === task) ?? []);
  const seen = cast.flatMap((each) => each.seen);
  return { result, seen, counted, authors, journal, facts, agents };
}

function holds(
  property: (held: Awaited<ReturnType<typeof hold>>, world: World) => unknown,
  numRuns = 40,
) {
  const check = async (world: World) => void (await property(await hold(world), world));
  return fc.assert(fc.asyncProperty(worlds, check), {
    seed: 20261225,
    numRuns,
    endOnFailure: true,
  });
}

test("no seat sees another's words with a name on them, nor any before the merge", async () => {
  let passedOn = 0;
  await holds(({ seen, authors }) => {
    for (const { kind, prompt, data, attempt, round } of seen) {
      // A repair quotes the author's own reply back to it.
      const asked = attempt === 1 ? prompt : prompt.split('# Your last reply')[0];
      const shown = `${asked?.replace(/# Your seat\n\n.*/, '')}${JSON.stringify({ ...data, seat: null })}`;
      expect(shown).not.toMatch(NAMES);
      if (kind === 'position') expect(shown).not.toMatch(MARK);
      if (kind !== 'vote') continue;
      const others = (shown.match(MARK) ?? []).filter((mark) => authors.get(mark) !== data.seat.id);
      // A changed item comes with the text that this seat voted on in the round before.
      const read = seen.filter(
        (it) => it.data.seat?.id === data.seat.id && [round - 1, round].includes(it.round),
      );
      const documents = JSON.stringify(read.map((it) => it.data.items));
      for (const mark of others) expect(documents).toContain(mark);
      passedOn += others.length;
    }
  });
  expect(passedOn).toBeGreaterThan(50);
});

test('every objection reaches the merge, is carried by an item, and returns to its author', async () => {
  let followed = 0;
  await holds(({ result, seen, counted }) => {
    for (const { turn, objections } of counted) {
      const merges = seen.filter(({ kind, round }) => kind === 'merge' && round === turn.round);
      const later = seen.filter(
        ({ kind, round, data }) =>
          kind === 'vote' && round === turn.round + 1 && data.seat.id === turn.data.seat?.id,
      );
      for (const mark of objections) {
        if (result.status === 'consensus') expect(later).not.toEqual([]);
        for (const { prompt } of [...merges, ...later]) expect(prompt).toContain(mark);
        for (const { data } of later) {
          const standing = data.objections.find(({ text }) => text.includes(mark));
          expect(standing?.answeredBy.length).toBeGreaterThan(0);
          followed++;
        }
      }
    }
  });
  expect(followed).toBeGreaterThan(100);
});

test('consensus occurs only when every seat endorsed the very text that ships', async () => {
  const endings = new Set<string>();
  await holds(async ({ result, counted, journal }, { seats }) => {
    endings.add(result.status);
    const { outcome, violations } = await (await openRun(journal)).verify();
    expect([outcome === 'consensus', violations]).toEqual([result.status === 'consensus', []]);
    if (result.status !== 'consensus') return;

    const last = counted.filter(({ turn }) => turn.round === result.rounds);
    expect(last).toHaveLength(seats);
    expect(new Set(last.map(({ turn }) => turn.data.seat.id)).size).toBe(seats);
    for (const { turn, reply } of last) {
      const { items } = turn.data;
      expect(reply.concerns).toEqual([]);
      expect(reply.votes).toEqual(items.map(({ id }) => ({ item: id, vote: 'agree' })));
      const shipped = [...result.decisions, ...result.actionItems];
      expect(items.map(({ text }) => text).sort()).toEqual(shipped.sort());
    }
  });
  expect([...endings].sort()).toEqual(['consensus', 'paused']);
});

test('restoring from the journal at every step gives the live state and tasks', async () => {
  let steps = 0;
  await holds(async ({ journal: first, agents }) => {
    const input = (await first.readManifest())?.input as unknown as CouncilInput;
    const journal = { ...memoryJournal(), texts: first.texts };
    const run = { protocol: definitionOf(council), ports: { input }, agents, journal };
    const live = new Map<number, unknown>();
    const facts: Fact[] = [];
    // A turn is planned from the live state.
    const watch = (define) => (task, scope, delivery) => {
      live.set(scope.facts.length, [
        scope.snapshot.value,
        scope.context,
        council.pending(scope.snapshot),
      ]);
      return define(task, scope, delivery);
    };
    const turns = Object.entries(council.turns).map(([kind, define]) => [kind, watch(define)]);
    const protocol = { ...run.protocol, turns: Object.fromEntries(turns) };
    const append = (fact: Fact) =>
      Promise.resolve(void facts.push(JSON.parse(JSON.stringify(fact))));
    await drive({ ...run, protocol, journal: { ...journal, append } });

    for (const [count, expected] of live) {
      const { snapshot, pending } = new RunState(run, input, facts.slice(0, count));
      expect([snapshot.value, snapshot.context, pending]).toEqual(expected);
      steps++;
    }
  }, 25);
  expect(steps).toBeGreaterThan(100);
});
