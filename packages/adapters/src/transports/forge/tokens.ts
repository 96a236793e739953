import { agentEnvironment } from '../../launchers/command/environment.js';
import { runProcess, type Env } from '../../system/process.js';
import { isPublic, namedSites, URL_VARIABLE, type Address, type ForgeKind } from './address.js';

export interface Tokens {
  shared: string;
  /** An agent's own token, which lets it approve under its own account. */
  of(agent: string): string | undefined;
}

const CLI_TIMEOUT_MS = 10_000;

export const TOKEN_ADVICE = {
  github: 'Set GITHUB_TOKEN (with GH_HOST for an Enterprise server), or run `gh auth login`.',
  gitlab: 'Set GITLAB_TOKEN (with GITLAB_HOST for your own server), or run `glab auth login`.',
};

/** A token goes only to the host that it is meant for: a remote alone never attracts one. */
export async function findTokens(
  kind: ForgeKind,
  address: Address,
  env: Env,
): Promise<Tokens | undefined> {
  const names = variablesFor(kind, address, env);
  const shared =
    names.map((name) => env[name]?.trim()).find(Boolean) ?? (await askCli(kind, address, env));
  if (shared === undefined) return undefined;
  const variableOf = (agent: string): string =>
    `PLENUM_${kind}_TOKEN_${agent.replace(/[^a-z\d]/gi, '_')}`.toUpperCase();
  return {
    shared,
    of: (agent) => (names.length > 0 && env[variableOf(agent)]?.trim()) || undefined,
  };
}

function variablesFor(kind: ForgeKind, { host }: Address, env: Env): string[] {
  const sites = namedSites(kind, env);
  const isNamed = Boolean(env[URL_VARIABLE]) || sites.some((site) => site.host === host);
  if (kind === 'gitlab') {
    // GitLab has one variable for every host, so naming another host claims it.
    const isMeant = isNamed || (sites.length === 0 && isPublic(kind, host));
    return isMeant ? ['GITLAB_TOKEN', 'GITLAB_ACCESS_TOKEN', 'GL_TOKEN'] : [];
  }
  const usual = ['GH_TOKEN', 'GITHUB_TOKEN'];
  if (isPublic(kind, host)) return usual;
  return isNamed ? ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN', ...usual] : [];
}

/** The stored login for this host. Given the variables, either CLI would answer for any host. */
async function askCli(kind: ForgeKind, { host, site }: Address, env: Env) {
  if (!site.startsWith('https:')) return undefined;
  const { exitCode, stdout } = await runProcess({
    ...(kind === 'github'
      ? { command: 'gh', args: ['auth', 'token', '--hostname', host] }
      : { command: 'glab', args: ['config', 'get', 'token', '--host', host] }),
    env: { ...agentEnvironment(env), OAUTH_TOKEN: undefined },
    timeoutMs: CLI_TIMEOUT_MS,
  });
  return exitCode === 0 ? /^\S+$/.exec(stdout.trim())?.[0] : undefined;
}
