import type { ForgeKind } from '../client.js';

const CODEBERG = 'codeberg.org';

/** Forgejo is a fork of Gitea with the same API, and Codeberg runs Forgejo. */
export const gitea: ForgeKind<'gitea-pr'> = {
  name: 'Gitea',
  transport: 'gitea-pr',
  noun: 'pull request',
  verdicts: { reserve: 'approve, quoting the reservation', block: 'request changes' },
  publicHost: /^(?:codeberg\.org|gitea\.com)$/,
  siteVariables: ['GITEA_INSTANCE_URL', 'FORGEJO_SERVER_URL'],
  hasSubgroups: false,
  blobPath: 'src/commit',
  pullPath: 'pulls',
  pullRefs: 'pull',
  tokenAdvice: 'Set GITEA_TOKEN and GITEA_INSTANCE_URL (also for Forgejo), or CODEBERG_TOKEN.',
  // These tokens are usually for a private server, so even gitea.com gets one only if the user
  // names it.
  tokenVariables: ({ host, isNamed }) => [
    ...(host === CODEBERG ? ['CODEBERG_TOKEN'] : []),
    ...(isNamed ? ['GITEA_TOKEN', 'FORGEJO_TOKEN'] : []),
  ],
  secrets: /^(?:PLENUM_)?(?:GITEA|FORGEJO|CODEBERG)_(?:\w+_)?(?:TOKEN|PAT)(?:_|$)/,
  runsAt: async (...server) => (await import('./gitea-api.js')).answersAsGitea(...server),
  client: async (options) => (await import('./gitea-client.js')).giteaClient(options),
  comments: async (options, number) =>
    (await import('./gitea-comments.js')).giteaComments(options, number),
};
