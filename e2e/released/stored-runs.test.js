// The released build stores a run, and today's build opens, verifies, reports and finishes it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, test } from 'node:test';
import { binOf, consumerOf } from './support/consumer.js';
import { hostOnGithub } from './support/forge.js';
import { RELEASED, TODAY } from './support/release.js';
import { checkpoint, commitFiles, contents, git } from './support/stage.js';
import { jsonLines, newStage, node } from './support/stage.js';
import { CASES } from './support/stories.js';

const released = consumerOf(RELEASED);
const today = consumerOf(TODAY);

describe('stored by the release', { concurrency: Math.min(os.availableParallelism(), 4) }, () => {
  const chosen = CASES.filter(({ name }) => new RegExp(process.env.CASES ?? '').test(name));
  assert.notEqual(chosen.length, 0, 'CASES matches no case.');
  for (const each of chosen) test(each.name, () => storeAndFinish(each));
});

async function storeAndFinish({ story, through, stop, manual, habit, stored = story.ending }) {
  const stage = stageFor(story, manual);
  const forge = story.forge && (await hostOnGithub(stage));
  const { reference = 'stored' } = story;
  const journal = path.join(stage.cwd, story.runDir, 'journal.jsonl');
  const sit = (build, sitting) =>
    sitWith(build, stage, { story, through, manual, reference, journal, ...sitting });
  const calls = () => jsonLines(fs.readFileSync(path.join(stage.dir, 'calls.jsonl'), 'utf8'));

  assert.equal(await sit(released, { step: 'start', stop, habit }), stored);
  const before = await sit(released, { step: 'inspect' });
  assert.deepEqual(before.violations, [], 'The release must find its own run sound.');
  assert.equal(before.finished, stored === story.ending);
  const paid = calls();
  const accepted = acceptedTurns(journal, paid);
  const record = contents(stage);
  const history = fs.readFileSync(journal, 'utf8');

  assert.deepEqual(await sit(today, { step: 'inspect' }), before);
  if (story.protocol !== 'jury') await verifyAndReport(stage, story, reference, before.outcome);
  assert.deepEqual(contents(stage), record, 'Reading a run must not change it.');
  assert.deepEqual(calls(), paid);

  // The same call goes on with a run, as does the same command with `--run-dir`.
  const repeats = !forge && (through === 'library' || story.protocol !== 'parley');
  const restore = repeats && checkpoint(stage);
  for (const again of repeats ? [false, true] : [false]) {
    if (again) restore();
    const { gate, answer } = stop ?? {};
    const after = await sit(today, { step: 'finish', again, stop: { gate, answer } });
    const asked = calls().slice(paid.length);

    // By place too, since a turn that got a new id is paid for twice all the same.
    const wasAccepted = (call) =>
      accepted.some(({ id, place }) => id === call.id || place === call.place);
    assert.deepEqual(asked.filter(wasAccepted), [], 'No accepted turn may be asked again.');
    const ids = asked.map(({ id }) => id);
    assert.deepEqual(ids, [...new Set(ids)], 'No reply of a released agent may be sent back.');
    assert.deepEqual(
      before.owed.filter((id) => !ids.includes(id)),
      [],
      'Each owed turn must be asked under its id.',
    );
    assert.equal(after.ending, story.ending);
    assert.equal(after.finished, true);
    assert.deepEqual(after.violations, []);
    assert.equal(after.calls, before.calls + asked.length);
    assert.ok(fs.readFileSync(journal, 'utf8').startsWith(history), 'A journal only grows.');
    if (before.finished) assert.deepEqual([asked, contents(stage)], [[], record]);
    else assert.notEqual(asked.length, 0);
  }

  if (forge) assert.equal(forge.pulls.at(-1).state, 'merged');
  else if (story.protocol === 'parley') git(stage, 'show', 'feature/stored:scripted-change.txt');
  if (story.protocol === 'decide') await plenum(stage, 'verify', 'decision.md');
}

function stageFor(story, manual) {
  const stage = newStage();
  git(stage, 'init', '--quiet', '--template=', '--initial-branch=main');
  const deck = { 'parley-deck/COOPERATION.md': '# Rules\n\n**Transport:** `github-pr`\n' };
  commitFiles(stage, {
    'README.md': '# A project\n',
    'options.md': story.text,
    ...(story.forge && deck),
  });
  if (story.branch) {
    git(stage, 'switch', '--quiet', '--create', story.branch);
    commitFiles(stage, { 'earlier.txt': 'Work that main lacks.\n' });
  }
  const roster = `[agents.scripted]
command = ${JSON.stringify(process.execPath)}
headless_args = [${JSON.stringify(path.join(released, 'agent.js'))}]
[agents.person]
launch_mode = "manual"
`;
  const member = (id) => `[roster.${id}]\nadapter = "${id === manual ? 'person' : 'scripted'}"\n`;
  const config = path.join(stage.env.PARLEY_HOME, 'agents.toml');
  fs.writeFileSync(config, roster + story.agents.map(member).join(''));
  return stage;
}

/** Runs `program/main.js` with one of the two builds. */
async function sitWith(build, stage, sitting) {
  const orders = JSON.stringify({ ...sitting, bin: binOf(build) });
  fs.writeFileSync(path.join(stage.dir, 'sitting.json'), orders);
  const { code, signal, stdout, stderr } = await node(stage, path.join(build, 'main.js'));
  if (signal === 'SIGKILL') return 'killed';
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

/** The calls that the released journal accepted. Each must be one that an agent noted. */
function acceptedTurns(journal, calls) {
  const facts = jsonLines(fs.readFileSync(journal, 'utf8'));
  const tasks = facts.filter(({ type }) => type === 'turn.accepted').map(({ task }) => task);
  assert.notEqual(tasks.length, 0);
  return tasks.map((task) => calls.find(({ id }) => id === task) ?? assert.fail(task));
}

async function verifyAndReport(stage, story, reference, outcome) {
  const { ok, results } = JSON.parse(await plenum(stage, 'verify', reference, '--json'));
  assert.deepEqual([ok, results[0].outcome, results[0].violations], [true, outcome, []]);
  const page = await plenum(stage, 'report', reference, '--output', '-');
  assert.match(page, /^<!doctype html>/i);
  assert.match(page, story.protocol === 'parley' ? /Add a greeting/ : /A scripted/);
}

async function plenum(stage, ...args) {
  const { code, stdout, stderr } = await node(stage, binOf(today), ...args);
  assert.equal(code, 0, `plenum ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}
