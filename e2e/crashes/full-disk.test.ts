import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from '@jest/globals';
import { writeDurably } from '../../packages/adapters/src/system/replace-file.js';
import { unordered } from './support/artifacts.js';
import { library, sample, strikeEverywhere } from './support/matrix.js';
import { withTrial, type Outcome, type Trial } from './support/trial.js';

/** Moves the project, its home and its temporary folder onto a real, small file system. */
function shrink({ base, notes }: Trial, size = '4m'): void {
  const aside = path.join(notes, 'aside');
  execFileSync('cp', ['-a', base, aside]);
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${size}`, 'tmpfs', base]);
  execFileSync('cp', ['-a', `${aside}/.`, base]);
}
const release = ({ base }: Trial): void => void execFileSync('umount', ['--lazy', base]);

/** An agent that cannot write fails its attempt, and the record rightly says so. */
function withoutFailedAttempts(outcome: Outcome) {
  const files = Object.entries(outcome.files).map(([name, text]) => [
    name,
    text
      .replace(/^.*"turn\.failed".*ENOSPC.*\n/gm, '')
      .replace(/"attempt":\d|"calls":\[.*?\]/g, ''),
  ]);
  return unordered({ ...outcome, files: Object.fromEntries(files) });
}

it.each([
  ['council', 1],
  ['synthesis', 1],
  ['parley', 0.1],
])('%s survives a disk that fills up before a write', async (name, share) => {
  let refusals = 0;
  await strikeEverywhere({
    name: `${name} on a full disk`,
    args: library(name),
    fault: 'full disk',
    runs: 3,
    prepare: shrink,
    release,
    choose: (points) => sample(points, share),
    recover(_, { code, output }) {
      if (code === 0) return;
      refusals++;
      expect(output).toMatch(/^(?:ENOSPC|GIT_FAILED): /);
    },
    comparable: withoutFailedAttempts,
  });
  expect(refusals).toBeGreaterThan(10);
});

it('a file that only half fits is refused, and the old one stays', () =>
  withTrial(async (trial) => {
    shrink(trial, '1m');
    try {
      const file = trial.project.write('minutes.md', 'Old.');
      await expect(writeDurably(file, 'x'.repeat(2 << 20))).rejects.toMatchObject({
        code: 'ENOSPC',
      });
      expect(fs.readFileSync(file, 'utf8')).toBe('Old.');
      expect(trial.project.git('status', '--porcelain')).toBe('?? minutes.md');
    } finally {
      release(trial);
    }
  }));
