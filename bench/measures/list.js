import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { council, decide, panel } from '../../dist/lib/plenum.js';
import { scriptedPanelist, scriptedPeer, scriptedSeat } from '../../dist/lib/testing.js';
import { prose } from '../support/prose.js';
import { runIdea } from '../support/run-idea.js';
import { interleave, ms } from '../support/sampling.js';
import { BIN, withStage } from '../support/stage.js';

const RUNS = 1000;

export const measure = () =>
  withStage(async (stage) => {
    const { cwd, env } = stage;
    const [text, common] = [prose(500), { cwd, env }];
    const pair = (agent) => [agent('a'), agent('b')];
    const runs = [
      await council({ ...common, topic: text, agents: pair(scriptedSeat) }),
      await decide({ ...common, options: text, peers: pair(scriptedPeer) }),
      await panel({ ...common, question: text, agents: pair(scriptedPanelist) }),
    ].map(({ runDir }) => runDir);
    const idea = await runIdea(stage, 'idea');
    const budget = { maxCalls: 6 };
    const paused = await council({ ...common, topic: text, agents: pair(scriptedSeat), budget });

    // One in ten is an idea, and one in a hundred is paused.
    for (let number = 5; number < RUNS; number++) {
      const usual = number % 10 === 0 ? idea : runs[number % runs.length];
      const source = number % 100 === 1 ? paused.runDir : usual;
      fs.cpSync(source, path.join(path.dirname(source), `copy-${number}`), { recursive: true });
    }
    const listed = JSON.parse(stage.node(BIN, 'list', '--json').stdout).runs;
    assert.equal(listed.filter(({ title, usage }) => title && usage.calls > 0).length, RUNS);

    const { list, empty } = await interleave(9, {
      list: () => stage.node(BIN, 'list').elapsed,
      empty: () => stage.node('-e', '0').elapsed,
    });
    return [
      {
        what: '`list` of 1,000 runs against `node -e 0`',
        most: 10,
        value: list / empty,
        detail: `${ms(list)} against ${ms(empty)}`,
      },
    ];
  });
