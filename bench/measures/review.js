import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { prose } from '../support/prose.js';
import { interleave, ms } from '../support/sampling.js';
import { BENCH, BIN, eventsIn, withStage } from '../support/stage.js';

const FILES = 50_000;
const CHANGED = 10;
const RUNS = 3;

export const measure = (files = FILES) =>
  withStage(async (stage) => {
    const { cwd, env } = stage;
    const git = (...args) => execFileSync('git', args, { cwd, env });
    const nameOf = (file) => `src/part-${file % 50}/unit-${file % 2500}/file-${file}.txt`;
    // Packing in the background would fall into a sample.
    git('config', 'gc.auto', '0');
    for (let file = 0; file < files; file++) stage.write(nameOf(file), prose(2000, file));
    stage.commit();
    git('repack', '-adq');
    for (let file = 0; file < CHANGED; file++)
      stage.write(nameOf(file), prose(2000, `new ${file}`));
    stage.hire(['a', 'b', 'c'], process.execPath, path.join(BENCH, 'agents/reviewer.js'));
    env.TMPDIR = fs.mkdtempSync(path.join(cwd, '../tmp-'));

    async function plenum() {
      const { elapsed, stdout } = stage.node(BIN, 'review', '--agents', 'a,b,c', '--json');
      const { findings, usage } = eventsIn(stdout).at(-1);
      assert.deepEqual(
        findings.map(({ status }) => status),
        Array(3).fill('confirmed'),
      );
      assert.equal(usage.calls, 6);
      // Large copies are removed after Plenum has ended, which must not slow the next sample.
      const isDiscarded = (name) => name.endsWith('.discarded');
      while (fs.readdirSync(env.TMPDIR).some(isDiscarded)) await sleep(100);
      return elapsed;
    }

    function worktree() {
      const start = performance.now();
      git('worktree', 'add', '--quiet', '--detach', '../worktree');
      const elapsed = performance.now() - start;
      git('worktree', 'remove', '--force', '../worktree');
      return elapsed;
    }

    const time = await interleave(RUNS, { plenum, worktree });
    return [
      {
        what: `A review by three agents, ${files.toLocaleString('en')} files, against \`git worktree add\``,
        most: 4,
        value: time.plenum / time.worktree,
        detail: `${ms(time.plenum)} against ${ms(time.worktree)}; 6 calls`,
      },
    ];
  });
