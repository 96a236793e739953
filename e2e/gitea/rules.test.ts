import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from '@jest/globals';
import { giteaTransport } from '@plenum/adapters';
import { instantClock } from '../../packages/adapters/test/support/forge/hosted.js';
import {
  design,
  kickOff,
  PROMPT,
  remark,
  SLUG,
} from '../../packages/adapters/test/support/forge/views.js';
import { giteaProject } from './support/project.js';
import { as, loginOf, server } from './support/server.js';

it('mirrors with the token of a plain member, beside what people do', async () => {
  const { project, page, api, by, reviews, connect } = await giteaProject(undefined, 'maria');
  project.env.PLENUM_GITEA_TOKEN_B = server.tokens['b-bot'];
  const { mirror, comments, merge } = await kickOff(connect());
  const block = remark('k1', 'b', 'block');
  const handles = { a: 'nobody' };
  expect((await mirror({ ...design({ remarks: [block] }), handles })).warnings).toEqual([
    expect.stringContaining('would not add nobody'),
  ]);
  expect(await api('GET', '/pulls/1')).toMatchObject({ title: 'WIP: [retry] design', draft: true });

  const onLine = (body: string) => [{ path: `parley-deck/${PROMPT}`, new_position: 1, body }];
  await by('maria')('POST', '/pulls/1/reviews', { body: 'Draft.', comments: onLine('Unsent.') });
  await api('POST', '/pulls/1/reviews', { event: 'COMMENT', comments: onLine('How many?') });
  await by('visitor')('POST', '/issues/1/comments', { body: 'None.' });
  const remarks = [{ ...block, stands: false }, remark('k2', 'a', 'accept')];
  const agreed = design({ state: 'agreed', remarks });
  expect((await mirror(agreed)).warnings).toEqual([]);
  // The draft of the token's owner stays one, and only an admin could dismiss the block.
  expect(await reviews(1)).toMatchObject([
    { state: 'REQUEST_CHANGES', dismissed: false },
    { state: 'PENDING', inline: [{ body: 'Unsent.' }] },
    { state: 'COMMENT', user: { login: 'owner' } },
  ]);
  expect(await comments!(agreed, () => false)).toMatchObject({
    comments: [{ author: 'owner', text: 'How many?', place: { line: 1 } }],
    warnings: [expect.stringMatching(/visitor.*takes write access/)],
  });

  await api('PATCH', '', {
    has_pull_requests: true,
    allow_merge_commits: false,
    default_merge_style: 'squash',
  });
  expect(await connect().forge!.preflight('other')).toContainEqual(
    expect.stringContaining('Merge commits are disabled'),
  );
  expect(await merge(agreed, 'design')).toMatchObject({
    reason: expect.stringMatching(/merge style/),
  });

  // A new runner finds the request under another target, and posts nothing twice.
  await api('POST', '/branches', { new_branch_name: 'other' });
  await api('PATCH', '/pulls/1', { base: 'other' });
  const later = giteaTransport({ ...project, clock: instantClock() });
  await later.open(SLUG);
  expect(await later.forge!.merge(agreed, 'design')).toMatchObject({
    reason: expect.stringContaining(`${page}/pulls/1 now targets other`),
  });
  expect(await api('GET', '/issues/1/comments')).toMatchObject([
    { body: 'None.' },
    { body: expect.stringContaining('a: accept') },
  ]);
});

it('renews no approval that a person dismissed', async () => {
  const { project, api, reviews, connect } = await giteaProject();
  project.env.PLENUM_GITEA_TOKEN_B = server.tokens['b-bot'];
  const agreed = design({ state: 'agreed', remarks: [remark('k', 'b', 'accept')] });
  await (await kickOff(connect())).mirror(agreed);
  const [{ id }] = await reviews(1);
  await api('POST', `/pulls/1/reviews/${id}/dismissals`, { message: '' });
  expect((await connect().forge!.mirror(agreed)).warnings).toEqual([]);
  expect(await reviews(1)).toMatchObject([{ state: 'APPROVED', dismissed: true }]);
});

it('takes no one in an organization for a writer, unless Gitea shows that they are', async () => {
  const { project, api, connect } = await giteaProject(undefined, 'maria');
  const owner = as('owner');
  await owner('POST', '/orgs', { username: 'team' });
  // The remote keeps the repository's old address.
  const { full_name } = await api('POST', '/transfer', { new_owner: 'team' });
  const units = ['repo.code', 'repo.issues', 'repo.pulls'];
  const readers = { name: 'readers', permission: 'read', includes_all_repositories: true, units };
  await owner(
    'PUT',
    `/teams/${(await owner('POST', '/orgs/team/teams', readers)).id}/members/visitor`,
  );

  const { mirror, comments } = await kickOff(connect());
  expect((await mirror(design())).warnings).toEqual([]);
  const reviews = `/repos/${full_name}/pulls/1/reviews`;
  await as('visitor')('POST', reviews, { event: 'REQUEST_CHANGES', body: 'None.' });
  await owner('POST', reviews, { event: 'REQUEST_CHANGES', body: 'Three.' });
  expect(await comments!(design(), () => false)).toMatchObject({
    comments: [{ author: 'owner', text: 'Three.' }],
    warnings: [expect.stringMatching(/visitor.*only an admin's token can tell/)],
  });
  expect(project.git('remote', 'get-url', 'origin')).not.toContain(full_name);
});

it('sends the branch to a fork and the request to its parent, and notices the merge', async () => {
  const { project, api, by, connect } = await giteaProject();
  const fork = await by('visitor')('POST', '/forks', {});
  project.git('config', '--global', 'http.extraHeader', `Authorization: ${loginOf('visitor')}`);
  project.git('remote', 'set-url', 'origin', fork.clone_url);
  project.env.GITEA_TOKEN = server.tokens.visitor;
  const transport = connect();
  await transport.forge!.preflight(SLUG);
  const { mirror, merge } = await kickOff(transport);
  const agreed = design({ state: 'agreed', remarks: [remark('k', 'a', 'accept')] });
  expect((await mirror(agreed)).warnings).toEqual([]);
  expect(await merge(agreed, 'design')).toMatchObject({
    reason: expect.stringContaining('Only a maintainer'),
  });
  expect(await api('GET', '/pulls')).toMatchObject([
    { title: '[retry] design', head: { ref: 'idea/retry', repo: { id: fork.id } } },
  ]);

  while (!(await api('GET', '/pulls/1')).mergeable) await sleep(100);
  await api('POST', '/pulls/1/merge', { Do: 'merge' });
  expect(await merge(agreed, 'design')).toEqual({ status: 'merged' });
});
