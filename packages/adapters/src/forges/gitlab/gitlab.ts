import type { ForgeKind } from '../client.js';

export const gitlab: ForgeKind<'gitlab-mr'> = {
  name: 'GitLab',
  transport: 'gitlab-mr',
  noun: 'merge request',
  verdicts: { reserve: 'approve and open a thread', block: 'open a thread and do not approve' },
  publicHost: /^gitlab\.com$/,
  siteVariables: ['GITLAB_HOST', 'GITLAB_URI', 'GL_HOST', 'CI_SERVER_URL'],
  hasSubgroups: true,
  blobPath: '-/blob',
  pullPath: '-/merge_requests',
  pullRefs: 'merge-requests',
  tokenAdvice: 'Set GITLAB_TOKEN (with GITLAB_HOST for your own server), or run `glab auth login`.',
  // All hosts share these variables. If the user names another host, the token is not for
  // gitlab.com.
  tokenVariables: ({ isPublic, isNamed, namesAny }) =>
    isNamed || (isPublic && !namesAny) ? ['GITLAB_TOKEN', 'GITLAB_ACCESS_TOKEN', 'GL_TOKEN'] : [],
  secrets: /^(?:PLENUM_)?(?:GL|GLAB|GITLAB)_(?:\w+_)?(?:TOKEN|PAT)(?:_|$)|^CI_JOB_TOKEN$/,
  tokenCommand: (host) => ({ command: 'glab', args: ['config', 'get', 'token', '--host', host] }),
  refreshCommand: (host) => ({
    command: 'glab',
    args: ['auth', 'git-credential', 'get'],
    input: `protocol=https\nhost=${host}\n\n`,
  }),
  client: async (options) => (await import('./gitlab-client.js')).gitlabClient(options),
  comments: async (options, number) =>
    (await import('./gitlab-comments.js')).gitlabComments(options, number),
};
