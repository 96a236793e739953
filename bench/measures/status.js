import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { runIdea } from '../support/run-idea.js';
import { interleave, ms } from '../support/sampling.js';
import { BIN, withStage } from '../support/stage.js';

const RULES = 'parley-deck/COOPERATION.md';

export const measure = () =>
  withStage(async (stage) => {
    const ideas = {
      complete: await runIdea(stage, 'complete-idea'),
      open: await runIdea(stage, 'open-idea', { maxCalls: 9 }),
    };
    const statusOf = (count, dir = `deck-${count}`) => {
      for (let number = 0; number < count; number++) {
        const copy = path.join(stage.cwd, dir, `parley-deck/ideas/idea-${number}`);
        fs.cpSync(number % 10 === 0 ? ideas.open : ideas.complete, copy, { recursive: true });
      }
      stage.write(`${dir}/${RULES}`, fs.readFileSync(path.join(stage.cwd, RULES)));
      const listed = JSON.parse(stage.node(BIN, 'status', '--dir', dir, '--json').stdout).ideas;
      assert.equal(listed.filter(({ phase }) => phase === 'complete').length, count * 0.9);
      assert.equal(listed.filter(({ phase }) => phase === 'consensus').length, count * 0.1);
      assert.deepEqual(
        listed.flatMap(({ unattested, warnings }) => [...unattested, ...warnings]),
        [],
      );
      return (...flags) => stage.node(BIN, 'status', '--dir', dir, ...flags).elapsed;
    };
    const [small, large] = [statusOf(100), statusOf(1000)];
    // A deck of its own, so that deleting its cache leaves the others theirs.
    const uncached = statusOf(100, 'uncached');
    const firstCall = (...flags) => {
      fs.rmSync(path.join(stage.cwd, '.git/plenum-status-uncached%2F.json'));
      return uncached(...flags);
    };

    const { hundred, thousand, inFull, first, firstInFull, empty } = await interleave(9, {
      hundred: () => small(),
      thousand: () => large(),
      inFull: () => small('--json'),
      first: () => firstCall(),
      firstInFull: () => firstCall('--json'),
      empty: () => stage.node('-e', '0').elapsed,
    });
    const atFirst = (time) => `first call ${ms(time)}, ${(time / empty).toFixed(1)}×`;
    return [
      {
        what: '`status` of 1,000 ideas against 100, second call',
        most: 10,
        value: thousand / hundred,
        detail: `${ms(thousand)} against ${ms(hundred)}`,
      },
      {
        what: '`status` of 100 ideas, second call, against `node -e 0`',
        most: 5,
        value: hundred / empty,
        detail: `${ms(hundred)} against ${ms(empty)}; ${atFirst(first)}`,
      },
      {
        what: '`status --json` of 100 ideas, second call, against `node -e 0`',
        most: 5,
        value: inFull / empty,
        detail: `${ms(inFull)} against ${ms(empty)}; ${atFirst(firstInFull)}`,
      },
    ];
  });
