import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { unordered } from './support/artifacts.js';
import { commandLine, finish, staff, undisturbed } from './support/cli.js';
import { expectStruck, strikeEverywhere } from './support/matrix.js';
import { expectDone, seeded, withTrial } from './support/trial.js';

// The command line, with agents that are programs and run side by side.

it.each([
  ['parley', 24, 5],
  ['council', 8, 2],
  ['decide', 8, 1],
] as const)('%s survives kill -9 at random moments', async (command, kills, parts) => {
  const started = performance.now();
  const expected = await undisturbed(command);
  // The seed picks a share of this machine's own time for a part of the run.
  let spanMs = (performance.now() - started) / parts;
  const random = seeded();
  for (let left = kills; left > 0; spanMs *= 0.8) {
    await withTrial(async (trial) => {
      staff(trial, command);
      for (let isOver = false; left > 0 && !isOver;) {
        const args = await commandLine(trial, command);
        const [waitMs, takesGit] = [random() * spanMs, random() < 0.3];
        const ending = await trial.sit(async () => {
          const { child, done } = trial.spawn(args);
          await Promise.race([done, sleep(waitMs)]);
          if (child.exitCode === null) process.kill(takesGit ? -child.pid! : child.pid!, 'SIGKILL');
          return done;
        });
        isOver = ending.signal === null;
        if (isOver) expectDone(ending);
        else left--;
        if (takesGit) trial.removeGitLocks();
      }
      expect(await finish(trial, command)).toEqual(expected);
    });
  }
});

it('`plenum run` survives a kill around every write that makes the deck', async () => {
  const { struck } = await strikeEverywhere({
    name: 'new deck',
    runs: 6,
    prepare: (trial) => staff(trial, 'design'),
    args: (trial) => commandLine(trial, 'design'),
    choose: (points) =>
      points.slice(0, points.findIndex(({ point }) => point.includes('git commit')) + 1),
    comparable: unordered,
    inFlight: 2,
  });
  expectStruck(struck, [/^after .*rename .*COOPERATION\.md/, /^during .*\.plenum\/\.gitignore/]);
});
