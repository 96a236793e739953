import type { ForgeKind } from '../client.js';

const USUAL_TOKENS = ['GH_TOKEN', 'GITHUB_TOKEN'];

export const github: ForgeKind<'github-pr'> = {
  name: 'GitHub',
  transport: 'github-pr',
  noun: 'pull request',
  verdicts: { reserve: 'approve, quoting the reservation', block: 'request changes' },
  publicHost: /^github\.com$|\.ghe\.com$/,
  siteVariables: ['GH_HOST', 'GITHUB_SERVER_URL'],
  hasSubgroups: false,
  blobPath: 'blob',
  pullPath: 'pull',
  pullRefs: 'pull',
  tokenAdvice: 'Set GITHUB_TOKEN (with GH_HOST for an Enterprise server), or run `gh auth login`.',
  tokenVariables({ isPublic, isNamed }) {
    if (isPublic) return USUAL_TOKENS;
    return isNamed ? ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN', ...USUAL_TOKENS] : [];
  },
  secrets: /^(?:PLENUM_)?(?:GH|GITHUB)_(?:\w+_)?(?:TOKEN|PAT)(?:_|$)/,
  tokenCommand: (host) => ({ command: 'gh', args: ['auth', 'token', '--hostname', host] }),
  client: async (options) => (await import('./github-client.js')).githubClient(options),
  comments: async (options, number) =>
    (await import('./github-comments.js')).githubComments(options, number),
};
