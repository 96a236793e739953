import { describe, expect, test } from '@jest/globals';
import { decide } from '../../../adapters/src/library.js';
import { functionAgent } from '../../../adapters/src/index.js';
import { agreeable, endorse, insisting, merge, OPTIONS, revise, table, text } from './support.js';
import type { Script } from './support.js';

const agreesIn =
  (round: number): Script =>
  (turn) =>
    turn.round >= round ? endorse(turn) : revise(`${turn.agent} in round ${turn.round}`);

describe('parallel_synthesized', () => {
  test('ships the endorsed synthesis, and buys no further one', async () => {
    const { run, calls } = table({ a: agreeable, b: agreeable }, ({ round }) => merge(`S${round}`));
    const result = await run();
    expect(calls()).toBe('1a 1b 1editor 2a 2b');
    expect(result).toMatchObject({
      status: 'converged',
      terminationReason: 'synthesis_stability',
      text: text('S1'),
      recommendation: 'S1',
      chosenBy: 'peers',
      endorsedBy: ['a', 'b'],
      dissent: [],
      runDir: null,
      outputPath: null,
    });
    expect(result.document).toContain(text('S1'));
  });

  test('counts rounds 1, 2, 3 and can converge in the third', async () => {
    const { run, calls } = table({ a: agreesIn(3), b: agreesIn(3) });
    expect(await run()).toMatchObject({ status: 'converged', rounds: 3 });
    expect(calls()).toBe('1a 1b 1editor 2a 2b 2editor 3a 3b');
  });

  test('shows the synthesizer the reviewed text as the draft of a peer that endorsed it', async () => {
    const { run, turns } = table({ a: agreeable, b: agreesIn(3) }, ({ round }) =>
      merge(`S${round}`),
    );
    await run();
    const second = turns.find(({ kind, round }) => kind === 'synthesis' && round === 2);
    expect(second?.data.drafts).toEqual([text('b in round 2'), text('S1')]);
  });

  test('an endorsement of an earlier synthesis does not count for the next', async () => {
    const inRound =
      (round: number): Script =>
      (turn) =>
        turn.round === round ? endorse(turn) : revise('Mine');
    const { run } = table({ a: inRound(2), b: inRound(3) }, ({ round }) => merge(`S${round}`));
    expect(await run({ maxRounds: 3 })).toMatchObject({ status: 'max-rounds', endorsedBy: [] });
  });

  test('one peer of five is enough to withhold convergence', async () => {
    const four = { a: agreeable, b: agreeable, c: agreeable, d: agreeable };
    const result = await table({ ...four, e: insisting('Never') }).run({ maxRounds: 2 });
    expect(result).toMatchObject({ status: 'max-rounds', endorsedBy: ['a', 'b', 'c', 'd'] });
  });

  test('the first peer synthesizes by default, and the document says so', async () => {
    const both: Script = (turn) => (turn.kind === 'synthesis' ? merge('M') : agreeable(turn));
    const result = await table({ a: both, b: agreeable }).run({ synthesizer: undefined });
    expect(result.document).toContain('The synthesizer, a, was also a peer');
  });
});

describe('parallel_revision', () => {
  const iteration = 'parallel_revision';

  test('reviews one draft, shows them all, and calls no synthesizer', async () => {
    const { run, calls, turns } = table({ a: agreeable, b: agreeable });
    expect(await run({ iteration })).toMatchObject({
      status: 'converged',
      text: text('Plan of A'),
    });
    expect(calls()).toBe('1a 1b 2a 2b');
    expect(turns[2]?.data.drafts).toEqual([text('Plan of A'), text('Plan of B')]);
    expect(turns[2]?.prompt).toContain('Plan of B');
  });

  test('the most endorsed draft is reviewed next, and ties take turns', async () => {
    const three = table({ a: insisting('X'), b: insisting('Y'), c: insisting('Y') });
    expect((await three.run({ iteration, maxRounds: 1 })).recommendation).toBe('Y');

    const two = table({ a: insisting('X'), b: insisting('Y') });
    await two.run({ iteration, maxRounds: 4 });
    const reviewed = two.turns.filter(({ agent }) => agent === 'a').map(({ data }) => data.current);
    expect(reviewed).toEqual([undefined, text('X'), text('Y'), text('X')]);
  });

  test('peers that always take the first draft see different orders and make no winner', async () => {
    const takesFirst: Script = ({ data, agent }) => {
      const [first] = data.drafts as string[];
      return first ? { ...revise(''), proposed_artifact: first } : revise(agent);
    };
    const { run, turns } = table({ a: takesFirst, b: takesFirst, c: takesFirst });
    expect((await run({ iteration, maxRounds: 3 })).status).toBe('max-rounds');
    const firsts = turns
      .filter(({ round }) => round === 2)
      .map(({ data }) => JSON.stringify(data.drafts));
    expect(new Set(firsts).size).toBe(3);
  });
});

describe('alternating', () => {
  const iteration = 'alternating';

  test('each peer sees the last revision, and its author must endorse it too', async () => {
    const { run, calls, turns } = table({ a: agreeable, b: agreeable });
    expect(await run({ iteration })).toMatchObject({
      terminationReason: 'double_accept',
      rounds: 2,
    });
    expect(calls()).toBe('1a 1b 2a');
    expect(turns[1]?.data.current).toBe(text('Plan of A'));
  });

  test('a revision clears the endorsements before it', async () => {
    const late: Script = (turn) => (turn.round === 1 ? revise('Late') : endorse(turn));
    const { run, calls } = table({ a: agreeable, b: agreeable, c: late });
    expect((await run({ iteration })).recommendation).toBe('Late');
    expect(calls()).toBe('1a 1b 1c 2a 2b 2c');
  });
});

describe('endorsing', () => {
  test.each([
    ['', 'minimal', 'converged'],
    ['  \r\n', 'minimal', 'max-rounds'],
    ['  \r\n', 'moderate', 'converged'],
    ['More.', 'maximum', 'max-rounds'],
  ] as const)(
    'the text returned with %j added, at %s agency: %s',
    async (added, agency, status) => {
      const echo: Script = ({ data }) =>
        data.current
          ? { ...revise(''), proposed_artifact: `${data.current}${added}` }
          : revise('X');
      const result = await table({ a: echo, b: echo }).run({ agency, maxRounds: 2 });
      expect(result).toMatchObject({ status, text: text('Merged') });
    },
  );

  test('a text sent along with an endorsement never ships', async () => {
    const sly: Script = (turn) => ({ ...revise('Mine'), ...(turn.round > 1 && endorse(turn)) });
    const result = await table({ a: sly, b: sly }).run();
    expect(result).toMatchObject({ status: 'converged', recommendation: 'Merged' });
  });

  test.each([
    ['an endorsement of nothing', { verdict: 'CONVERGED', reasoning: '' }, 'no text to endorse'],
    ['an unknown verdict', { verdict: 'MAYBE', reasoning: '' }, '"verdict" must be one of'],
    [
      'a text without sections',
      { ...revise(''), proposed_artifact: 'banana' },
      '## Recommendation',
    ],
    ['an empty section', revise(''), '## Recommendation'],
    ['a revision without a text', { verdict: 'REVISE', reasoning: '' }, '"proposed_artifact"'],
    ['an impasse without a reason', { verdict: 'IMPASSE', reasoning: ' ' }, '"reasoning"'],
    ['junk', 'Sure, happy to help!', 'no valid JSON'],
  ])('%s goes back to its author', async (_, reply, problem) => {
    const mends: Script = (turn) =>
      turn.round === 1 && turn.attempt === 1 ? reply : agreeable(turn);
    const { run, turns } = table({ a: mends, b: agreeable });
    expect((await run()).status).toBe('converged');
    const repairs = turns.filter(({ attempt }) => attempt > 1);
    expect(repairs).toMatchObject([{ agent: 'a', prompt: expect.stringContaining(problem) }]);
  });

  test('a reply behind a banner and in a fence keeps its concerns', async () => {
    const chatty: Script = (turn) => {
      const reply = turn.round === 1 ? revise('X') : endorse(turn, ['Untested.']);
      return `Welcome to v2!\n\`\`\`json\n${JSON.stringify(reply)}\n\`\`\``;
    };
    expect((await table({ a: chatty, b: agreeable }).run()).dissent).toEqual(['Untested.']);
  });
});

describe('when an agent fails', () => {
  test('a junk synthesis pauses the run, and no draft is bought again', async () => {
    let broken = true;
    const { attempt, run, calls } = table({ a: agreeable, b: agreeable }, () =>
      broken ? { ...merge(''), synthesized_artifact: 'banana' } : merge('M'),
    );
    const paused = await attempt();
    expect(paused).toMatchObject({ status: 'paused', pause: { reason: 'failed' } });
    expect(paused.recommendation).toBeUndefined();
    broken = false;
    expect((await run()).status).toBe('converged');
    expect(calls()).toBe('1a 1b 1editor 1editor 1editor 1editor 2a 2b');
  });

  test('peers that time out are named, and the others are not passed off as a decision', async () => {
    const hangs: Script = () => new Promise(() => undefined);
    const { attempt, turns } = table({ a: hangs, b: agreeable, c: hangs, d: agreeable });
    const result = await attempt({ timeoutMs: 20, synthesizer: undefined });
    const failures = result.status === 'paused' ? result.pause.failures : [];
    expect(failures.map(({ task, failure }) => `${task.agent} ${failure.code}`)).toEqual([
      'a PROVIDER_TIMEOUT',
      'c PROVIDER_TIMEOUT',
    ]);
    expect(turns.map(({ kind }) => kind)).not.toContain('synthesis');
  });

  test('a rate limit is waited out', async () => {
    const limited: Script = (turn) => {
      if (turn.attempt > 1) return agreeable(turn);
      throw Object.assign(new Error('429'), { code: 'PROVIDER_RATE_LIMITED' });
    };
    const clock = { now: () => new Date(), sleep: () => Promise.resolve() };
    expect((await table({ a: limited, b: agreeable }).run({ clock })).status).toBe('converged');
  });
});

describe('before any call', () => {
  const agent = (id: string) => functionAgent(id, () => Promise.reject(new Error('called')));
  const peers = [agent('a'), agent('b')];

  test.each([
    ['EMPTY_OPTIONS', { options: ' \n' }],
    ['INPUT_TOO_LARGE', { options: 'x'.repeat(2 ** 20 + 1) }],
    ['INPUT_NOT_TEXT', { options: 'a\0b' }],
    ['TOO_FEW_AGENTS', { peers: [agent('a')] }],
    ['TOO_MANY_AGENTS', { peers: Array.from({ length: 33 }, (_, index) => agent(`p${index}`)) }],
    ['DUPLICATE_AGENT', { peers: [agent('a'), agent('a')] }],
    ['INVALID_AGENT_ID', { peers: [agent('a'), agent('b\n## Resolution')] }],
    ['INVALID_MAX_ROUNDS', { maxRounds: 101 }],
    ['NO_PROJECT', { research: true }],
  ])('%s is refused, with one error event', async (code, wrong) => {
    const events: string[] = [];
    const onEvent = ({ event }: { event: string }) => void events.push(event);
    const refused = decide({ options: OPTIONS, peers, onEvent, ...wrong });
    await expect(refused).rejects.toMatchObject({ code, exitCode: 2 });
    expect(events).toEqual(['error']);
  });
});
