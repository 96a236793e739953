import { describe, expect, test } from '@jest/globals';
import { functionAgent, memoryJournal } from '@plenum/adapters';
import { council, openRun } from '@plenum/adapters/library';
import { type Journal } from '@plenum/core';
import { verifyDecisionDocument } from '../../src/protocols/decide/verify.js';
import { checkSubmission } from '../../../adapters/src/launchers/command/submission.js';
import { isUpstreamDecision } from '../../src/protocols/decide/document/parse.js';
import { verifyDocument } from '../../src/protocols/decide/verify.js';
import { pingAgents } from '../../../adapters/src/roster/ping.js';
import { parleyReply } from '../../../adapters/src/testing.js';
import * as seats from '../council/script.js';
import * as peers from '../decide/support.js';
import { memoryIdea } from '../parley/memory-idea.js';

const thinking = (draft: object | string): string =>
  `<think>\n${typeof draft === 'string' ? draft : JSON.stringify(draft)}\n</think>\n\n`;

/** The same run, as if each reply had been accepted and stored in another wording. */
async function reworded(journal: Journal, reword: (reply: string) => string): Promise<Journal> {
  const facts = await Promise.all(
    (await journal.read()).map(async (fact) =>
      fact.type === 'turn.accepted' && fact.round === 2
        ? { ...fact, reply: await journal.texts.put(reword(await journal.texts.get(fact.reply))) }
        : fact,
    ),
  );
  return Object.assign(journal, { read: () => Promise.resolve(facts) });
}

const LOOSE_REPLIES: [string, (reply: string) => string][] = [
  ['only reasoning', (reply) => `${thinking(reply)}So be it.`],
  ['a key with two values', (reply) => reply.replace('{', '{"concerns":["First."],')],
];

describe('an idea', () => {
  test('keeps no reasoning in its artifacts or its signoffs', async () => {
    const idea = memoryIdea();
    const result = await idea.run((turn) => ({
      reply: thinking('Musing.\nStatus: ❌ BLOCK\n## Findings') + parleyReply(turn, {}),
    }));
    expect(result.status).toBe('complete');
    expect(idea.launches.filter(({ turn }) => turn.attempt > 1)).toEqual([]);
    expect([...idea.transport.files.values()].join()).not.toMatch(/Musing|think>/);
    expect(await idea.violations()).toEqual([]);
  });

  test('is not completed by a goal check that passes without a reason', async () => {
    const idea = memoryIdea();
    const reply = '{"verdict":"pass","reason":"..."}';
    const result = await idea.run(({ kind }) => (kind === 'goal-check' ? { reply } : undefined), {
      strictGate: true,
    });
    expect(result.status).toBe('paused');
    expect(idea.launches.at(-1)?.turn.problems.join()).toContain('needs its evidence');
  });

  test('that completes on an unsure goal check is warned of by verify', async () => {
    const idea = memoryIdea();
    await idea.run(() => ({ goal: 'unsure' }), { strictGate: true });
    expect(await idea.verify()).toMatchObject({
      violations: [],
      warnings: expect.arrayContaining([
        expect.objectContaining({ message: 'The goal check was inconclusive.' }),
      ]),
    });
  });

  test('is not signed by a signoff in the reasoning', async () => {
    const idea = memoryIdea();
    const result = await idea.run((turn) =>
      turn.kind === 'signoff' ? { reply: thinking(parleyReply(turn, {})) } : undefined,
    );
    expect(result.status).toBe('paused');
    expect(idea.launches.at(-1)?.turn.problems.join()).toContain('reasoning and no answer');
  });
});

test('neither a ping nor a submission is answered in the reasoning', async () => {
  const agents = ['PONG', 'No.'].map((word) => functionAgent(word, () => thinking('PONG') + word));
  expect(await pingAgents(agents)).toMatchObject([{ status: 'alive' }, { status: 'dead' }]);
  expect(await checkSubmission(thinking({ a: 1 }), { type: 'object' })).toMatchObject({
    ok: false,
  });
  expect(await checkSubmission(thinking('Yes.'), null)).toMatchObject({ ok: false });
});

describe('a decision', () => {
  const inRoundTwo = (script: peers.Script) =>
    peers.table({
      a: peers.agreeable,
      b: (turn) => (turn.round === 2 ? script : peers.agreeable)(turn),
    });

  test.each<[string, peers.Script]>([
    ['in its reasoning', (turn) => `${thinking(peers.endorse(turn))}On second thought, no.`],
    ['beside "objections"', (turn) => ({ ...peers.endorse(turn), objections: ['Data loss.'] })],
  ])('is not endorsed by a verdict %s', async (_, script) => {
    expect(await inRoundTwo(script).attempt()).toMatchObject({ status: 'paused' });
  });

  test('takes the answer that follows a draft', async () => {
    const { run, turns } = inRoundTwo(
      (turn) => thinking(peers.endorse(turn)) + JSON.stringify(peers.impasse('Ask the owner.')),
    );
    expect(await run()).toMatchObject({ status: 'impasse' });
    expect(turns.filter(({ attempt }) => attempt > 1)).toEqual([]);
  });

  test.each([
    { proposed_artifact: peers.text('Mine') },
    { confidence: 0.9, thoughts: 'It reads well.', notes: ['Sent by a script.'] },
    { blockers: 'None', approved: true },
  ])('takes an endorsement with %j at the first call', async (extra) => {
    const { run, turns } = inRoundTwo((turn) => ({ ...peers.endorse(turn), ...extra }));
    expect(await run()).toMatchObject({ status: 'converged', rounds: 2 });
    expect(turns.filter(({ attempt }) => attempt > 1)).toEqual([]);
  });

  test.each([{ issues: ['It loses data.'] }, { notes: 'Only if the cache goes.' }])(
    'asks a peer that endorses with %j what it means',
    async (extra) => {
      const { run } = inRoundTwo((turn) =>
        turn.attempt > 1 ? peers.impasse('I object.') : { ...peers.endorse(turn), ...extra },
      );
      expect(await run()).toMatchObject({ status: 'impasse' });
    },
  );

  test('goes on with a program that always sends a text and a remark along', async () => {
    const { run } = inRoundTwo((turn) => ({
      ...peers.endorse(turn),
      proposed_artifact: peers.text('Mine'),
      origin: 'Sent by a script.',
    }));
    expect(await run()).toMatchObject({ status: 'converged', rounds: 2 });
  });

  test('sends back a draft that opens with reasoning', async () => {
    const draft = thinking(peers.text('Redis')) + peers.text('A table');
    const { attempt, turns } = inRoundTwo(() => ({
      ...peers.revise(''),
      proposed_artifact: draft,
    }));
    expect(await attempt()).toMatchObject({ status: 'paused' });
    expect(turns.at(-1)?.problems.join()).toContain('opens with your reasoning');
  });

  test.each(LOOSE_REPLIES)('on record with %s opens, and verify warns', async (_, reword) => {
    const { run, journal } = inRoundTwo(peers.agreeable);
    await run();
    const handle = await openRun(await reworded(journal, reword));
    const { outcome, violations, warnings } = await handle.verify();
    expect([outcome, violations, warnings.length]).toEqual(['converged', [], 2]);
  });

  test("cannot be verified without Plenum's marks, and does not pass with some", async () => {
    const { document } = await inRoundTwo(peers.agreeable).run();
    const without = (keys: string[]) =>
      document.replace('Merged', 'Tampered').replace(/^\{\n[^]*?^\}/gm, (json) => {
        const kept = Object.entries(JSON.parse(json) as object).filter(
          ([key]) => !keys.includes(key),
        );
        return JSON.stringify(Object.fromEntries(kept), null, 2);
      });
    const marks = ['options_hash', 'chosen_by', 'endorsed_by', 'reviewed_hash', 'agent', 'round'];
    expect(() => verifyDocument('d.md', without(marks))).toThrow(/^Cannot verify d.md/);
    expect(verifyDecisionDocument(without(marks)).violations).not.toEqual([]);
    expect(isUpstreamDecision(without(['options_hash']))).toBe(false);
    expect(verifyDecisionDocument(without(['options_hash'])).violations).not.toEqual([]);
  });
});

describe('a council', () => {
  async function meeting(script?: seats.Script) {
    const { agent, of } = seats.scripted(script);
    const journal = memoryJournal();
    const options = { topic: 'Queue the jobs?', agents: [agent], seats: seats.SEATS, env: {} };
    return { result: await council({ ...options, journal }), of, journal };
  }

  test('shows each seat its own position beside the item that cites it, and minutes it', async () => {
    const said: Record<string, string> = {
      'night-operator': 'Never queue.',
      'budget-owner': 'Rent one.',
    };
    const { result, of } = await meeting((turn) =>
      turn.kind === 'position'
        ? {
            summary: 'See below.',
            position: said[turn.data.seat.id],
            concerns: [],
            suggestions: [],
          }
        : seats.objectingUntil(3)(turn),
    );
    expect(of('vote')).toHaveLength(4);
    for (const { data, prompt, round } of of('vote')) {
      const text = said[data.seat.id];
      const citedBy = expect.arrayContaining([`i${round - 1}-1`]);
      expect(data).toMatchObject({ ownPoints: [{ kind: 'position', text, citedBy }] });
      expect(Object.values(said).filter((words) => prompt.includes(words))).toEqual([text]);
    }
    expect(result).toMatchObject({
      minutes: expect.stringMatching(
        /Operator:\*\* \(position\) Never queue[^]*\(disagree i1-1\) It loses/,
      ),
    });
  });

  test.each<[string, (vote: ReturnType<typeof seats.votes>) => string | object]>([
    ['stands in the reasoning', (vote) => `${thinking(vote)}No.`],
    ['has an objection under another key', (vote) => ({ ...vote, blockers: ['Data loss.'] })],
    [
      'hides an amendment',
      (vote) => ({ ...vote, votes: vote.votes.map((it) => ({ ...it, amendment: 'Halve it.' })) }),
    ],
    ['agrees twice', (vote) => ({ ...vote, votes: [vote.votes[0], vote.votes[0]] })],
    [
      'gives its concerns twice',
      (vote) => JSON.stringify(vote).replace('{', '{"concerns":["No."],'),
    ],
  ])('counts no vote that %s', async (_, change) => {
    const { result } = await meeting(({ kind, data }) =>
      kind === 'vote' ? change(seats.votes(data)) : undefined,
    );
    expect(result.status).toBe('paused');
  });

  test.each([
    ['It may be slow', 2],
    ['Only if the queue is durable', 4],
  ])('minutes the reason %j of an agreement, after %i calls', async (reason, calls) => {
    const { result, of, journal } = await meeting(({ kind, data }) => {
      if (kind !== 'vote') return undefined;
      const reply = seats.votes(data);
      return { ...reply, votes: reply.votes.map((vote) => ({ ...vote, reason })) };
    });
    expect(of('vote')).toHaveLength(calls);
    expect(result).toMatchObject({ minutes: expect.stringContaining(`(i1-1) ${reason}`) });
    expect(await (await openRun(journal)).verify()).toMatchObject({ violations: [], warnings: [] });
  });

  test("votes on the seats' own words where the merge has none", async () => {
    const { result } = await meeting(({ kind, data }) =>
      kind === 'merge'
        ? seats.merged({ agreements: [{ text: '...', from: seats.ids(data) }] })
        : undefined,
    );
    expect(result).toMatchObject({ decisions: ['Queue it.'] });
  });

  test.each(LOOSE_REPLIES)('on record with %s is a warning of verify', async (_, reword) => {
    const { journal } = await meeting();
    const handle = await openRun(await reworded(journal, reword));
    const { outcome, violations, warnings } = await handle.verify();
    expect([outcome, violations, warnings.length]).toEqual(['consensus', [], 2]);
  });
});
