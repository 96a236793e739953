import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from '@jest/globals';
import { folderAt } from '../../packages/adapters/test/support/repository.js';
import { commandLine, finish, killDuring, staff, undisturbed } from './support/cli.js';
import { putOnForge } from './support/forge.js';
import { library } from './support/matrix.js';
import { withTrial, type Ending, type Trial } from './support/trial.js';

/** Runs an idea with a hook that stops it again and again, and compares it with one without. */
async function despite(
  scenario: string,
  hook: string,
  script: string,
  stopped: (trial: Trial, ending: Ending) => void,
) {
  const run = (isHooked: boolean) =>
    withTrial(async (trial) => {
      if (scenario === 'forge') await putOnForge(trial, 'github');
      if (isHooked)
        folderAt(trial.project.root, {}).hook(hook, `notes='${trial.notes}'\n${script}`);
      let stops = 0;
      for (let ending; (ending = await trial.run(library(scenario)())).code !== 0; stops++) {
        stopped(trial, ending);
        expect(stops).toBeLessThan(200);
      }
      return { stops, outcome: await trial.outcome() };
    });
  const [{ stops, outcome }, plain] = [await run(true), await run(false)];
  expect(outcome).toEqual(plain.outcome);
  process.stdout.write(`${scenario}: stopped ${stops} times by a ${hook} hook\n`);
  return stops;
}

it.each([
  ['parley', 1],
  ['forge', 5],
])('%s: a hook that refuses one deck commit in %i costs no turn', async (scenario, every) => {
  const script = `
    git diff --cached --quiet -- parley-deck && exit 0
    nth=$(git rev-list --count HEAD)
    [ $((nth % ${every})) = 0 ] || exit 0
    [ -e "$notes/$nth" ] || { : >"$notes/$nth"; echo 'Not today.'; exit 1; }`;
  const stops = await despite(scenario, 'pre-commit', script, (_, ending) =>
    expect(ending).toMatchObject({
      code: 1,
      lost: [],
      output: expect.stringMatching(/^COMMIT_REFUSED[^]*Not today/),
    }),
  );
  expect(stops).toBeGreaterThan(20 / every);
});

it('an idea survives git dying with it, just before and just after each branch moves', async () => {
  // Process group 0 is the one that the trial made for Plenum and its gits.
  const script = `
    read -r old new ref
    seen="$notes/$1-$old-\${ref##*/}-$([ -d .git ] || echo worktree)"
    [ -e "$seen" ] || { : >"$seen"; kill -s KILL 0; }`;
  const locks = new Set<string>();
  const stops = await despite('parley', 'reference-transaction', script, (trial, ending) => {
    expect(ending).toMatchObject({ signal: 'SIGKILL', output: '' });
    for (const lock of trial.removeGitLocks()) locks.add(lock);
  });
  expect(stops).toBeGreaterThan(40);
  expect([...locks]).toEqual(
    expect.arrayContaining(['index.lock', 'refs/heads/feature/retry.lock']),
  );
});

it.each([
  ["the user's checkout", 'consensus', '.git/index.lock'],
  ["the implementer's worktree", 'implement', '.git/worktrees/project/index.lock'],
])('a leftover index.lock in %s is named and left alone, and costs no turn', (_, kind, lock) =>
  withTrial(async (trial) => {
    staff(trial, 'parley');
    await killDuring(trial, 'parley', kind);
    const file = trial.project.write(lock, '');
    const { code, output, lost } = await trial.run(await commandLine(trial, 'parley'));
    expect({ code, lost }).toEqual({ code: 1, lost: [] });
    expect(output).toContain(`${file} (GIT_LOCKED)`);
    fs.rmSync(file);
    expect(await finish(trial, 'parley')).toEqual(await undisturbed('parley'));
  }),
);

it('an index.lock that the implementer leaves does not cost its turn', () =>
  withTrial(async (trial) => {
    staff(trial, 'parley');
    expect(await finish(trial, 'parley', { CRASH_LOCKS_INDEX: '1' })).toEqual(
      await undisturbed('parley'),
    );
  }));

it('a leftover worktree keeps the work of the turn that was cut short, even through `clean`', () =>
  withTrial(async (trial) => {
    staff(trial, 'parley');
    fs.writeFileSync(
      path.join(await killDuring(trial, 'parley', 'implement'), 'half.txt'),
      'Paid for.',
    );
    expect((await trial.project.plenum(['clean'])).stdout).toContain('holds uncommitted work');
    const { calls, worktrees, litter } = await undisturbed('parley');
    expect(await finish(trial, 'parley')).toMatchObject({ calls, worktrees, litter, status: '' });
    expect(trial.project.git('show', 'feature/retry:half.txt')).toBe('Paid for.');
  }));

it.each([
  ['its folder', '..'],
  ['its link to the repository', '.git'],
])('a leftover worktree that has lost %s is in no one’s way', (_, lost) =>
  withTrial(async (trial) => {
    staff(trial, 'parley');
    fs.rmSync(path.resolve(await killDuring(trial, 'parley', 'fix-up'), lost), { recursive: true });
    expect(await finish(trial, 'parley')).toEqual(await undisturbed('parley'));
  }),
);
