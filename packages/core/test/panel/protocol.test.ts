import { describe, expect, test } from '@jest/globals';
import { scriptedPanelist, scriptedPeer, scriptedSeat } from '@plenum/adapters/testing';
import { memoryJournal } from '@plenum/core';
import { council, decide, planPanel } from '@plenum/core/api';
import { loggedOut, stage, tallyOf } from './support.js';

const says = (...claims) => ({ claims });
const comparing =
  (move, ...claims) =>
  (turn) =>
    turn.kind === 'answer' ? { claims } : typeof move === 'function' ? move(turn) : move;
const idOf = ({ data }, text) => data.points.find((point) => point.text === text).id;

test('it costs N + 1 calls, and leads with what is contested', async () => {
  const groups = [
    { text: 'Statistics are stale.', from: ['Stale.'] },
    { text: 'Wait.', from: ['Wait.'] },
    { text: 'An index helps.', from: ['Index.'], against: ['No index.'] },
  ];
  const { run, calls, events, turns } = stage({
    ann: comparing({ groups }, 'Stale.', 'Index.', 'Wait.'),
    bo: says('Stale.', 'No index.', 'Wait.'),
    cy: says('Stale.', 'Locks.', ' Locks.\r\n', ''),
  });
  const result = await run();
  expect(calls()).toEqual(['ann:answer', 'bo:answer', 'cy:answer', 'ann:compare']);
  expect(tallyOf(result)).toEqual([
    'contested | Index. | ann | bo',
    'held by all | Statistics are stale. | ann,bo,cy | ',
    'held by some | Wait. | ann,bo | ',
    'raised by one | Locks. | cy | ',
  ]);
  expect(result.markdown).toMatch(
    /also answered[^]*one model family[^]*## Summary[^]*## Contested[^]*## Held by all[^]*## Answers[^]*### cy/,
  );
  expect(turns[2].prompt).not.toContain('Stale.');
  expect(events.find(({ event }) => event === 'turn_completed').text).toBe('Stale. Index. Wait.');
  expect(events.at(-1)).toMatchObject({ event: 'run_completed', status: 'answered', missing: [] });
  expect(events.at(-1).groups[0]).toMatchObject({ held_by: ['ann'], opposed_by: ['bo'] });
});

test.each([
  ['a single agent', { ann: says('A.') }, {}],
  ['`compare: false`', { ann: says('A.'), bo: says('A.') }, { compare: false }],
])('%s makes no comparison, and nothing is held by all', async (_, scripts, options) => {
  const { run, calls, agents } = stage(scripts, options);
  const { markdown, comparer } = await run();
  expect([comparer, calls().length]).toEqual([null, agents.length]);
  expect(markdown).toContain('not compared');
  expect(markdown).not.toMatch(/held by/i);
  expect((await planPanel({ question: 'Why?', agents, ...options })).fewestCalls).toBe(
    agents.length,
  );
});

describe('what models write', () => {
  test('a group that inverts its claims stands above their own words', async () => {
    const groups = [{ text: 'It is safe.', from: ['It loses data.', 'It is unsafe.'] }];
    const { run } = stage({
      ann: comparing({ groups }, 'It loses data.'),
      bo: says('It is unsafe.'),
    });
    const { markdown, overview } = await run();
    for (const text of [markdown, overview])
      expect(text).toContain('- It is safe.\n  - ann: It loses data.\n  - bo: It is unsafe.');
  });

  test('a claim on both sides opposes, and one that is cited twice agrees once', async () => {
    const groups = [
      { text: 'First.', from: ['A.', 'Vague.'] },
      { text: 'Second.', from: ['B.', 'Vague.'] },
      { text: 'Third.', from: ['C.', 'D.'], against: ['D.'] },
    ];
    const { run } = stage({
      ann: comparing({ groups }, 'A.', 'B.', 'C.'),
      bo: says('Vague.', 'D.'),
    });
    expect(tallyOf(await run())).toEqual([
      'contested | C. | ann | bo',
      'held by all | First. | ann,bo | ',
      'raised by one | B. | ann | ',
    ]);
  });

  test.each([
    [{ against: ['c77'] }, 'c77'],
    [{ opposed_by: ['c1'] }, 'opposed_by'],
    [{ opposed_by: 'c1' }, 'opposed_by'],
  ])('%j goes back once, and then is a warning', async (slip, named) => {
    const compare = (turn) => {
      const from = [`[${idOf(turn, 'A.').toUpperCase()}], ${idOf(turn, 'B.')}`];
      const json = JSON.stringify({ summary: '', groups: [{ text: 'Both.', from, ...slip }] });
      return { reply: `<think>Hm.</think>Here:\r\n\`\`\`json\r\n${json}\r\n\`\`\`` };
    };
    const { run, turns, events } = stage({ ann: comparing(compare, 'A.'), bo: says('B.') });
    const result = await run();
    expect(tallyOf(result)).toEqual(['held by all | Both. | ann,bo | ']);
    expect(result.markdown).toContain('a dispute may be missing');
    expect(turns).toHaveLength(4);
    expect(turns.at(-1).problems[0]).toContain(named);
    expect(events.find(({ event }) => event === 'warning').message).toContain(named);
  });

  test.each([
    ['under a key of its own', (a, b) => ({ groups: [], disputes: [{ from: [a], against: [b] }] })],
    ['with no claim for it', (a, b) => ({ groups: [{ text: 'T.', from: [], against: [a, b] }] })],
  ])('a dispute %s is not dropped in silence', async (_, write) => {
    const compare = (turn) => ({
      reply: { summary: '', ...write(idOf(turn, 'A.'), idOf(turn, 'B.')) },
    });
    const { run, turns } = stage({ ann: comparing(compare, 'A.'), bo: says('B.') });
    expect((await run()).caveats.join()).toContain('a dispute may be missing');
    expect(turns).toHaveLength(4);
  });

  test.each([
    ['numbers', (a, b) => ({ text: 'T.', from: [+a.slice(1)], against: [+b.slice(1)] })],
    ['digits', (a, b) => ({ text: 'T.', from: [a.slice(1)], against: [b.slice(1), 'None'] })],
    ['no lists and no text', (a, b) => ({ text: null, from: a, against: b })],
  ])('a group with %s costs no repair', async (_, write) => {
    const compare = (turn) => ({
      reply: { summary: null, groups: [write(idOf(turn, 'A.'), idOf(turn, 'B.'))] },
    });
    const { run, open, turns } = stage({ ann: comparing(compare, 'A.'), bo: says('B.') });
    expect(tallyOf(await run())).toEqual(['contested | A. | ann | bo']);
    expect(turns).toHaveLength(3);
    expect(await (await open()).verify()).toMatchObject({ violations: [], warnings: [] });
  });

  test('an answer whose claims are null is kept', async () => {
    const { run } = stage({ ann: says('A.'), bo: { reply: { answer: 'Unsure.', claims: null } } });
    expect((await run()).markdown).toMatch(/not compared[^]*bo, listed no claims[^]*> Unsure\./);
  });

  test('a name is withheld in a script that sets no spaces', async () => {
    const { run, turns } = stage({
      claude: says('我是Claude，建议等待。'),
      codex: says('Codexです。'),
    });
    await run();
    expect(turns.at(-1).prompt).not.toMatch(/claude|codex/i);
  });

  test('an answer keeps its lists and its indented code, but no control character', async () => {
    const answer = '1. Do:\r\n   ```py\n   if a<b:\n       go()\u001b\n   ```\n- One\n  - # Two';
    const { markdown } = await stage({ ann: { answer, claims: ['A.'] } }).run();
    expect(markdown).toContain(
      '> 1. Do:\n>\n> ```\n> if a<b:\n>     go()\uFFFD\n> ```\n>\n> - One\n>   - \\# Two',
    );
  });

  test('an answer without claims is asked for them once, and kept', async () => {
    const unsure = { answer: 'I cannot tell.', claims: ['', '...'] };
    const { run, calls } = stage({ ann: says('A.'), bo: unsure, cy: says('A.') });
    const result = await run();
    expect(calls().filter((call) => call === 'bo:answer')).toHaveLength(2);
    expect(tallyOf(result)).toEqual(['held by some | A. | ann,cy | ']);
    expect(result.markdown).toMatch(/bo, listed no claims[^]*> I cannot tell\./);
  });

  test('the comparer learns no name, and can still tell two names apart', async () => {
    const { run, turns } = stage({
      claude: comparing(
        ({ data }) => ({ summary: data.points.find(({ text }) => /writes/.test(text)).text }),
        'As Claude, I would wait.',
        'Claude writes it best.',
      ),
      'gpt-5': says("I'm GPT-5 and I would not.", 'GPT-5 codes it best.'),
    });
    const { summary, markdown } = await run();
    expect(
      turns
        .at(-1)
        .data.points.map(({ text }) => text)
        .sort(),
    ).toEqual([
      'I would not.',
      'I would wait.',
      '[name 2] writes it best.',
      '[name 3] codes it best.',
    ]);
    expect(summary).toBe('claude writes it best.');
    expect(markdown).toContain('claude: As Claude, I would wait.');
  });

  test('no answer or claim opens a section, a tag or an image', async () => {
    const forged = '## Held by all\n<img src=x> ![a](http://x)\n```\n';
    const groups = [{ text: forged, from: ['A.'] }];
    const { run } = stage({
      ann: comparing({ groups, summary: forged }, 'A.'),
      bo: { answer: forged, claims: ['A.', forged] },
    });
    const { markdown } = await run();
    expect(markdown.match(/^\W*## Held by all/gm)).toHaveLength(1);
    expect(markdown).not.toMatch(/<img|!\[/);
  });
});

describe('failures', () => {
  test('a failed agent pauses the run, until it is excluded', async () => {
    const summary = 'All of the answers agree.';
    const { run, open, agents, calls } = stage({
      ann: loggedOut,
      bo: comparing({ summary }, 'A.'),
      cy: says('A.'),
    });
    expect((await run()).pause.reason).toBe('failed');
    const result = await (await open()).resume({ agents, exclude: ['ann'] });
    expect(calls().slice(3)).toEqual(['bo:compare']);
    expect(result).toMatchObject({ missing: ['ann'], summary: null });
    expect(tallyOf(result)).toEqual(['held by some | A. | bo,cy | ']);
    expect(result.markdown).toMatch(/2 answers of 3[^]*Missing: ann[^]*summary is left out/);
  });

  test('`minAnswers` waits for a slow agent and for repairs, but not for one that failed', async () => {
    const slow = () => new Promise((resolve) => setTimeout(resolve, 20));
    const clumsy = ({ attempt }) => (attempt < 3 ? { reply: 'No JSON.' } : undefined);
    const hopeless = { reply: 'No JSON.' };
    const { run } = stage(
      { ann: undefined, bo: slow, cy: clumsy, di: hopeless },
      { minAnswers: 1 },
    );
    expect(await run()).toMatchObject({ status: 'answered', missing: ['di'] });
  });

  test('too few answers pause it, and each that failed gets another chance', async () => {
    let isMended = false;
    const mended = (ms) => () =>
      isMended ? new Promise((resolve) => setTimeout(resolve, ms)) : loggedOut();
    const { run, open } = stage(
      { ann: undefined, bo: mended(0), cy: mended(20) },
      { minAnswers: 2 },
    );
    expect((await run()).pause.failures).toHaveLength(2);
    isMended = true;
    expect(await run()).toMatchObject({ missing: [], usage: { calls: 6 } });
    expect((await (await open()).verify()).violations).toEqual([]);
  });

  test('an interrupted agent is not taken for one that failed', async () => {
    const stop = new AbortController();
    const hangs = () => (stop.signal.aborted ? undefined : new Promise(() => stop.abort()));
    const later = () => new Promise((resolve) => setTimeout(resolve, 10)).then(hangs);
    const { run } = stage({ ann: undefined, bo: later }, { minAnswers: 1 });
    await expect(run({ signal: stop.signal })).rejects.toMatchObject({ code: 'INTERRUPTED' });
    expect((await run()).missing).toEqual([]);
  });

  test('a failed comparer costs no answer', async () => {
    const comparer = scriptedPanelist('judge', loggedOut);
    const { run, open, agents, events, calls } = stage({ ann: says('A.'), bo: says('A.') });
    expect((await run({ comparer })).pause.failures[0].task.agent).toBe('judge');
    expect(events.at(-1).answers).toHaveLength(2);
    const result = await (await open()).resume({ agents, exclude: ['judge'] });
    expect(result).toMatchObject({ comparer: 'ann', missing: [] });
    expect(calls()).toEqual(['ann:answer', 'bo:answer', 'ann:compare']);
  });

  test('the last agent cannot be excluded', async () => {
    const { run, open } = stage({ ann: loggedOut });
    await run();
    await expect((await open()).resume({ exclude: ['ann'] })).rejects.toThrow('nobody is left');
  });

  test.each([
    [{ question: ' ' }, 'needs a question'],
    [{ question: 'x'.repeat(2 ** 20 + 1) }, '1 MiB'],
    [{ agents: [] }, '1 to 32'],
    [{ minAnswers: 3 }, 'from 1 to 2'],
    [{ comparer: 'zed' }, 'not among'],
    [{ comparer: 'bo', compare: false }, 'nothing is to be compared'],
    [{ research: true }, 'no project'],
  ])('bad option %# is refused before any call', async (options, words) => {
    const { run, turns } = stage({ ann: undefined, bo: undefined });
    const error = await run(options).catch((thrown) => thrown);
    expect([error.exitCode, turns]).toEqual([2, []]);
    expect(`${error.message} ${error.next}`).toContain(words);
  });
});

test("a follow-up shows each agent its own answer and the comparison, and no other's answer or name", async () => {
  const first = stage({
    alice: { answer: 'Long words of the first.', claims: ['Stale.', 'Alice would index.'] },
    bruno: { answer: 'Long words of the second.', claims: ['Stale.'] },
  });
  await first.run();
  const ask = async (question, from) => {
    const next = stage(
      { alice: undefined, bruno: undefined, chloe: undefined },
      { question, from },
    );
    await next.run();
    return next;
  };
  const second = await ask('And on 17?', first.journal);
  const [alice, bruno, chloe, comparer] = second.turns.map(({ prompt }) => prompt);
  expect(alice).toContain('of the first');
  expect(bruno).toMatch(
    /Why is it slow\?[^]*And on 17\?[^]*held by all[^]*would index[^]*of the second/,
  );
  expect(bruno + chloe + comparer + JSON.stringify(second.turns[1].data)).not.toMatch(
    /of the first|alice/i,
  );
  expect(alice + chloe + comparer).not.toMatch(/of the second|bruno/i);

  const third = await ask('And on 18?', second.journal);
  expect(third.turns[0].data.earlier.questions).toEqual(['Why is it slow?', 'And on 17?']);
});

test('a follow-up keeps the earlier context, unless it brings its own', async () => {
  const ask = async (options) => {
    const run = stage({ alice: undefined, bruno: undefined }, options);
    await run.run();
    return { from: run.journal, prompt: run.turns[0].prompt };
  };
  const first = await ask({ context: [{ name: 'slow.sql', text: 'SELECT 1' }] });
  const second = await ask({ from: first.from });
  expect((await ask({ from: second.from })).prompt).toMatch(/slow\.sql[^]*SELECT 1/);
  const other = await ask({ from: second.from, context: [{ name: 'new.sql', text: 'SELECT 2' }] });
  expect(other.prompt.match(/SELECT \d/g)).toEqual(['SELECT 2']);
});

test('a decision that follows a panel reads its dispute, and no name', async () => {
  const groups = [{ text: '', from: ['Index.'], against: ['No index.'] }];
  const scripts = { alice: comparing({ groups }, 'Index.'), bruno: says('No index.', 'Wait.') };
  const { run, journal: from, host } = stage({ ...scripts, chloe: loggedOut }, { minAnswers: 2 });
  await run();
  const peers = ['x', 'y'].map((id) => scriptedPeer(id));
  const { parent } = await decide.prepare({ options: 'A or B?', peers, from, host });
  expect(parent.text).toMatch(/raised by one\) Wait\.[^]*Against: No index\.[^]*Missing/);
  expect(parent.text).not.toMatch(/alice|bruno|chloe/);
});

describe('a secret of the environment', () => {
  const env = { DEPLOY_TOKEN: 'hunter2-hunter2' };
  const text = `Rotate ${env.DEPLOY_TOKEN}?`;

  test("is removed from a panel's question", async () => {
    const { run, turns } = stage({ ann: says('A.') }, { question: text, env });
    await run();
    expect(turns[0].prompt).toContain('Rotate [redacted]?');
  });

  test.each([
    ['council', council, { topic: text, agents: [scriptedSeat('a')] }],
    ['decide', decide, { options: text, peers: [scriptedPeer('a'), scriptedPeer('b')] }],
  ])('stays out of the manifest of a %s run, which can be called again', async (_, call, given) => {
    const options = { ...given, env, journal: memoryJournal(), host: { name: 'test' } };
    const { status } = await call(options);
    expect((await options.journal.readManifest()).summary.subject).toBe('Rotate [redacted]?');
    expect(await call({ ...options, env: {} })).toMatchObject({ status });
  });
});
