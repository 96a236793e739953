import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from '@jest/globals';
import { until } from '../../packages/cli/test/support/project.js';
import {
  commandLine,
  finish,
  killDuring,
  lockOf,
  staff,
  undisturbed,
  type Command,
} from './support/cli.js';
import { withTrial, type Trial } from './support/trial.js';

const RUNNERS = 4;
const TURNS = [
  ['design', 'analysis'],
  ['council', 'vote'],
  ['decide', 'synthesis'],
] as const;

/** The winner is held in a turn until all others have given up. */
async function race(trial: Trial, command: Command, kind: string): Promise<void> {
  const args = await commandLine(trial, command);
  const { endings, lost } = await trial.sit(async () => {
    const runners = Array.from({ length: RUNNERS }, () => trial.spawn(args, { CRASH_HOLD: kind }));
    const calls = trial.env.CRASH_CALLS;
    const isTwice = (): boolean => {
      const ids = fs.existsSync(calls) ? fs.readFileSync(calls, 'utf8').split('\n') : [];
      return new Set(ids).size < ids.length;
    };
    await until(
      () => isTwice() || runners.filter(({ child }) => child.exitCode === null).length <= 1,
    );
    fs.writeFileSync(`${calls}.free`, '');
    return { endings: await Promise.all(runners.map(({ done }) => done)) };
  });
  const refusals = endings.filter(({ code }) => code !== 0).map(({ output }) => output);
  expect(refusals).toEqual(
    Array(RUNNERS - 1).fill(expect.stringMatching(/RUN_LOCKED|IDEA_EXISTS/)),
  );
  expect(lost).toEqual([]);
}

it.each(TURNS)('of several that start one %s at once, one runs it', (command, kind) =>
  withTrial(async (trial) => {
    staff(trial, command);
    await race(trial, command, kind);
    expect(await finish(trial, command)).toEqual(await undisturbed(command));
  }),
);

it.each(TURNS)(
  "of several that resume a dead runner's %s at once, one takes it over",
  (command, kind) =>
    withTrial(async (trial) => {
      staff(trial, command);
      await killDuring(trial, command, kind);
      await race(trial, command, kind);
      expect(await finish(trial, command)).toEqual(await undisturbed(command));
    }),
);

function rewriteOwner(trial: Trial, change: object): string {
  const file = path.join(lockOf(trial), fs.readdirSync(lockOf(trial))[0]);
  fs.writeFileSync(
    file,
    JSON.stringify({ ...JSON.parse(fs.readFileSync(file, 'utf8')), ...change }),
  );
  return file;
}

it("a stale lock is taken over although another process now has its owner's id", () =>
  withTrial(async (trial) => {
    staff(trial, 'decide');
    await killDuring(trial, 'decide', 'synthesis');
    rewriteOwner(trial, { pid: process.pid });
    expect(await finish(trial, 'decide')).toEqual(await undisturbed('decide'));
  }));

it('a lock from another machine is taken over only once its heartbeat has stopped', () =>
  withTrial(async (trial) => {
    staff(trial, 'decide');
    await killDuring(trial, 'decide', 'synthesis');
    const file = rewriteOwner(trial, { host: 'elsewhere' });
    fs.utimesSync(file, new Date(), new Date(Date.now() + 3_600_000));
    expect(await trial.run(await commandLine(trial, 'decide'))).toMatchObject({
      output: expect.stringContaining('RUN_LOCKED'),
      lost: [],
    });
    fs.utimesSync(file, new Date(), new Date(Date.now() - 61_000));
    expect(await finish(trial, 'decide')).toEqual(await undisturbed('decide'));
  }));

it.each([
  ['half a line', '{"version":1,"type":"turn.accepted","task":"synthesis:1'],
  ['half a character', Buffer.from('{"version":1,"task":"é').subarray(0, -1)],
  ['the zeros that a power cut leaves', Buffer.alloc(300)],
])('a journal that ends in %s loses nothing', (_, tail) =>
  withTrial(async (trial) => {
    staff(trial, 'decide');
    await killDuring(trial, 'decide', 'synthesis');
    fs.appendFileSync(trial.journal, tail);
    expect(await finish(trial, 'decide')).toEqual(await undisturbed('decide'));
  }),
);
