import { UsageError } from '@plenum/core';
import type { Env, Git } from '../system/git.js';
import { realSshHost } from '../system/ssh.js';
import type { ForgeKind } from './client.js';
import { FORGES } from './index.js';

/** Where a repository is on the web. */
export interface Address {
  /** The forge's own address, with the path under which it is installed, if any. */
  site: string;
  /** With its port. */
  host: string;
  /** `owner/repo`, or a project with all its groups. */
  path: string;
}

/** Names the repository's web page, where the remote's address does not tell it. */
export const URL_VARIABLE = 'PLENUM_FORGE_URL';

export async function findAddress(
  kind: ForgeKind,
  git: Git,
  remote: string,
): Promise<Address | undefined> {
  const given = git.env[URL_VARIABLE];
  if (given) {
    const address = parseAddress(kind, given, git.env);
    if (address) return address;
    throw new UsageError('INVALID_FORGE_URL', `${URL_VARIABLE} does not name a repository.`, {
      next: 'Set it to the address of its page, such as https://example.com/owner/repo.',
    });
  }
  return remoteAddress(kind, git, remote);
}

/** What a remote's own address says. */
export async function remoteAddress(
  kind: ForgeKind,
  git: Git,
  remote: string,
): Promise<Address | undefined> {
  const read = async (query: string[]) =>
    parseAddress(kind, await withoutAlias(kind, git, (await git.find(query)) ?? ''), git.env);
  // `insteadOf` may turn a short name into an address, or an address into a mirror's.
  const address = await read(['config', `remote.${remote}.url`]);
  return address?.host.includes('.') ? address : read(['remote', 'get-url', remote]);
}

/**
 * The URL of another repository on a remote's server, in the remote's form so that the same
 * credentials work.
 */
export async function urlBeside(kind: ForgeKind, git: Git, remote: string, other: Address) {
  const written = (await git.find(['config', `remote.${remote}.url`])) ?? '';
  const own = await remoteAddress(kind, git, remote);
  const at = own?.host === other.host ? written.lastIndexOf(own.path) : -1;
  return `${at === -1 ? `${other.site}/` : written.slice(0, at)}${other.path}.git`;
}

/** Forges ignore letter case in logins and in the paths of repositories. */
export const isSameName = (one = '', other = ''): boolean =>
  one.toLowerCase() === other.toLowerCase();

/** Replaces an alias from the user's SSH settings with the server's real name. */
async function withoutAlias(kind: ForgeKind, git: Git, remoteUrl: string): Promise<string> {
  const url = toRemoteUrl(remoteUrl);
  const isKnown = (host: string): boolean =>
    publicForgeAt(canonical(host)) !== undefined ||
    namedSites(kind, git.env).some(({ hostname }) => hostname === host);
  if (!url?.protocol.includes('ssh') || isKnown(url.hostname)) return remoteUrl;
  const alias = url.hostname;
  const real = await realSshHost(git, alias, url.username);
  // SSH settings may also map a real name to an internal address with no web site. Keep the name
  // then.
  if (!real || !(isKnown(real) || !alias.includes('.') || alias.includes(real))) return remoteUrl;
  url.hostname = real;
  return url.href;
}

/** `undefined` for a path on disk, or for a repository that is plainly not on this kind of forge. */
export function parseAddress(kind: ForgeKind, remoteUrl: string, env: Env): Address | undefined {
  const url = toRemoteUrl(remoteUrl);
  if (!url?.hostname || url.protocol === 'file:') return undefined;
  const isWeb = url.protocol.startsWith('http');
  const hostname = canonical(url.hostname);
  const named = namedSites(kind, env).find((site) =>
    isWeb ? site.host === url.host : site.hostname === hostname,
  );
  const origin = new URL(isWeb ? url.origin : (named?.origin ?? `https://${hostname}`));
  origin.hostname = hostname;
  if (kind.publicHost.test(origin.host)) origin.protocol = 'https:';

  const base = named?.pathname.replace(/\/$/, '') ?? '';
  const whole = url.pathname.startsWith(`${base}/`)
    ? url.pathname.slice(base.length)
    : url.pathname;
  const path = whole.replace(/^\/+|(?:\.git)?\/*$/g, '');
  const depth = path.split('/').length;
  const fits = kind.hasSubgroups ? depth >= 2 : depth === 2;
  if (!fits || (publicForgeAt(origin.host) ?? kind) !== kind) return undefined;
  return { site: origin.origin + base, host: origin.host, path };
}

/** Drops `www.`, `ssh.` or `altssh.` from the name of a public forge. */
function canonical(hostname: string): string {
  const bare = hostname.toLowerCase().replace(/^(?:www|ssh|altssh)\.(?=[^.]+\.[^.]+$)/, '');
  return publicForgeAt(bare) ? bare : hostname.toLowerCase();
}

function toRemoteUrl(text: string): URL | undefined {
  return toUrl(text.replace(/^(?![a-z+]+:\/\/)([^/:]{2,}):\/?/i, 'ssh://$1/'));
}

function publicForgeAt(host: string): ForgeKind | undefined {
  return Object.values(FORGES).find(({ publicHost }) => publicHost.test(host));
}

/** The servers that the user has named in variables such as `GH_HOST`. */
export function namedSites(kind: ForgeKind, env: Env): URL[] {
  return kind.siteVariables.flatMap((name) => {
    const value = env[name];
    return (value && toUrl(value.includes('://') ? value : `https://${value}`)) || [];
  });
}

function toUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}
