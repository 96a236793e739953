import { expect, it } from '@jest/globals';
import { review, type ReviewOptions } from '@plenum/adapters/library';
import { scriptedReviewer } from '@plenum/adapters/testing';
import { newRunDir } from '../review/support.js';
import { giteaProject } from './support/project.js';
import { as, server } from './support/server.js';

type Script = ReturnType<NonNullable<Parameters<typeof scriptedReviewer>[1]>>;

const ADDED = { title: 'Divides by zero', file: 'app.js', line: 2, body: 'Ask @maria. Closes #1.' };
const REMOVED = { title: 'Loses the guard', file: 'guard.js', line: 2, body: 'Nothing checks.' };

it('reviews a request from a fork, and a review that is posted twice stands once', async () => {
  const files = { 'app.js': 'start();\nstop();\n', 'guard.js': 'one();\nguard();\n' };
  const { project, page, api, by, reviews } = await giteaProject(files);
  const fork = await by('visitor')('POST', '/forks', {});
  project.git('clone', '-q', fork.clone_url, '../fork');
  const theirs = project.at('../fork');
  theirs.remove('guard.js');
  theirs.commit({ 'app.js': 'start();\ndivide(0);\nstop();\n' });
  theirs.git('push', '-q');
  await by('visitor')('POST', '/pulls', { head: 'visitor:main', base: 'main', title: 'Work' });

  /** Two scripted reviewers. `a` raises the findings, and both give the verdicts. */
  function run(script: Script, options: Partial<ReviewOptions> = {}) {
    const agents = [
      scriptedReviewer('a', () => script),
      scriptedReviewer('b', () => ({ verdicts: script?.verdicts })),
    ];
    const place = { cwd: project.root, env: project.env, runDir: newRunDir(project) };
    return review({ ...place, agents, pr: 1, post: true, ...options });
  }
  const onShow = async () => ({
    comments: await api('GET', '/issues/1/comments'),
    // Each finding is a review of its own, and their order differs from run to run.
    inline: (await reviews(1))
      .flatMap(({ inline }) => inline)
      .sort((a, b) => a.path.localeCompare(b.path)),
  });

  // Nothing names the server here, and its refs are like GitHub's.
  await expect(run({}, { env: { ...project.env, GITEA_INSTANCE_URL: '' } })).rejects.toMatchObject({
    code: 'NO_TOKEN',
    next: expect.stringContaining('GITEA_INSTANCE_URL'),
  });

  // As in a job of Gitea Actions, which sets GitHub's variables.
  const env = { ...project.env, GITHUB_SERVER_URL: server.site, GITHUB_TOKEN: 'dummy' };
  expect(await run({ findings: [ADDED, REMOVED] }, { env })).toMatchObject({
    files: ['app.js', 'guard.js'],
  });
  const first = await onShow();
  expect(first).toMatchObject({
    comments: [{ body: expect.stringContaining(ADDED.title) }],
    inline: [
      { path: 'app.js', position: 2, diff_hunk: expect.stringContaining('+divide(0);') },
      { path: 'guard.js', original_position: 2, diff_hunk: expect.stringContaining('-guard();') },
    ],
  });
  await run({ findings: [ADDED, REMOVED] }, { pr: `${page}/pulls/1/files` });
  expect(await onShow()).toEqual(first);
  expect(await as('maria')('GET', '/notifications')).toEqual([]);
});
