import { setTimeout as sleep } from 'node:timers/promises';
import { giteaTransport } from '@plenum/adapters';
import {
  scratchRepository,
  type Files,
} from '../../../packages/adapters/test/support/repository.js';
import { as, loginOf, server, type Account } from './server.js';

let projects = 0;

/** A private repository of `owner`, and a checkout of it. `visitor` may only read, and the rest write. */
export async function giteaProject(files?: Files, user: Account = 'owner') {
  const name = `app-${++projects}`;
  const page = `${server.site}/owner/${name}`;
  const by = (account: Account) => (method: string, path: string, body?: object) =>
    as(account)(method, `/repos/owner/${name}${path}`, body);
  const api = by('owner');
  await as('owner')('POST', '/user/repos', { name, private: true, default_branch: 'main' });
  for (const [account, permission] of Object.entries({
    maria: 'write',
    'b-bot': 'write',
    visitor: 'read',
  }))
    await api('PUT', `/collaborators/${account}`, { permission });

  const project = scratchRepository(files);
  project.git('config', '--global', 'http.extraHeader', `Authorization: ${loginOf(user)}`);
  project.git('remote', 'add', 'origin', `${page}.git`);
  project.git('push', '-q', 'origin', 'main');
  // Gitea takes a push in the background, and an empty repository has no pull requests.
  while ((await api('GET', '')).empty) await sleep(50);
  Object.assign(project.env, { GITEA_INSTANCE_URL: server.site, GITEA_TOKEN: server.tokens[user] });

  /** Every review on a pull request, without the requests for one. */
  async function reviews(number: number) {
    const all = [];
    for (let at = 1; ; at++) {
      const some = await api('GET', `/pulls/${number}/reviews?page=${at}`);
      if (some.length === 0) return all.filter(({ state }) => state !== 'REQUEST_REVIEW');
      for (const review of some) {
        const inline = await api('GET', `/pulls/${number}/reviews/${review.id}/comments`);
        all.push({ ...review, inline });
      }
    }
  }

  return { project, page, api, by, reviews, connect: () => giteaTransport(project) };
}
