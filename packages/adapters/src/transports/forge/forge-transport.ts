import { resolve } from 'node:path';
import type { DeckFiles, Transport } from '@plenum/core';
import { BASE_FILE, ideaDir } from '../../deck/deck-layout.js';
import type { ForgeKind } from '../../forges/client.js';
import { cached, once } from '../../system/cache.js';
import type { CommitOptions } from '../../system/git-commit.js';
import { findRemotes } from '../../system/git-remotes.js';
import { findRepository } from '../../system/git-repository.js';
import type { Env } from '../../system/git.js';
import { deckHistory } from '../deck-history.js';
import { listIdeasOnDisk, readDeckOnDisk } from '../deck-reader.js';
import { localDirTransport } from '../local-dir.js';
import { fetchIdea } from './branch-sync.js';
import { connect, type Connection, type ConnectionOptions } from './connection.js';
import { IdeaBranches } from './idea-branches.js';
import { IdeaMirror } from './idea-mirror.js';
import { IdeaRefs, type Survey } from './idea-refs.js';
import { preflight } from './preflight.js';
import { Remote } from './remote.js';
import { unreviewedCode } from './unreviewed.js';

export interface ForgeOptions extends CommitOptions, ConnectionOptions {
  /** The project: the folder that holds `parley-deck/`. */
  root: string;
  /** The environment of git and the user's hooks. Tokens are read from it. */
  env: Env;
  /** The branch that a new idea starts from and merges into. Default: the remote's own default. */
  base?: string;
}

const NO_REMOTE =
  'This project has no git remote, so the idea stays in your checkout and has no pull requests.';

/** How long `read` may reuse the refs that `listIdeas` saw. */
const SURVEY_LIFE_MS = 2000;

export function forgeTransport<TName extends string>(
  kind: ForgeKind<TName>,
  given: ForgeOptions,
): Transport<TName> {
  const options = { ...given, root: resolve(given.root) };
  const { root } = options;
  const opened = new Map<string, ReturnType<typeof openIdea>>();
  const links = new Map<string, IdeaMirror['links']>();
  /** With no remote there can be no pull request, so the deck works as a folder. */
  const local = localDirTransport(options);
  let connecting: Promise<Connection> | undefined;
  /** Lets `status` read a thousand ideas without a thousand looks at the refs. */
  let listed: { survey: Survey; unread: Set<string>; at: number } | undefined;
  const lookUp = once(() => findRefs(options));

  async function openIdea(slug: string) {
    ideaDir(slug);
    listed = undefined;
    const refs = await lookUp();
    if (!refs) return undefined;
    const remote = new Remote(refs, options.noVerify);
    const branches = new IdeaBranches(refs, slug, options);
    const connection = await (connecting ??= connect(kind, refs, options));
    const parts = { ...options, kind, refs, remote, branches, connection };
    const mirror = new IdeaMirror(slug, parts);
    links.set(slug, mirror.links);
    await remote.learnDefaultBranch();
    await mirror.sync.pull();
    return { ...parts, mirror };
  }

  /** Like `openIdea`, but for a rehearsal: it fetches, and changes no settings. */
  async function lookAt(slug: string) {
    ideaDir(slug);
    const refs = await findRefs(options);
    if (!refs) return undefined;
    const remote = new Remote(refs, options.noVerify);
    const connection = await connect(kind, refs, options, 'look');
    await remote.learnDefaultBranch();
    await fetchIdea(slug, refs, remote);
    return { ...options, refs, remote, connection };
  }

  const idea = (slug: string) => cached(opened, slug, () => openIdea(slug));

  async function read(slug: string): Promise<DeckFiles> {
    const refs = await lookUp();
    if (!refs) return local.read(slug);
    const onDisk = readDeckOnDisk(root, slug);
    const isFresh = listed?.unread.delete(slug) && performance.now() - listed.at < SURVEY_LIFE_MS;
    const { home, isMerged } = await refs.locate(slug, isFresh ? listed?.survey : undefined);
    const { texts, unreadable } = home === undefined ? onDisk : await refs.readAt(home, slug);
    // The rules in force are those of the user's checkout, not those of the day the branch began.
    const rules = onDisk.texts.get('COOPERATION.md');
    if (rules !== undefined) texts.set('COOPERATION.md', rules);
    texts.delete(`${ideaDir(slug)}/${BASE_FILE}`);
    return { texts, unreadable, merged: isMerged, commit: home };
  }

  return {
    name: kind.transport,
    read,
    async listIdeas() {
      const refs = await lookUp();
      if (!refs) return local.listIdeas();
      const slugs = listIdeasOnDisk(root);
      const survey = await refs.survey();
      const unread = new Set([...slugs, ...(await refs.slugs(survey))]);
      listed = { survey, unread, at: performance.now() };
      return [...unread].sort();
    },
    async history(slug, path) {
      const refs = await lookUp();
      if (!refs) return (await local.history?.(slug, path)) ?? [];
      return deckHistory(refs.repository, path, (await refs.locate(slug)).home);
    },
    recordBranch: async () => ((await lookUp()) ? undefined : local.recordBranch?.()),
    baseOf: async (slug) => ((await lookUp()) ? undefined : local.baseOf?.(slug)),
    checkOwnBranch: async (slug) => ((await lookUp()) ? undefined : local.checkOwnBranch?.(slug)),
    async open(slug) {
      if (!(await idea(slug))) await local.open(slug);
    },
    async publish(publication) {
      const branches = (await idea(publication.slug))?.branches;
      listed = undefined;
      await (branches ?? local).publish(publication);
    },
    async close(slug) {
      const opening = opened.get(slug);
      opened.delete(slug);
      links.delete(slug);
      await local.close(slug);
      await (await opening?.catch(() => undefined))?.branches.close();
    },
    forge: {
      async preflight(slug, branchPrefix) {
        const parts = await (opened.get(slug) ?? lookAt(slug));
        return parts ? preflight(slug, parts, branchPrefix) : [NO_REMOTE];
      },
      branchOut: async (slug) => (await idea(slug))?.branches.branchOut(),
      async objection(slug) {
        const refs = await lookUp();
        return refs && unreviewedCode(refs, slug, await refs.locate(slug));
      },
      async fetch(slug) {
        ideaDir(slug);
        const refs = await lookUp();
        listed = undefined;
        return refs && fetchIdea(slug, refs, new Remote(refs));
      },
      links: (slug) => ({ ...links.get(slug) }),
      mirror: async (view, last, check) =>
        (await idea(view.slug))?.mirror.mirror(view, last, check) ?? {
          warnings: last ? [NO_REMOTE] : [],
        },
      comments: async (view, isTaken) =>
        (await idea(view.slug))?.mirror.comments(view, isTaken) ?? { comments: [], warnings: [] },
      updateBranch: async (slug, stage, check) => (await idea(slug))?.branches.update(stage, check),
      merge: async (view, stage, check) =>
        (await idea(view.slug))?.mirror.merge(view, stage, check) ?? {
          status: 'unreachable',
          reason: NO_REMOTE,
        },
    },
  };
}

async function findRefs({ root, env, base }: ForgeOptions) {
  const repository = await findRepository(root, env);
  const remotes = repository && (await findRemotes(repository.git));
  if (!repository || !remotes) return undefined;
  return new IdeaRefs(repository, remotes, base?.replace(/^origin\//, ''));
}
