import { expect, test } from '@jest/globals';
import { scratchProject } from '../../packages/cli/test/support/project.js';

const LIMITS = '--timeout 1m --max-calls 9 --max-cost 1 --max-wall-clock 1h';

test.each([
  [
    'run Tidy --slug r --participants manual,manual --observer manual --track standard --checks true --setup true --context a.md --until final --drafter manual --implementer manual --role manual=cost --deadline 2099-01-01 --require-model-diversity --branch-prefix f/ --no-verify',
    '--checks true --setup true --until final --no-verify',
  ],
  [
    'council Why? --agents manual,manual --facilitator manual --context a.md --no-research --output m.md --run-dir r --max-rounds 2 --stall-rounds 1',
    '--model manual-1=large',
  ],
  [
    'decide --options a.md --peers manual,manual --synthesizer manual --cold-start shared_input --agency minimal --max-rounds 2 --context a.md --research --output d.md --run-dir r --allow-root . --require-consensus',
    '--model manual-1=large',
  ],
])('the library knows every option of %s', async (start, changes) => {
  const { plenum } = scratchProject({ files: { 'a.md': '# A or B?\n' } });
  for (const line of [start, `resume r ${changes}`]) {
    const { stdout, stderr, events } = await plenum(`${line} ${LIMITS} --json`.split(' '));
    expect(events.at(-1)).toMatchObject({ event: 'run_paused', reason: 'outside' });
    expect(stdout + stderr).not.toContain('has no option');
  }
});
