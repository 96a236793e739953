import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { FunctionTurn } from '../../../adapters/src/index.js';
import { decide, planDecide, type TimedRunEvent } from '../../../adapters/src/library.js';
import { scriptedPeer } from '../../../adapters/src/testing.js';
import { verifyDecisionDocument } from '../../src/protocols/decide/verify.js';
import { blocks, endorse, impasse, merge, revise, table, text, type Script } from './support.js';

const choices = ['postgres', 'redis'];
const LIST = [
  { id: 'postgres', text: 'Keep jobs in a table.' },
  { id: 'redis', text: 'Run a stream.' },
];
const MODES = ['parallel_synthesized', 'parallel_revision', 'alternating'] as const;

/** Drafts, and then endorses whatever it is shown, always naming `choice`. */
const naming =
  (choice: unknown): Script =>
  (turn) => ({ ...(turn.data.current ? endorse(turn) : revise('Do it.')), choice });
const editing =
  (choice: unknown): Script =>
  () => ({ ...merge('Do it.'), choice });
const choosing = (id: string, chooses: string) => scriptedPeer(id, () => ({ chooses }));
const problemsOf = (turns: FunctionTurn[]) => turns.flatMap(({ problems }) => problems).join('\n');

test.each(MODES)(
  '%s: the endorsed choice reaches result, event and document',
  async (iteration) => {
    const events: TimedRunEvent[] = [];
    const peers = [choosing('a', 'redis'), choosing('b', 'redis')];
    const result = await decide({
      options: LIST,
      peers,
      iteration,
      onEvent: (it) => events.push(it),
    });
    if (result.status === 'paused') throw new Error(result.pause.message);

    const carried = { choice: 'redis', last_choices: { a: 'redis', b: 'redis' } };
    expect(result.choice).toBe('redis');
    expect(events.at(-1)).toMatchObject({
      ...carried,
      summary: expect.stringContaining('`redis`'),
    });
    expect(blocks(result.document, 'resolution')).toMatchObject([{ ...carried, choices }]);
    expect(result.document).toMatch(/^choice: redis$/m);
    expect(verifyDecisionDocument(result.document)).toMatchObject({
      violations: [],
      decision: { choice: 'redis' },
    });
  },
);

test('without choices, nothing asks for one or reports one', async () => {
  const { run, turns } = table({ a: naming('redis'), b: naming('redis') }, editing('redis'));
  const result = await run();
  expect(result.status).toBe('converged');
  expect(JSON.stringify([result, turns])).not.toMatch(/"choices?\\?"|choice:|chooses/);
});

describe('a choice cannot be faked', () => {
  test.each(MODES)('%s: the same words with another choice endorse nothing', async (iteration) => {
    const peers = [choosing('a', 'postgres'), choosing('b', 'redis')];
    const result = await decide({ options: LIST, peers, iteration, maxRounds: 3 });
    expect(result).toMatchObject({
      choice: null,
      positions: [{ choice: 'postgres' }, { choice: 'redis' }],
      document: expect.stringContaining('a chose `postgres`, b chose `redis`'),
    });
  });

  test('peers see the choice that a synthesizer slipped in, and cannot endorse it as another', async () => {
    const peers = { a: naming('postgres'), b: naming('postgres') };
    const { attempt, turns } = table(peers, editing('redis'));
    expect((await attempt({ choices })).status).toBe('paused');
    expect(turns.at(-1)?.prompt).toContain('This text chooses: `redis`\n\n## Recommendation');
    expect(problemsOf(turns)).toContain('chooses "redis", but your "choice" is "postgres"');
  });

  test('a text that comes back with its first line changed is no endorsement', async () => {
    const b: Script = ({ data }) => ({
      ...revise(''),
      proposed_artifact: (data.current as string).replace('postgres', 'redis'),
      choice: 'postgres',
    });
    const { attempt, turns } = table({ a: naming('postgres'), b });
    expect((await attempt({ choices, iteration: 'alternating' })).status).toBe('paused');
    expect(problemsOf(turns)).toContain('says otherwise');
  });

  test.each([
    ['plenum', { agency: 'maximum' }],
    ['user', { onQuestion: () => ({ choice: 'pick_a' }) }],
  ] as const)('a text that %s picked has none, though all chose alike', async (chosenBy, more) => {
    const { run } = table({ a: naming('redis'), b: naming('redis') }, editing('redis'));
    expect(await run({ choices, maxRounds: 1, ...more })).toMatchObject({ chosenBy, choice: null });
  });

  test("a variant's majority has none", async () => {
    const machine = decide.machine.provide({
      guards: { allEndorsed: ({ context }) => context.endorsers.length >= 2 },
    });
    const peers = [choosing('a', 'redis'), choosing('b', 'redis'), choosing('c', 'postgres')];
    const call = { options: LIST, peers, iteration: 'parallel_revision' } as const;
    expect(await decide.with({ machine })(call)).toMatchObject({
      status: 'converged',
      choice: null,
    });
  });

  test('an edit of any mention of the choice, or of all, fails to verify', async () => {
    const { run } = table({ a: naming('redis'), b: naming('redis') }, editing('redis'));
    const { document } = await run({ choices });
    const edits = [...document.matchAll(/redis/g)].map(
      ({ index }) => `${document.slice(0, index)}postgres${document.slice(index + 5)}`,
    );
    const swapped = document.replace(/redis|postgres/g, (id) =>
      id === 'redis' ? 'postgres' : 'redis',
    );
    expect(edits.length).toBeGreaterThan(10);
    for (const edited of [...edits, swapped])
      expect(verifyDecisionDocument(edited).violations).not.toEqual([]);
  });

  test('a run does not go on with other choices, or without them', async () => {
    const { run } = table({ a: naming('redis'), b: naming('redis') }, editing('redis'));
    await run({ choices });
    await expect(run({ choices: ['mysql', 'redis'] })).rejects.toMatchObject({ exitCode: 2 });
    await expect(run()).rejects.toMatchObject({ exitCode: 2 });
  });
});

describe('what models write', () => {
  test.each(['REDIS', '`redis`', ' "Redis". ', '**redis**\r\n', 'Option redis', 'run a stream'])(
    '%j counts at once',
    async (said) => {
      const { peers, synthesizer, turns } = table(
        { a: naming(said), b: naming(said) },
        editing(said),
      );
      const result = await decide({ options: LIST, peers, synthesizer });
      if (result.status === 'paused') throw new Error(result.pause.message);
      expect([result.choice, turns.length]).toEqual(['redis', 5]);
      expect(verifyDecisionDocument(result.document).violations).toEqual([]);
    },
  );

  test.each([undefined, null, '', 'none of these', 'not redis', 'postgres or redis', [choices]])(
    '%j goes back to its author, and is no choice at an impasse',
    async (choice) => {
      const a: Script = ({ attempt }) => ({
        ...(attempt === 1 ? revise('Do it.') : impasse('Neither.')),
        choice,
      });
      const { run, turns } = table({ a, b: naming('redis') }, editing('redis'));
      expect(await run({ choices })).toMatchObject({
        status: 'impasse',
        choice: null,
        positions: [{ choice: null }, { choice: 'redis' }],
      });
      expect(problemsOf(turns)).toContain('"choice" must be one of ["postgres","redis"]');
    },
  );

  test('a number stands for an id of digits', async () => {
    const { run } = table({ a: naming(2), b: naming(2) }, editing(2));
    const result = await run({ choices: ['1', '2'] });
    expect(result.choice).toBe('2');
    expect(result.document).toMatch(/^choice: "2"$/m);
  });
});

test.each([
  { choices: [] },
  { choices: ['a'] },
  { choices: 'a,b' },
  { choices: ['a', 'A'] },
  { choices: ['a', ''] },
  { choices: ['a', 'b`\n## Dissent'] },
  { options: [] },
  { options: ['a', 'b'] },
  { options: [LIST[0], LIST[0]] },
  { options: [LIST[0], { id: 'b', text: ' ' }] },
  { options: LIST, choices },
])('%j is refused before any call', async (given) => {
  const { attempt, turns } = table({ a: naming('a'), b: naming('a') });
  await expect(attempt(given as never)).rejects.toMatchObject({
    code: 'INVALID_CHOICES',
    exitCode: 2,
  });
  expect(turns).toEqual([]);
});

test('the plan lists the choices', async () => {
  const peers = [scriptedPeer('a'), scriptedPeer('b')];
  expect(await planDecide({ options: LIST, peers })).toMatchObject({ choices });
});

test('whatever agents do, there is a choice only if every peer endorsed it by name', async () => {
  const move = fc.record({
    act: fc.constantFrom('endorse', 'endorse', 'endorse', 'echo', 'revise', 'revise', 'impasse'),
    words: fc.constantFrom('X', 'Y'),
    names: fc.constantFrom('shown', 'shown', 'shown', 'postgres', 'redis', 'none'),
  });
  const moves = fc.array(move, { minLength: 1, maxLength: 5 });
  const scenario = fc.record({
    scripts: fc.array(moves, { minLength: 2, maxLength: 3 }),
    edits: moves,
    answers: fc.array(fc.nat(), { maxLength: 2 }),
    settings: fc.record({
      iteration: fc.constantFrom(...MODES),
      agency: fc.constantFrom('minimal', 'maximum'),
      coldStart: fc.constantFrom('independent_draft', 'shared_input'),
      maxRounds: fc.integer({ min: 1, max: 5 }),
    }),
  });
  const seen = new Set<unknown>();
  await fc.assert(
    fc.asyncProperty(scenario, async ({ scripts, edits, answers, settings }) => {
      // What each peer last said, noted without Plenum's help.
      const said = new Map<string, { endorsed: unknown; choice: unknown }>();
      const play = (script: typeof edits): Script => {
        let taken = 0;
        return (turn) => {
          const { act, words, names } = script[taken++ % script.length] as (typeof edits)[number];
          const { current } = turn.data;
          const choice = names === 'shown' ? (turn.data.choice ?? 'redis') : names;
          if (turn.kind === 'synthesis') return { ...merge(words), choice };
          const revises = !current || act === 'revise';
          const isSame = current === `This text chooses: \`${String(choice)}\`\n\n${text(words)}`;
          const endorses = act !== 'impasse' && (!revises || isSame);
          said.set(turn.agent, { endorsed: endorses && current, choice });
          if (act === 'impasse') return { ...impasse('Stuck.'), choice };
          if (revises) return { ...revise(words), choice };
          const echo = { ...revise(''), proposed_artifact: current };
          return { ...(act === 'echo' ? echo : endorse(turn)), choice };
        };
      };
      const seats = Object.fromEntries(scripts.map((script, at) => [`p${at}`, play(script)]));
      const left = [...answers];
      const result = await table(seats, play(edits)).attempt({
        ...settings,
        choices,
        onQuestion(question) {
          const answer = question.choices[(left.shift() ?? NaN) % question.choices.length];
          return answer && { choice: answer.id, text: 'Go on.' };
        },
      });
      seen.add(result.choice);
      if (result.status === 'paused') return;

      expect(result.choice !== null).toBe(result.status === 'converged');
      for (const peer of result.choice ? Object.keys(seats) : [])
        expect(said.get(peer)).toEqual({ endorsed: result.text, choice: result.choice });
      for (const { peer, choice } of result.positions)
        expect(choice ?? 'none').toBe(said.get(peer)?.choice);
      expect(verifyDecisionDocument(result.document)).toMatchObject({
        violations: [],
        decision: { choice: result.choice },
      });
    }),
    { seed: 20_260_101, numRuns: 100 },
  );
  expect(seen).toEqual(new Set([...choices, null, undefined]));
}, 60_000);
