import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { prose } from '../support/prose.js';
import { interleave, ms } from '../support/sampling.js';
import { BENCH, BIN, eventsIn, withStage } from '../support/stage.js';

const PEER = ['/bin/sh', path.join(BENCH, 'agents/peer.sh')];
const DECIDE = [BIN, 'decide', '--options', 'options.md', '--peers', 'a,b', '--json'];

export const measure = () =>
  withStage(async (stage) => {
    stage.write('options.md', `# Which?\n\n- A. ${prose(500)}\n- B. ${prose(500)}\n`);
    stage.hire(['a', 'b'], ...PEER);
    const decide = (args = DECIDE) => {
      fs.rmSync(path.join(stage.cwd, 'consensus-decision.md'), { force: true });
      const { elapsed, stdout } = stage.node(...args);
      const ending = eventsIn(stdout).at(-1);
      assert.equal(ending.status, 'converged');
      return { elapsed, runDir: ending.run_dir };
    };

    const steps = stepsOf(decide().runDir);
    const [command, ...args] = PEER;
    stage.write('../calls.json', JSON.stringify({ command, args, steps }));
    const bareCalls = [path.join(BENCH, 'programs/bare-calls.cjs'), '../calls.json'];
    const uncachedBin = copyWithoutCache(path.join(stage.cwd, '../uncached'));
    const time = await interleave(21, {
      plenum: () => decide().elapsed,
      bare: () => stage.node(...bareCalls).elapsed,
      uncached: () => decide([uncachedBin, ...DECIDE.slice(1)]).elapsed,
    });
    const memory = await interleave(3, {
      plenum: () => stage.peakMemory(...DECIDE),
      bare: () => stage.peakMemory(...bareCalls),
    });
    return [
      {
        what: '`decide`, two rounds, against the same calls from bare Node',
        most: 3,
        value: time.plenum / time.bare,
        detail: `${ms(time.plenum)} against ${ms(time.bare)}; ${steps.flat().length} calls`,
      },
      {
        what: '`decide` without the bytecode cache, against with it',
        least: 1.2,
        value: time.uncached / time.plenum,
        detail: `${ms(time.uncached)} against ${ms(time.plenum)}`,
      },
      {
        what: '`decide`, peak memory',
        most: 90,
        unit: ' MiB',
        value: memory.plenum,
        detail: `bare Node: ${memory.bare.toFixed(0)} MiB`,
      },
    ];
  });

/** A copy of the bin that acts as in a read-only folder, also for root. */
function copyWithoutCache(dir) {
  const filter = (file) => !file.endsWith('.cache');
  fs.cpSync(path.dirname(BIN), dir, { recursive: true, filter });
  const bin = path.join(dir, path.basename(BIN));
  const source = fs.readFileSync(bin, 'utf8');
  assert.ok(source.includes('() => saveCache(cacheFile, script)'));
  fs.writeFileSync(bin, source.replace('() => saveCache(cacheFile, script)', '() => {}'));
  return bin;
}

/** The calls that a run made, from its logs. Those of one kind in one round make a step. */
function stepsOf(runDir) {
  const logs = path.join(runDir, 'logs');
  const steps = new Map();
  for (const name of fs.readdirSync(logs).filter((each) => /^\d/.test(each))) {
    const turnFile = path.join(logs, name, 'turn.json');
    const { kind, round } = JSON.parse(fs.readFileSync(turnFile, 'utf8'));
    const prompt = fs.readFileSync(path.join(logs, name, 'prompt.md'), 'utf8');
    const step = `${kind} ${round}`;
    steps.set(step, [...(steps.get(step) ?? []), { turnFile, prompt }]);
  }
  return [...steps.values()];
}
