import { isSameName, remoteAddress, urlBeside, type Address } from '../../forges/address.js';
import type { ForgeClient, ForgeKind, Hosted } from '../../forges/client.js';
import { unless } from '../../forges/http.js';
import { BASE_REMOTE, PUSH_REMOTE, remoteNames } from '../../system/git-remotes.js';
import type { IdeaRefs } from './idea-refs.js';
import { Remote } from './remote.js';

export interface ForkSearch {
  kind: ForgeKind;
  refs: IdeaRefs;
  /** Where the usual remote is, and what the forge says of it. */
  address: Address;
  hosted: Hosted;
  clientAt: (path: string) => Promise<ForgeClient>;
}

/** Where the branches and the requests go, in a clone that has to do with a fork. */
export interface Forked {
  push: string;
  /** The repository that gets the requests, and its remote, which may have to be added. */
  base: { path: string; url: string; name?: string };
}

/** Finds out whether the user works through a fork. It changes nothing. */
export async function findFork(search: ForkSearch): Promise<Forked | undefined> {
  const { refs, hosted } = search;
  const fork = await forkAmongRemotes(search);
  const path = fork === undefined ? hosted.parent : hosted.path;
  if (path === undefined) return undefined;
  const found = await remoteFor(search, path);
  const isOwn = fork === undefined && (await isOwnProject(search, found.name ?? found.url));
  if (isOwn === undefined) return undefined;
  const base = isOwn ? { ...found, path: hosted.path, name: refs.remote } : { ...found, path };
  return { push: fork ?? refs.remote, base };
}

/**
 * Saves the remotes in git's config, so `status` and `verify` find the base without asking the
 * forge.
 */
export async function storeFork(refs: IdeaRefs, { push, base }: Forked): Promise<string> {
  const { git } = refs.repository;
  const name = base.name ?? (await addRemote(refs, base.url));
  if (push !== refs.remote) await git.run(['config', PUSH_REMOTE, push]);
  await git.run(['config', BASE_REMOTE, name]);
  return name;
}

/** A fork is looked for only if the branches cannot go to the repository itself. */
async function forkAmongRemotes({ kind, refs, address, hosted, clientAt }: ForkSearch) {
  const { git } = refs.repository;
  for (const name of hosted.mayWrite ? [refs.remote] : await remoteNames(git)) {
    const { host, path = '' } = (await remoteAddress(kind, git, name)) ?? {};
    if (host !== address.host || isSameName(path, address.path)) continue;
    const asked = (await clientAt(path)).repository?.();
    const other = asked && (await unless([403, 404], asked));
    if (other?.mayWrite && isSameName(other.parent, hosted.path)) return name;
  }
  return undefined;
}

/**
 * Some forks are projects in their own right, whose work must not be sent to a stranger: they have
 * code, ideas or requests that the parent lacks. `undefined` if git cannot reach both.
 */
async function isOwnProject(search: ForkSearch, parent: string): Promise<boolean | undefined> {
  const { refs, address, clientAt } = search;
  const { git } = refs.repository;
  const remote = new Remote(refs);
  const [theirs, ours] = [await remote.defaultHead(parent), await remote.defaultHead(refs.remote)];
  if (theirs === undefined || ours === undefined) return undefined;
  const parted = await git.find(['merge-base', theirs, ours]);
  const isWork = (path: string): boolean =>
    !path.startsWith(refs.pathOf('')) || path.startsWith(refs.pathOf('ideas/'));
  if (!parted || (await git.changedPaths(parted, ours)).some(isWork)) return true;

  const client = await clientAt(address.path);
  const survey = await refs.survey();
  for (const slug of await refs.slugs(survey)) {
    const { design, implementation, base } = await refs.locate(slug, survey);
    const branch = implementation ?? design;
    if (branch && (await client.find(branch.name, base)).length > 0) return true;
  }
  return false;
}

async function remoteFor({ kind, refs, address, hosted }: ForkSearch, path: string) {
  const { git } = refs.repository;
  const url = await urlBeside(kind, git, refs.remote, { ...address, path });
  // The repository may have been renamed since the remote was added.
  const paths = isSameName(path, hosted.path) ? [path, address.path] : [path];
  for (const name of await remoteNames(git)) {
    const found = await remoteAddress(kind, git, name);
    if (found?.host === address.host && paths.some((it) => isSameName(it, found.path)))
      return { name, url };
  }
  return { url };
}

async function addRemote({ repository: { git } }: IdeaRefs, url: string): Promise<string> {
  const name = (await remoteNames(git)).includes('upstream') ? 'plenum-upstream' : 'upstream';
  await git.run(['remote', 'add', '--', name, url]);
  return name;
}
