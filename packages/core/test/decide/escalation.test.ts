import { describe, expect, test } from '@jest/globals';
import { openRun } from '../../../adapters/src/library.js';
import { agreeable, blocks, endorse, impasse, insisting, merge, revise } from './support.js';
import { section, table, text, type Script } from './support.js';

const opposed = () => ({ a: insisting('X', ['Y is unsafe.']), b: insisting('Y', ['X is slow.']) });
const deadlocked = () => table(opposed(), ({ round }) => merge(`S${round}`, ['Speed or safety.']));
const swings: Script = ({ round, agent }) => revise(`${agent}${round % 2}`);

describe('who is asked', () => {
  test.each([
    ['minimal', 'user'],
    ['moderate', 'host'],
    ['maximum', 'host'],
  ] as const)(
    'three syntheses with one disagreement, at %s agency: the %s',
    async (agency, via) => {
      const result = await deadlocked().run({ agency });
      expect(result).toMatchObject({
        status: 'escalation',
        terminationReason: 'escalation_persistent_disagreement',
        rounds: 3,
        chosenBy: null,
        escalation: { decide_via: via, divergent: { a: { agent: 'a' }, b: { agent: 'b' } } },
      });
      expect(result.escalation?.decision_kinds.includes('defer_to_user')).toBe(via === 'host');
    },
  );

  test.each([
    ['parallel_synthesized', 'minimal', 'oscillation', 'user'],
    ['parallel_revision', 'moderate', 'oscillation', 'user'],
    ['parallel_revision', 'maximum', 'escalation', 'host'],
  ] as const)(
    'oscillation in %s at %s agency is %s, for the %s',
    async (iteration, agency, status, via) => {
      expect(await table({ a: swings, b: swings }).run({ iteration, agency })).toMatchObject({
        status,
        rounds: 4,
        escalation: { trigger: 'oscillation', decide_via: via },
      });
    },
  );

  test('alternating peers that undo each other stop after four turns', async () => {
    const { run, calls } = table(opposed());
    expect((await run({ iteration: 'alternating', agency: 'maximum' })).status).toBe('oscillation');
    expect(calls()).toBe('1a 1b 2a 2b');
  });

  test.each(['parallel_synthesized', 'parallel_revision', 'alternating'] as const)(
    'at maximum agency spent rounds in %s are a choice by Plenum, and never convergence',
    async (iteration) => {
      const onQuestion = () => Promise.reject(new Error('Nobody should be asked.'));
      const result = await table(opposed()).run({
        iteration,
        agency: 'maximum',
        maxRounds: 1,
        onQuestion,
      });
      expect(result).toMatchObject({ status: 'max-rounds', chosenBy: 'plenum' });
      expect(result.document).toContain('Plenum chose the text below');
      expect(blocks(result.document, 'section-status')).toMatchObject([
        { status: 'max-rounds', agency_decision: 'maximum_declared_done_at_max_rounds' },
      ]);
    },
  );

  test('a trigger that recurs after the host has ruled goes to the user', async () => {
    const result = await deadlocked().run({
      agency: 'moderate',
      onQuestion: ({ details }) =>
        JSON.stringify(details).includes('host') ? { choice: 'blend' } : undefined,
    });
    expect(result).toMatchObject({
      rounds: 6,
      escalation: { decide_via: 'user', promoted_from: 'host' },
    });
  });

  test('the host may defer to the user', async () => {
    const { run, journal } = deadlocked();
    await run({ agency: 'moderate' });
    await (await openRun(journal)).answer('defer_to_user');
    expect(await run({ agency: 'moderate' })).toMatchObject({
      rounds: 3,
      escalation: { decide_via: 'user' },
    });
  });
});

describe('answering', () => {
  test('direction reaches every peer, and buys the rounds that it needs', async () => {
    const obeys =
      (choice: string): Script =>
      (turn) =>
        turn.prompt.includes('Cost matters most') ? endorse(turn) : revise(choice);
    const { run, journal, calls } = table({ a: obeys('X'), b: obeys('Y') });
    expect((await run({ maxRounds: 1 })).status).toBe('max-rounds');
    await (await openRun(journal)).answer('Cost matters most');

    const result = await run({ maxRounds: 1 });
    expect(result.status).toBe('converged');
    expect(calls()).toBe('1a 1b 1editor 2a 2b');
    expect(blocks(result.document, 'intervention')).toMatchObject([{ text: 'Cost matters most' }]);
  });

  test('picking a position ends the run without a call, and is not called convergence', async () => {
    const { run, journal, turns } = deadlocked();
    await run();
    const handle = await openRun(journal);
    await expect(handle.answer('pick_z')).rejects.toMatchObject({ code: 'INVALID_ANSWER' });
    expect(await handle.answer('Pick B')).toMatchObject({ finished: true });
    const result = await run();
    expect(result).toMatchObject({ status: 'escalation', chosenBy: 'user', text: text('Y') });
    expect(result.escalation).toBeUndefined();
    expect(result.dissent).toContain('Y is unsafe.');
    expect(turns).toHaveLength(9);
    expect(await handle.verify()).toMatchObject({ outcome: 'escalation', violations: [] });
  });

  test('extend_budget gives as many rounds again, and accept_impasse ends the run', async () => {
    const choices = ['extend_budget', 'accept_impasse'];
    const onQuestion = () => ({ choice: choices.shift() });
    const result = await table(opposed()).run({ maxRounds: 2, onQuestion });
    expect(result).toMatchObject({ status: 'impasse', rounds: 4, chosenBy: null });
  });

  test('without an answer, running again calls nobody and gives the same document', async () => {
    const { run, turns } = deadlocked();
    const { document } = await run();
    expect((await run()).document).toBe(document);
    expect(turns).toHaveLength(9);
  });

  test('peers cannot conclude before they have heard direction given during their round', async () => {
    const interrupts: Script = async (turn) => {
      if (turn.round === 2) {
        await journal.offer({
          type: 'user.directed',
          task: 'direction:1',
          at: 'then',
          text: 'No Redis',
        });
        if (broken)
          throw Object.assign(new Error('logged out'), { code: 'PROVIDER_AUTH_REQUIRED' });
      }
      return agreeable(turn);
    };
    let broken = true;
    const { attempt, run, journal, turns } = table({ a: agreeable, b: interrupts });
    await attempt();
    broken = false;
    expect(await run()).toMatchObject({ status: 'converged', rounds: 3 });
    const heard = turns.filter(({ prompt }) => prompt.includes('No Redis'));
    expect(heard.map(({ round, agent }) => `${round}${agent}`)).toEqual(['3a', '3b']);
  });
});

describe('dissent', () => {
  const dissentIn = (document: string) => section(document, 'Dissent / Unresolved Disagreement');

  test('holds the reasoning of every impasse, although there is no text', async () => {
    const { run, calls } = table({
      a: () => impasse('No budget is given.'),
      b: () => impasse('No load is given.'),
    });
    const result = await run();
    expect(result).toMatchObject({
      status: 'impasse',
      recommendation: null,
      dissent: ['No budget is given.', 'No load is given.'],
    });
    expect(dissentIn(result.document)).toContain('- No load is given. _(b)_');
    expect(calls()).toBe('1a 1b');
  });

  test.each(['parallel_synthesized', 'parallel_revision', 'alternating'] as const)(
    "an unconverged %s run shows every peer's concerns and last position",
    async (iteration) => {
      const { document, dissent, positions } = await table(opposed()).run({
        iteration,
        maxRounds: 1,
      });
      expect(dissent).toEqual(['Y is unsafe.', 'X is slow.']);
      expect(positions.map(({ draft }) => draft)).toEqual([text('X'), text('Y')]);
      expect(dissentIn(document)).toMatch(
        /Last position of a[^]*I want X[^]*Last position of b[^]*I want Y/,
      );
      const visible = document.slice(0, document.indexOf('## Resolution'));
      for (const choice of ['X', 'Y']) expect(visible).toMatch(new RegExp(`^(> )?${choice}$`, 'm'));
    },
  );

  test('survives convergence and a silent synthesizer, but not its own withdrawal', async () => {
    const wary: Script = (turn) =>
      turn.round < 3
        ? revise('X', ['Withdrawn later.', 'Still held.'])
        : endorse(turn, ['Still held.']);
    const { run, turns } = table({ a: wary, b: agreeable }, ({ round }) =>
      merge(`S${round}`, round === 1 ? ['Settled later.'] : []),
    );
    const result = await run();
    expect(result).toMatchObject({ status: 'converged', dissent: ['Still held.'] });
    expect(dissentIn(result.document)).not.toContain('later');
    expect(turns[3]?.data.concerns).toEqual(['Withdrawn later.', 'Still held.']);
    expect(turns[4]?.data.disagreements).toEqual([
      'Settled later.',
      'Withdrawn later.',
      'Still held.',
    ]);
  });
});
