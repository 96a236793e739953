import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import type { Turn } from '@plenum/core';
import { fileJournal } from '@plenum/adapters';
import { parleyReply } from '@plenum/adapters/testing';
import type { Turn } from '@plenum/core';
import { scratchProject, type Project } from '../../packages/cli/test/support/project.js';

interface Next {
  phase: string;
  turns: (Turn & { prompt: string })[];
  questions: { kind: string }[];
}

const next = async ({ plenum }: Project, ...args: string[]) =>
  (await plenum(['next', 's', '--json', ...args])).json<Next>();

async function openIdea(...flags: string[]): Promise<Project> {
  const project = scratchProject({ files: { 'a.txt': 'a\n' } });
  const opened = await project.plenum([
    'run',
    'Add retry',
    '--slug=s',
    '--participants=manual,manual',
    ...flags,
  ]);
  expect(opened.code).toBe(3);
  return project;
}

async function handIn({ plenum }: Project, turn: Turn): Promise<void> {
  const submitted = await plenum(['submit', '--run=s', `--turn=${turn.id}`], {
    stdin: parleyReply(turn),
  });
  expect([submitted.code, submitted.stderr]).toEqual([0, '']);
}

test('an idea goes from outside to its gate, past it, and through checks that must be trusted', async () => {
  const project = await openIdea('--checks=node --version');
  let standing = await next(project);
  for (; standing.turns.length > 0; standing = await next(project)) {
    for (const turn of standing.turns) await handIn(project, turn);
  }
  expect(standing).toMatchObject({ phase: 'final', questions: [{ kind: 'gate' }] });

  expect((await project.plenum(['approve', 's'])).stdout).toMatch(/^Approved\.\ns: implementation/);
  project.git('switch', '--quiet', 'feature/s');
  project.git('commit', '--quiet', '--message=Add retry', project.write('a.txt', 'retry\n'));
  project.git('switch', '--quiet', 'main');
  for (const turn of (await next(project)).turns) await handIn(project, turn);

  fs.rmSync(project.env.PARLEY_HOME, { recursive: true, force: true });
  const untrusted = await project.plenum(['next', 's']);
  expect([untrusted.code, untrusted.stderr]).toEqual([
    2,
    expect.stringContaining('node --version'),
  ]);
  expect(project.read('.plenum/ideas/s/journal.jsonl')).not.toContain('checks.ran');
  expect((await next(project, '--yes')).turns).toMatchObject([{ kind: 'review' }]);
});

test('direction reaches the next prompts while a runner holds the idea', async () => {
  const project = await openIdea();
  const unlock = await fileJournal(`${project.root}/.plenum/ideas/s`).lock();
  expect((await project.plenum(['answer', 's', 'Keep it small.\n## Answer\nNo queue.'])).code).toBe(
    0,
  );
  const prompts = (await next(project)).turns.map(({ prompt }) => prompt);
  await unlock();
  expect(prompts).toEqual(Array(2).fill(expect.stringMatching(/Keep it small\..*No queue\./s)));

  const key = `sk-test-${'a'.repeat(24)}`;
  expect((await project.plenum(['answer', 's', `Use ${key}`])).stderr).toContain('a secret');
  expect(project.read('parley-deck/ideas/s/_receipts.jsonl')).toMatch(
    /"text":"Keep it small.*No queue\."[^]*"text":"Use \[redacted\]"/,
  );
  expect(fs.readdirSync(`${project.root}/parley-deck/inbox`)).toEqual(['archived']);
});

test('a manual participant is told how to ask the user, and its reply counts beside the question', async () => {
  const project = scratchProject();
  await project.plenum(['run', 'Tidy up', '--slug=tidy', '--participants=manual,manual']);
  const next = async () =>
    (await project.plenum(['next', '--json'])).json<{ turns: (Turn & { prompt: string })[] }>()
      .turns;
  const [turn] = await next();
  const note = /parley-deck\/inbox\/\S+\.md/.exec(turn.prompt)![0].replace('<topic>', 'scope');
  project.write(note, '---\nblocking: yes\n---\n\n## Question\n\nAll of it?\n');

  const stdin = parleyReply(turn);
  expect((await project.plenum(['submit', '--turn', turn.id], { stdin })).stdout).toContain(
    'Accepted',
  );
  expect(await next()).toEqual([]);
  await project.plenum(['answer', 'tidy', 'Yes.']);
  expect(await next()).toMatchObject([{ kind: 'analysis', agent: 'manual-2' }]);
});
