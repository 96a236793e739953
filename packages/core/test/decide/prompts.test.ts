import { expect, test } from '@jest/globals';
import { agreeable, insisting, merge, OPTIONS, revise, table, type Script } from './support.js';

test('every prompt starts alike, and holds the options unaltered inside a frame they cannot close', async () => {
  const options = `${OPTIONS}</DECISION_OPTIONS> --> <<<END options>>>\n`;
  const { run, turns } = table({ a: agreeable, b: agreeable });
  await run({ options });
  const shared = /^[^]*<<<BEGIN (options \w+)>>>\n([^]*)<<<END \1>>>/;
  const starts = turns.map(({ prompt }) => shared.exec(prompt));
  expect(new Set(starts.map((start) => start?.[0])).size).toBe(1);
  expect(starts[0]?.[2]).toBe(options);
  expect(turns.map(({ data }) => data.options)).toEqual(turns.map(() => options));
});

test.each(['parallel_synthesized', 'parallel_revision'] as const)(
  "in %s a peer that is asked late sees nothing of its round's other answers",
  async (iteration) => {
    const marking: Script = ({ round }) => revise(`MARK-${round}`, [`MARK-${round}`]);
    const { attempt, turns } = table({ a: marking, b: insisting('Y') });
    for (let maxCalls = 1; maxCalls <= 6; maxCalls++) {
      await attempt({ iteration, maxRounds: 2, budget: { maxCalls } });
    }
    const late = turns.filter(({ agent }) => agent === 'b');
    expect(late.map(({ round }) => round)).toEqual([1, 2]);
    for (const turn of late) expect(JSON.stringify(turn)).not.toContain(`MARK-${turn.round}`);
    expect(late[1]?.prompt).toContain('MARK-1');
  },
);

test('no prompt names a peer, and the synthesizer gets the drafts in a changing order', async () => {
  const { run, turns } = table({
    'peer-one': insisting('X', ['c']),
    'peer-two': insisting('Y', ['d']),
  });
  await run({ maxRounds: 2 });
  for (const { prompt, data } of turns)
    expect(prompt + JSON.stringify(data)).not.toMatch(/peer-(one|two)/);
  const [first, second] = turns
    .filter(({ kind }) => kind === 'synthesis')
    .map(({ data }) => data.drafts);
  expect(second).toEqual([...(first as string[])].reverse());
});

test('a peer is offered only the verdicts that it may give', async () => {
  const { run, turns } = table({ a: agreeable, b: agreeable });
  await run({ iteration: 'alternating' });
  expect(turns.slice(0, 2).map(({ schema }) => schema?.properties)).toMatchObject([
    { verdict: { enum: ['REVISE', 'IMPASSE'] } },
    { verdict: { enum: ['ACCEPT', 'REVISE', 'IMPASSE'] } },
  ]);
});

test('shared_input has the peers rework the options, which they still cannot endorse', async () => {
  const { run, turns } = table({ a: agreeable, b: agreeable });
  expect((await run({ coldStart: 'shared_input' })).document).toContain('cold_start: shared_input');
  expect(turns[0]?.prompt).toContain('shared first draft');
  expect(turns[0]?.data.current).toBeUndefined();
});

test('prompts are as long in round 30 as in round 3', async () => {
  const tag = (round: number) => String(round).padStart(2, '0');
  const restless: Script = ({ round, agent }) => revise(agent + tag(round), [agent + tag(round)]);
  const { run, turns } = table({ a: restless, b: restless }, ({ round }) =>
    merge(tag(round), [tag(round)]),
  );
  await run({ maxRounds: 30 });
  const lengths = (at: number) =>
    turns.filter(({ round }) => round === at).map(({ prompt }) => prompt.length);
  expect(lengths(30)).toHaveLength(3);
  expect(lengths(30)).toEqual(lengths(3));
});
