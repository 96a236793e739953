import { expect, test } from '@jest/globals';
import { scratchProject } from '../support/project.js';

const prompt = (fields: string) => `---\nparticipants: [a, b]\n${fields}\n---\n\nTidy up.\n`;
const COMPLETE = '---\nstatus: complete\n---\n\nDone.\n';

test('the table, which reads little of a closed idea, agrees with the full status', async () => {
  const ideas = {
    'dropped/00-prompt.md': prompt('status: abandoned\ntrack: fast'),
    'done/00-prompt.md': prompt('status: final\nstrict_gate: true'),
    'done/IMPLEMENTATION.md': COMPLETE,
    'lower-case/00-prompt.md': prompt('status: final'),
    'lower-case/implementation.md': COMPLETE,
    'open/00-prompt.md': prompt('status: round-01'),
    'without-prompt/IMPLEMENTATION.md': COMPLETE,
  };
  const files = Object.entries(ideas).map(([path, text]) => [`parley-deck/ideas/${path}`, text]);
  const project = scratchProject({ files: Object.fromEntries(files), git: false });

  const table = await project.plenum(['status']);
  const rows = table.stdout.trim().split('\n').slice(1);
  const full = JSON.parse((await project.plenum(['status', '--json'])).stdout).ideas;
  const expected = [
    ['done', 'deliberation', 'complete'],
    ['dropped', 'fast', 'abandoned'],
    ['lower-case', 'standard', 'complete'],
    ['open', 'standard', 'round'],
  ];
  expect(rows.map((row) => row.split(/ +/).slice(0, 3))).toEqual(expected);
  expect(full).toMatchObject([
    ...expected.map(([slug, track, phase]) => ({ slug, track, phase })),
    { slug: 'without-prompt', phase: null },
  ]);
  expect(table.stderr).toContain('without-prompt');
});
