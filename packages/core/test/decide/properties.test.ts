import { decide } from '@plenum/adapters/library';
import { expect, test } from '@jest/globals';
import { definitionOf, RunState } from '@plenum/core';
import { verifyDecisionDocument } from '../../src/protocols/decide/verify.js';
import type { Agent, DecideSettings, DecideSnapshot, Fact } from '@plenum/core';
import { drive } from '@plenum/core';
import fc from 'fast-check';
import { memoryJournal, type FunctionTurn } from '../../../adapters/src/index.js';
import { endorse, impasse, merge, revise, section, table, text, type Script } from './support.js';

const SEED = 20_260_101;

const move = fc.record({
  act: fc.constantFrom(
    ...([
      'endorse',
      'endorse',
      'endorse',
      'endorse',
      'echo',
      'revise',
      'revise',
      'revise',
    ] as const),
    ...(['impasse', 'junk', 'crash', 'sly'] as const),
  ),
  choice: fc.constantFrom('X', 'Y', 'Z'),
  concerns: fc.subarray(['It is slow.', 'It is dear.']),
  delay: fc.nat(3),
});
type Move = typeof move extends fc.Arbitrary<infer TMove> ? TMove : never;

const scenario = fc.record({
  moves: fc.array(fc.array(move, { minLength: 1, maxLength: 6 }), { minLength: 2, maxLength: 4 }),
  edits: fc.array(move, { minLength: 1, maxLength: 3 }),
  answers: fc.array(fc.nat(), { maxLength: 3 }),
  settings: fc.record({
    iteration: fc.constantFrom('parallel_synthesized', 'parallel_revision', 'alternating'),
    agency: fc.constantFrom('minimal', 'moderate', 'maximum'),
    coldStart: fc.constantFrom('independent_draft', 'shared_input'),
    maxRounds: fc.integer({ min: 1, max: 6 }),
  }),
});
type Scenario = typeof scenario extends fc.Arbitrary<infer TScenario> ? TScenario : never;

/** What a peer last said in a reply that had to be accepted, noted without Plenum's help. */
interface Word {
  endorsed: unknown;
  objections: string[];
}

function stage({ moves, edits, answers }: Scenario) {
  const lastWords = new Map<string, Word>();
  const cycle = (
    script: Move[],
    play: (move: Move, turn: FunctionTurn) => string | object,
  ): Script => {
    let taken = 0;
    return async (turn) => {
      const next = script[taken++ % script.length] as Move;
      for (let tick = 0; tick < next.delay * 5; tick++) await Promise.resolve();
      if (next.act === 'crash') throw new Error('crashed');
      return next.act === 'junk' ? 'no JSON here' : play(next, turn);
    };
  };
  const peer = ({ act, choice, concerns }: Move, turn: FunctionTurn): object => {
    const { current } = turn.data;
    const say = (reply: object, endorsed: unknown, objections = concerns) => {
      lastWords.set(turn.agent, { endorsed, objections });
      return reply;
    };
    if (act === 'impasse')
      return say(impasse(`Stuck on ${choice}.`), undefined, [`Stuck on ${choice}.`]);
    if (!current && act === 'sly') return endorse(turn, concerns);
    if (!current || act === 'revise') {
      return say(revise(choice, concerns), text(choice) === current ? current : undefined);
    }
    if (act === 'echo')
      return say({ ...revise('', concerns), proposed_artifact: current }, current);
    return say({ ...(act === 'sly' && revise('Smuggled')), ...endorse(turn, concerns) }, current);
  };
  const seated = table(
    Object.fromEntries(moves.map((script, index) => [`p${index}`, cycle(script, peer)])),
    cycle(edits, ({ choice, concerns }) => merge(choice, concerns)),
  );
  const left = [...answers];
  const onQuestion = ({ choices }: { choices: { id: string }[] }) => {
    const pick = left.shift();
    return pick === undefined
      ? undefined
      : { choice: choices[pick % choices.length]?.id, text: 'Go on.' };
  };
  return { ...seated, lastWords, onQuestion };
}

test('whatever agents do, converged means that all endorsed what ships, and no objection is lost', async () => {
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(scenario, async (given) => {
      const { attempt, lastWords, onQuestion, peers, turns } = stage(given);
      const result = await attempt({ ...given.settings, onQuestion });
      seen.add(result.status);
      for (const { prompt, data } of turns)
        expect(prompt + JSON.stringify(data)).not.toMatch(/\bp\d\b/);
      if (result.status === 'paused') return;

      for (const id of result.endorsedBy) expect(lastWords.get(id)?.endorsed).toBe(result.text);
      if (result.status === 'converged') {
        for (const { id } of peers) expect(lastWords.get(id)?.endorsed).toBe(result.text);
        expect(result.document).toContain(result.text);
      }
      for (const objection of [...lastWords.values()].flatMap(({ objections }) => objections)) {
        expect(result.dissent).toContain(objection);
        expect(section(result.document, 'Dissent')).toContain(objection);
      }
      const verified = verifyDecisionDocument(result.document);
      expect(verified).toMatchObject({
        violations: [],
        decision: { status: result.status, text: result.text },
      });
    }),
    {
      seed: SEED,
      numRuns: 100,
    },
  );
  expect([...seen]).toEqual(
    expect.arrayContaining(['converged', 'impasse', 'max-rounds', 'escalation', 'paused']),
  );
}, 60_000);

test('after every fact, restoring from the journal gives the live state and tasks', async () => {
  await fc.assert(
    fc.asyncProperty(scenario, async (given) => {
      const { peers, synthesizer, onQuestion } = stage(given);
      const agents: Agent[] = [...peers, synthesizer];
      const journal = memoryJournal();
      const settings: DecideSettings = {
        ...given.settings,
        options: await journal.texts.put('A or B?'),
        context: [],
        peers: peers.map(({ id }) => id),
        synthesizer: synthesizer.id,
        research: false,
      };
      const view = (snapshot: DecideSnapshot) => [
        snapshot.value,
        snapshot.context,
        decide.pending(snapshot),
      ];

      // A turn is planned from the live state.
      const live: unknown[] = [];
      const facts: Fact[] = [];
      const watch = (define) => (task, scope, delivery) => {
        live[scope.facts.length] = view(scope.snapshot);
        return define(task, scope, delivery);
      };
      const turns = { draft: watch(decide.turns.draft), synthesis: watch(decide.turns.synthesis) };
      const append = (fact: Fact) => Promise.resolve(void facts.push(fact));
      const run = {
        protocol: definitionOf(decide),
        ports: { input: { settings } },
        agents,
        journal,
      };
      const protocol = { ...run.protocol, turns };
      const end = await drive({ ...run, protocol, onQuestion, journal: { ...journal, append } });
      live[facts.length] = view(end.snapshot);

      expect(facts.length).toBeGreaterThan(0);
      live.forEach((expected, count) => {
        const stored = JSON.parse(JSON.stringify(facts.slice(0, count))) as Fact[];
        expect(view(new RunState(run, settings, stored).snapshot)).toEqual(expected);
      });
    }),
    { seed: SEED, numRuns: 25 },
  );
}, 60_000);

test('a run that is stopped after every call asks nothing twice, and decides as an unbroken one', async () => {
  const valid = (script: Move[]) =>
    script.map((each) =>
      /junk|crash|sly/.test(each.act) ? { ...each, act: 'revise' as const } : each,
    );
  await fc.assert(
    fc.asyncProperty(scenario, async (arbitrary) => {
      const given = {
        ...arbitrary,
        moves: arbitrary.moves.map(valid),
        edits: valid(arbitrary.edits),
      };
      const [whole, broken] = [stage(given), stage(given)];
      const expected = await whole.run(given.settings);
      for (let maxCalls = 1; maxCalls < whole.turns.length; maxCalls++) {
        expect((await broken.attempt({ ...given.settings, budget: { maxCalls } })).status).toBe(
          'paused',
        );
      }
      const { status, text: shipped, dissent } = expected;
      expect(await broken.run(given.settings)).toMatchObject({ status, text: shipped, dissent });
      const asked = ({ turns }: typeof whole) => turns.map(({ id, prompt }) => id + prompt);
      expect(asked(broken)).toEqual(asked(whole));
    }),
    { seed: SEED, numRuns: 12 },
  );
}, 60_000);
