import path from 'node:path';
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { participant } from '../../packages/cli/test/parley/agent.js';
import { scratchProject } from '../../packages/cli/test/support/project.js';

const PLAN = '# Tidy up\r\n\r\n- [ ] TODO: rename “one”.\r\n';

test("the user's plan, from a file or a pipe, is signed, approved with a note and built", async () => {
  const project = scratchProject({ files: { 'app.js': 'one\n' } });
  const { plenum, read, git, tmp, home } = project;
  project.agents({ a: participant(), b: participant() });
  const file = path.join(tmp, 'plan.md');
  fs.writeFileSync(file, `\uFEFF${PLAN}`, 'utf16le');

  for (const [args, stdin, cause] of [
    [['--plan=absent.md'], '', 'does not exist'],
    [['--plan=-'], ' \n', 'is empty'],
    [['--plan=-'], 'x'.repeat(2 ** 20 + 1), 'larger than 1 MiB'],
    [['--plan=-'], 'Rename it.', 'no title'],
    [['-', '--plan=-'], PLAN, 'cannot both'],
  ] as const) {
    const refused = await plenum(['run', ...args, '--yes'], { stdin });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  }
  const planned = await plenum(['run', '--plan', file, '--dry-run', '--json']);
  expect(planned.json()).toMatchObject({ slug: 'tidy-up', least_calls: 6 });
  expect(fs.existsSync(path.join(home, 'calls'))).toBe(false);

  const design = ['--no-ping', '--until=final', '--yes'];
  expect((await plenum(['run', '--plan', file, ...design])).code).toBe(0);
  expect(read('parley-deck/ideas/tidy-up/FINAL.md')).toContain('> - [ ] TODO: rename “one”.\n');
  expect(git('log', '--format=%s')).toContain('[plenum] tidy-up: FINAL.md + close idea');
  expect((await plenum(['resume', 'tidy-up', '--until=complete'])).code).toBe(3);
  expect((await plenum(['approve', 'tidy-up', '--note', 'Call it two.'])).code).toBe(0);
  expect((await plenum(['resume', 'tidy-up'])).code).toBe(0);
  expect(read('parley-deck/ideas/tidy-up/review/round-01/b.md')).not.toBe('');
  expect(read('parley-deck/ideas/tidy-up/IMPLEMENTATION.md')).toContain('> Call it two.');
  expect((await plenum(['status', 'tidy-up'])).stdout).toMatch(/Plan: +your own/);
  expect((await plenum(['verify', 'tidy-up'])).code).toBe(0);
  await plenum(['report', 'tidy-up', '--output', path.join(tmp, 'report.html')]);
  expect(read(path.join(tmp, 'report.html'))).toContain('The user wrote the plan.');

  const outside = ['--plan=-', '--from=tidy-up', '--agents=manual,manual', ...design];
  expect((await plenum(['run', 'Go on', ...outside], { stdin: 'Rename more.' })).code).toBe(3);
  const { turns } = (await plenum(['next', 'go', '--json'])).json();
  expect(turns).toHaveLength(2);
  for (const { id, agent, prompt, data } of turns) {
    expect(prompt).toMatch(/^(?=[^]*rename “one”)(?=[^]*> Rename more\.)/);
    const stdin = `### Signoff: ${agent} — ${data.date}\nStatus: ✅ ACCEPT\n`;
    expect((await plenum(['submit', '--turn', id, '-'], { stdin })).code).toBe(0);
  }
  expect((await plenum(['status', 'go', '--json'])).json().ideas).toMatchObject([
    { phase: 'final', userPlan: 'final' },
  ]);
});
