import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { FILES, largeRepository } from '../support/large-repository.js';
import { interleave, ms } from '../support/sampling.js';
import { BENCH, BIN, eventsIn, withStage } from '../support/stage.js';

const RUNS = 3;
const IDEA = ['run', 'Add a change', '--participants', 'a,b', '--track', 'fast'];
const ARGS = [BIN, ...IDEA, '--checks', 'test -f change.txt', '--no-ping', '--yes', '--json'];

export const measure = (files = FILES) =>
  withStage(async (stage) => {
    const { cwd, env } = stage;
    const { git, scratch, worktree, copiesRemoved } = largeRepository(stage, files);
    const start = git('rev-parse', 'HEAD').trim();
    const participant = path.join(BENCH, 'agents/participant.js');
    stage.hire(['a', 'b'], process.execPath, participant, '0', 'content');

    /** Runs the idea, and then takes it out of the repository again. */
    async function sample(run) {
      const value = await run();
      await copiesRemoved();
      git('reset', '--quiet', '--hard', start);
      git('branch', '--quiet', '-D', 'feature/add-change');
      for (const name of ['parley-deck', '.plenum'])
        fs.rmSync(path.join(cwd, name), { recursive: true, force: true });
      return value;
    }

    let calls;
    function elapsed() {
      const run = stage.node(...ARGS);
      const { status, usage } = eventsIn(run.stdout).at(-1);
      assert.equal(status, 'complete');
      calls = usage.calls;
      return run.elapsed;
    }

    /** In a run of its own, since looking at the disk takes time. */
    async function peakDisk() {
      const child = spawn(process.execPath, ARGS, { cwd, env, stdio: 'ignore' });
      const exit = once(child, 'exit');
      let peak = 0;
      do peak = Math.max(peak, mibIn(scratch));
      while (!(await Promise.race([exit, sleep(100)])));
      assert.equal(child.exitCode, 0);
      return peak;
    }

    const time = await interleave(RUNS, { plenum: () => sample(elapsed), worktree });
    const memory = await sample(() => stage.peakMemory(...ARGS));
    const [disk, tree] = [await sample(peakDisk), mibIn(path.join(cwd, 'src'))];
    return [
      {
        what: `A fast-track idea, ${files.toLocaleString('en')} files, against \`git worktree add\``,
        most: 5,
        value: time.plenum / time.worktree,
        detail: `${ms(time.plenum)} against ${ms(time.worktree)}; ${calls} calls`,
      },
      {
        what: 'The same idea, peak memory',
        most: 200,
        unit: ' MiB',
        value: memory,
        detail: "Plenum's own process",
      },
      {
        what: 'The same idea, peak scratch disk against the tree',
        most: 3,
        value: disk / tree,
        detail: `${disk.toFixed(0)} MiB against ${tree.toFixed(0)} MiB`,
      },
    ];
  });

/** `du` fails if a file goes while it looks, and still prints its sum. */
function mibIn(dir) {
  return parseInt(spawnSync('du', ['-sk', dir], { encoding: 'utf8' }).stdout) / 1024;
}
