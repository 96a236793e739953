import { poll, type ClientOptions, type ForgeClient } from '../client.js';
import { ForgeError, unless } from '../http.js';
import { PULL, type GithubApi } from './github-api.js';
import { branchRules, forbidsMergeCommits } from './github-rules.js';

/** The states in which any member may merge. `unstable`: a check failed that is not required. */
const OPEN_TO_ALL = ['clean', 'has_hooks', 'unstable'];
const BASE_MOVED = /base branch was modified/i;

/** REST shows a queue only if a ruleset asks for it, and not if a branch protection does. */
const QUEUE = `query ($id: ID!) {
  node(id: $id) { ... on PullRequest { isMergeQueueEnabled isInMergeQueue } }
}`;
/** Not auto-merge, which would also merge whatever is pushed later. */
export const ENQUEUE = `mutation ($id: ID!, $sha: GitObjectID!) {
  enqueuePullRequest(input: { pullRequestId: $id, expectedHeadOid: $sha }) { clientMutationId }
}`;

interface Queue {
  node?: { isMergeQueueEnabled: boolean; isInMergeQueue: boolean };
}

/** GitHub lets an admin's token merge past every rule without a word, so the rules are read first. */
export function githubMerge(options: ClientOptions, github: GithubApi): ForgeClient['merge'] {
  const { api, graphql, at } = github;

  const attempt: ForgeClient['merge'] = async ({ number, nodeId: id, base }, sha, commit_title) => {
    const ofPull = { ...at, pull_number: number };
    // An older Enterprise server knows no queues.
    const queue = (await unless([403, 404, 422], graphql<Queue>(QUEUE, { id })))?.node;
    if (queue?.isInMergeQueue) return { cause: 'queued' };
    const { data } = await poll(
      options,
      () => api(`GET ${PULL}`, ofPull),
      ({ data: it }) =>
        it.merged ||
        (it.head.sha === sha && it.mergeable !== null && it.mergeable_state !== 'unknown'),
    );
    // A server that only imitates GitHub may not have the field.
    const state = (data as Partial<typeof data>).mergeable_state ?? 'clean';
    if (data.merged) return undefined;
    if (data.head.sha !== sha) return 'GitHub shows another commit than the one that was approved.';
    if (data.mergeable === false) return `It conflicts with ${base}.`;

    const rules = await branchRules(github, base);
    if (queue?.isMergeQueueEnabled ?? rules.some(({ type }) => type === 'merge_queue')) {
      await graphql(ENQUEUE, { id, sha });
      return { cause: 'queued' };
    }
    const forbidden = forbidsMergeCommits(rules, base);
    if (forbidden) return forbidden;
    if (state === 'behind') return { cause: 'behind' };
    if (state === 'blocked')
      return `The rules of ${base} hold it back: it lacks a passing check, an approval or another thing that they require.`;
    if (!OPEN_TO_ALL.includes(state))
      return `GitHub does not say that it may be merged (${state}).`;
    const how = { sha, commit_title, commit_message: '', merge_method: 'merge' } as const;
    await api(`PUT ${PULL}/merge`, { ...ofPull, ...how });
    return undefined;
  };

  const reasonOf = (error: unknown): string => {
    if (!(error instanceof ForgeError) || error.isOutage) throw error;
    return error.message;
  };
  return (...request) =>
    poll(
      options,
      () => attempt(...request).catch(reasonOf),
      (result) => typeof result !== 'string' || !BASE_MOVED.test(result),
    );
}
