import type { Env } from '../system/process.js';
import type { ForgeKind } from './client.js';
import { gitea } from './gitea/gitea.js';
import { github } from './github/github.js';
import { gitlab } from './gitlab/gitlab.js';

/** The only list of forges. All else that tells them apart is read from their descriptors. */
export const FORGES = { github, gitlab, gitea };

const KINDS: readonly ForgeKind[] = Object.values(FORGES);

/** What a deck's `Transport:` line may say. */
export const TRANSPORTS = ['local-dir', ...KINDS.map(({ transport }) => transport)];

/** The environment without any forge's token, whichever forge the project uses. */
export function withoutForgeTokens(env: Env): Env {
  const isToken = (name: string) => KINDS.some(({ secrets }) => secrets.test(name));
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isToken(name)));
}
