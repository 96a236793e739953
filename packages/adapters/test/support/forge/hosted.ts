import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterEach, expect } from '@jest/globals';
import { githubTransport, gitlabTransport, type ForgeOptions } from '@plenum/adapters';
import type { Clock } from '@plenum/core';
import { scratchRepository, type Files, type Folder } from '../repository.js';
import { FakeForge, tokenOf } from './fake-forge.js';
import { githubRoutes } from './fake-github.js';
import { gitlabRoutes } from './fake-gitlab.js';
import { schemaProblems } from './github-schema.js';

export const KINDS = ['github', 'gitlab'] as const;
export type Kind = (typeof KINDS)[number];

const running: { kind: Kind; forge: FakeForge }[] = [];

// Whatever a test is about, its GitHub traffic must fit GitHub's description.
afterEach(() => {
  const ended = running.splice(0);
  for (const { forge } of ended) forge.close();
  const traffic = ended.flatMap(({ kind, forge }) => (kind === 'github' ? forge.log : []));
  expect([...new Set(traffic.flatMap(schemaProblems))]).toEqual([]);
});

/** A clock that never makes a test wait, and notes how long it was asked to. */
export function instantClock(): Clock & { waits: number[] } {
  const waits: number[] = [];
  return {
    waits,
    now: () => new Date(waits.reduce((sum, wait) => sum + wait, Date.UTC(2030, 0))),
    sleep: async (wait) => void waits.push(wait),
  };
}

/** Puts a project on a fake forge. Its remote has the forge's address, and git reaches it on disk. */
export async function host(kind: Kind, project: Folder) {
  const forge = new FakeForge(project);
  await forge.listen(kind === 'github' ? githubRoutes(forge) : gitlabRoutes(forge));
  running.push({ kind, forge });
  const url = `${forge.origin}/${kind === 'github' ? 'team/app' : 'lab/group/team/app'}.git`;
  project.git('config', '--global', `url.${forge.bare.root}.insteadOf`, url);
  project.git('remote', 'add', 'origin', url);
  const variables: Record<string, string> =
    kind === 'github'
      ? { GH_HOST: forge.origin, GITHUB_TOKEN: tokenOf('owner') }
      : { GITLAB_HOST: `${forge.origin}/lab`, GITLAB_TOKEN: tokenOf('owner') };
  return { forge, url, variables };
}

export async function hostedProject(kind: Kind, files?: Files) {
  const project = scratchRepository(files);
  const { forge, url, variables } = await host(kind, project);
  Object.assign(project.env, variables);
  const clock = instantClock();
  const connect = (options: Partial<ForgeOptions> = {}) =>
    (kind === 'github' ? githubTransport : gitlabTransport)({ ...project, clock, ...options });
  return { project, forge, url, clock, connect };
}

/** Forks the repository as `me/app`, leaves the token only read access to the original, and returns the fork's address. */
export function forkOf({ project, forge, url }: Awaited<ReturnType<typeof hostedProject>>): string {
  const forkUrl = url.replace(/(?:group\/)?team\/app/, 'me/app');
  forge.bare.git('clone', '-q', '--bare', '--template=', '.', '../fork.git');
  forge.fork = project.at('../fork.git');
  forge.settings.readOnly = true;
  project.git('config', '--global', `url.${forge.fork.root}.insteadOf`, forkUrl);
  return forkUrl;
}

/** A PATH with git and these scripts on it, so that no real `gh` or `glab` can be found. */
export function pathWith(project: Folder, scripts: Record<string, string> = {}): string {
  const bin = project.at('../bin');
  const git = execFileSync('/bin/sh', ['-c', 'command -v git'], {
    env: project.env,
    encoding: 'utf8',
  });
  for (const [name, script] of Object.entries({ git: `exec ${git.trim()} "$@"`, ...scripts })) {
    bin.write({ [name]: `#!/bin/sh\n${script}\n` }, 0o755);
  }
  return join(bin.root);
}
