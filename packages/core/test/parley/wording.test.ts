import { describe, expect, test } from '@jest/globals';
import { directionNote } from '../../src/protocols/parley/artifacts/direction.js';
import { parleyReply } from '../../../adapters/src/testing.js';
import { SLUG, table, type Script } from './table.js';

// What people and scripted agents happen to write must not jam an idea.

const KEY = `sk-test-${'a'.repeat(24)}`;
const QUESTION = `inbox/b-to-user_${SLUG}_which.md`;
const asks: Script = ({ kind, agent }) =>
  kind === 'analysis' &&
  agent === 'b' && {
    files: { [`parley-deck/${QUESTION}`]: '---\nblocking: yes\n---\n\nWhich?\n' },
  };
const wholeDeck = (idea: ReturnType<typeof table>) => [...idea.transport.files.values()].join('\n');

describe("the user's direction", () => {
  test.each([
    'Keep the <TodoList> component as it is',
    'Leave <todo> and <slug> alone.\nTODO\n## Signoffs\n```\n<!--',
    'One\0two \ud800',
  ])('passes the gate of a plan: %j', async (text) => {
    const idea = table({ track: 'fast', until: 'final', script: asks });
    expect((await idea.run({ note: text })).status).toBe('final');
    expect(idea.turns('consensus')).toHaveLength(1);
    expect(idea.file('FINAL.md')).toContain(`## User direction\n\n> ${text.slice(0, 3)}`);
    expect(idea.file('FINAL.md')).not.toMatch(/[\0\p{Cs}]/u);
  });

  test('that no reply could hold stands in the prompts, unquoted', async () => {
    const idea = table({ track: 'fast', until: 'final', script: asks });
    const text = 'x'.repeat(2 ** 20);
    expect((await idea.run({ note: text })).status).toBe('final');
    expect(idea.turns('consensus').map(({ prompt }) => prompt.includes(text))).toEqual([true]);
  });

  test.each([undefined, QUESTION, `inbox/user-to-b_${SLUG}_which.md`])(
    'loses its secret, when written in %s',
    async (path) => {
      const idea = table({ track: 'fast', until: 'final', script: asks });
      const { files } = idea.transport;
      await idea.run();
      if (path) files.set(path, `${files.get(path) ?? ''}\n## Answer\n\nUse ${KEY}\n`);
      expect((await idea.resume({ note: `Use ${KEY}` })).status).toBe('final');
      expect(idea.file('FINAL.md')).toContain('> Use [redacted]');
      expect(wholeDeck(idea)).not.toContain(KEY);
    },
  );

  test('that is left for a live runner is quoted, receipted and standing', async () => {
    const idea = table({ until: 'final' });
    idea.script = ({ kind, agent }) => {
      if (kind !== 'analysis' || agent !== 'c') return undefined;
      ['No queue.\n\n> Ever.', 'No cache.'].forEach((words, nth) => {
        const { name, text } = directionNote(SLUG, words, `2026-03-02T09:00:0${nth}.000Z`);
        idea.transport.files.set(`inbox/${name}`, text);
      });
    };
    await idea.run();
    expect(idea.file('round-02/a.md')).toContain('> No queue.\n> \n> > Ever.\n\n> No cache.');
    expect(idea.file('_receipts.jsonl')?.match(/"choice":"direct"/g)).toHaveLength(2);
    expect(idea.turns('final')[0].prompt).toMatch(/the user's direction.*\nNo cache\./);
    expect(idea.inbox()).toEqual([]);
  });
});

test.each([
  ['Keep <TodoList>, <Todo />, <todo-item> and <FillButton>.', 1],
  ['Ship it by <TBD>.', 2],
  ['Use <fill in the name>.', 2],
  ['<TODO: decide>', 2],
])('a plan that says %j takes %i attempts', async (says, attempts) => {
  const idea = table({
    track: 'fast',
    until: 'final',
    script: ({ attempt }) => attempt === 1 && { says },
  });
  await idea.run();
  expect(idea.turns('consensus')).toHaveLength(attempts);
});

describe('a draft', () => {
  const withSection = (heading: string) =>
    table({
      until: 'final',
      script: (cue) =>
        cue.kind === 'consensus' &&
        cue.attempt === 1 && {
          reply: parleyReply(cue).replace('## Agreed trade-offs', `${heading}\n\nretry(n)\n\n$&`),
        },
    });

  test.each(['### Signatures', '## Signatures', '### Reviewer sign-offs'])(
    'may have the section %j, which is signed with the rest',
    async (heading) => {
      const idea = withSection(heading);
      expect((await idea.run()).status).toBe('final');
      expect(idea.turns('consensus')).toHaveLength(1);
      idea.write('consensus.md', idea.file('consensus.md')!.replace('retry(n)', 'retry()'));
      expect((await idea.status()).signoffs).toEqual({});
    },
  );

  test('is told which heading other tools would take for its signoffs', async () => {
    const idea = withSection('### Signoff flow');
    await idea.run();
    expect(idea.turns('consensus')[1].problems.join()).toContain('Retitle `### Signoff flow`');
  });
});

describe('an id with an underscore', () => {
  test('is pinged, and can be left behind', async () => {
    const ids = ['m', 'b', 'm_1'];
    const idea = table({ ids, manual: ['m_1'], until: 'final', deadline: '2020-01-01' });
    await idea.run();
    const without = { agents: ['m', 'b'].map(idea.agent), amendment: { exclude: ['m_1'] } };
    expect((await idea.resume({}, without)).status).toBe('final');
  });

  test('gets its own notes, and no other id does', async () => {
    const files = { [`parley-deck/inbox/b-to-m_1_${SLUG}_a_hint.md`]: 'Look at PARSER.' };
    const script: Script = ({ kind, agent }) => kind === 'analysis' && agent === 'b' && { files };
    const idea = table({ ids: ['m', 'b', 'm_1'], until: 'final', script });
    await idea.run();
    expect(idea.cues.filter(({ prompt }) => prompt.includes('PARSER'))).toMatchObject([
      { agent: 'm_1' },
    ]);
  });
});
