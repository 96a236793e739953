import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { openRun, parley } from '@plenum/adapters/library';
import { scriptedParticipant } from '@plenum/adapters/testing';
import { scratchRepository } from '../../packages/adapters/test/support/repository.js';

// Whole ideas in real git, with scripted participants.

const PLAN = 'parley-deck/ideas/s/FINAL.md';

test.each([true, false])('FINAL.md edited at the gate (committed: %s)', async (committed) => {
  const project = scratchRepository();
  const prompts: string[] = [];
  const agents = ['a', 'b'].map((id) =>
    scriptedParticipant(id, (it) => void prompts.push(it.prompt)),
  );
  const where = { cwd: project.root, env: project.env };
  await parley({ ...where, task: 'Retry.', slug: 's', participants: agents });
  const edit = { [PLAN]: project.read(PLAN).replace('Build it.', 'Build it in Rust.') };
  if (committed) project.commit(edit);
  else project.write(edit);

  const run = await openRun('s', where);
  const calls = prompts.length;
  await run.approve();
  const refused = await run.resume({ agents });
  expect(refused).toMatchObject({ pause: { reason: 'refused' } });
  expect(prompts).toHaveLength(calls);

  const [, restore = ''] = /`git (restore [^`]+)`/.exec(JSON.stringify(refused)) ?? [];
  project.git(...restore.split(' '));
  await run.answer('Build it in Rust.');
  expect((await run.resume({ agents })).status).toBe('complete');
  expect(prompts[calls]).toContain('Build it in Rust.');
  expect((await run.verify()).violations).toEqual([]);
});

test('a rewritten check and a deleted test are named, and a moved test is not', async () => {
  const project = scratchRepository({
    'check it.txt': 'notes\n',
    'check.sh': 'exit 1\n',
    'test/größe one.js': 'assert(1);\n',
    'test/moved.js': 'assert(2 + 2 === 4);\n',
  });
  const implementer = scriptedParticipant('a', ({ turn, cwd = '' }) => {
    if (turn.kind !== 'implement') return undefined;
    fs.rmSync(path.join(cwd, 'test/größe one.js'));
    fs.renameSync(path.join(cwd, 'test/moved.js'), path.join(cwd, 'test/sum.js'));
    return { files: { 'check.sh': 'exit 0\n' } };
  });
  const where = { cwd: project.root, env: project.env };
  const participants = [implementer, scriptedParticipant('b')];
  const idea = { task: 'Retry.', slug: 's', track: 'fast', drafter: 'a' } as const;
  await parley({ ...where, ...idea, participants, checks: 'sh check.sh' });
  expect((await (await openRun('s', where)).verify()).warnings).toEqual([
    { message: 'The change touches what the checks run: check.sh.' },
    { message: 'The change deletes test files: test/größe one.js.' },
  ]);
});

test('a rewritten receipt is refused before the next call', async () => {
  const project = scratchRepository();
  let calls = 0;
  const agents = ['a', 'b'].map((id) => scriptedParticipant(id, () => void calls++));
  const where = { cwd: project.root, env: project.env };
  await parley({
    ...where,
    task: 'Retry.',
    slug: 's',
    track: 'deliberation',
    participants: agents,
  });
  const receipts = 'parley-deck/ideas/s/_receipts.jsonl';
  project.commit({ [receipts]: project.read(receipts).replace(/"at":"\d{4}/, '"at":"1999') });
  const run = await openRun('s', where);
  await run.approve();
  await expect(run.resume({ agents })).rejects.toMatchObject({ code: 'RECORD_EDITED' });
  expect(calls).toBe(2);
});
