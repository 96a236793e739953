import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, it } from '@jest/globals';
import { parleyReply } from '@plenum/adapters/testing';
import { host } from '../../packages/adapters/test/support/forge/hosted.js';
import { folderAt } from '../../packages/adapters/test/support/repository.js';
import { scratchProject } from '../../packages/cli/test/support/project.js';

/** A scripted agent. It gets its replies from the test, and stops if it is handed a forge token. */
const agentOn = (port: number): string => `
  if (JSON.stringify(process.env).includes('token-of-')) process.exit(9);
  if (turn.kind === 'implement') fs.writeFileSync('retry.js', 'scripted');
  fetch('http://127.0.0.1:${port}', { method: 'POST', body: JSON.stringify(turn) })
    .then((response) => response.text())
    .then((reply) => (turn.kind.endsWith('signoff') ? fs.appendFileSync : fs.writeFileSync)(turn.output, reply));`;

it('from init to merge at the command line: --yes never merges, and approve does', async () => {
  const project = scratchProject({ files: { 'README.md': 'A project.\n' } });
  const replies = createServer(async (request, response) =>
    response.end(parleyReply(JSON.parse(await text(request)))),
  );
  await new Promise<void>((resolve) => replies.listen(0, '127.0.0.1', resolve).unref());
  const agent = agentOn((replies.address() as AddressInfo).port);
  project.agents({ a: agent, b: agent });
  const roster = '../home/.parley/agents.toml';
  project.write(roster, `${project.read(roster)}host_handle = "b-bot"\n`);

  const plenum = (env: Record<string, string>, ...args: string[]) =>
    project.start(args, { env }).done;
  const run = ['run', 'Add retries', '--slug', 'retry', '--track', 'fast', '--yes'];
  expect(await plenum({}, ...run, '--merge')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('local-dir'),
  });
  expect((await plenum({}, 'init', '--transport', 'github-pr')).code).toBe(0);
  project.git('add', '--all');
  project.git('commit', '-qm', 'Add the deck');
  project.git('branch', 'next');
  const { forge, url, variables } = await host('github', folderAt(project.root, project.env));
  project.git('clone', '-q', url, '../older');

  expect(await plenum(variables, ...run, '--base', 'next')).toMatchObject({ code: 3 });
  expect(forge.pulls).toMatchObject(
    Array(2).fill({ state: 'open', base: 'next', assignees: ['b-bot'] }),
  );
  expect((await plenum({}, 'status', '--json')).json()).toMatchObject({
    transport: 'github-pr',
    ideas: [{ phase: 'complete', waitingFor: 'approval' }],
  });
  expect((await plenum({}, 'resume', 'retry')).stdout).toContain('Merge "[retry] implementation"');

  const inOlder = (...args: string[]) => plenum(variables, ...args, '--dir', '../older');
  expect((await inOlder('status')).stdout).toContain('git fetch');
  expect((await inOlder('status', 'retry')).stderr).toContain('git fetch');
  expect((await inOlder('resume', 'no such:idea')).stderr).toContain('No idea or run');
  forge.addPost(forge.pull(2), { author: 'colleague', body: 'approve', state: 'note', inline: [] });
  expect(await inOlder('resume', 'retry')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('No turn is left to read the comment by colleague'),
  });

  // The merge gate shows the change, with commands that work in either clone.
  for (const dir of ['.', '../older']) {
    const { sections } = (await plenum({}, 'status', 'retry', '--json', '--dir', dir)).json()
      .ideas[0].overview;
    expect(sections[0].lines).toEqual(['1 file, +1 -0', 'retry.js  +1 -0']);
    expect(sections.at(-1).title).toMatch(/^Findings/);
    for (const { command } of sections.filter((it: { command?: string }) => it.command))
      expect(project.git('-C', dir, ...command.split(' ').slice(1))).not.toBe('');
  }

  forge.settings.mergeCommits = false;
  const refused = await plenum(variables, 'approve', 'retry');
  expect(refused.code).toBe(3);
  expect(refused.stdout + refused.stderr).toContain('Merge commits are not allowed');
  expect((await plenum(variables, 'resume', 'retry')).code).toBe(3);
  forge.settings.mergeCommits = true;
  expect(await plenum(variables, 'resume', 'retry')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('pull/2'),
  });
  expect(forge.bare.git('show', 'next:retry.js')).toBe('scripted');
  expect((await plenum({}, 'verify', 'retry')).code).toBe(0);
});
