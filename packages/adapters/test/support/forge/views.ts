import { gitCodebase, projectWorkspace } from '@plenum/adapters';
import type { ForgeView, IdeaStage, PullRequestView, Remark, Transport } from '@plenum/core';
import type { Files, Folder } from '../repository.js';

// Views written out by hand, for tests of what a transport makes of one.

export const SLUG = 'retry';
export const PROMPT = `ideas/${SLUG}/00-prompt.md`;

export function request(stage: IdeaStage, more: Partial<PullRequestView> = {}): PullRequestView {
  return {
    stage,
    title: `[${SLUG}] ${stage}`,
    summary: 'Add retries.',
    participants: ['a', 'b'],
    files: [PROMPT],
    labels: ['idea', 'phase:round-01'],
    state: 'draft',
    awaited: [],
    remarks: [],
    mergeMessage: `[a] ${SLUG}: ${stage} done`,
    ...more,
  };
}

export function remark(
  key: string,
  author: string,
  verdict: Remark['verdict'],
  more: Partial<Remark> = {},
): Remark {
  return {
    key,
    author,
    verdict,
    stands: true,
    headline: `${author}: ${verdict}`,
    text: 'Why.',
    file: PROMPT,
    ...more,
  };
}

export const view = (...requests: PullRequestView[]): ForgeView => ({ slug: SLUG, requests });
export const design = (more?: Partial<PullRequestView>): ForgeView => view(request('design', more));

export function publish(
  transport: Transport,
  writes: Record<string, string>,
  stage: IdeaStage = 'design',
) {
  return transport.publish({ slug: SLUG, stage, author: 'a', description: 'a step', writes });
}

/** Opens the idea with one commit. */
export async function kickOff(transport: Transport) {
  await transport.open(SLUG);
  await publish(transport, { [PROMPT]: 'Add retries.\n' });
  return { transport, ...transport.forge! };
}

/** Commits on the implementation branch as an implementer would, and returns the commit. */
export async function commitCode(project: Folder, files: Files): Promise<string> {
  const name = `feature/${SLUG}`;
  const lease = await projectWorkspace(project).lend('a', {
    source: { type: 'branch', branch: name },
  });
  project.at(lease.dir).write(files);
  await lease.release();
  await gitCodebase(project).commit(
    { name, alsoCode: [] },
    { slug: SLUG, author: 'a', description: 'code' },
  );
  return project.git('rev-parse', name);
}
