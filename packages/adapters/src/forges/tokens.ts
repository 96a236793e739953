import { runProcess, type Env } from '../system/process.js';
import { namedSites, parseAddress, URL_VARIABLE, type Address } from './address.js';
import type { ForgeKind } from './client.js';
import { withoutForgeTokens } from './index.js';

export interface Tokens {
  shared: string;
  /** An agent's own token, which lets it approve under its own account. */
  of(agent: string): string | undefined;
  /** Asks the forge's CLI again, if `shared` came from it. */
  renew?(): Promise<string | undefined>;
}

const CLI_TIMEOUT_MS = 10_000;

/**
 * Finds the tokens meant for this host. Being a git remote is not enough for a host to be sent one.
 */
export async function findTokens(
  kind: ForgeKind,
  address: Address,
  env: Env,
): Promise<Tokens | undefined> {
  const server = serverOf(kind, address, env);
  const names = kind.tokenVariables(server);
  const given = names.map((name) => env[name]?.trim()).find(Boolean);
  const shared = given ?? (await askCli(kind, address, env));
  if (shared === undefined) return undefined;
  const variableOf = (agent: string): string =>
    `PLENUM_${kind.name}_TOKEN_${agent.replace(/[^a-z\d]/gi, '_')}`.toUpperCase();
  // All hosts share an agent's variable. If the user names another host, the token is not for this
  // one.
  const isForAgents = server.isNamed || (names.length > 0 && !server.namesAny);
  return {
    shared,
    renew: given === undefined ? () => askCli(kind, address, env) : undefined,
    of: (agent) => (isForAgents && env[variableOf(agent)]?.trim()) || undefined,
  };
}

function serverOf(kind: ForgeKind, { host }: Address, env: Env) {
  const sites = namedSites(kind, env);
  const page = parseAddress(kind, env[URL_VARIABLE] ?? '', env);
  const isNamed = [page, ...sites].some((site) => site?.host === host);
  const isPublic = kind.publicHost.test(host);
  return { host, isPublic, isNamed, namesAny: sites.length > 0 };
}

/**
 * The token that the forge's CLI has stored for this host. Token variables are hidden from the CLI,
 * which would return them for any host.
 */
async function askCli(kind: ForgeKind, { host, site }: Address, env: Env) {
  if (!kind.tokenCommand || !site.startsWith('https:')) return undefined;
  const how = {
    env: { ...withoutForgeTokens(env), OAUTH_TOKEN: undefined },
    timeoutMs: CLI_TIMEOUT_MS,
  };
  if (kind.refreshCommand) await runProcess({ ...kind.refreshCommand(host), ...how });
  const { exitCode, stdout } = await runProcess({ ...kind.tokenCommand(host), ...how });
  return exitCode === 0 ? /^\S+$/.exec(stdout.trim())?.[0] : undefined;
}
