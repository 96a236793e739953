// New runs of the installed build, in which every agent and port is the release's.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import * as today from 'plenum';
import * as todaysAdapters from 'plenum/adapters';
import * as adapters from 'released/adapters';
import * as testing from 'released/testing';

const cwd = process.cwd();
const { env } = process;
const both = (make, script) => ['a', 'b'].map((id) => make(id, script));
const onEvent = (event) => assert.notEqual(event.event, 'turn_failed', event.message);
const controls = () => ({ journal: testing.memoryJournal(), onEvent });

const objection = ({ kind, round }) =>
  kind === 'vote' && round === 2 ? { objection: 'Too soon.' } : {};
const agents = both(testing.scriptedSeat, objection);
const meeting = await today.council({ ...controls(), topic: 'Greet?', agents });
assert.equal(meeting.status, 'consensus');

for (const iteration of ['parallel_synthesized', 'parallel_revision', 'alternating']) {
  const peers = both(testing.scriptedPeer);
  const decision = await today.decide({ ...controls(), options: 'Hello or hi?', peers, iteration });
  assert.equal(decision.status, 'converged');
}

fs.writeFileSync('README.md', '# A project\n');
for (const command of ['init --initial-branch=main', 'add --all', 'commit --message=Start']) {
  execFileSync('git', command.split(' '));
}
const finding = ({ turn }) =>
  turn.kind === 'review' && turn.round === 1 ? { findings: ['[MAJOR] A scripted fault'] } : {};
const idea = {
  task: 'Add a greeting',
  participants: both(testing.scriptedParticipant, finding),
  checks: 'test -s README.md',
  onQuestion: ({ kind }) => (kind === 'gate' ? { choice: 'approve' } : undefined),
  onEvent,
};
const runDir = `${cwd}/.plenum/ideas/on-disk`;
const onDisk = await today.parley({
  ...idea,
  cwd,
  slug: 'on-disk',
  track: 'deliberation',
  journal: adapters.fileJournal(runDir),
  transport: adapters.localDirTransport({ root: cwd, env }),
  codebase: adapters.gitCodebase({ root: cwd, env }),
  workspace: adapters.projectWorkspace({ root: cwd, env, runDir }),
});
assert.equal(onDisk.status, 'complete', onDisk.pause?.message);

const inMemory = await today.parley({
  ...idea,
  ...controls(),
  until: 'final',
  transport: testing.memoryTransport(),
  codebase: testing.memoryCodebase(),
  participants: ['a', 'b'].map((id) =>
    adapters.functionAgent(id, (turn) => testing.parleyReply(turn)),
  ),
});
assert.equal(inMemory.status, 'final', inMemory.pause?.message);

const journals = testing.journalContract(() => {
  const dir = fs.mkdtempSync(`${process.env.TMPDIR}/journal-`);
  return () => todaysAdapters.fileJournal(dir);
});
for (const { run } of journals) await run();
