import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { decide } from 'plenum';
import { memoryJournal } from 'plenum/adapters';
import { scriptedPeer } from 'plenum/testing';
import { agentAt, mockModel } from '../../packages/adapters/test/model-api/mock.js';
import { stage } from './support/stage.js';

// Situations that have broken other tools of this kind. Those of Parley are among the fast tests.

test('a council whose seats all fail or say nothing has no outcome', async () => {
  const { plenum, root } = stage({ a: 'exits 1', b: 'exits 0' });
  const ran = await plenum(3, ['council', 'Ship it?', '--agents=a,b', '--no-research']);
  expect(ran.events('turn_completed')).toEqual([]);
  expect(ran.last()?.message).toMatch(/^a .*exited with 1/m);
  expect(ran.last()?.message).toMatch(/^b .*reply was empty/m);
  const minutes = `${root}/council-minutes.md`;
  expect(fs.existsSync(minutes) ? fs.readFileSync(minutes, 'utf8') : '').not.toContain(
    '## Meeting Outcome',
  );
});

test('when two of four peers time out, one the synthesizer, no opinion passes for the decision', async () => {
  const cast = { a: 'hangs', b: 'behaves', c: 'hangs', d: 'behaves' };
  const { plenum, calls, root } = stage(cast, { a: 1000, c: 1000 });
  const flags = ['--options=app.js', '--peers=a,b,c,d', '--synthesizer=a', '--output=decision.md'];
  const ran = await plenum(3, ['decide', ...flags]);
  expect(
    String(ran.last()?.message)
      .match(/^\w+(?= .*no answer within)/gm)
      ?.sort(),
  ).toEqual(['a', 'c']);
  expect(ran.events('turn_completed')).toHaveLength(2);
  expect([calls({ kind: 'synthesis' }), fs.existsSync(`${root}/decision.md`)]).toEqual([[], false]);
});

test.each([
  [401, /key was refused.*Set \w+_API_KEY/],
  [402, /out of credit.*Add credit/],
  [404, /has no model.*model's name/],
])(
  'a synthesizer that gets a %d is named with cause and remedy, and the drafts are kept',
  async (status, words) => {
    const { url } = await mockModel(() => ({ status, error: { message: 'No.' } }));
    const asked: string[] = [];
    const peers = ['a', 'b'].map((id) =>
      scriptedPeer(id, ({ round }) => void asked.push(`${id}${round}`)),
    );
    const options = { options: 'A or B?', peers, journal: memoryJournal(), env: {} };
    const synthesizer = agentAt(url, 'openai', { id: 'editor' });
    for (const sitting of [1, 2]) {
      const result = await decide({ ...options, synthesizer });
      const message = result.status === 'paused' ? result.pause.message : result.status;
      expect(message).toMatch(/^editor failed its synthesis turn/);
      expect(message).toMatch(words);
      expect([asked.toSorted(), result.usage.calls]).toEqual([['a1', 'b1'], 2 + sitting]);
    }
  },
);

test('inside another agent, one that would hang on its marker answers, and a timeout still fires', async () => {
  const { plenum, env } = stage({ a: 'hangs-when-nested', b: 'hangs' }, { b: 1000 });
  Object.assign(env, { CLAUDECODE: '1' });
  const ran = await plenum(3, ['decide', '--options=app.js', '--peers=a,b']);
  expect(ran.events('turn_completed')).toMatchObject([{ agent: 'a' }]);
  expect(ran.events('turn_failed')).toMatchObject([{ agent: 'b', code: 'PROVIDER_TIMEOUT' }]);
});
