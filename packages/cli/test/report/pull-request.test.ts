import { expect, test } from '@jest/globals';
import MarkdownIt from 'markdown-it';
import { council, panel } from 'plenum';
import { scriptedPanelist, scriptedSeat } from 'plenum/testing';
import { scratchProject } from '../support/project.js';

const MARKDOWN = ['report', '--format', 'markdown'];
const IDEA = 'parley-deck/ideas/cache';

function ideaWith(notes: string) {
  const files = {
    [`${IDEA}/00-prompt.md`]: '---\nparticipants: [a, b]\n---\n## Problem / idea\nCache @pages',
    [`${IDEA}/round-01/a.md`]: 'In memory.',
    [`${IDEA}/round-01/b.md`]: 'On disk.',
    [`${IDEA}/round-02/a.md`]: '---\nobjections: none\n---\nEither.',
    [`${IDEA}/round-02/b.md`]: `---\nobjections: open\n---\n## New concerns\n${notes}`,
    'README.md': '# Mine\n',
  };
  return scratchProject({ files, git: false });
}

test('it gives the outcome, the agents and the cost, and says that agents are scripted', async () => {
  const project = scratchProject({ git: false });
  const { root: cwd, env } = project;
  const agents = [scriptedSeat('a', () => ({ says: 'Use tabs.' }))];
  await council({ cwd, env, topic: '# Tabs or spaces?\n\nSay.', agents });
  const { stdout } = await project.plenum(MARKDOWN);
  expect(stdout).toMatch(/^## Tabs or spaces\?\n\n\*\*Consensus\.\*\* The record was verified/);
  expect(stdout).toMatch(/are scripted[^]*> - Use tabs\.[^]*None is on record[^]*11 calls/);
  expect(stdout.match(/Use tabs/g)).toHaveLength(1);
  expect((await project.plenum([...MARKDOWN, '--json'])).json().markdown).toBe(stdout);
});

test("an agent's text can mention, close, hide and pose as nothing", async () => {
  const project = ideaWith(
    'Ask @everyone. Fixes #12. sk-0123456789abcdef\n\n/merge\n\n![x](http://a/b) </details><!--\n\n### The run\n\n```\nopen',
  );
  const { stdout } = await project.plenum(MARKDOWN, { env: { MY_API_KEY: 'sk-0123456789abcdef' } });
  expect(stdout).not.toMatch(/@\w|#12|Fixes|^\/|sk-0123/m);
  const html = new MarkdownIt({ html: true }).render(stdout);
  expect(html).toContain('everyone');
  expect(html).not.toMatch(/<img|<!--|<\/details>/);
  const outsideQuotes = html.replace(/<blockquote>[^]*?<\/blockquote>/g, '');
  expect(outsideQuotes.match(/<h3>The run/g)).toHaveLength(1);
});

test('a long run fits a description, and says what it leaves out', async () => {
  const project = scratchProject({ git: false });
  const { root: cwd, env } = project;
  const claims = (id: string) => [1, 2, 3].map((n) => `${id} ${n} ${'word '.repeat(60)}`);
  const agents = [...'abcdefghijklmnopqrst'].map((id) =>
    scriptedPanelist(id, () => ({ claims: claims(id) })),
  );
  await panel({ cwd, env, question: 'Why?', agents });
  const { stdout } = await project.plenum(MARKDOWN);
  expect(stdout.length).toBeLessThan(65_536);
  expect(stdout).toContain('The HTML report has the rest.');
});

test("--output replaces an earlier report, and no file of the user's", async () => {
  const project = ideaWith('Restarts lose it.');
  const write = async (file: string) =>
    (await project.plenum([...MARKDOWN, '--output', file])).code;
  expect([await write('pr.md'), await write('pr.md')]).toEqual([0, 0]);
  expect(project.read('pr.md')).toMatch(/Paused[^]*\*\*b\*\* \(objects, round 2\)\n\n> Restarts/);
  expect([await write('README.md'), await write('main.ts')]).toEqual([2, 2]);
  expect(project.read('README.md')).toBe('# Mine\n');
});
