import type { Transport as Port } from '@plenum/core';
import { FORGES } from '../../forges/index.js';
import { forgeTransport, type ForgeOptions } from './forge-transport.js';

/**
 * The port that reads a deck and publishes to it. `TName` is what the deck's `Transport:` line calls it.
 * The default never grows, since programs switch over it. `AnyTransport` has any name.
 */
export type Transport<TName extends string = 'local-dir' | 'github-pr' | 'gitlab-mr'> = Port<TName>;

/** Each idea is a design pull request and an implementation pull request on GitHub. */
export function githubTransport(options: ForgeOptions): Transport<'github-pr'> {
  return forgeTransport(FORGES.github, options);
}

/** Each idea is a design merge request and an implementation merge request on GitLab. */
export function gitlabTransport(options: ForgeOptions): Transport<'gitlab-mr'> {
  return forgeTransport(FORGES.gitlab, options);
}

/** Each idea is a design pull request and an implementation pull request on Gitea or Forgejo. */
export function giteaTransport(options: ForgeOptions): Transport<'gitea-pr'> {
  return forgeTransport(FORGES.gitea, options);
}
