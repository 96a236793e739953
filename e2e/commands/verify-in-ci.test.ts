import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { parley } from 'plenum';
import { functionAgent } from 'plenum/adapters';
import { parleyReply } from 'plenum/testing';
import { BIN, scratchProject } from '../../packages/cli/test/support/project.js';

test("the CI job's last step passes a signed design, and fails one that was edited since", async () => {
  const job = fs.readFileSync(
    new URL('../../examples/verify-in-ci/verify.yml', import.meta.url),
    'utf8',
  );
  const step = job.split('run: ').at(-1) ?? '';
  const { root: cwd, env, ...project } = scratchProject();
  project.program('plenum', `import(${JSON.stringify(BIN)});`);
  const participants = ['a', 'b'].map((id) => functionAgent(id, (turn) => parleyReply(turn)));
  await parley({ cwd, env, task: 'Greet', participants, until: 'final' });
  // CI has a fresh clone, and so no journal.
  fs.rmSync(`${cwd}/.plenum`, { recursive: true });
  const runStep = () => spawnSync('sh', ['-c', step], { cwd, env, encoding: 'utf8' });

  expect(runStep()).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('greet: verified'),
  });

  const signed = 'parley-deck/ideas/greet/consensus.md';
  project.write(signed, project.read(signed).replace(/^## .*\n/m, '$&\nAlso drop the database.\n'));
  expect(runStep()).toMatchObject({ status: 1, stdout: expect.stringContaining('violation') });
});
