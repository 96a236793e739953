// Programs and agents of the release, run against today's package.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { describe, test } from 'node:test';
import { binOf, consumerOf, link } from './support/consumer.js';
import { RELEASED, TODAY } from './support/release.js';
import { git, jsonLines, newStage, node } from './support/stage.js';

const today = consumerOf(TODAY);
const examples = path.join(RELEASED, 'examples');
fs.cpSync(examples, path.join(today, 'examples'), {
  recursive: true,
  filter: (file) => !/^(node_modules|package\.json)$/.test(path.relative(examples, file)),
});
link(today, 'tsx', examples);
for (const name of ['@temporalio/activity', '@temporalio/workflow']) {
  link(today, name, path.join(RELEASED, 'packages/adapters'));
}

async function succeeds(stage, ...args) {
  const { code, stdout, stderr } = await node(stage, ...args);
  assert.equal(code, 0, stdout + stderr);
  return stdout;
}

const EXAMPLES = {
  'embed-decide.ts': /converged after 5 calls: Use Postgres\.[^]*Polling adds latency/,
  'council-in-machine.ts': /^Paused after 4 scripted calls\.\nAgreed after 11 scripted calls: Ship/,
  'orchestrator.ts': /Round 3, vote: 2 owed\n.*\n.*in round 3\.\n$/,
  'fourth-protocol.ts': /^The scripted jury: upheld in round 2\.\n$/,
  'custom-launcher/main.ts': /RATE_LIMITED, trying again\nconverged after 3 requests/,
  'custom-transport/main.ts': /choose-retry-policy is final[^]*FINAL\.md/,
};

describe('the released example', () => {
  for (const [file, prints] of Object.entries(EXAMPLES)) {
    test(file, async () => {
      const stage = { ...newStage(), cwd: path.join(today, 'examples') };
      assert.match(await succeeds(stage, '--import', 'tsx', file), prints);
    });
  }
});

describe('the released record', () => {
  test('of an idea by language models verifies', async () => {
    const stage = newStage();
    git(stage, 'clone', '--quiet', path.join(examples, 'records/parley/durations.bundle'), '.');
    assert.match(await succeeds(stage, binOf(today), 'verify', 'strict-durations'), /complete/);
  });

  for (const protocol of ['council', 'decide']) {
    test(`of ${protocol} by language models verifies`, async () => {
      const run = path.join(today, 'examples/records', protocol, 'run');
      await succeeds(newStage(), binOf(today), 'verify', run);
    });
  }
});

test('every released export is there at run time, and of the same kind', async () => {
  assert.deepEqual(JSON.parse(await succeeds(newStage(), path.join(today, 'exports.js'))), []);
});

test('released agents, ports and contracts work with the library', async () => {
  await succeeds(newStage(), path.join(today, 'ports.js'));
});

const DEMOS = {
  parley: {
    ending: 'complete',
    args: [
      ...['run', 'Add retry with backoff to the HTTP client', '--slug=retry-policy'],
      ...['--drafter=scripted-a', '--checks=node --test'],
    ],
  },
  council: {
    ending: 'consensus',
    args: ['council', 'Should the shop retry failed card payments automatically?'],
  },
  decide: {
    ending: 'converged',
    args: ['decide', '--options=options.md', '--peers=builder,skeptic', '--synthesizer=editor'],
  },
};

describe('the released demo agents', () => {
  for (const [protocol, { args, ending }] of Object.entries(DEMOS)) {
    test(`take a new ${protocol} run to its end, with no reply sent back`, async () => {
      // A dry run leaves the demo's project, and a roster whose agents are the released program.
      const stage = newStage();
      await succeeds(stage, binOf(today, 'released'), 'demo', protocol, '--dry-run');
      const demo = fs.readdirSync(stage.env.TMPDIR).find((name) => name.startsWith('plenum-demo-'));
      stage.cwd = path.join(stage.env.TMPDIR, demo, 'project');
      stage.env.PARLEY_HOME = path.join(stage.env.TMPDIR, demo, 'home');

      const events = jsonLines(await succeeds(stage, binOf(today), ...args, '--yes', '--json'));
      assert.equal(events.at(-1).status, ending);
      assert.deepEqual(
        events.filter(({ event }) => event === 'turn_failed'),
        [],
      );
      await succeeds(stage, binOf(today), 'verify');
    });
  }
});
