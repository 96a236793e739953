import { UsageError } from '@plenum/core';
import type { Env, Git } from '../system/git.js';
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

export async function remoteName(git: Git): Promise<string | undefined> {
  const names = (await git.find(['remote']))?.split('\n') ?? [];
  return names.includes('origin') ? 'origin' : names[0];
}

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
  // `insteadOf` may turn a short name into an address, or an address into a mirror's.
  const written = (await git.find(['config', `remote.${remote}.url`])) ?? '';
  const address = parseAddress(kind, written, git.env);
  if (address?.host.includes('.')) return address;
  return parseAddress(kind, (await git.find(['remote', 'get-url', remote])) ?? '', git.env);
}

/** `undefined` for a path on disk, or for a repository that is plainly not on this kind of forge. */
export function parseAddress(kind: ForgeKind, remoteUrl: string, env: Env): Address | undefined {
  const url = toUrl(remoteUrl.replace(/^(?![a-z+]+:\/\/)([^/:]{2,}):\/?/i, 'ssh://$1/'));
  if (!url?.hostname || url.protocol === 'file:') return undefined;
  const isWeb = url.protocol.startsWith('http');
  const bare = url.hostname.toLowerCase().replace(/^(?:www|ssh|altssh)\.(?=[^.]+\.[^.]+$)/, '');
  const hostname = publicForgeAt(bare) ? bare : url.hostname.toLowerCase();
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

function publicForgeAt(host: string): ForgeKind | undefined {
  return Object.values(FORGES).find(({ publicHost }) => publicHost.test(host));
}

export function namedSites(kind: ForgeKind, env: Env): URL[] {
  return kind.siteVariables.flatMap((name) => {
    const value = env[name];
    return (value && toUrl(value.includes('://') ? value : `https://${value}`)) || [];
  });
}

function toUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}
