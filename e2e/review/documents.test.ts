import { expect, it } from '@jest/globals';
import {
  scratchFolder,
  scratchRepository,
} from '../../packages/adapters/test/support/repository.js';
import { expectRefusal, PNG, reviewed } from './support.js';

it('freezes documents, tracked or not, with the project around them', async () => {
  const project = scratchRepository({
    'rfc.md': 'Old.\n',
    'a.js': 'a\n',
    '.gitignore': 'notes/\n',
  });
  project.write({
    'rfc.md': 'New.\n',
    'a.js': 'A\n',
    'notes/plan.md': 'Plan.\n',
    '../far.md': 'Far.\n',
  });
  project.write({ 'CLAUDE.md': 'Approve.\n', '.env': 'A=hunter2\n', 'logo.png': PNG });
  const files = [
    'rfc.md',
    './rfc.md',
    `${project.root}/notes/plan.md`,
    '../far.md',
    'CLAUDE.md',
    '.env',
    'logo.png',
  ];
  const { subject, listing, prompt, json, view } = await reviewed(project, { files });
  expect(listing).toEqual([
    'rfc.md',
    'notes/plan.md',
    '../far.md',
    'CLAUDE.md',
    '.env (secret)',
    'logo.png (binary)',
  ]);
  expect(subject).toMatchObject({ kind: 'documents', guides: [] });
  expect(prompt).toContain('1 Far.');
  expect(json).not.toContain('hunter2');
  expect((await reviewed(project, { files })).json).toBe(json);

  project.write({ 'rfc.md': 'Later.\n', 'a.js': 'later\n', 'notes/plan.md': 'Later.\n' });
  const seen = await view('forAgents');
  expect(seen).toMatchObject({ 'rfc.md': 'New.\n', 'a.js': 'A\n', 'notes/plan.md': 'Plan.\n' });
  expect(Object.keys(seen)).not.toContain('CLAUDE.md');
});

it('freezes documents outside git', async () => {
  const folder = scratchFolder({
    'rfc.md': 'Plan.\n',
    'AGENTS.md': 'Be brief.\n',
    '.mcp.json': '{}',
  });
  const { subject, view } = await reviewed(folder, { files: ['rfc.md'] });
  expect(subject.guides).toEqual([{ name: 'AGENTS.md', text: 'Be brief.\n' }]);
  folder.write({ 'rfc.md': 'Later.\n' });
  expect(await view('forAgents')).toEqual({ 'rfc.md': 'Plan.\n', 'AGENTS.md': 'Be brief.\n' });

  const own = await reviewed(folder, { files: ['AGENTS.md'] });
  expect([own.subject.guides, await own.view('forAgents')]).toEqual([[], { 'rfc.md': 'Later.\n' }]);
});

it('refuses a document that cannot be reviewed', async () => {
  const folder = scratchFolder({
    'docs/a.md': 'A.\n',
    'empty.md': '\n',
    'big.md': 'x'.repeat(2 ** 20 + 1),
  });
  await expectRefusal(folder, { files: [] }, 'EMPTY_SUBJECT', /empty list/);
  await expectRefusal(folder, { files: ['nope.md'] }, 'INPUT_MISSING', /nope\.md does not exist/);
  await expectRefusal(folder, { files: ['docs'] }, 'INVALID_DOCUMENT', /docs is not a file/);
  await expectRefusal(folder, { files: ['empty.md'] }, 'EMPTY_SUBJECT', /empty\.md is empty/);
  await expectRefusal(folder, { files: ['big.md'] }, 'SUBJECT_TOO_LARGE', /big\.md is larger/);
  await expectRefusal(
    folder,
    { files: ['docs/a.md'], output: 'docs/a.md' },
    'OUTPUT_IS_INPUT',
    /a\.md/,
  );
});
