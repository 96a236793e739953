import assert from 'node:assert/strict';
import path from 'node:path';
import { FILES, largeRepository, nameOf } from '../support/large-repository.js';
import { prose } from '../support/prose.js';
import { interleave, ms } from '../support/sampling.js';
import { BENCH, BIN, eventsIn, withStage } from '../support/stage.js';

const CHANGED = 10;
const RUNS = 3;

export const measure = (files = FILES) =>
  withStage(async (stage) => {
    const { worktree, copiesRemoved } = largeRepository(stage, files);
    for (let file = 0; file < CHANGED; file++)
      stage.write(nameOf(file), prose(2000, `new ${file}`));
    stage.hire(['a', 'b', 'c'], process.execPath, path.join(BENCH, 'agents/reviewer.js'));

    async function plenum() {
      const { elapsed, stdout } = stage.node(BIN, 'review', '--agents', 'a,b,c', '--json');
      const { findings, usage } = eventsIn(stdout).at(-1);
      assert.deepEqual(
        findings.map(({ status }) => status),
        Array(3).fill('confirmed'),
      );
      assert.equal(usage.calls, 6);
      await copiesRemoved();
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
